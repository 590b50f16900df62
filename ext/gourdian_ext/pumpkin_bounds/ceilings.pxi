# The count relaxation in which any card that is left may be played at any time. No shuffle allows more.
#
# From its siblings: Counts, can_cover, land and more (counts); credit_for_all (credits); Play, RelaxedTurn,
# play_card, play_turn (turns).

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint64_t

from gourdian_ext.core cimport mix
from gourdian_ext.pumpkin cimport BABY_BOO, CINDERELLA, FORBIDDEN, HAND_SIZE, NOWHERE, PumpkinGame, Rules
from gourdian_ext.search cimport Budget, NodeCounter, count_nodes


# From the start of a turn with `score`, no game ends above the larger of score + gain and `from_nothing`.
cdef struct Ceiling:
    int32_t gain          # the most that can be gained if every fine is paid in full
    int32_t from_nothing  # the largest such gain after any later fine, which may leave the score at 0

# A ceiling both before and after Refresh is used, which are worked out together.
cdef struct CeilingEntry:
    int32_t gains[2]
    int32_t from_nothing

cdef struct CeilingBlock:
    CeilingEntry entries[8][8]  # by the numbers under the crows

# One set of numbers showing and one compost pile. Gains have 1 added, so that 0 means not worked out.
cdef struct CeilingSlot:
    uint64_t key
    CeilingBlock* block  # NULL once the memory for blocks has run out
    int32_t crowless_gain


cdef enum:
    MOST_PLAYS = LEVELS + 1
    SLOTS_PER_BLOCK = 6
    MOST_SLOTS_AT_ONCE = 400000  # the crowless game does not watch the clock, so it must stay small


cdef class Ceilings:
    """Worked out as they are asked for, by one thread. Past its memory or its time it gives looser ones."""

    cdef PumpkinGame game
    cdef const Rules* rules
    cdef Budget budget
    cdef NodeCounter meter
    cdef CeilingBlock* blocks
    cdef CeilingSlot* slots
    cdef size_t slot_count, slots_used, most_blocks

    def __cinit__(self, PumpkinGame game not None, size_t memory):
        self.game, self.rules = game, &game.rules
        cdef size_t bytes_per_block = sizeof(CeilingBlock) + SLOTS_PER_BLOCK * sizeof(CeilingSlot)
        self.most_blocks = min(memory // bytes_per_block, count_blocks(self.rules))
        self.slot_count = SLOTS_PER_BLOCK * self.most_blocks + 1
        self.blocks = <CeilingBlock*>PyMem_RawCalloc(self.most_blocks + 1, sizeof(CeilingBlock))
        self.slots = <CeilingSlot*>PyMem_RawCalloc(self.slot_count, sizeof(CeilingSlot))
        if self.blocks == NULL or self.slots == NULL:
            raise MemoryError
        self.budget = Budget()
        self.meter.limit = INT64_MAX

    def __dealloc__(self):
        PyMem_RawFree(self.blocks)
        PyMem_RawFree(self.slots)

    @property
    def is_full(self) -> bool:
        return self.slots_used >= self.most_blocks

    cdef void allow(self, Budget budget, int64_t nodes) noexcept:
        """Work until the time is up, or for so many `nodes`, which the meter counts from 0."""
        self.budget, self.meter = budget, NodeCounter(0, nodes, False)

    cdef Ceiling of(self, const Counts* counts) noexcept nogil:
        cdef CeilingEntry entry = self._entry(counts, self._slot_for(counts))
        return Ceiling(entry.gains[counts.refresh_used] - 1, entry.from_nothing)

    cdef CeilingSlot* _slot_for(self, const Counts* counts) noexcept nogil:
        """NULL if there is no room for it."""
        cdef uint64_t key = counts.compost_left
        cdef int number
        for number in range(1, CINDERELLA):
            key = key << 5 | counts.showing[number]
        cdef size_t index = mix(key) % self.slot_count
        while self.slots[index].key != key:
            if self.slots[index].key != 0:
                index = (index + 1) % self.slot_count
            elif self.slots_used == (SLOTS_PER_BLOCK - 1) * self.most_blocks:
                return NULL
            else:
                self.slots[index].key = key
                if self.slots_used < self.most_blocks:
                    self.slots[index].block = self.blocks + self.slots_used
                self.slots_used += 1
        return &self.slots[index]

    cdef CeilingEntry _entry(self, const Counts* counts, CeilingSlot* slot) noexcept nogil:
        cdef CeilingBlock* block = NULL if slot == NULL else slot.block
        if block != NULL and block.entries[counts.perch[0]][counts.perch[1]].gains[0]:
            return block.entries[counts.perch[0]][counts.perch[1]]
        cdef Play plays[MOST_PLAYS]
        cdef Counts after
        cdef CeilingEntry best, refreshed
        cdef int i
        if block == NULL or self.meter.spent:
            best.from_nothing = self._crowless_gain(counts[0], slot)
            best.gains[0] = best.gains[1] = best.from_nothing + 1
            return best
        count_nodes(&self.meter, self.budget, 1)

        best.gains[0], best.gains[1], best.from_nothing = 1, 1, 0
        for i in range(list_any_plays(self.rules, counts, plays)):
            self._try_play(counts, plays[i], &best)
        if self.rules.refresh_price != FORBIDDEN and (counts.perch[0] or counts.perch[1]):
            after = counts[0]
            refresh(&after)
            refreshed = self._entry(&after, slot)
            best.gains[0] = max(best.gains[0], refreshed.gains[1] - self.rules.refresh_price)
            best.from_nothing = max(best.from_nothing, refreshed.from_nothing)
        if not self.meter.spent:  # otherwise it is true, but looser than a later try would make it
            block.entries[counts.perch[0]][counts.perch[1]] = best
        return best

    cdef void _try_play(self, const Counts* counts, Play play, CeilingEntry* best) noexcept nogil:
        cdef RelaxedTurn turn
        cdef CeilingEntry later
        cdef int i, net
        play_turn(self.rules, counts[0], play, &turn)
        if not turn.ends:
            for i in range(2):
                best.gains[i] = max(best.gains[i], turn.seeds + 1)
            return
        cdef CeilingSlot* slot = self._slot_for(&turn.counts)
        for i in range(turn.ends):
            land(&turn.counts, turn.landings[i])
            later = self._entry(&turn.counts, slot)
            net = turn.seeds - turn.landings[i].price - turn.landings[i].fine
            best.gains[0] = max(best.gains[0], net + later.gains[0])
            best.gains[1] = max(best.gains[1], net + later.gains[1])
            best.from_nothing = max(best.from_nothing, later.from_nothing)
            if turn.landings[i].fine:
                best.from_nothing = max(best.from_nothing, later.gains[0] - 1)

    cdef int _crowless_gain(self, Counts counts, CeilingSlot* slot) noexcept nogil:
        """With crows that block nothing and cost nothing: far quicker, and a little looser."""
        if slot != NULL and slot.crowless_gain:
            return slot.crowless_gain - 1
        counts.perch[0] = counts.perch[1] = NOWHERE
        if slot == NULL or self.slots_used > MOST_SLOTS_AT_ONCE:
            return gross_credit(self.rules, counts)
        cdef Play plays[MOST_PLAYS]
        cdef Counts after
        cdef int i, seeds, later, best = 0
        for i in range(list_any_plays(self.rules, &counts, plays)):
            after = counts
            seeds = play_card(self.rules, &after, plays[i])
            later = 0 if has_ended(&after) else self._crowless_gain(after, self._slot_for(&after))
            best = max(best, seeds + later)
        slot.crowless_gain = best + 1
        return best


cdef inline int most_gained(Ceiling ceiling, int least_score) noexcept nogil:
    return max(ceiling.gain, ceiling.from_nothing - least_score)


cdef size_t count_blocks(const Rules* rules) noexcept:
    """No fewer than the sets of numbers showing and compost piles that there can be."""
    cdef size_t count = 7
    cdef int card
    for card in range(1, CINDERELLA):
        count *= rules.cards[card].copies + 1
    return count


cdef int count_spare(const Rules* rules, const Counts* counts, int* spare) noexcept nogil:
    """By card, those in the hand, the deck and the discard pile. Returns their total."""
    cdef int i, covered = 0, total = 0
    for i in range(CINDERELLA, 0, -1):
        covered += counts.showing[i]
        spare[i] = rules.cards[i].copies - covered + (i < BABY_BOO)  # one plot started from a Baby Boo
        total += spare[i]
    for i in range(1, counts.compost_left + 1):
        spare[rules.compost[i]] -= 1
    return total - counts.compost_left


cdef int list_any_plays(const Rules* rules, const Counts* counts, Play* plays) noexcept nogil:
    cdef int spare[LEVELS]
    cdef int card, count = 0
    if count_spare(rules, counts, spare) < HAND_SIZE:
        return 0
    for card in range(1, LEVELS):
        plays[count] = Play(card, False)
        count += spare[card] > 0 and can_cover(counts, card)
    plays[count] = Play(rules.compost[counts.compost_left], True)
    return count + can_cover(counts, plays[count].card)


cdef int gross_credit(const Rules* rules, Counts counts) noexcept nogil:
    """Every card that is left, credited as if each number showed on every plot that it ever could."""
    cdef int left[LEVELS]
    cdef int card
    count_spare(rules, &counts, left)
    for card in range(1, counts.compost_left + 1):
        left[rules.compost[card]] += 1
    return credit_for_all(rules, &counts, left)

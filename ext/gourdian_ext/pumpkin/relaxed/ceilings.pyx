"""The ladder game in which any card that is left may be played at any time. No shuffle allows more."""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport INT64_MAX

from gourdian_ext.core.rng cimport mix
from gourdian_ext.pumpkin.relaxed.ladder cimport (
    LEVELS, MAX_LANDINGS, Landing, Play, can_cover, cover, credit, has_ended, land, list_landings, refresh,
)
from gourdian_ext.pumpkin.rules cimport BABY_BOO, CINDERELLA, FORBIDDEN, HAND_SIZE
from gourdian_ext.search.budget cimport count_nodes


cdef enum:
    MOST_PLAYS = LEVELS + 1
    SLOTS_PER_BLOCK = 6
    NOWHERE = LEVELS             # a perch that is on the table but blocks no number
    MOST_SLOTS_AT_ONCE = 400000  # the crowless game does not watch the clock, so it must stay small


cdef class Ceilings:
    """Worked out as they are asked for, by one thread. Past its memory or its time it gives looser ones."""

    def __cinit__(self, PumpkinGame game not None, size_t memory):
        self.game, self.rules = game, &game.rules
        cdef size_t bytes_per_block = sizeof(Block) + SLOTS_PER_BLOCK * sizeof(Slot)
        self.most_blocks = min(memory // bytes_per_block, count_blocks(self.rules))
        self.slot_count = SLOTS_PER_BLOCK * self.most_blocks + 1
        self.blocks = <Block*>PyMem_RawCalloc(self.most_blocks + 1, sizeof(Block))
        self.slots = <Slot*>PyMem_RawCalloc(self.slot_count, sizeof(Slot))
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
        self.budget, self.meter = budget, Meter(0, nodes, False)

    cdef Ceiling of(self, const Ladder* ladder) noexcept nogil:
        cdef Entry entry = self._entry(ladder, self._slot_for(ladder))
        return Ceiling(entry.gains[ladder.refresh_used] - 1, entry.from_nothing)

    cdef Slot* _slot_for(self, const Ladder* ladder) noexcept nogil:
        """NULL if there is no room for it."""
        cdef uint64_t key = ladder.compost_left
        cdef int number
        for number in range(1, CINDERELLA):
            key = key << 5 | ladder.showing[number]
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

    cdef Entry _entry(self, const Ladder* ladder, Slot* slot) noexcept nogil:
        cdef Block* block = NULL if slot == NULL else slot.block
        if block != NULL and block.entries[ladder.perch[0]][ladder.perch[1]].gains[0]:
            return block.entries[ladder.perch[0]][ladder.perch[1]]
        cdef Play plays[MOST_PLAYS]
        cdef Ladder after
        cdef Entry best, refreshed
        cdef int i
        if block == NULL or self.meter.spent:
            best.from_nothing = self._crowless_gain(ladder[0], slot)
            best.gains[0] = best.gains[1] = best.from_nothing + 1
            return best
        count_nodes(&self.meter, self.budget, 1)

        best.gains[0], best.gains[1], best.from_nothing = 1, 1, 0
        for i in range(list_any_plays(self.rules, ladder, plays)):
            after = ladder[0]
            after.compost_left -= plays[i].from_compost
            self._try_play(after, plays[i].card, &best)
        if self.rules.refresh_price != FORBIDDEN and (ladder.perch[0] or ladder.perch[1]):
            after = ladder[0]
            refresh(&after)
            refreshed = self._entry(&after, slot)
            best.gains[0] = max(best.gains[0], refreshed.gains[1] - self.rules.refresh_price)
            best.from_nothing = max(best.from_nothing, refreshed.from_nothing)
        if not self.meter.spent:  # otherwise it is true, but looser than a later try would make it
            block.entries[ladder.perch[0]][ladder.perch[1]] = best
        return best

    cdef void _try_play(self, Ladder ladder, int card, Entry* best) noexcept nogil:
        cdef Landing landings[MAX_LANDINGS]
        cdef Entry later
        cover(&ladder, card)
        cdef int i, net, seeds = credit(self.rules, &ladder, card)
        if has_ended(&ladder):
            best.gains[0], best.gains[1] = max(best.gains[0], seeds + 1), max(best.gains[1], seeds + 1)
            return
        cdef Slot* slot = self._slot_for(&ladder)
        for i in range(list_landings(self.rules, &ladder, card, landings)):
            land(&ladder, landings[i])
            later, net = self._entry(&ladder, slot), seeds - landings[i].price - landings[i].fine
            best.gains[0] = max(best.gains[0], net + later.gains[0])
            best.gains[1] = max(best.gains[1], net + later.gains[1])
            best.from_nothing = max(best.from_nothing, later.from_nothing)
            if landings[i].fine:
                best.from_nothing = max(best.from_nothing, later.gains[0] - 1)

    cdef int _crowless_gain(self, Ladder ladder, Slot* slot) noexcept nogil:
        """With crows that block nothing and cost nothing: far quicker, and a little looser."""
        if slot != NULL and slot.crowless_gain:
            return slot.crowless_gain - 1
        ladder.perch[0] = ladder.perch[1] = NOWHERE
        if slot == NULL or self.slots_used > MOST_SLOTS_AT_ONCE:
            return gross_credit(self.rules, ladder)
        cdef Play plays[MOST_PLAYS]
        cdef Ladder after
        cdef int i, later, best = 0
        for i in range(list_any_plays(self.rules, &ladder, plays)):
            after = ladder
            after.compost_left -= plays[i].from_compost
            cover(&after, plays[i].card)
            later = 0 if has_ended(&after) else self._crowless_gain(after, self._slot_for(&after))
            best = max(best, credit(self.rules, &after, plays[i].card) + later)
        slot.crowless_gain = best + 1
        return best


cdef size_t count_blocks(const Rules* rules) noexcept:
    """No fewer than the sets of numbers showing and compost piles that there can be."""
    cdef size_t count = 7
    cdef int card
    for card in range(1, CINDERELLA):
        count *= rules.cards[card].copies + 1
    return count


cdef int count_spare(const Rules* rules, const Ladder* ladder, int* spare) noexcept nogil:
    """By card, those in the hand, the deck and the discard pile. Returns their total."""
    cdef int i, covered = 0, total = 0
    for i in range(CINDERELLA, 0, -1):
        covered += ladder.showing[i]
        spare[i] = rules.cards[i].copies - covered + (i < BABY_BOO)  # one plot started from a Baby Boo
        total += spare[i]
    for i in range(1, ladder.compost_left + 1):
        spare[rules.compost[i]] -= 1
    return total - ladder.compost_left


cdef int list_any_plays(const Rules* rules, const Ladder* ladder, Play* plays) noexcept nogil:
    cdef int spare[LEVELS]
    cdef int card, count = 0
    if count_spare(rules, ladder, spare) < HAND_SIZE:
        return 0
    for card in range(1, LEVELS):
        plays[count] = Play(card, False)
        count += spare[card] > 0 and can_cover(ladder, card)
    plays[count] = Play(rules.compost[ladder.compost_left], True)
    return count + can_cover(ladder, plays[count].card)


cdef int gross_credit(const Rules* rules, Ladder ladder) noexcept nogil:
    """Every card that is left, credited as if each number showed on every plot that it ever could."""
    cdef int left[LEVELS]
    cdef int card, total = 0
    count_spare(rules, &ladder, left)
    for card in range(1, ladder.compost_left + 1):
        left[rules.compost[card]] += 1
    for card in range(1, LEVELS):
        ladder.showing[card] += left[card]
    for card in range(1, LEVELS):
        total += left[card] * credit(rules, &ladder, card) if left[card] else 0
    return total

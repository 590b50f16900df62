"""The ladder game in which any card that is left may be played at any time. No shuffle allows more."""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport INT64_MAX

from gourdian_ext.core.rng cimport mix
from gourdian_ext.pumpkin.relaxed.ladder cimport (
    LEVELS, MAX_LANDINGS, Landing, can_cover, cover, credit, has_ended, land, list_landings, refresh,
)
from gourdian_ext.pumpkin.rules cimport BABY_BOO, CINDERELLA, FORBIDDEN, HAND_SIZE
from gourdian_ext.search.budget cimport count_nodes


cdef class Ceilings:
    """Worked out as they are asked for, by one thread. Past its memory or its time it gives looser ones."""

    def __cinit__(self, PumpkinGame game not None, size_t memory):
        self.game, self.rules = game, &game.rules
        self.most_blocks = min(memory // (sizeof(Block) + 24), count_blocks(self.rules))
        self.slots = 2 * self.most_blocks + 1
        self.blocks = <Block*>PyMem_RawCalloc(self.most_blocks + 1, sizeof(Block))
        self.keys = <uint64_t*>PyMem_RawCalloc(self.slots, sizeof(uint64_t))
        self.block_indices = <int32_t*>PyMem_RawCalloc(self.slots, sizeof(int32_t))
        if self.blocks == NULL or self.keys == NULL or self.block_indices == NULL:
            raise MemoryError
        self.budget = Budget()
        self.meter.limit = INT64_MAX

    def __dealloc__(self):
        PyMem_RawFree(self.blocks)
        PyMem_RawFree(self.keys)
        PyMem_RawFree(self.block_indices)

    @property
    def is_full(self) -> bool:
        return self.blocks_used == self.most_blocks

    cdef void allow(self, Budget budget, bint counts_nodes) noexcept:
        self.budget, self.meter.spent = budget, False
        self.meter.limit = budget.work if counts_nodes else INT64_MAX

    cdef Ceiling of(self, const Ladder* ladder) noexcept nogil:
        return self._in_block(ladder, self._block_for(ladder))

    cdef Block* _block_for(self, const Ladder* ladder) noexcept nogil:
        """NULL if there is no room for it."""
        cdef uint64_t key = ladder.compost_left
        cdef int number
        for number in range(1, CINDERELLA):
            key = key << 5 | ladder.showing[number]
        cdef size_t slot = mix(key) % self.slots
        while self.keys[slot] != key:
            if self.keys[slot] == 0:
                if self.blocks_used == self.most_blocks:
                    return NULL
                self.keys[slot], self.block_indices[slot] = key, self.blocks_used
                self.blocks_used += 1
            else:
                slot = (slot + 1) % self.slots
        return &self.blocks[self.block_indices[slot]]

    cdef Ceiling _in_block(self, const Ladder* ladder, Block* block) noexcept nogil:
        cdef Ceiling* known = NULL
        if block != NULL:
            # Stored with 1 added to the gain, so that 0 means not yet worked out.
            known = &block.ceilings[ladder.refresh_used][ladder.perch[0]][ladder.perch[1]]
            if known.gain:
                return Ceiling(known.gain - 1, known.from_nothing)
        cdef int spare[LEVELS]
        cdef Ceiling later, best = Ceiling(0, 0)
        cdef Ladder after
        cdef int card
        if count_spare(self.rules, ladder, spare) < HAND_SIZE:
            return best
        if block == NULL or self.meter.spent:
            card = gross_credit(self.rules, ladder, spare)
            return Ceiling(card, card)
        count_nodes(&self.meter, self.budget, 1)

        for card in range(1, LEVELS):
            if spare[card] and can_cover(ladder, card):
                self._try_play(ladder[0], card, &best)
        after = ladder[0]
        if can_cover(ladder, self.rules.compost[ladder.compost_left]):
            after.compost_left -= 1
            self._try_play(after, self.rules.compost[ladder.compost_left], &best)
        if not ladder.refresh_used and self.rules.refresh_price != FORBIDDEN:
            after = ladder[0]
            refresh(&after)
            later = self._in_block(&after, block)
            best.gain = max(best.gain, later.gain - self.rules.refresh_price)
            best.from_nothing = max(best.from_nothing, later.from_nothing)
        if not self.meter.spent:  # otherwise it is true, but looser than a later try would make it
            known[0] = Ceiling(best.gain + 1, best.from_nothing)
        return best

    cdef void _try_play(self, Ladder ladder, int card, Ceiling* best) noexcept nogil:
        cdef Landing landings[MAX_LANDINGS]
        cdef Ceiling later
        cover(&ladder, card)
        cdef int i, seeds = credit(self.rules, &ladder, card, NULL)
        if has_ended(&ladder):
            best.gain = max(best.gain, seeds)
            return
        cdef Block* block = self._block_for(&ladder)
        for i in range(list_landings(self.rules, &ladder, card, landings)):
            land(&ladder, landings[i])
            later = self._in_block(&ladder, block)
            best.gain = max(best.gain, seeds - landings[i].price - landings[i].fine + later.gain)
            best.from_nothing = (
                max(best.from_nothing, later.from_nothing, later.gain if landings[i].fine else 0)
            )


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


cdef int gross_credit(const Rules* rules, const Ladder* ladder, const int* spare) noexcept nogil:
    """Every card that is left, credited as if each number showed on every plot that it ever could."""
    cdef Ladder fullest = ladder[0]
    cdef int left[LEVELS]
    cdef int card, total = 0
    for card in range(1, LEVELS):
        left[card] = spare[card]
    for card in range(1, ladder.compost_left + 1):
        left[rules.compost[card]] += 1
    for card in range(1, LEVELS):
        fullest.showing[card] += left[card] + 2 * (card == 1)
    fullest.perch[0] = fullest.perch[1] = 1  # on the two extra plots: both crows count, and neither blocks
    for card in range(1, LEVELS):
        total += left[card] * credit(rules, &fullest, card, NULL) if left[card] else 0
    return total

# What a hand is worth in the count relaxation, if only its next play is limited to the cards that it holds.
#
# For games without Hungry, in which no fine is ever waived.

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcmp

from gourdian_ext.core cimport Timeline, hash_words
from gourdian_ext.pumpkin cimport FORBIDDEN, HAND_SIZE, Rules, Table, copies_in


cdef enum:
    COMPOST_CARD = 0  # the same as an empty place in a hand, which the compost pile's card fills

# What can be gained from the start of a turn, by the card played and the ceiling after it.
cdef struct HandValues:
    Counts counts
    int32_t gains[LEVELS]   # by card
    int32_t ceiling         # with any card
    int32_t stuck           # with none that can be played
    int32_t anyway          # by stopping, or a Refresh that needs no such hand
    uint8_t cards[LEVELS]   # from 1 to 8, the most gainful first


cdef enum:
    UNPLAYABLE = -1000000


cdef class HandValueCache:
    """A cache, for one thread."""

    cdef Ceilings ceilings
    cdef HandValues* cache
    cdef size_t capacity

    def __cinit__(self, Ceilings ceilings not None, size_t memory):
        self.ceilings, self.capacity = ceilings, memory // sizeof(HandValues) + 1
        self.cache = <HandValues*>PyMem_RawCalloc(self.capacity, sizeof(HandValues))
        if self.cache == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.cache)

    def expected_gain(self, Timeline position not None) -> float:
        """For checking it against real draws. `position` is at one, or at the start of a turn."""
        cdef Relaxed relaxed
        relax(<const Table*>&position.now().state, &relaxed)
        cdef HandValues values = self.of(&relaxed)
        return expected_gain(&values, &relaxed)

    cdef HandValues of(self, const Relaxed* relaxed) noexcept nogil:
        cdef const Rules* rules = self.ceilings.rules
        cdef Counts counts = relaxed.counts
        cdef HandValues* cached = &self.cache[hash_words(&counts, sizeof(Counts) // 8) % self.capacity]
        if memcmp(&cached.counts, &counts, sizeof(Counts)) == 0:
            return cached[0]
        cdef HandValues values
        cdef int card, place
        values.counts, values.ceiling = counts, self.ceilings.of(&counts).gain
        values.stuck = values.anyway = 0
        for card in range(1, LEVELS):
            values.gains[card], place = UNPLAYABLE, card - 1
            if relaxed.deck[card] or relaxed.discard[card] or copies_in(&relaxed.hand, card):
                values.gains[card] = self._gain(counts, card)
            while place > 0 and values.gains[values.cards[place - 1]] < values.gains[card]:
                values.cards[place] = values.cards[place - 1]
                place -= 1
            values.cards[place] = card
        counts.compost_left -= counts.compost_left > 0
        values.gains[COMPOST_CARD] = self._gain(counts, rules.compost[relaxed.counts.compost_left])
        if not counts.refresh_used and rules.refresh_price != FORBIDDEN:
            counts = relaxed.counts
            refresh(&counts)
            values.stuck = max(self.ceilings.of(&counts).gain - rules.refresh_price, 0)
            values.anyway = values.stuck if rules.greedy >= 0 and relaxed.counts.perch[rules.greedy] else 0
        if not self.ceilings.meter.spent:  # otherwise it is true, but looser than a later try would make it
            cached[0] = values
        return values

    cdef int _gain(self, Counts counts, int card) noexcept nogil:
        if not can_cover(&counts, card):
            return UNPLAYABLE
        cover(&counts, card)
        cdef Landing landings[MAX_LANDINGS]
        cdef int i, best = UNPLAYABLE, seeds = credit(self.ceilings.rules, &counts, card)
        if has_ended(&counts):
            return seeds
        for i in range(list_landings(self.ceilings.rules, &counts, card, landings)):
            land(&counts, landings[i])
            best = max(best, seeds - landings[i].price + self.ceilings.of(&counts).gain)
        return best


cdef double expected_gain(const HandValues* values, const Relaxed* relaxed) noexcept nogil:
    """The most that can be gained once the hand is full, on average over the draws that fill it."""
    cdef int i, draw, card, held = values.gains[COMPOST_CARD], draws = HAND_SIZE - relaxed.hand.size
    cdef const uint8_t* pile = &relaxed.deck[0]
    for i in range(HAND_SIZE):
        held = max(held, values.gains[relaxed.hand.cards[i]])
    if pile[0] < draws:  # the whole deck is drawn, and the rest comes from the discard pile
        for card in range(1, LEVELS):
            held = max(held, values.gains[card]) if pile[card] else held
        draws -= pile[0]
        pile = &relaxed.discard[0]

    # Going down from the best card: the chance to have drawn none of those so far.
    cdef double before, missed = 1, total = 0
    cdef int worse = pile[0]
    for i in range(LEVELS - 1):
        card = values.cards[i]
        if values.gains[card] <= held:
            break
        before, missed, worse = missed, 1, worse - pile[card]
        for draw in range(draws):
            missed *= max(worse - draw, 0) / <double>(pile[0] - draw)
        total += (before - missed) * max(values.gains[card], values.anyway)
    return total + missed * (values.stuck if held == UNPLAYABLE else max(held, values.anyway))

# What is left to score in solitaire if the cards could be played in any order, with no crows, and each made
# what it usually does among such numbers. It is an estimate, which shows the plan that a deck rewards.
#
# A state is how many plots have *reached* each number. Those counts never rise from one number to the next,
# so the states can be ranked with no gaps, and every play leads to a higher rank.
#
# From its siblings: the made-up patches and best seeds of profiles.pxi, and LOWER.

from functools import lru_cache

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.math cimport NAN
from libc.string cimport memcpy, memset

from gourdian_ext.core cimport Rng, count_bits, seeded
from gourdian_ext.enums.pumpkin cimport Ability


cdef struct Reached:
    int plots[CINDERELLA + 1]  # by number, those that show it or a higher one; none is counted for the 8

# By the card that is played next:
cdef struct Choices:
    float gains[CINDERELLA + 1]    # all that is left to score; NAN if it cannot be played
    float credits[CINDERELLA + 1]  # the part that it scores itself


cdef Reached reached_in(const Patch* patch) noexcept nogil:
    cdef Reached reached
    cdef int number
    reached.plots[0] = reached.plots[CINDERELLA] = 0
    for number in range(LOWER, 0, -1):
        reached.plots[number] = reached.plots[number + 1] + count_bits(patch.showing[number])
    return reached


cdef inline Census census_of(const Reached* reached) noexcept nogil:
    cdef Census census
    cdef int number
    for number in range(1, CINDERELLA):
        census.showing[number] = reached.plots[number] - reached.plots[number + 1]
    census.showing[0] = census.showing[CINDERELLA] = 0
    census.perch[0] = census.perch[1] = NOWHERE
    census.fewest_plots = census.most_plots = reached.plots[SEEDLING]
    return census


@lru_cache(maxsize=4)
def _free_order_values(bytes cards) -> FreeOrderValues:
    """Cached, since the values take some milliseconds to compute and do not depend on the crows."""
    return FreeOrderValues(cards)


cdef FreeOrderValues free_order_values(const Rules* rules):
    return _free_order_values((<const char*>rules.cards)[:sizeof(rules.cards)])


@cython.final
@cython.internal
cdef class FreeOrderValues:
    cdef Rules rules  # only its cards
    cdef int most[CINDERELLA + 1]  # of the plots that can reach each number
    # Of the most that a card could score with those counts, by card:
    cdef float played_share[CINDERELLA + 1]
    cdef float moved_share[CINDERELLA + 1]
    cdef int offsets[CINDERELLA][MAX_PLOTS + 2]  # by number and plots; a rank is the sum of seven
    cdef float* values  # by rank

    def __cinit__(self, bytes cards not None):
        memcpy(self.rules.cards, <const char*>cards, sizeof(self.rules.cards))
        self.find_shares()
        self.values = <float*>PyMem_RawCalloc(self.rank_states(), sizeof(float))
        if self.values == NULL:
            raise MemoryError
        cdef Reached reached
        memset(&reached, 0, sizeof(reached))
        reached.plots[0] = MAX_PLOTS
        self.fill(&reached, SEEDLING)

    def __dealloc__(self):
        PyMem_RawFree(self.values)

    cdef void find_shares(self) noexcept:
        """Estimate the seeds of good play as half way between a made-up patch's and the most possible."""
        cdef const Rules* rules = &self.rules
        cdef Rng rng
        cdef Patch patch
        cdef Reached reached
        cdef Census census
        cdef Plots crows = only(2) | only(5)
        cdef int _, card, most, played, moved
        for card in range(1, CINDERELLA + 1):
            rng, most, played, moved = seeded(0), 0, 0, 0
            for _ in range(MADE_UP_PATCHES):
                make_up_patch(&patch, rules.cards[SEEDLING].copies + 1, 0, &rng)
                played += best_plot_seeds(rules, &patch, crows, card, all_plots(&patch) & ~crows)
                moved += best_opening_seeds(rules, &patch, crows, card)
                reached = reached_in(&patch)
                census = census_of(&reached)
                census.showing[card] += 1
                census.fewest_plots = census.most_plots = patch.size + 1
                most += most_seeds_among(rules, &census, card, False)
            self.played_share[card] = min(0.5 + 0.5 * played / max(most, 1), 1.0)
            self.moved_share[card] = min(0.5 + 0.5 * moved / max(most, 1), 1.0)

    cdef int rank_states(self) noexcept:
        """Returns how many there are: about a million at most, with any rules."""
        cdef int number, plots, tails
        self.most[CINDERELLA] = self.rules.cards[CINDERELLA].copies
        for number in range(LOWER, 0, -1):
            # The first Baby Boo lies on no lower cards.
            self.most[number] = self.rules.cards[number].copies + (number < BABY_BOO)
            for plots in range(MAX_PLOTS + 1):
                tails = 1 if number == LOWER else self.offsets[number + 1][plots + 1]
                self.offsets[number][plots + 1] = (
                    self.offsets[number][plots] + tails * (plots <= self.most[number])
                )
        return self.offsets[SEEDLING][MAX_PLOTS + 1]

    cdef void fill(self, Reached* reached, int number) noexcept nogil:
        """The states that have these counts for the lower numbers, from the highest rank down."""
        cdef int plots, card, fewest = number <= BABY_BOO
        cdef float best = 0
        if number < CINDERELLA:
            for plots in range(min(self.most[number], reached.plots[number - 1]), fewest - 1, -1):
                reached.plots[number] = plots
                self.fill(reached, number + 1)
            return
        cdef Choices choices = self.choices(reached)
        for card in range(1, CINDERELLA + 1):
            if choices.gains[card] > best:
                best = choices.gains[card]
        self.values[self.rank_of(reached)] = best

    cdef inline int rank_of(self, const Reached* reached) noexcept nogil:
        cdef int number, rank = 0
        for number in range(1, CINDERELLA):
            rank += self.offsets[number][reached.plots[number]]
        return rank

    cdef inline float value(self, const Reached* reached) noexcept nogil:
        return self.values[self.rank_of(reached)]

    cdef Choices choices(self, const Reached* reached) noexcept nogil:
        cdef Census census = census_of(reached)
        cdef Choices choices
        cdef int card, plots, step, rank = self.rank_of(reached), unplayed = 0
        for card in range(1, CINDERELLA + 1):
            unplayed += self.most[card] - reached.plots[card]
        for card in range(1, CINDERELLA + 1):
            plots, choices.credits[card], choices.gains[card] = reached.plots[card], 0, NAN
            if unplayed < HAND_SIZE or plots >= self.most[card]:
                continue
            if card == SEEDLING or census.showing[card - 1]:
                choices.gains[card] = choices.credits[card] = self.credit(census, card)
                if card < CINDERELLA:
                    step = self.offsets[card][plots + 1] - self.offsets[card][plots]
                    choices.gains[card] += self.values[rank + step]
        return choices

    cdef inline float credit(self, Census census, int card) noexcept nogil:
        cdef const Rules* rules = &self.rules
        cdef float moved = 0
        cdef int other
        census.showing[card - 1] -= card != SEEDLING
        census.showing[card] += 1
        census.fewest_plots = census.most_plots = census.most_plots + (card == SEEDLING)
        for other in range(1, CINDERELLA if rules.cards[card].ability == Ability.MOVE else 0):
            if census.showing[other] and rules.cards[other].ability != Ability.MOVE:
                moved = max(moved, self.moved_share[other] * most_seeds_among(rules, &census, other, False))
        return moved + self.played_share[card] * most_seeds_among(rules, &census, card, False)

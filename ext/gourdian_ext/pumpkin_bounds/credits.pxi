# What a card is credited in the count relaxation: no less than it scores on any patch with those counts.
#
# A credit holds for exactly the counts and perches given. More plots, or more crows, may score less.
#
# From its siblings: credit_among, credit_each_card (counting); Counts, crow_free, LEVELS (counts).

from libc.string cimport memcpy

from gourdian_ext.enums.pumpkin cimport Ability
from gourdian_ext.pumpkin cimport CARDS, MAX_PLOTS, SEEDLING, Census, Rules, most_plain_seeds, needs_census


cdef int credit(const Rules* rules, const Counts* counts, int card) noexcept nogil:
    """The most that `card`, just played, and any plots that it moves can score."""
    if rules.cards[card].ability != Ability.MOVE:
        return own_credit(rules, counts, card)
    # A chain activates each Gooligan at most once, and ends at one other plot. None is under a crow.
    cdef int number, chain = 0, last = 0
    for number in range(1, LEVELS):
        if rules.cards[number].ability == Ability.MOVE:
            chain += rules.cards[number].base * crow_free(counts, number)
        elif crow_free(counts, number):
            last = max(last, own_credit(rules, counts, number))
    return chain + last


cdef inline int own_credit(const Rules* rules, const Counts* counts, int card) noexcept nogil:
    """The same for the card alone."""
    if needs_census(&rules.cards[card]):
        return credit_by_census(rules, counts, card)
    return most_plain_seeds(rules, counts.showing, MAX_PLOTS, card)


cdef int credit_by_census(const Rules* rules, const Counts* counts, int card) noexcept nogil:
    cdef Census census = census_of(counts)
    return credit_among(rules, &census, card)


cdef inline Census census_of(const Counts* counts) noexcept nogil:
    cdef Census census
    cdef int number, plots = 0
    for number in range(1, LEVELS):
        plots += counts.showing[number]
    memcpy(census.showing, counts.showing, LEVELS)
    memcpy(census.perch, counts.perch, 2)
    census.fewest_plots = census.most_plots = plots
    return census


cdef int credit_for_all(const Rules* rules, const Counts* counts, const int* left) noexcept nogil:
    """For all the cards that are `left`, by number, in any order and wherever the crows go."""
    cdef Census census = census_of(counts)
    cdef int shown[CARDS]
    cdef int credits[CARDS]
    cdef int card, total = 0
    for card in range(1, CARDS):
        shown[card] = counts.showing[card] + left[card] if card < LEVELS else 0
    credit_each_card(rules, shown, census.fewest_plots, census.fewest_plots + left[SEEDLING], credits)
    for card in range(1, LEVELS):
        total += left[card] * credits[card]
    return total

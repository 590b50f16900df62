# What the real patch lets each card score, carried into the ladder game for as long as it stays true.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from gourdian_ext.pumpkin.patch cimport Patch
from gourdian_ext.pumpkin.rules cimport CINDERELLA, GROUP, RELOCATE, SEEDLING, SEQUENCE, Card, Rules


cdef enum:
    NO_CAP = 15  # a cap fits in four bits

# In seeds, for the cards from 2 to 7. Playing a Gooligan, or a card whose `usual` is NO_CAP, lifts them all.
cdef struct Caps:
    uint8_t usual[CINDERELLA]  # the most on any plot but the best one
    uint8_t best[CINDERELLA]   # the most on that one, which only one copy can have


# `patch` is superposed, and `unplayed` counts the cards that are left.
cdef void find_caps(const Rules* rules, const Patch* patch, const int* unplayed, Caps* caps) noexcept nogil


cdef inline void lift(Caps* caps) noexcept nogil:
    memset(caps, NO_CAP, sizeof(Caps))


cdef inline int capped(const Rules* rules, Caps* caps, int card, int seeds) noexcept nogil:
    """Play `card`, which the ladder credits with `seeds`, and return what is left of that credit."""
    cdef int other, more
    if rules.cards[card].ability == RELOCATE or SEEDLING < card < CINDERELLA and caps.usual[card] == NO_CAP:
        lift(caps)
    elif card == SEEDLING:
        for other in range(SEEDLING + 1, CINDERELLA):
            more = added_by_seedling(&rules.cards[other], other)
            caps.usual[other] = min(caps.usual[other] + more, <int>NO_CAP)
            caps.best[other] = min(caps.best[other] + more, <int>NO_CAP)
            if caps.best[other] == NO_CAP:
                caps.usual[other] = NO_CAP
    elif card < CINDERELLA and seeds > caps.usual[card]:
        seeds = min(seeds, <int>caps.best[card])
        caps.best[card] -= seeds - caps.usual[card]
    return seeds


cdef inline int added_by_seedling(const Card* face, int card) noexcept nogil:
    if card == SEEDLING + 1:
        return NO_CAP  # it may cover the new plot, which could be anywhere
    if face.ability == SEQUENCE:
        return face.each
    if not face.each or not face.numbers >> SEEDLING & 1:
        return 0
    return NO_CAP if face.where == GROUP else face.each  # one could join two groups


cdef inline bint covers(const Caps* caps, const Caps* others) noexcept nogil:
    """Whether `caps` hold wherever `others` do."""
    cdef int card
    cdef bint lower = False
    for card in range(CINDERELLA):
        lower |= (caps.usual[card] < others.usual[card]) | (caps.best[card] < others.best[card])
    return not lower


cdef inline void widen(Caps* caps, const Caps* others) noexcept nogil:
    """Make `caps` cover `others` too."""
    cdef int card
    for card in range(CINDERELLA):
        caps.usual[card] = max(caps.usual[card], others.usual[card])
        caps.best[card] = max(caps.best[card], others.best[card])

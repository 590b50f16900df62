# What the real patch lets each card score, carried into the ladder game for as long as it stays true.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from gourdian_ext.pumpkin.patch cimport Patch
from gourdian_ext.pumpkin.rules cimport ADJACENT, CINDERELLA, GROUP, RELOCATE, SEEDLING, SEQUENCE, Card, Rules


cdef enum:
    NO_CAP = 15  # a cap fits in four bits

# In seeds, for the cards from 2 to 7. Playing a Gooligan, or a 2 that has no cap, lifts them all.
cdef struct Caps:
    uint8_t usual[CINDERELLA]  # the most on any plot but the best one
    uint8_t best[CINDERELLA]   # the most on that one, which only one copy can have


# `patch` is superposed, and `unplayed` counts the cards that are left.
cdef void find_caps(const Rules* rules, const Patch* patch, const int* unplayed, Caps* caps) noexcept nogil


cdef inline void lift(Caps* caps) noexcept nogil:
    memset(caps, NO_CAP, sizeof(Caps))


cdef inline void set_cap(
    const Rules* rules, Caps* caps, int card, int copies, int usual, int best
) noexcept nogil:
    """For so many `copies` still to play. A cap that says nothing is dropped, so that more keys are equal."""
    cdef const Card* face = &rules.cards[card]
    cdef int most = NO_CAP  # plots that the card can count on any patch
    if face.ability == SEQUENCE:
        most = CINDERELLA - 1
    elif face.where == ADJACENT:
        most = 4 + face.include_self
    if copies == 1:
        usual = best
    if copies == 0 or best >= NO_CAP or card > SEEDLING + 1 and usual >= face.base + face.each * most:
        usual = best = NO_CAP
    caps.usual[card], caps.best[card] = usual, best


cdef inline int capped(const Rules* rules, Caps* caps, int card, int copies, int seeds) noexcept nogil:
    """Play `card`, leaving so many `copies`, and return what it can score of the ladder's `seeds`."""
    cdef int other, more, usual, best
    if rules.cards[card].ability == RELOCATE or card == SEEDLING + 1 and caps.usual[card] == NO_CAP:
        lift(caps)
    elif card == SEEDLING:
        for other in range(SEEDLING + 1, CINDERELLA):
            more = added_by_seedling(&rules.cards[other], other)
            set_cap(rules, caps, other, 2, caps.usual[other] + more, caps.best[other] + more)
    elif card < CINDERELLA and caps.usual[card] != NO_CAP:
        usual, best = caps.usual[card], caps.best[card]
        seeds = min(seeds, best)
        set_cap(rules, caps, card, copies, usual, best - max(seeds - usual, 0))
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

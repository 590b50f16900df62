# What the real patch lets each card score, carried into the count relaxation for as long as it stays true.
#
# From its siblings: most_seeds (superposed).

from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memset

from gourdian_ext.enums.pumpkin cimport Ability, Measure, Region
from gourdian_ext.pumpkin cimport CINDERELLA, SEEDLING, Card, Patch, Plots, Rules, take_plot


cdef enum:
    NO_CAP = 15  # a cap fits in four bits

# In seeds, for the cards from 2 to 7. Playing a Gooligan, or a 2 that has no cap, lifts them all.
cdef struct ScoreCaps:
    uint8_t usual[CINDERELLA]  # the most on any plot but the best one
    uint8_t best[CINDERELLA]   # the most on that one, which only one copy can have

# The first copies of a card are credited with what the best plot adds, though a real player may leave that
# plot until later. Such an advance may not be in the real score yet, so it cannot be sure to pay a fine.
cdef struct CappedCredit:
    int seeds
    int advance  # a part of `seeds`


cdef inline void lift(ScoreCaps* caps) noexcept nogil:
    memset(caps, NO_CAP, sizeof(ScoreCaps))


cdef inline bint is_lifted(const ScoreCaps* caps) noexcept nogil:
    cdef ScoreCaps none
    lift(&none)
    return memcmp(caps, &none, sizeof(ScoreCaps)) == 0


cdef inline void set_cap(
    const Rules* rules, ScoreCaps* caps, int card, int copies, int usual, int best
) noexcept nogil:
    """For so many `copies` still to play. A cap that says nothing is dropped, so that more keys are equal."""
    if copies == 1:
        usual = best
    if copies == 0 or best >= NO_CAP or card > SEEDLING + 1 and usual >= needless_cap(&rules.cards[card]):
        usual = best = NO_CAP
    caps.usual[card], caps.best[card] = usual, best


cdef inline int needless_cap(const Card* face) noexcept nogil:
    """About the most that the face scores on any patch. Dropping a cap is always sound."""
    if face.each <= 0:
        return face.base
    if face.ability == Ability.SEQUENCE:
        return face.base + face.each * (CINDERELLA - 1)
    if face.plain and face.where == Region.ADJACENT:
        return face.base + face.each * (4 + face.include_self)
    return face.most


cdef inline CappedCredit capped(
    const Rules* rules, ScoreCaps* caps, int card, int copies, int seeds
) noexcept nogil:
    """Play `card`, leaving so many `copies`, and return what it can score of the relaxation's `seeds`."""
    cdef int other, more, usual, best, advance = 0
    if rules.cards[card].ability == Ability.MOVE or card == SEEDLING + 1 and caps.usual[card] == NO_CAP:
        lift(caps)
    elif card == SEEDLING:
        for other in range(SEEDLING + 1, CINDERELLA):
            more = added_by_seedling(&rules.cards[other], other)
            set_cap(rules, caps, other, 2, caps.usual[other] + more, caps.best[other] + more)
    elif card < CINDERELLA and caps.usual[card] != NO_CAP:
        usual, best = caps.usual[card], caps.best[card]
        seeds = min(seeds, best)
        advance = max(seeds - usual, 0)
        set_cap(rules, caps, card, copies, usual, best - advance)
    return CappedCredit(seeds, advance)


cdef inline int added_by_seedling(const Card* face, int card) noexcept nogil:
    """The most by which a new plot that shows 1 can raise the face's seeds on the other plots."""
    if card == SEEDLING + 1:
        return NO_CAP  # it may cover the new plot, which could be anywhere
    if face.ability == Ability.SEQUENCE:
        return max(face.each, 0)
    if face.each == 0:
        return 0
    if face.ability == Ability.COPY:
        return NO_CAP
    if face.empty:
        return max(-face.each, 0)
    if not face.numbers >> SEEDLING & 1:
        return 0
    if face.each < 0:  # only these measures can fall with one more plot
        return NO_CAP if face.measure == Measure.LOWEST or face.measure == Measure.GROUPS else 0
    # It adds at most 1 to a measure, unless it can join two groups into one.
    return NO_CAP if face.where == Region.GROUP or face.measure == Measure.LARGEST_GROUP else face.each


cdef inline bint covers(const ScoreCaps* caps, const ScoreCaps* others) noexcept nogil:
    """Whether `caps` hold wherever `others` do."""
    cdef int card
    cdef bint lower = False
    for card in range(CINDERELLA):
        lower |= (caps.usual[card] < others.usual[card]) | (caps.best[card] < others.best[card])
    return not lower


cdef inline void widen(ScoreCaps* caps, const ScoreCaps* others) noexcept nogil:
    """Make `caps` cover `others` too."""
    cdef int card
    for card in range(CINDERELLA):
        caps.usual[card] = max(caps.usual[card], others.usual[card])
        caps.best[card] = max(caps.best[card], others.best[card])


cdef void find_score_caps(
    const Rules* rules, const Patch* patch, const int* unplayed, ScoreCaps* caps
) noexcept nogil:
    """`patch` is superposed, and `unplayed` counts the cards that are left."""
    cdef const Card* face
    cdef Plots plots
    cdef int card, seeds, best, usual
    lift(caps)
    for card in range(SEEDLING + 1, CINDERELLA):
        if not unplayed[card]:
            continue
        face = &rules.cards[card]
        plots, best, usual = patch.showing[card - 1], 0, 0
        if face.each == 0:
            best = usual = face.base
            plots = 0
        while plots:
            seeds = most_seeds(rules, patch, card, take_plot(&plots))
            best, usual = max(best, seeds), max(usual, min(best, seeds))
        set_cap(rules, caps, card, unplayed[card], usual, best)

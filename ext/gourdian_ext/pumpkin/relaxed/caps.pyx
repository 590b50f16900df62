"""Scoring each card as if every plot showed, all at once, every number that it could without a move.

Abilities only gain from more plots, so until a plot is moved no real score is higher.
"""

from gourdian_ext.pumpkin.patch cimport Plots, only, take_plot
from gourdian_ext.pumpkin.scoring cimport seeds_for, site_of


cdef void find_caps(const Rules* rules, const Patch* patch, const int* unplayed, Caps* caps) noexcept nogil:
    cdef const Card* face
    cdef Plots plots
    cdef int card, seeds, best, usual
    lift(caps)
    for card in range(SEEDLING + 1, CINDERELLA):
        if not unplayed[card]:
            continue
        face = &rules.cards[card]
        plots, best, usual = patch.showing[card - 1], 0, 0
        if face.each == 0 or face.crows:
            best = usual = face.base + 2 * face.each
            plots = 0
        while plots:
            seeds = most_seeds(rules, patch, card, take_plot(&plots))
            best, usual = max(best, seeds), max(usual, min(best, seeds))
        set_cap(rules, caps, card, unplayed[card], usual, best)


cdef inline int most_seeds(const Rules* rules, const Patch* patch, int card, int plot) noexcept nogil:
    cdef const Card* face = &rules.cards[card]
    if face.ability == SEQUENCE:
        return face.base + face.each * (1 + run(patch, plot, card, -1, 0) + run(patch, plot, card, 1, 0))
    return seeds_for(rules, patch, 0, card, site_of(patch, plot))


cdef int run(const Patch* patch, int plot, int number, int step, Plots used) noexcept nogil:
    """The longest on from `plot`. A superposed plot shows several numbers, but can give a run only one."""
    number += step
    used |= only(plot)
    cdef Plots onward = patch.links[plot] & patch.showing[number] & ~used if number <= CINDERELLA else 0
    cdef int length = 0
    while onward:
        length = max(length, 1 + run(patch, take_plot(&onward), number, step, used))
    return length

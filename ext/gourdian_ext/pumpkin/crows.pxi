# How the four solitaire crows move.
#
# From its siblings: only what pumpkin.pxd declares.

from gourdian_ext.core cimport count_bits, lowest_bit
from gourdian_ext.enums.pumpkin cimport Crow


cdef inline Flight next_flight(
    const Rules* rules, const Patch* patch, const Crows* crows, int index, int vacated
) noexcept nogil:
    """The move of crow `index`. `vacated` is the plot that the first crow has just left, or NO_PLOT."""
    if rules.crows[index] == Crow.SHY:
        return flight(only(vacated), False)
    if rules.crows[index] == Crow.GREEDY:
        return greedy_flight(patch, crows[0], index)
    cdef Plots open_plots = all_plots(patch) & ~blocked(rules, patch, crows[0]) & ~only(crows.scarecrow)
    if rules.crows[index] == Crow.AGGRESSIVE:
        return flight(open_plots & only(crows.played), False)
    return hungry_flight(patch, crows.perch[index], open_plots, rules.hungry_highest)


cdef inline Flight flight(Plots targets, bint leaves) noexcept nogil:
    cdef Flight result
    result.targets, result.leaves = targets, leaves
    return result


cdef inline Plots beside_their_like(const Patch* patch, Plots plots) noexcept nogil:
    """Those of `plots` that are adjacent to another of them with the same number."""
    cdef Plots found = 0
    cdef int plot
    for plot in range(patch.size):
        found |= patch.links[plot] & patch.showing[patch.number[plot]] & -(plots >> plot & 1)
    return found & plots


cdef Flight greedy_flight(const Patch* patch, Crows crows, int index) noexcept nogil:
    """To the largest free group, and of those the highest. Most plots are alone, and need no tracing."""
    cdef Plots plots = all_plots(patch) & ~only(crows.scarecrow)
    cdef Plots group, rest = beside_their_like(patch, plots), targets = 0
    cdef Plots alone = plots & ~rest & ~under_crows(crows)
    cdef int number, rank, best_rank = 0
    while rest:
        number = patch.number[lowest_bit(rest)]
        group = connected(patch, rest & -rest, rest & patch.showing[number])
        rest &= ~group
        rank = count_bits(group) * 16 + number
        if rank >= best_rank and not group & under_crows(crows):
            targets, best_rank = group | targets * (rank == best_rank), rank
    if not targets:
        targets = highest_of(patch, alone)
    cdef int best_size = max(best_rank // 16, 1)

    # Of several tied groups, those not taken stay free, so only a lone group can close the patch.
    if count_bits(targets) > best_size:
        return flight(targets, False)
    cdef int perch = crows.perch[index]
    cdef Plots closed = targets | only(crows.perch[1 - index]) | only(crows.scarecrow)
    if not targets and perch != NO_PLOT:
        closed |= connected(patch, only(perch), patch.showing[patch.number[perch]] & ~only(crows.scarecrow))
    if closed == all_plots(patch):
        return flight(0, True)
    return flight(targets, False)


cdef inline Flight hungry_flight(
    const Patch* patch, int perch, Plots open_plots, bint highest
) noexcept nogil:
    if perch == NO_PLOT:
        return flight(lowest_of(patch, open_plots), False)
    cdef Plots targets = open_plots & ~showing_at_most(patch, patch.number[perch])
    return flight(highest_of(patch, targets) if highest else targets, targets == 0)


cdef inline Plots lowest_of(const Patch* patch, Plots plots) noexcept nogil:
    """Those of `plots` that show the lowest number among them."""
    cdef int number
    for number in range(1, CINDERELLA + 1):
        if plots & patch.showing[number]:
            return plots & patch.showing[number]
    return 0


cdef inline Plots highest_of(const Patch* patch, Plots plots) noexcept nogil:
    cdef Plots found = 0
    cdef int number
    for number in range(1, CINDERELLA + 1):
        found = plots & patch.showing[number] or found
    return found

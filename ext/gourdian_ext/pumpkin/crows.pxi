# How the four solitaire crows move.

from gourdian_ext.core cimport count_bits
from gourdian_ext.enums.pumpkin cimport Crow


cdef Flight next_flight(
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


cdef Flight greedy_flight(const Patch* patch, Crows crows, int index) noexcept nogil:
    cdef Plots rest, group, targets = 0
    cdef int number, rank, best_rank = 0, best_size = 0
    for number in range(CINDERELLA, 0, -1):
        rest = patch.showing[number] & ~only(crows.scarecrow)
        while count_bits(rest) >= max(best_size, 1):
            group = take_group(patch, &rest)
            if group & under_crows(crows):
                continue
            rank = count_bits(group) * 16 + number
            if rank > best_rank:
                best_rank, best_size, targets = rank, count_bits(group), group
            elif rank == best_rank:
                targets |= group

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


cdef Flight hungry_flight(const Patch* patch, int perch, Plots open_plots, bint highest) noexcept nogil:
    cdef Plots targets = 0
    cdef int number
    if perch == NO_PLOT:
        for number in range(1, CINDERELLA + 1):
            targets = patch.showing[number] & open_plots
            if targets:
                break
        return flight(targets, False)
    targets = showing_any(patch, -(2 << patch.number[perch])) & open_plots
    for number in range(CINDERELLA if highest else 0, 0, -1):
        if targets & patch.showing[number]:
            return flight(targets & patch.showing[number], False)
    return flight(targets, targets == 0)

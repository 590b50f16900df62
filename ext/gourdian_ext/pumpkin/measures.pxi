# What a face can measure of the plots that it has chosen.
#
# From its siblings: only what pumpkin.pxd declares.

from gourdian_ext.core cimport count_bits
from gourdian_ext.enums.pumpkin cimport Measure


cdef Tally measure_of(Measure measure, const Patch* patch, Plots chosen) noexcept nogil:
    """The measure of no plots is 0."""
    if measure == Measure.PLOTS:
        return Tally(count_bits(chosen), chosen)
    if measure == Measure.GROUPS or measure == Measure.LARGEST_GROUP:
        return measure_groups(measure, patch, chosen)
    cdef Tally tally = Tally(0, 0)
    cdef Plots plots
    cdef int number
    for number in range(1, CINDERELLA + 1):
        plots = chosen & patch.showing[number]
        if not plots:
            continue
        if measure == Measure.NUMBERS:
            tally = Tally(tally.amount + 1, chosen)
        elif measure == Measure.SUM:
            tally = Tally(tally.amount + number * count_bits(plots), chosen)
        elif measure == Measure.HIGHEST:
            tally = Tally(number, plots)
        elif measure == Measure.LOWEST:
            return Tally(number, plots)
        elif count_bits(plots) > tally.amount:
            tally = Tally(count_bits(plots), plots)
    return tally


cdef Tally measure_groups(Measure measure, const Patch* patch, Plots chosen) noexcept nogil:
    """A group is joined through chosen plots only."""
    cdef Plots group, largest = 0, rest = chosen
    cdef int groups = 0
    while rest:
        group = take_group(patch, &rest)
        groups += 1
        if count_bits(group) > count_bits(largest):
            largest = group
    return Tally(groups, chosen) if measure == Measure.GROUPS else Tally(count_bits(largest), largest)

# Incremental updates. Successive states have most features in common, so only the changes are summed.
#
# From its siblings: FeatureList (features.pxd), and the kernels and Inputs (kernels.pxi).

from libc.stdint cimport uint16_t, uint32_t
from libc.string cimport memset

from gourdian_ext.core cimport lowest_bit


cdef enum:
    MAX_CHANGES = 2 * MAX_FEATURES

# What to add to an accumulator: each old feature with its amount negated, and each new one.
cdef struct Changes:
    int count
    uint16_t indices[MAX_CHANGES + 1]
    float values[MAX_CHANGES + 1]


cdef inline Inputs inputs_of(const Changes* changes) noexcept nogil:
    return Inputs(&changes.indices[0], &changes.values[0], changes.count)


cdef inline void clear_list(FeatureList* present) noexcept nogil:
    memset(present.places, 0, present.count * sizeof(Feature))
    present.count = 0


cdef void change_list(FeatureList* present, FeatureList* found, Changes* changes) noexcept nogil:
    """Make `present` the same as `found`, and list the changes. Past its end, `present` must be all zeros."""
    cdef int first, place, count = 0, end = (max(present.count, found.count) + 31) & ~31
    cdef uint32_t differing
    cdef Feature old, new
    memset(found.places + found.count, 0, (end - found.count) * sizeof(Feature))
    for first in range(0, end, 32):
        differing = kernels.differing_words(present.places + first, found.places + first)
        while differing:
            place, differing = first + lowest_bit(differing), differing & (differing - 1)
            old, new = present.places[place], found.places[place]
            changes.indices[count], changes.values[count] = old.index, -old.amount
            count += old.amount != 0
            changes.indices[count], changes.values[count] = new.index, new.amount
            count += new.amount != 0
            present.places[place] = new
    present.count, changes.count = found.count, count

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from gourdian_ext.pumpkin.patch cimport MAX_PLOTS, Patch, Plots
from gourdian_ext.pumpkin.relaxed.caps cimport Caps
from gourdian_ext.pumpkin.rules cimport Rules


cdef enum:
    MOST_ENDS = 5
    MOST_LINKS = 2  # Gooligans that could pass the move on; with more, there are too many chains to list

cdef struct Chain:
    int length
    uint32_t moves[MOST_LINKS + 1]

cdef struct End:
    int32_t seeds
    Caps caps
    Chain example  # one of the chains that it stands for

# For every chain that finishes by moving one plot, an end that is at least as good in every way.
cdef struct Ends:
    int count
    End ends[MOST_ENDS]

# The numbers showing also fix which cards are left.
cdef struct ChainKey:
    uint16_t cell[MAX_PLOTS]
    uint8_t number[MAX_PLOTS]
    Plots links     # the Gooligans that may be moved on the way
    int32_t last    # the plot moved last
    int32_t unused  # keeps the size a multiple of 8

cdef struct Entry:
    ChainKey key
    Ends ends


cdef class Chains:
    cdef const Rules* rules
    cdef Entry* entries
    cdef size_t capacity
    cdef int listed  # chains, in the last call

    # The chains that move any of the Gooligans `links`, and then `last`. Valid until the next call.
    cdef const Ends* ends(self, const Patch* patch, const int* unplayed, Plots links, int last) noexcept nogil
    cdef void _list(
        self, const Patch* patch, const int* unplayed, Plots links, int last, End start, Ends* ends
    ) noexcept nogil

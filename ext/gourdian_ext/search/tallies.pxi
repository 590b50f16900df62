# A search's statistics by hash, for trees that need no links between their nodes.
#
# Takes nothing from its siblings.

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.math cimport NAN
from libc.stdint cimport int32_t, uint64_t

from gourdian_ext.core cimport Move, mix


cdef struct Tally:
    uint64_t key       # 0 in an empty slot
    double total
    double squares
    float prior        # NAN until it is set
    int32_t visits
    int32_t available  # the times that it could have been visited


cdef inline uint64_t edge_key(uint64_t node, Move move) noexcept nogil:
    return mix(node + move + 1)


cdef inline void add_visit(Tally* tally, double gain) noexcept nogil:
    tally.visits += 1
    tally.total += gain
    tally.squares += gain * gain


cdef inline Tally* probe(Tally* slots, size_t size, uint64_t key) noexcept nogil:
    """The slot that has `key`, or the empty one where it belongs."""
    cdef size_t index = key >> 1 & (size - 1)
    while slots[index].key and slots[index].key != key:
        index = (index + 1) & (size - 1)
    return &slots[index]


@cython.final
@cython.internal
cdef class TallyTable:
    cdef Tally* slots
    cdef size_t size, used, memory

    def __cinit__(self, size_t size, size_t memory):
        """`size` is a power of two. The table grows from that within `memory` bytes."""
        self.size, self.memory = size, memory
        self.slots = <Tally*>PyMem_RawCalloc(self.size, sizeof(Tally))
        if self.slots == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.slots)

    cdef inline Tally* tally(self, uint64_t key) noexcept nogil:
        """It is added if it is new. NULL if there is no room for that."""
        cdef Tally* found = probe(self.slots, self.size, key | 1)
        if found.key == 0:
            if 4 * self.used >= 3 * self.size:
                return NULL
            found.key, found.prior = key | 1, NAN
            self.used += 1
        return found

    cdef void make_room(self) noexcept nogil:
        """Double the table if it is half full and the memory allows. That moves every tally."""
        cdef size_t i
        if 2 * self.used < self.size or 3 * self.size * sizeof(Tally) > self.memory:
            return
        cdef Tally* slots = <Tally*>PyMem_RawCalloc(2 * self.size, sizeof(Tally))
        if slots == NULL:
            self.memory = 0
            return
        for i in range(self.size):
            if self.slots[i].key:
                probe(slots, 2 * self.size, self.slots[i].key)[0] = self.slots[i]
        PyMem_RawFree(self.slots)
        self.slots, self.size = slots, 2 * self.size

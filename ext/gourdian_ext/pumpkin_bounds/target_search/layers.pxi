# One layer of a beam search: the best positions that have been offered after some number of turns.
#
# From its siblings: Reached (real_turns).

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.math cimport INFINITY


cdef struct Ranked:
    float rank
    int index


cdef class Layer:
    cdef Reached* positions
    cdef Ranked* heap  # the worst is first
    cdef int count
    cdef int width

    def __cinit__(self, int width):
        self.width = width
        self.positions = <Reached*>PyMem_RawMalloc(width * sizeof(Reached))
        self.heap = <Ranked*>PyMem_RawMalloc(width * sizeof(Ranked))
        if self.positions == NULL or self.heap == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.positions)
        PyMem_RawFree(self.heap)

    cdef inline double rank_to_beat(self) noexcept nogil:
        return self.heap[0].rank if self.count == self.width else -INFINITY

    cdef Reached* make_room(self, double rank) noexcept nogil:
        """For a position that beats `rank_to_beat`. In a full layer it takes the place of the worst."""
        cdef Ranked entry = Ranked(rank, self.count if self.count < self.width else self.heap[0].index)
        cdef int child, place = self.count if self.count < self.width else 0
        if self.count < self.width:
            self.count += 1
            while place > 0 and self.heap[(place - 1) // 2].rank > entry.rank:
                self.heap[place], place = self.heap[(place - 1) // 2], (place - 1) // 2
        else:
            while 2 * place + 1 < self.count:
                child = 2 * place + 1
                child += child + 1 < self.count and self.heap[child + 1].rank < self.heap[child].rank
                if self.heap[child].rank >= entry.rank:
                    break
                self.heap[place], place = self.heap[child], child
        self.heap[place] = entry
        return &self.positions[entry.index]

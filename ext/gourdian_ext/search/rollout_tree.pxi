# The storage of the rollout search. A node's edges lie side by side, since choosing a move reads them all.
#
# They fill a block whose size is a power of two. When it is full they move to one of twice the size, and
# the old block goes on a free list.
#
# From rollout_edge.pxi: RolloutEdge.

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport INT32_MAX, int32_t
from libc.string cimport memcpy, memset

from gourdian_ext.core cimport MAX_MOVES, Move, lowest_bit, prefetch


cdef enum:
    NO_NODE = 0  # node 0 is never used, and has no edges
    NO_BLOCK = 0
    BLOCK_SIZES = 32

cdef struct RolloutNode:
    int32_t block  # the index of its first edge
    int32_t count


@cython.final
@cython.internal
cdef class RolloutTree:
    cdef RolloutNode* nodes
    cdef RolloutEdge* edges
    cdef int32_t capacity                   # of each
    cdef int32_t nodes_used, edges_used
    cdef int32_t edge_count                 # without the unfilled parts of blocks
    cdef int32_t spare_blocks[BLOCK_SIZES]  # lists by the logarithm of the size, linked through `node`

    def __init__(self, size_t memory) -> None:
        """In `memory` bytes, but with room for the longest list of first moves."""
        cdef size_t fitting = memory // (sizeof(RolloutNode) + sizeof(RolloutEdge))
        self.capacity = max(<size_t>(4 * MAX_MOVES), min(fitting, <size_t>INT32_MAX))
        self.nodes = <RolloutNode*>PyMem_RawMalloc(self.capacity * sizeof(RolloutNode))
        self.edges = <RolloutEdge*>PyMem_RawMalloc(self.capacity * sizeof(RolloutEdge))
        if self.nodes == NULL or self.edges == NULL:
            raise MemoryError
        self.nodes[NO_NODE] = RolloutNode(NO_BLOCK, 0)
        self.nodes_used = self.edges_used = 1

    def __dealloc__(self):
        PyMem_RawFree(self.nodes)
        PyMem_RawFree(self.edges)

    cdef inline RolloutEdge* edges_of(self, int32_t node) noexcept nogil:
        """Valid until the node gains an edge. Indices stay valid."""
        return self.edges + self.nodes[node].block

    cdef inline int degree(self, int32_t node) noexcept nogil:
        return self.nodes[node].count

    cdef inline void fetch(self, int32_t node) noexcept nogil:
        """Prefetch the node's edges."""
        cdef size_t offset = 0
        while offset < 256:
            prefetch(<char*>self.edges_of(node) + offset)
            offset += 64

    cdef inline RolloutEdge* find(self, int32_t node, Move move) noexcept nogil:
        """NULL if there is no such edge."""
        cdef RolloutEdge* edges = self.edges_of(node)
        cdef int i
        for i in range(self.degree(node)):
            if edges[i].move == move:
                return &edges[i]
        return NULL

    cdef inline int32_t add_node(self) noexcept nogil:
        """NO_NODE if the memory is used up."""
        if self.nodes_used == self.capacity:
            return NO_NODE
        self.nodes[self.nodes_used] = RolloutNode(NO_BLOCK, 0)
        self.nodes_used += 1
        return self.nodes_used - 1

    cdef RolloutEdge* add_edge(self, int32_t node, Move move) noexcept nogil:
        """NULL if the memory is used up."""
        cdef int count = self.degree(node)
        if count & (count - 1) == 0 and not self.enlarge(&self.nodes[node]):
            return NULL
        cdef RolloutEdge* edge = self.edges_of(node) + count
        memset(edge, 0, sizeof(RolloutEdge))
        edge.move = move
        self.nodes[node].count += 1
        self.edge_count += 1
        return edge

    cdef inline bint enlarge(self, RolloutNode* full) noexcept nogil:
        cdef int32_t block = self.take_block(max(2 * full.count, 1))
        if block == NO_BLOCK:
            return False
        if full.count:
            memcpy(self.edges + block, self.edges + full.block, full.count * sizeof(RolloutEdge))
            self.edges[full.block].node = self.spare_blocks[lowest_bit(full.count)]
            self.spare_blocks[lowest_bit(full.count)] = full.block
        full.block = block
        return True

    cdef inline int32_t take_block(self, int size) noexcept nogil:
        cdef int32_t block = self.spare_blocks[lowest_bit(size)]
        if block != NO_BLOCK:
            self.spare_blocks[lowest_bit(size)] = self.edges[block].node
        elif size <= self.capacity - self.edges_used:
            block = self.edges_used
            self.edges_used += size
        return block

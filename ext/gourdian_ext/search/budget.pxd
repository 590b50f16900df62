from libc.stdint cimport int64_t

from gourdian_ext.core cimport steady_seconds


cdef enum:
    NODES_PER_CLOCK_READING = 256

# One search's count of its nodes, against a limit and a budget's clock.
cdef struct NodeCounter:
    int64_t nodes
    int64_t limit
    bint spent


cdef class Budget:
    cdef double deadline
    cdef readonly int64_t work  # the iterations or nodes that one thread may use
    cdef volatile bint cancelled


cdef inline bint time_is_up(Budget budget) noexcept nogil:
    return budget.cancelled or steady_seconds() >= budget.deadline


cdef inline void start_counting(NodeCounter* counter, Budget budget, int64_t more_nodes) noexcept nogil:
    """Allow `more_nodes`, or with 0 whatever the budget does."""
    counter.limit = min(budget.work, counter.nodes + more_nodes) if more_nodes else budget.work
    counter.spent = False


cdef inline void count_nodes(NodeCounter* counter, Budget budget, int count) noexcept nogil:
    cdef int64_t readings = counter.nodes // NODES_PER_CLOCK_READING
    counter.nodes += count
    counter.spent |= counter.nodes >= counter.limit
    if counter.nodes // NODES_PER_CLOCK_READING != readings:
        counter.spent |= time_is_up(budget)

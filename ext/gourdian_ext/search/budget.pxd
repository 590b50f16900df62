from libc.stdint cimport int64_t

from gourdian_ext.core cimport steady_seconds


cdef enum:
    NODES_PER_CLOCK_READING = 256

# One search's count of its nodes, against a limit and a budget's clock.
cdef struct Meter:
    int64_t nodes
    int64_t limit
    bint spent


cdef class Budget:
    cdef double deadline
    cdef readonly int64_t work  # the iterations or nodes that one thread may use
    cdef volatile bint cancelled


cdef inline bint time_is_up(Budget budget) noexcept nogil:
    return budget.cancelled or steady_seconds() >= budget.deadline


cdef inline void start_meter(Meter* meter, Budget budget, int64_t more_nodes) noexcept nogil:
    """Allow `more_nodes`, or with 0 whatever the budget does."""
    meter.limit = min(budget.work, meter.nodes + more_nodes) if more_nodes else budget.work
    meter.spent = False


cdef inline void count_nodes(Meter* meter, Budget budget, int count) noexcept nogil:
    cdef int64_t readings = meter.nodes // NODES_PER_CLOCK_READING
    meter.nodes += count
    meter.spent |= meter.nodes >= meter.limit
    if meter.nodes // NODES_PER_CLOCK_READING != readings:
        meter.spent |= time_is_up(budget)

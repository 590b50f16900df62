from libc.stdint cimport int64_t

from gourdian_ext.core.machine cimport steady_seconds


cdef class Budget:
    cdef double deadline
    cdef readonly int64_t work  # the iterations or nodes that one thread may use
    cdef volatile bint cancelled


cdef inline bint time_is_up(Budget budget) noexcept nogil:
    return budget.cancelled or steady_seconds() >= budget.deadline

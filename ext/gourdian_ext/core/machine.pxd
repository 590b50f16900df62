from libc.stdint cimport uint32_t, uint64_t


cdef extern from "gourdian_ext/core/machine.h" nogil:
    int count_bits(uint32_t bits) noexcept
    int lowest_bit(uint64_t bits) noexcept  # `bits` must not be 0
    double steady_seconds() noexcept

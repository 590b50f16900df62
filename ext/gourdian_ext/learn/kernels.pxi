# The network's inner loops. kernels.h gives their contracts. It takes nothing from its siblings.

from libc.stdint cimport uint16_t, uint32_t


cdef extern from "gourdian_ext/learn/kernels.h" nogil:
    enum:
        UNIT_BLOCK
        MAX_WIDE
        MAX_NARROW
        DIRECTIONS
        HEAD_BIAS

    ctypedef uint32_t Sum

    ctypedef struct Layers:
        int wide
        int narrow
        float* inner
        float* inner_bias
        float* heads
        float* rows

    ctypedef struct Inputs:
        const uint16_t* indices
        const float* values
        int count

    ctypedef struct Activations:
        pass

    ctypedef struct Kernels:
        uint32_t differing_words(const void* some, const void* others) noexcept nogil
        void add_rows(const Layers* layers, Inputs inputs, const Sum* start, Sum* sums) noexcept nogil
        float forward(const Layers* layers, int head, const Sum* some, const Sum* others,
                      Activations* active) noexcept nogil
        void backward(const Layers* layers, const float* transposed, int head, const Activations* active,
                      float error, const Layers* gradients, float* by_accumulator) noexcept nogil
        void spread(const Layers* gradients, Inputs inputs, const float* more, float* total) noexcept nogil
        void precondition(float* matrix, int rows, int width, const float* directions,
                          const float* shrinks) noexcept nogil
        void adam(float* gradients, float* means, float* squares, size_t count) noexcept nogil
        void descend(float* weights, float* steps, size_t count, float rate, float shrink) noexcept nogil

    Kernels best_kernels() noexcept


cdef Kernels kernels = best_kernels()

# The network's inner loops. kernels.h gives their contracts.

from libc.stdint cimport int32_t


cdef extern from "gourdian_ext/learn/kernels.h" nogil:
    enum:
        UNIT_BLOCK
        MAX_WIDE
        MAX_NARROW
        HEAD_BIAS

    ctypedef struct Layers:
        int wide
        int narrow
        float* inner
        float* inner_bias
        float* heads
        float* rows

    ctypedef struct Inputs:
        const int32_t* indices
        const float* values
        int count

    ctypedef struct Activations:
        float wide[MAX_WIDE]

    ctypedef struct Kernels:
        void add_rows(const Layers* layers, Inputs inputs, const float* start, float* sum) noexcept nogil
        float forward(const Layers* layers, int head, Activations* active) noexcept nogil
        void backward(const Layers* layers, const float* transposed, int head, const Activations* active,
                      Inputs inputs, float error, const Layers* slopes) noexcept nogil
        void adam_step(float* weights, float* slopes, float* means, float* squares, size_t count, float rate,
                       float shrink) noexcept nogil

    Kernels best_kernels() noexcept


cdef Kernels kernels = best_kernels()


cdef inline Inputs inputs_of(const FeatureList* found) noexcept nogil:
    return Inputs(&found.indices[0], &found.values[0], found.count)

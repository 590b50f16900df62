from libc.stdint cimport int32_t


cdef extern from "gourdian_ext/learn/kernels.h" nogil:
    enum:
        WIDE    # units in the first layer
        NARROW  # units in the second
        HEADS   # outputs, of which a state uses one

    ctypedef struct Feature:
        int32_t index
        float value

    ctypedef struct Layers:
        float inner[WIDE][NARROW]

    ctypedef struct Activations:
        float wide[WIDE]

    void add_rows(float* sum, const float* start, const float* rows, const Feature* features,
                  int count) noexcept
    float forward(const Layers* layers, int head, Activations* active) noexcept
    void backward(const Layers* layers, const float* transposed, int head, const Activations* active,
                  const Feature* features, int count, float error, Layers* slope, float* row_slopes) noexcept
    void adam_step(float* weights, float* slopes, float* means, float* squares, size_t count, float rate,
                   float shrink) noexcept

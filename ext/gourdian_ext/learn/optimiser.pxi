# Adam with preconditioning: before and after it, the principal directions of each layer's inputs are shrunk.
#
# All positions have much in common, so a few directions hold most of the inputs' variance. Plain Adam moves
# every unit far along those at each step, which leaves half of the units dead and forces a low learning rate.
#
# From its siblings: the kernels and Layers (kernels.pxi), and Weights (weights.pxi).

cimport cython
from libc.math cimport pow, sqrt
from libc.stdint cimport int64_t


cdef double WEIGHT_DECAY = 0.01
cdef double PLAIN_RATE = 0.2  # the share of the learning rate for the biases and heads (no preconditioner)

PRINCIPAL_DIRECTIONS = DIRECTIONS


cdef class Preconditioner:
    """For one layer. `floats` has the shrinks and then the directions, as kernels.h describes them."""

    cdef bytes floats
    cdef const float* shrinks
    cdef int inputs

    def __cinit__(self, bytes floats not None):
        self.floats, self.shrinks = floats, <const float*><const char*>floats
        self.inputs = len(floats) // (DIRECTIONS * sizeof(float)) - 1

    cdef void apply(self, float* matrix, int width) noexcept nogil:
        kernels.precondition(matrix, self.inputs, width, self.shrinks + <int>DIRECTIONS, self.shrinks)


@cython.internal
cdef class Optimiser:
    cdef Weights weights
    cdef Weights means, squares  # Adam's first and second moments
    cdef Preconditioner first, second
    cdef int64_t steps

    def __cinit__(self, Weights weights not None):
        self.weights, self.means, self.squares = weights, weights.zeros_like(), weights.zeros_like()

    cdef int set_preconditioners(self, Preconditioner first, Preconditioner second) except -1:
        if (first.inputs, second.inputs) != (self.weights.features, self.weights.layers.wide):
            raise ValueError("the preconditioners do not fit the layers")
        self.first, self.second = first, second
        return 0

    cdef void step(self, Weights gradients, double rate) noexcept nogil:
        """It clears the gradients."""
        cdef const Layers* layers = &self.weights.layers
        cdef size_t plain = layers.rows - layers.inner_bias
        cdef size_t first_layer = <size_t>gradients.features * layers.wide
        cdef double decay = 1 - rate * WEIGHT_DECAY
        self.precondition(&gradients.layers)
        kernels.adam(gradients.numbers, self.means.numbers, self.squares.numbers, gradients.size)
        self.precondition(&gradients.layers)
        self.steps += 1
        rate *= sqrt(1 - pow(0.999, self.steps))
        kernels.descend(layers.inner, gradients.layers.inner, layers.inner_bias - layers.inner, rate, decay)
        kernels.descend(layers.inner_bias, gradients.layers.inner_bias, plain, PLAIN_RATE * rate, decay)
        kernels.descend(layers.rows, gradients.layers.rows, first_layer, rate, decay)

    cdef void precondition(self, const Layers* gradients) noexcept nogil:
        self.first.apply(gradients.rows, gradients.wide)
        self.second.apply(gradients.inner, gradients.narrow)

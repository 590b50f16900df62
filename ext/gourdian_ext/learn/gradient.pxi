# The gradient of a network's loss. In solitaire the loss is half the squared error of the score, counted in
# outputs; otherwise it is the cross-entropy of the chance to win.

from cpython.mem cimport PyMem_RawFree

from gourdian_ext.core cimport State, Timeline


cdef struct Sample:
    State state
    double target
    int seat


cdef class Gradient:
    cdef readonly Weights slopes  # summed over the samples so far
    cdef Network network
    cdef float* transposed        # the second layer's weights, with their axes swapped
    cdef void* block

    def __cinit__(self, Network network not None):
        self.network, self.slopes = network, network.weights.zeros_alike()
        self.transposed = aligned_zeros(self.slopes.layers.wide * self.slopes.layers.narrow, &self.block)

    def __dealloc__(self):
        PyMem_RawFree(self.block)

    def add_position(self, Timeline position not None, double target) -> None:
        """For checking the slopes: add those of one sample, in which the mover's payoff is `target`."""
        cdef Sample sample
        sample.state, sample.target, sample.seat = position.now().state, target, position.mover
        self.begin_batch()
        self.add(&sample)

    cdef void begin_batch(self) noexcept nogil:
        """Due whenever the weights have changed."""
        cdef const Layers* layers = &self.network.weights.layers
        cdef int i, j
        for i in range(layers.wide):
            for j in range(layers.narrow):
                self.transposed[j * layers.wide + i] = layers.inner[i * layers.narrow + j]

    cdef void add(self, const Sample* sample) noexcept nogil:
        cdef const State* state = &sample.state
        cdef const Layers* layers = &self.network.weights.layers
        cdef FeatureList found
        cdef Notes notes
        cdef Activations active
        cdef int head = self.network.features.head(state, sample.seat)
        found.count = 0
        self.network.features.add_shared(state, &notes, &found)
        self.network.features.add_own(state, sample.seat, &notes, &found)
        kernels.add_rows(layers, inputs_of(&found), NO_SUMS, active.wide)
        cdef double output = kernels.forward(layers, head, &active)
        cdef double error = self.network.from_output(state, sample.seat, output) - sample.target
        error /= SCORE_PER_OUTPUT if self.network.game.seats == 1 else 1
        kernels.backward(
            layers, self.transposed, head, &active, inputs_of(&found), error, &self.slopes.layers
        )

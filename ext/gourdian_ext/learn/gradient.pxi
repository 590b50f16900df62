# The gradient of a network's loss. In solitaire the loss is Huber's on the score, counted in outputs: half
# the squared error, and no steeper beyond HUBER_DELTA. With several seats it is the cross-entropy of the
# chance to win.
#
# From its siblings: the kernels (kernels.pxi), Weights and aligned_zeros (weights.pxi), ReplayBuffer, Segment
# and changes_in (replay.pxi), and value_of_output, SCORE_PER_OUTPUT and EMPTY_ACCUMULATOR (network.pxi).

from cpython.mem cimport PyMem_RawFree
from libc.string cimport memset

from gourdian_ext.core cimport Timeline


cdef double HUBER_DELTA = 0.3


cdef class Gradient:
    cdef readonly Weights gradients  # summed over the samples so far
    cdef Weights weights
    cdef Sum* accumulator            # for the present sample
    cdef float* by_accumulator       # the gradient with respect to it, for each sample, and then their total
    cdef float* transposed           # the second layer's weights, with their axes swapped
    cdef void* block

    def __cinit__(self, Weights weights not None):
        cdef int wide = weights.layers.wide
        self.weights, self.gradients = weights, weights.zeros_like()
        self.by_accumulator = aligned_zeros((SEGMENT_LENGTH + 2 + weights.layers.narrow) * wide, &self.block)
        self.accumulator = <Sum*>(self.by_accumulator + (SEGMENT_LENGTH + 1) * wide)
        self.transposed = self.by_accumulator + (SEGMENT_LENGTH + 2) * wide

    def __dealloc__(self):
        PyMem_RawFree(self.block)

    def add_positions(self, Features features not None, list positions, double target) -> None:
        """For tests: add the gradients of some positions, in which the mover's payoff is `target`."""
        cdef ReplayBuffer replay = ReplayBuffer(len(positions))
        cdef Timeline position
        for position in positions:
            replay.add(features, &position.now().state, position.mover, target)
        self.begin_batch()
        for index in range(replay.count):
            self.add(&replay.segments[index])

    cdef void begin_batch(self) noexcept nogil:
        """Call this whenever the weights have changed."""
        cdef const Layers* layers = &self.weights.layers
        cdef int i, j
        for i in range(layers.wide):
            for j in range(layers.narrow):
                self.transposed[j * layers.wide + i] = layers.inner[i * layers.narrow + j]

    cdef void add(self, const Segment* segment) noexcept nogil:
        """A change counts in its own sample and in all after it, so its gradient is the total of theirs."""
        cdef const Layers* layers = &self.weights.layers
        cdef float* total = self.by_accumulator + SEGMENT_LENGTH * layers.wide
        cdef const Sample* sample
        cdef const Sum* before
        cdef Activations active
        cdef double output, error
        cdef int i
        for i in range(segment.length):
            sample = &segment.samples[i]
            before = self.accumulator if i else &EMPTY_ACCUMULATOR[0]
            kernels.add_rows(layers, changes_in(segment, i), before, self.accumulator)
            output = kernels.forward(layers, sample.head, self.accumulator, EMPTY_ACCUMULATOR, &active)
            error = value_of_output(sample.baseline, output, segment.seats) - sample.target
            if segment.seats == 1:
                error = max(-HUBER_DELTA, min(error / SCORE_PER_OUTPUT, HUBER_DELTA))
            kernels.backward(
                layers, self.transposed, sample.head, &active, error, &self.gradients.layers,
                self.by_accumulator + i * layers.wide,
            )
        memset(total, 0, layers.wide * sizeof(float))
        for i in range(segment.length - 1, -1, -1):
            kernels.spread(
                &self.gradients.layers, changes_in(segment, i), self.by_accumulator + i * layers.wide, total
            )

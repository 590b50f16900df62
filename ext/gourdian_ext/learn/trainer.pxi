# Learning from the games that actors have played.
#
# From its siblings: Weights (weights.pxi), ReplayBuffer (replay.pxi), Gradient (gradient.pxi), Optimiser and
# Preconditioner (optimiser.pxi), and Episode (actor.pxi).

from libc.stdint cimport uint64_t

from gourdian_ext.core cimport Rng, seeded


cdef double REPLAY_RATIO = 2.5  # how often a segment is learned from, on average

cdef enum:
    BATCH_SIZE = 192         # segments
    REPLAY_CAPACITY = 12000  # segments, which take up to 115 MB


cdef class Trainer:
    """It changes `weights` in place, and nothing else may be using them."""

    cdef Weights weights
    cdef Optimiser optimiser
    cdef Gradient gradient
    cdef ReplayBuffer replay
    cdef Rng rng

    def __init__(self, Weights weights not None, uint64_t seed) -> None:
        self.weights, self.optimiser = weights, Optimiser(weights)
        self.gradient, self.replay = Gradient(weights), ReplayBuffer(REPLAY_CAPACITY)
        self.rng = seeded(seed)

    def remember(self, Episode episode not None) -> None:
        self.replay.refill(episode.segments)

    def sample_inputs(self, int count) -> bytearray:
        """The features of `count` random samples from the replay buffer, as the floats of a dense matrix."""
        matrix = bytearray(<size_t>count * self.weights.features * sizeof(float))
        self.replay.sample_inputs(<float*><char*>matrix, count, self.weights.features, &self.rng)
        return matrix

    @property
    def is_step_due(self) -> bool:
        """Whether enough games have been played for another step of the optimiser."""
        return (self.optimiser.steps + 1) * BATCH_SIZE <= REPLAY_RATIO * self.replay.count

    def step(self, double rate, Preconditioner first not None, Preconditioner second not None) -> None:
        """Learn from one batch."""
        cdef int _
        if not self.replay.count:
            raise ValueError("no game has been played")
        self.optimiser.set_preconditioners(first, second)
        with nogil:
            self.gradient.begin_batch()
            for _ in range(BATCH_SIZE):
                self.gradient.add(self.replay.pick(&self.rng))
            self.optimiser.step(self.gradient.gradients, rate)

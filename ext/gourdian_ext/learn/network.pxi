# The learned value function: sparse features, two rectified layers, and an output for each phase.

from cpython.mem cimport PyMem_RawFree
from libc.math cimport exp
from libc.stdint cimport uint64_t

from gourdian_ext.core cimport OVER, Move, State
from gourdian_ext.search cimport ValueFunction


cdef enum:
    SCORE_PER_OUTPUT = 10  # in solitaire
    CACHE_SIZE = 512

# Which shared features a sum in the cache is for.
cdef struct SharedFeatures:
    uint64_t key
    Notes notes

cdef float NO_SUMS[MAX_WIDE]  # stays zero


cdef class Network(ValueFunction):
    cdef readonly Features features
    cdef readonly Weights weights
    cdef SharedFeatures cached[CACHE_SIZE]
    cdef float* cached_sums  # for each of `cached`, the first layer's sums over those features
    cdef void* block

    def __init__(self, Features features not None, Weights weights not None) -> None:
        if weights.features != features.size:
            raise ValueError("the weights do not fit the features")
        self.game, self.unit, self.features, self.weights = features.game, features.unit, features, weights
        self.cached_sums = aligned_zeros(CACHE_SIZE * weights.layers.wide, &self.block)

    def __dealloc__(self):
        PyMem_RawFree(self.block)

    cdef void forget(self) noexcept nogil:
        """Due whenever the weights have changed."""
        cdef int i
        for i in range(CACHE_SIZE):
            self.cached[i].key = 0

    cdef double value(self, const State* state, int seat) noexcept nogil:
        if self.game.step(state) == OVER:
            return self.game.payoff(state, seat)
        cdef const Layers* layers = &self.weights.layers
        cdef uint64_t key = self.features.shared_key(state)
        cdef SharedFeatures* shared = &self.cached[key % CACHE_SIZE]
        cdef float* shared_sums = self.cached_sums + key % CACHE_SIZE * layers.wide
        cdef FeatureList found
        cdef Activations active
        if shared.key != key:
            shared.key, found.count = key, 0
            self.features.add_shared(state, &shared.notes, &found)
            kernels.add_rows(layers, inputs_of(&found), NO_SUMS, shared_sums)
        found.count = 0
        self.features.add_own(state, seat, &shared.notes, &found)
        kernels.add_rows(layers, inputs_of(&found), shared_sums, active.wide)
        cdef double output = kernels.forward(layers, self.features.head(state, seat), &active)
        return self.from_output(state, seat, output)

    cdef double from_output(self, const State* state, int seat, double output) noexcept nogil:
        cdef double baseline = self.features.baseline(state, seat)
        if self.game.seats == 1:
            return baseline + SCORE_PER_OUTPUT * output
        return 1 / (1 + exp(-baseline - output))

    cdef int shortlist(self, const State* state, Move* moves) noexcept nogil:
        return self.features.shortlist(state, moves)

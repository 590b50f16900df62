# The NNUE: sparse features, two rectified layers, and an output for each phase. The first layer's sums are an
# accumulator, which is updated by the features that differ from the last position's.
#
# From its siblings: Features (features.pxd), the kernels (kernels.pxi), Weights and aligned_zeros
# (weights.pxi), and Changes, change_list and inputs_of (changes.pxi).

from cpython.mem cimport PyMem_RawFree
from libc.math cimport exp
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from gourdian_ext.core cimport OVER, Move, State
from gourdian_ext.search cimport ValueFunction


cdef enum:
    SCORE_PER_OUTPUT = 10  # in solitaire
    CACHE_SIZE = 256

# Which shared features an accumulator in the cache is for.
cdef struct SharedFeatures:
    uint64_t key
    Notes notes

cdef Sum EMPTY_ACCUMULATOR[MAX_WIDE]  # stays zero


cdef inline double value_of_output(double baseline, double output, int seats) noexcept nogil:
    return baseline + SCORE_PER_OUTPUT * output if seats == 1 else 1 / (1 + exp(-baseline - output))


cdef class Network(ValueFunction):
    cdef readonly Features features
    cdef readonly Weights weights
    cdef SharedFeatures cached[CACHE_SIZE]
    cdef FeatureList shared, own  # the last that were found
    # An accumulator for each of those lists, and one for each of `cached`.
    cdef Sum* shared_accumulator
    cdef Sum* own_accumulator
    cdef Sum* cached_accumulators
    cdef void* block

    def __init__(self, Features features not None, Weights weights not None) -> None:
        if weights.features != features.size:
            raise ValueError("the weights do not fit the features")
        cdef int wide = weights.layers.wide
        self.game, self.features, self.weights = features.game, features, weights
        self.unit, self.sharpness = features.unit, features.sharpness
        self.shared_accumulator = <Sum*>aligned_zeros((2 + CACHE_SIZE) * wide, &self.block)
        self.own_accumulator = self.shared_accumulator + wide
        self.cached_accumulators = self.shared_accumulator + 2 * wide

    def __dealloc__(self):
        PyMem_RawFree(self.block)

    cdef double value(self, const State* state, int seat) noexcept nogil:
        if self.game.step(state) == OVER:
            return self.game.payoff(state, seat)
        cdef const Layers* layers = &self.weights.layers
        cdef uint64_t key = self.features.shared_key(state)
        cdef SharedFeatures* shared = &self.cached[key % CACHE_SIZE]
        cdef Sum* shared_accumulator = self.cached_accumulators + key % CACHE_SIZE * layers.wide
        cdef FeatureList found
        cdef Changes changes
        cdef Activations active
        if shared.key != key:
            shared.key, found.count = key, 0
            self.features.add_shared(state, &shared.notes, &found)
            change_list(&self.shared, &found, &changes)
            kernels.add_rows(layers, inputs_of(&changes), self.shared_accumulator, self.shared_accumulator)
            memcpy(shared_accumulator, self.shared_accumulator, layers.wide * sizeof(Sum))
        found.count = 0
        self.features.add_own(state, seat, &shared.notes, &found)
        change_list(&self.own, &found, &changes)
        kernels.add_rows(layers, inputs_of(&changes), self.own_accumulator, self.own_accumulator)
        cdef int head = self.features.head(state, seat)
        cdef double output = kernels.forward(layers, head, shared_accumulator, self.own_accumulator, &active)
        return value_of_output(self.features.baseline(state, seat, &shared.notes), output, self.game.seats)

    cdef int shortlist(self, const State* state, Move* moves) noexcept nogil:
        return self.features.shortlist(state, moves)

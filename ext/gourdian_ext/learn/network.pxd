from libc.stdint cimport uint64_t

from gourdian_ext.core.game cimport State
from gourdian_ext.learn.features cimport Features, Notes
from gourdian_ext.learn.kernels cimport WIDE, Layers
from gourdian_ext.search.evaluator cimport ValueFunction


cdef enum:
    SCORE_PER_OUTPUT = 10  # in solitaire

# One float for each weight of a network, aligned for vector loads and zero to begin with.
cdef class Weights:
    cdef readonly size_t size
    cdef float* numbers
    cdef Layers* layers  # the start of `numbers`
    cdef float* rows     # the rest
    cdef void* block

# The first layer's sum over a state's shared features.
cdef struct SharedSum:
    float sums[WIDE]
    uint64_t key
    Notes notes


cdef class Network(ValueFunction):
    cdef readonly Features features
    cdef readonly Weights weights
    cdef SharedSum* cache

    cdef void forget(self) noexcept nogil  # due whenever the weights have changed
    cdef double from_output(self, const State* state, int seat, double output) noexcept nogil

# The learned value function: sparse features, two rectified layers, and an output for each phase.

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.math cimport exp
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from gourdian_ext.core cimport OVER, Move, State
from gourdian_ext.search cimport ValueFunction


cdef enum:
    SCORE_PER_OUTPUT = 10  # in solitaire


# The first layer's sum over a state's shared features.
cdef struct SharedSum:
    float sums[WIDE]
    uint64_t key
    Notes notes


cdef enum:
    ALIGNMENT = 64
    CACHE_SIZE = 512

cdef float NO_SUMS[WIDE]
memset(NO_SUMS, 0, sizeof(NO_SUMS))


def layout(int features) -> dict[str, tuple[int, ...]]:
    """The shapes of the arrays that make up a network's weights, in their order in memory."""
    cdef int head = (sizeof(Layers) // sizeof(float) - (WIDE + 1) * NARROW) // HEADS
    return {
        "inner": (WIDE, NARROW), "inner_bias": (NARROW,), "heads": (HEADS, head), "rows": (features, WIDE),
    }


cdef class Weights:
    """One float for each weight of a network, aligned for vector loads and zero to begin with."""

    cdef readonly size_t size
    cdef float* numbers
    cdef Layers* layers  # the start of `numbers`
    cdef float* rows     # the rest
    cdef void* block

    def __cinit__(self, unsigned features):
        self.size = sizeof(Layers) // sizeof(float) + <size_t>features * WIDE
        self.block = PyMem_RawCalloc(self.size * sizeof(float) + ALIGNMENT, 1)
        if self.block == NULL:
            raise MemoryError
        self.numbers = <float*>(<char*>self.block + -<size_t>self.block % ALIGNMENT)
        self.layers = <Layers*>self.numbers
        self.rows = <float*>(self.layers + 1)

    def __dealloc__(self):
        PyMem_RawFree(self.block)

    def assign(self, bytes floats not None) -> None:
        if <size_t>len(floats) != self.size * sizeof(float):
            raise ValueError(f"expected {self.size} weights")
        memcpy(self.numbers, <const char*>floats, len(floats))

    def to_bytes(self) -> bytes:
        return (<char*>self.numbers)[:self.size * sizeof(float)]


cdef class Network(ValueFunction):
    cdef readonly Features features
    cdef readonly Weights weights
    cdef SharedSum* cache

    def __init__(self, Features features not None, Weights weights not None) -> None:
        if weights.size != sizeof(Layers) // sizeof(float) + <size_t>features.size * WIDE:
            raise ValueError("the weights do not fit the features")
        self.game, self.unit, self.features, self.weights = features.game, features.unit, features, weights
        self.cache = <SharedSum*>PyMem_RawCalloc(CACHE_SIZE, sizeof(SharedSum))
        if self.cache == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.cache)

    cdef void forget(self) noexcept nogil:
        """Due whenever the weights have changed."""
        cdef int i
        for i in range(CACHE_SIZE):
            self.cache[i].key = 0

    cdef double value(self, const State* state, int seat) noexcept nogil:
        if self.game.step(state) == OVER:
            return self.game.payoff(state, seat)
        cdef uint64_t key = self.features.shared_key(state)
        cdef SharedSum* shared = &self.cache[key % CACHE_SIZE]
        cdef FeatureList found
        cdef Activations active
        if shared.key != key:
            shared.key, found.count = key, 0
            self.features.add_shared(state, &shared.notes, &found)
            add_rows(shared.sums, NO_SUMS, self.weights.rows, found.items, found.count)
        found.count = 0
        self.features.add_own(state, seat, &shared.notes, &found)
        add_rows(active.wide, shared.sums, self.weights.rows, found.items, found.count)
        cdef double output = forward(self.weights.layers, self.features.head(state, seat), &active)
        return self.from_output(state, seat, output)

    cdef double from_output(self, const State* state, int seat, double output) noexcept nogil:
        cdef double baseline = self.features.baseline(state, seat)
        if self.game.seats == 1:
            return baseline + SCORE_PER_OUTPUT * output
        return 1 / (1 + exp(-baseline - output))

    cdef int shortlist(self, const State* state, Move* moves) noexcept nogil:
        return self.features.shortlist(state, moves)

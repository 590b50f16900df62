# A network's weights in memory.
#
# From its siblings: Layers and the limits on their sizes (kernels.pxi), and HEADS (features.pxd).

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.string cimport memcpy


cdef enum:
    ALIGNMENT = 64  # of a line of the processor's cache, and of its longest vectors

# The sizes that the first and the second layer may have.
LAYER_SIZES = range(UNIT_BLOCK, MAX_WIDE + 1, UNIT_BLOCK), range(UNIT_BLOCK, MAX_NARROW + 1, UNIT_BLOCK)


def layout(int features, int wide, int narrow) -> dict[str, tuple[int, ...]]:
    """The shapes of the arrays that make up a network's weights, in their order in memory."""
    return {
        "inner": (wide, narrow),
        "inner_bias": (narrow,),
        "heads": (HEADS, wide + narrow + HEAD_BIAS),
        "rows": (features, wide),
    }


cdef float* aligned_zeros(size_t count, void** block) except NULL:
    """`block` gets what must be freed."""
    block[0] = PyMem_RawCalloc(count * sizeof(float) + ALIGNMENT, 1)
    if block[0] == NULL:
        raise MemoryError
    return <float*>(<char*>block[0] + ALIGNMENT - <size_t>block[0] % ALIGNMENT)


cdef class Weights:
    """One float for each weight of a network, and zero to begin with."""

    cdef size_t size
    cdef int features
    cdef float* numbers
    cdef Layers layers  # the parts of `numbers`
    cdef void* block

    def __cinit__(self, unsigned short features, int wide, int narrow):
        if wide not in LAYER_SIZES[0] or narrow not in LAYER_SIZES[1]:
            raise ValueError("no network has layers of these sizes")
        cdef size_t bias_at = wide * narrow, heads_at = bias_at + narrow
        cdef size_t rows_at = heads_at + HEADS * (wide + narrow + HEAD_BIAS)
        self.features, self.size = features, rows_at + <size_t>features * wide
        cdef float* numbers = aligned_zeros(self.size, &self.block)
        self.numbers = numbers
        self.layers = Layers(wide, narrow, numbers, numbers + bias_at, numbers + heads_at, numbers + rows_at)

    def __dealloc__(self):
        PyMem_RawFree(self.block)

    cdef Weights zeros_like(self):
        return Weights(self.features, self.layers.wide, self.layers.narrow)

    def assign(self, bytes floats not None) -> None:
        if <size_t>len(floats) != self.size * sizeof(float):
            raise ValueError("there are too many or too few weights")
        memcpy(self.numbers, <const char*>floats, len(floats))

    def to_bytes(self) -> bytes:
        return (<char*>self.numbers)[:self.size * sizeof(float)]

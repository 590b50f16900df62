from libc.stdint cimport int16_t, int32_t, uint16_t, uint64_t


cdef extern from "gourdian_ext/search/huge_pages.h" nogil:
    void prefer_huge_pages(void* block, size_t size)

cdef enum:
    LOCKS = 4096

cdef struct Interval:
    double low
    double high

# What is proven about the gain still to come from a position. The bounds hold whatever search found them;
# the other fields say only whether searching again could narrow them.
cdef struct Proof:
    Interval gain
    double threshold  # the gain that the search had to beat
    int32_t sweep     # the sweep that it was part of, or 0
    int16_t turns     # how far ahead it looked
    int16_t effort    # its nodes, from 1 to INT16_MAX, which decide what a full table keeps

cdef struct Label:
    uint16_t tag  # part of the key's hash
    int16_t effort


cdef class ProofTable:
    cdef uint64_t* slots  # each a Proof, then its key
    cdef Label* labels    # one for each slot, so that a look-up reads only the slot that it wants
    cdef size_t key_words
    cdef size_t buckets
    cdef char locks[LOCKS]

    cdef bint find(self, const void* key, Proof* proof) noexcept nogil
    cdef void store(self, const void* key, Proof proof) noexcept nogil
    cdef size_t _index_for(self, const void* key, size_t bucket, uint16_t tag, bint* found) noexcept nogil

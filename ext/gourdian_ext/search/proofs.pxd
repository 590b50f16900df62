from libc.stdint cimport int32_t, uint64_t


cdef enum:
    LOCKS = 4096

cdef struct Interval:
    double low
    double high

# What is proven about the gain still to come from a position. The limits hold whatever search found them;
# the other fields say only whether searching again could narrow them.
cdef struct Proof:
    Interval gain
    double bar      # the gain that the search had to beat
    int32_t sweep   # the sweep that it was part of, or 0
    int32_t effort  # its nodes, at least 1, which decide what a full table keeps


cdef class ProofTable:
    cdef uint64_t* slots  # each a Proof, then its key
    cdef size_t key_words
    cdef size_t buckets
    cdef char locks[LOCKS]

    cdef bint find(self, const void* key, Proof* proof) noexcept nogil
    cdef void store(self, const void* key, Proof proof) noexcept nogil
    cdef uint64_t* _slot_for(self, const void* key, size_t bucket) noexcept nogil

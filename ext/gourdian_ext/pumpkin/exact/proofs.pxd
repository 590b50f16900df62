from libc.stdint cimport int32_t, uint64_t


cdef struct Interval:
    double low
    double high

# What is proven about the seeds still to be gained from a position. The limits hold whatever search
# found them; the other fields say only whether searching again could narrow them.
cdef struct Proof:
    Interval gain
    double bar      # the gain that the search had to beat
    int32_t sweep   # the sweep that it was part of
    int32_t effort  # its nodes, which decide what a full table keeps


cdef class ProofTable:
    cdef uint64_t* slots   # each a Proof, then its key
    cdef size_t key_words
    cdef size_t size
    cdef size_t used
    cdef size_t most_slots

    cdef Proof* find(self, const void* key) noexcept nogil  # or NULL; valid until the next `store`
    cdef void store(self, const void* key, const Proof* proof) noexcept nogil
    cdef uint64_t* _slot_for(self, const void* key) noexcept nogil
    cdef void _grow(self) noexcept nogil

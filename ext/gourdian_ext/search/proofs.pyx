"""A transposition table for proofs. It compares whole keys, so a hash collision cannot make it wrong."""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.string cimport memcpy

from gourdian_ext.core.machine cimport lock, unlock
from gourdian_ext.core.rng cimport hash_words


cdef enum:
    PROOF_WORDS = 4
    SLOTS_PER_BUCKET = 4

assert sizeof(Proof) == 8 * PROOF_WORDS


cdef class ProofTable:
    """Of a fixed size, and safe to share between threads. In a full bucket the cheapest proof makes way."""

    def __cinit__(self, size_t key_words, size_t memory):
        cdef size_t bucket_bytes = SLOTS_PER_BUCKET * 8 * (PROOF_WORDS + key_words)
        self.key_words, self.buckets = key_words, max(memory // bucket_bytes, <size_t>1)
        self.slots = <uint64_t*>PyMem_RawCalloc(self.buckets, bucket_bytes)
        if self.slots == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.slots)

    cdef uint64_t* _slot_for(self, const void* key, size_t bucket) noexcept nogil:
        """The slot that holds `key`, or else the one to overwrite with it."""
        cdef uint64_t* slot
        cdef uint64_t* weakest = NULL
        cdef size_t i
        for i in range(bucket * SLOTS_PER_BUCKET, (bucket + 1) * SLOTS_PER_BUCKET):
            slot = self.slots + i * (PROOF_WORDS + self.key_words)
            if (<Proof*>slot).effort == 0 or holds(slot, key, self.key_words):
                return slot
            if weakest == NULL or (<Proof*>slot).effort < (<Proof*>weakest).effort:
                weakest = slot
        return weakest

    cdef bint find(self, const void* key, Proof* proof) noexcept nogil:
        cdef size_t bucket = hash_words(key, self.key_words) % self.buckets
        lock(&self.locks[bucket % LOCKS])
        cdef uint64_t* slot = self._slot_for(key, bucket)
        cdef bint found = holds(slot, key, self.key_words)
        proof[0] = (<Proof*>slot)[0]
        unlock(&self.locks[bucket % LOCKS])
        return found

    cdef void store(self, const void* key, Proof proof) noexcept nogil:
        """Adds to what is already proven of the position."""
        cdef size_t bucket = hash_words(key, self.key_words) % self.buckets
        lock(&self.locks[bucket % LOCKS])
        cdef uint64_t* slot = self._slot_for(key, bucket)
        cdef Proof* old = <Proof*>slot
        if holds(slot, key, self.key_words):
            proof.gain = Interval(max(proof.gain.low, old.gain.low), min(proof.gain.high, old.gain.high))
            proof.effort = max(proof.effort, old.effort)
        old[0] = proof
        memcpy(slot + PROOF_WORDS, key, 8 * self.key_words)
        unlock(&self.locks[bucket % LOCKS])


cdef inline bint holds(const uint64_t* slot, const void* key, size_t words) noexcept nogil:
    cdef uint64_t word, difference = 0
    cdef size_t i
    for i in range(words):
        memcpy(&word, <const char*>key + 8 * i, 8)
        difference |= word ^ slot[PROOF_WORDS + i]
    return difference == 0 and (<const Proof*>slot).effort != 0

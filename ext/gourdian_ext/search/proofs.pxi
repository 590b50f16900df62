# A transposition table for proofs. It compares whole keys, so a hash collision cannot make it wrong.
#
# Takes nothing from its siblings.

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memcmp, memcpy

from gourdian_ext.core cimport hash_words, lock, unlock


cdef enum:
    PROOF_WORDS = 4
    SLOTS_PER_BUCKET = 4

assert sizeof(Proof) == 8 * PROOF_WORDS


cdef class ProofTable:
    """Of a fixed size, and safe to share between threads. A full bucket replaces its cheapest proof."""

    def __cinit__(self, size_t key_words, size_t memory):
        cdef size_t slot_bytes = 8 * (PROOF_WORDS + key_words)
        self.key_words = key_words
        self.buckets = max(memory // (SLOTS_PER_BUCKET * (slot_bytes + sizeof(Label))), <size_t>1)
        self.slots = <uint64_t*>PyMem_RawCalloc(self.buckets * SLOTS_PER_BUCKET, slot_bytes)
        self.labels = <Label*>PyMem_RawCalloc(self.buckets * SLOTS_PER_BUCKET, sizeof(Label))
        if self.slots == NULL or self.labels == NULL:
            raise MemoryError
        prefer_huge_pages(self.slots, self.buckets * SLOTS_PER_BUCKET * slot_bytes)

    def __dealloc__(self):
        PyMem_RawFree(self.slots)
        PyMem_RawFree(self.labels)

    cdef size_t _index_for(self, const void* key, size_t bucket, uint16_t tag, bint* found) noexcept nogil:
        """The slot that holds `key`, or else the one to overwrite with it."""
        cdef size_t i, weakest = bucket * SLOTS_PER_BUCKET
        for i in range(bucket * SLOTS_PER_BUCKET, (bucket + 1) * SLOTS_PER_BUCKET):
            found[0] = self.labels[i].tag == tag and self.labels[i].effort != 0 and (
                memcmp(<uint64_t*>proof_at(self, i) + PROOF_WORDS, key, 8 * self.key_words) == 0
            )
            if found[0]:
                return i
            if self.labels[i].effort < self.labels[weakest].effort:
                weakest = i
        return weakest

    cdef bint find(self, const void* key, Proof* proof) noexcept nogil:
        cdef uint64_t scrambled = hash_words(key, self.key_words)
        cdef size_t index, bucket = scrambled % self.buckets
        cdef bint found
        lock(&self.locks[bucket % LOCKS])
        index = self._index_for(key, bucket, scrambled >> 48, &found)
        if found:
            proof[0] = proof_at(self, index)[0]
        unlock(&self.locks[bucket % LOCKS])
        return found

    cdef void store(self, const void* key, Proof proof) noexcept nogil:
        """Adds to what is already proven of the position."""
        cdef uint64_t scrambled = hash_words(key, self.key_words)
        cdef size_t index, bucket = scrambled % self.buckets
        cdef bint found
        lock(&self.locks[bucket % LOCKS])
        index = self._index_for(key, bucket, scrambled >> 48, &found)
        cdef Proof* old = proof_at(self, index)
        if found:
            proof.gain = Interval(max(proof.gain.low, old.gain.low), min(proof.gain.high, old.gain.high))
            proof.effort = max(proof.effort, old.effort)
        old[0], self.labels[index] = proof, Label(scrambled >> 48, proof.effort)
        memcpy(<uint64_t*>old + PROOF_WORDS, key, 8 * self.key_words)
        unlock(&self.locks[bucket % LOCKS])


cdef inline Proof* proof_at(ProofTable table, size_t index) noexcept nogil:
    return <Proof*>(table.slots + index * (PROOF_WORDS + table.key_words))

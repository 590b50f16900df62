"""The solver's transposition table. It compares whole keys, so a hash collision cannot make it wrong."""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.string cimport memcmp, memcpy

from gourdian_ext.core.rng cimport hash_words


cdef enum:
    PROOF_WORDS = 4
    PROBES = 4
    FIRST_SIZE = 1024
    GROWTH = 8

assert sizeof(Proof) == 8 * PROOF_WORDS


cdef class ProofTable:
    """Starts small, so that an easy position is quick, and grows within `memory` bytes. When it is full,
    the proofs that took least work make way."""

    def __cinit__(self, size_t key_words, size_t memory):
        self.key_words = key_words
        # While the table grows, the old one is still there.
        memory = memory // (GROWTH + 1) * GROWTH
        self.most_slots = max(memory // (8 * (PROOF_WORDS + key_words)), <size_t>PROBES)
        self.size = self.most_slots
        while self.size >= GROWTH * FIRST_SIZE:
            self.size //= GROWTH
        self.slots = <uint64_t*>PyMem_RawCalloc(self.size, 8 * (PROOF_WORDS + key_words))
        if self.slots == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.slots)

    cdef uint64_t* _slot_for(self, const void* key) noexcept nogil:
        """The slot that holds `key`, or else the one to overwrite with it."""
        cdef size_t i, start = hash_words(key, self.key_words) % (self.size - PROBES + 1)
        cdef uint64_t* slot
        cdef uint64_t* weakest = NULL
        for i in range(start, start + PROBES):
            slot = self.slots + i * (PROOF_WORDS + self.key_words)
            if (<Proof*>slot).effort == 0 or memcmp(slot + PROOF_WORDS, key, 8 * self.key_words) == 0:
                return slot
            if weakest == NULL or (<Proof*>slot).effort < (<Proof*>weakest).effort:
                weakest = slot
        return weakest

    cdef Proof* find(self, const void* key) noexcept nogil:
        cdef uint64_t* slot = self._slot_for(key)
        return <Proof*>slot if memcmp(slot + PROOF_WORDS, key, 8 * self.key_words) == 0 else NULL

    cdef void store(self, const void* key, const Proof* proof) noexcept nogil:
        """`proof.effort` must be at least 1."""
        if 2 * self.used > self.size and self.size * GROWTH <= self.most_slots:
            self._grow()
        cdef uint64_t* slot = self._slot_for(key)
        self.used += (<Proof*>slot).effort == 0
        memcpy(slot, proof, sizeof(Proof))
        memcpy(slot + PROOF_WORDS, key, 8 * self.key_words)

    cdef void _grow(self) noexcept nogil:
        cdef size_t i, words = PROOF_WORDS + self.key_words, old_size = self.size
        cdef uint64_t* old = self.slots
        cdef uint64_t* fresh = <uint64_t*>PyMem_RawCalloc(old_size * GROWTH, 8 * words)
        if fresh == NULL:
            self.most_slots = self.size
            return
        self.slots, self.size, self.used = fresh, old_size * GROWTH, 0
        for i in range(old_size):
            if (<Proof*>(old + i * words)).effort:
                self.store(old + i * words + PROOF_WORDS, <Proof*>(old + i * words))
        PyMem_RawFree(old)

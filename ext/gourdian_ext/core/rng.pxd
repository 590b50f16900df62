# SplitMix64: the source of search randomness, of hashes, and of deals.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy


cdef struct Rng:
    uint64_t counter


cdef inline uint64_t mix(uint64_t bits) noexcept nogil:
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return bits ^ (bits >> 31)


cdef inline Rng seeded(uint64_t seed) noexcept nogil:
    """The stream for `seed`. Deals are these streams, so this function and `next_bits` are frozen."""
    cdef Rng rng
    rng.counter = mix(seed)
    return rng


cdef inline uint64_t next_bits(Rng* rng) noexcept nogil:
    rng.counter += 0x9E3779B97F4A7C15ULL
    return mix(rng.counter)


cdef inline void skip(Rng* rng, uint64_t numbers) noexcept nogil:
    rng.counter += 0x9E3779B97F4A7C15ULL * numbers


cdef inline int below(Rng* rng, int limit) noexcept nogil:
    """floor(u * limit), where u is the next number's top 32 bits as a fraction."""
    return <int>(((next_bits(rng) >> 32) * <uint64_t>limit) >> 32)


cdef inline double fraction(Rng* rng) noexcept nogil:
    return (next_bits(rng) >> 11) / 9007199254740992.0


cdef inline int random_bit(Rng* rng, uint32_t bits) noexcept nogil:
    """The index of one of the set bits, of which there must be some."""
    return ranked_bit(bits, below(rng, count_bits(bits)))


cdef inline uint64_t hash_words(const void* data, size_t words) noexcept nogil:
    """A hash of up to 64 words of 8 bytes. The products are independent, so their work can overlap.

    A product alone would keep a word's high bytes in its high bits. So each word is folded first, and the
    total is rotated, or a card that moves between the high bytes of two words would often collide.
    """
    cdef uint64_t word, total = 0
    cdef size_t i
    for i in range(words):
        memcpy(&word, <const char*>data + 8 * i, 8)
        total = (total << 23 | total >> 41) + (word ^ word >> 29) * 0xBF58476D1CE4E5B9ULL
    return mix(total + 0x9E3779B97F4A7C15ULL)  # zeros must not hash to 0, which marks an empty slot

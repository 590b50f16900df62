# A cache of the count relaxation's expected gains. It compares whole keys, packed so that a look-up reads one
# line of memory: the solver spends more time here than anywhere else.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from gourdian_ext.core cimport hash_words, prefetch


cdef enum:
    MOST_CARDS_IN_KEY = 15  # a count of cards fits in four bits

cdef struct GainKey:
    uint64_t piles
    uint64_t rest  # with the number of cards left at the top, so it is never 0 like an empty slot's
    uint64_t caps

cdef struct GainSlot:
    GainKey key
    double gain

cdef struct Bucket:
    GainSlot dearest  # of those that have come here, the one with the most cards left
    GainSlot latest

cdef struct Gains:
    Bucket* buckets
    uint64_t count  # at most 2 ** 32


cdef inline uint64_t in_nibbles(const void* low, const void* high) noexcept nogil:
    cdef uint64_t lows, highs
    memcpy(&lows, low, 8)
    memcpy(&highs, high, 8)
    return lows | highs << 4


cdef inline GainKey key_of(const Relaxed* relaxed, const ScoreCaps* caps, int played) noexcept nogil:
    """The cards that are left fix the numbers showing. `played` is 0 unless the crows have yet to fly."""
    cdef GainKey key
    key.piles, key.caps = in_nibbles(&relaxed.deck[1], &relaxed.discard[1]), in_nibbles(caps.usual, caps.best)
    key.rest = (
        relaxed.hand.cards[0] | relaxed.hand.cards[1] << 4 | relaxed.hand.cards[2] << 8 | played << 12
        | relaxed.counts.perch[0] << 16 | relaxed.counts.perch[1] << 20 | relaxed.counts.compost_left << 24
        | relaxed.counts.refresh_used << 28 | <uint64_t>cards_left(relaxed) << 32
    )
    return key


cdef inline Bucket* bucket_for(Gains gains, const GainKey* key) noexcept nogil:
    return gains.buckets + ((hash_words(key, 3) >> 32) * gains.count >> 32)


cdef inline void fetch_early(Gains gains, GainKey key) noexcept nogil:
    prefetch(bucket_for(gains, &key))


cdef inline bint holds(const GainSlot* slot, const GainKey* key) noexcept nogil:
    return not (slot.key.piles ^ key.piles | slot.key.rest ^ key.rest | slot.key.caps ^ key.caps)


cdef inline bint find_gain(Gains gains, const GainKey* key, double* gain) noexcept nogil:
    cdef Bucket* bucket = bucket_for(gains, key)
    cdef GainSlot* slot = &bucket.dearest if holds(&bucket.dearest, key) else &bucket.latest
    gain[0] = slot.gain
    return holds(slot, key)


cdef inline void keep_gain(Gains gains, const GainKey* key, double gain) noexcept nogil:
    cdef Bucket* bucket = bucket_for(gains, key)
    cdef GainSlot* slot = &bucket.latest
    if key.rest >> 32 >= bucket.dearest.key.rest >> 32:
        bucket.latest = bucket.dearest
        slot = &bucket.dearest
    slot.key, slot.gain = key[0], gain

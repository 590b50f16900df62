# A cache of the relaxed search's results. It compares whole keys, packed so that a look-up reads one line of
# memory: the solver spends more time here than anywhere else.
#
# From its siblings: Relaxed, cards_left (relaxed_state).

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from gourdian_ext.core cimport hash_words


cdef enum:
    MOST_CARDS_CAPPED = 15  # with no more left, a count of cards fits in four bits
    IS_EXACT = 1            # a bit of `rest`, in a slot: searching again could not lower its gain
    CARDS_LEFT_SHIFT = 56

cdef struct GainKey:
    uint64_t piles  # the low four bits of each count
    uint64_t more   # the score caps, or else the other bits of the counts
    uint64_t rest   # with the number of cards left at the top, so it is never 0 like an empty slot's

cdef struct GainSlot:
    GainKey key
    double gain

cdef struct Bucket:
    GainSlot deepest  # of the entries that were stored here, the one with the most cards left
    GainSlot latest

cdef struct Gains:
    Bucket* buckets
    uint64_t count  # at most 2 ** 32


cdef inline uint64_t in_nibbles(const void* low, const void* high, int shift) noexcept nogil:
    """Four bits of each of two sets of eight bytes."""
    cdef uint64_t lows, highs, mask = 0x0F0F0F0F0F0F0F0FULL
    memcpy(&lows, low, 8)
    memcpy(&highs, high, 8)
    return lows >> shift & mask | (highs >> shift & mask) << 4


cdef inline GainKey key_of(const Relaxed* state) noexcept nogil:
    """The cards that are left fix the numbers showing."""
    cdef GainKey key
    cdef uint64_t cards = cards_left(state)
    key.piles = in_nibbles(&state.deck[1], &state.discard[1], 0)
    key.more = (
        in_nibbles(state.caps.usual, state.caps.best, 0) if cards <= MOST_CARDS_CAPPED
        else in_nibbles(&state.deck[1], &state.discard[1], 4)
    )
    key.rest = (
        state.counts.refresh_used << 1 | state.hand.cards[0] << 4 | state.hand.cards[1] << 8
        | state.hand.cards[2] << 12 | state.played << 16 | state.counts.perch[0] << 20
        | state.counts.perch[1] << 24 | state.counts.compost_left << 28
        | <uint64_t>state.purse << 32 | <uint64_t>state.draws << 40 | cards << CARDS_LEFT_SHIFT
    )
    return key


cdef inline Bucket* bucket_for(Gains gains, GainKey key) noexcept nogil:
    return gains.buckets + ((hash_words(&key, 3) >> 32) * gains.count >> 32)


cdef inline bint holds(const GainSlot* slot, GainKey key) noexcept nogil:
    cdef uint64_t rest = slot.key.rest & ~IS_EXACT
    return not (slot.key.piles ^ key.piles | slot.key.more ^ key.more | rest ^ key.rest)


cdef inline GainSlot* slot_with(Bucket* bucket, GainKey key) noexcept nogil:
    """NULL if neither has it."""
    if holds(&bucket.deepest, key):
        return &bucket.deepest
    return &bucket.latest if holds(&bucket.latest, key) else NULL


cdef inline void keep_gain(Bucket* bucket, GainKey key, double gain, bint is_exact) noexcept nogil:
    cdef GainSlot* slot = slot_with(bucket, key)
    if slot == NULL and key.rest >> CARDS_LEFT_SHIFT >= bucket.deepest.key.rest >> CARDS_LEFT_SHIFT:
        bucket.latest, slot = bucket.deepest, &bucket.deepest
    elif slot == NULL:
        slot = &bucket.latest
    key.rest |= IS_EXACT * is_exact
    slot.key, slot.gain = key, gain

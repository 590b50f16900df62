from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from gourdian_ext.pumpkin.hand cimport Hand
from gourdian_ext.pumpkin.patch cimport MAX_PLOTS
from gourdian_ext.pumpkin.rules cimport CARDS, Rules
from gourdian_ext.pumpkin.table cimport Table


# All that the rest of a solitaire game depends on. Positions with equal keys gain equally from here on.
cdef struct Key:
    uint8_t deck[CARDS - 1]
    uint8_t discard[CARDS - 1]
    Hand hand
    int32_t seeds
    int32_t draws
    uint16_t turn
    uint8_t phase
    uint8_t flags
    uint32_t marks             # with LINKS, when the plots have no bits to spare for them
    uint32_t plots[MAX_PLOTS]  # last, so that the unused end need not be stored


cdef size_t key_words(const Rules* rules, const Table* root) noexcept nogil
cdef void make_key(const Rules* rules, const Table* table, int pruning, Key* key) noexcept nogil

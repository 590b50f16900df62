# A list of different moves that can be ticked off in any order, without searching it.
#
# Takes nothing from its siblings.

from libc.stdint cimport uint16_t

from gourdian_ext.core cimport MAX_MOVES, Move, Rng, below


cdef enum:
    SLOT_BITS = 12  # far more slots than moves, so that few collide

cdef struct Item:
    Move move
    int slot
    bint ticked

# All zeros is an empty one.
cdef struct Checklist:
    int count
    Item items[MAX_MOVES]
    uint16_t slots[1 << SLOT_BITS]  # a hash table: an item's index plus 1, or 0 if free


cdef inline int slot_for(const Checklist* checklist, Move move) noexcept nogil:
    """The slot that `move` has, or else the free one that it would get."""
    cdef int slot = move * 0x9E3779B97F4A7C15ULL >> (64 - SLOT_BITS)
    while checklist.slots[slot] and checklist.items[checklist.slots[slot] - 1].move != move:
        slot = (slot + 1) & ((1 << SLOT_BITS) - 1)
    return slot


cdef inline void start_checklist(Checklist* checklist, const Move* moves, int count) noexcept nogil:
    """In place of the moves that it had."""
    cdef int i, slot
    for i in range(checklist.count):
        checklist.slots[checklist.items[i].slot] = 0
    for i in range(count):
        slot = slot_for(checklist, moves[i])
        checklist.items[i], checklist.slots[slot] = Item(moves[i], slot, False), i + 1
    checklist.count = count


cdef inline bint tick(Checklist* checklist, Move move) noexcept nogil:
    """False if `move` is not on the list."""
    cdef int number = checklist.slots[slot_for(checklist, move)]
    if number:
        checklist.items[number - 1].ticked = True
    return number != 0


cdef inline Move any_unticked(const Checklist* checklist, Rng* rng) noexcept nogil:
    """There must be one."""
    cdef Move moves[MAX_MOVES]
    cdef int i, count = 0
    for i in range(checklist.count):
        moves[count] = checklist.items[i].move
        count += not checklist.items[i].ticked
    return moves[below(rng, count)]

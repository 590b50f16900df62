# Reading single values from the finished tables of the real-chance bound.
#
# From its siblings: Counts (counts); Relaxed (relaxed_state); GraphNode, node_key (count_graph); count_decks,
# deck_place, TWO_CARDS (loss_tables); address_of, NO_PLACE (real_chance).

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint64_t

from gourdian_ext.core cimport Timeline
from gourdian_ext.pumpkin cimport PumpkinGame, Table


cdef struct TableEntry:  # a node; tables.py repeats this
    GraphNode node
    int64_t table  # where its losses are, or NO_PLACE
    int32_t ceiling
    int32_t least_loss


cdef class RealChanceTables:
    """They hold for the positions that can follow the one that they were made for, with no draw known."""

    cdef PumpkinGame game
    cdef object arrays  # kept alive
    cdef const TableEntry* entries
    cdef size_t count
    cdef const Loss* losses
    cdef double unit
    cdef bint refresh_used

    def __init__(self, Timeline position not None, entries, losses, int unit) -> None:
        """`entries` are in the order of their keys."""
        self.game, self.arrays, self.count, self.unit = position.game, (entries, losses), len(entries), unit
        self.entries, self.losses = <const TableEntry*>address_of(entries), <const Loss*>address_of(losses)
        self.refresh_used = (<const Table*>&position.now().state).refresh_used

    cdef double gain(self, const Relaxed* state) noexcept nogil:
        """An upper bound, before the discard from a hand of two."""
        cdef Counts counts = state.counts
        counts.refresh_used = self.refresh_used  # as the graph forgets a Refresh
        cdef const TableEntry* entry = self._entry(node_key(&self.game.rules, counts))
        if entry == NULL or not entry.node.perches >> 8 * counts.perch[0] + counts.perch[1] & 1:
            return INFINITY
        if entry.table == NO_PLACE:
            return entry.ceiling - entry.least_loss / self.unit
        cdef int smaller, hand = larger_hand[larger_hand[0][state.hand.cards[0]]][state.hand.cards[1]]
        cdef size_t place = entry.table + deck_place(entry.node.pool, hand, state.deck)
        for smaller in range(TWO_CARDS, hand):
            place += count_decks(entry.node.pool, smaller)
        return entry.ceiling - self.losses[place] / self.unit

    cdef const TableEntry* _entry(self, uint64_t key) noexcept nogil:
        cdef size_t middle, first = 0, last = self.count
        while first < last:
            middle = (first + last) // 2
            if self.entries[middle].node.key == key:
                return &self.entries[middle]
            first, last = (middle + 1, last) if self.entries[middle].node.key < key else (first, middle)
        return NULL

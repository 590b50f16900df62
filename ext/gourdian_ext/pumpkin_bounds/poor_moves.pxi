# A memory of where cards and crows do poorly, which spares a rollout half of its evaluations. Its paths meet
# the same patch with many hands, and the best place for a card hardly depends on the other cards.
#
# It takes nothing from its siblings.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from gourdian_ext.core cimport Move, mix
from gourdian_ext.enums.pumpkin cimport Kind, Phase
from gourdian_ext.pumpkin cimport CARDS, Table, hash_layout, kind_of, plot_at, subject_of, target_of


cdef enum:
    POOR_MOVE_SLOTS = 1 << 17

cdef double POOR_BY = 0.1          # seeds
cdef double POOR_SCARECROW_BY = 1  # its worth does depend on the hand


@cython.final
@cython.internal
cdef class PoorMoves:
    """A move is poor once it has trailed one of its class, on the same patch and with the same crows."""

    cdef uint32_t marks[POOR_MOVE_SLOTS]  # parts of hashes; a rare collision only loses a move
    cdef uint64_t scene                   # a hash of the patch and the crows, in the last call to `drop_from`

    cdef int drop_from(self, const Table* table, Move* moves, int count) noexcept nogil:
        """Returns how many are left, which is at least one."""
        cdef uint32_t crows
        cdef uint64_t key
        cdef int i, kept = 0
        if table.phase == Phase.DISCARD:
            return count
        memcpy(&crows, &table.crows, sizeof(crows))
        self.scene = mix(hash_layout(&table.patch) + (<uint64_t>table.activated << 32 | crows))
        for i in range(count):
            key = mix(self.scene + moves[i])
            if self.marks[key % POOR_MOVE_SLOTS] != key >> 32:
                moves[kept] = moves[i]
                kept += 1
        return max(kept, 1)

    cdef void note(
        self, const Table* table, const Move* moves, const double* values, int count
    ) noexcept nogil:
        """Take the values of the moves that `drop_from` has just left."""
        cdef double best[CARDS]
        cdef double margin = POOR_SCARECROW_BY if table.phase == Phase.SCARECROW else POOR_BY
        cdef uint64_t key
        cdef int i
        if table.phase == Phase.DISCARD:
            return
        for i in range(CARDS):
            best[i] = -INFINITY
        for i in range(count):
            best[class_of(table, moves[i])] = max(best[class_of(table, moves[i])], values[i])
        for i in range(count):
            if values[i] < best[class_of(table, moves[i])] - margin:
                key = mix(self.scene + moves[i])
                self.marks[key % POOR_MOVE_SLOTS] = key >> 32


cdef inline int class_of(const Table* table, Move move) noexcept nogil:
    """The card that it plays from the hand, or the number that it takes a crow to; otherwise 0."""
    if kind_of(move) == Kind.CROW:
        return table.patch.number[plot_at(&table.patch, target_of(move))]
    return subject_of(move) if kind_of(move) == Kind.PLAY else 0

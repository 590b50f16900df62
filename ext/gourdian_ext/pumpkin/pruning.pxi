# Forward pruning for rollouts, which spares them half of their evaluations. They meet the same patch with
# many hands, and the best place for a card or a crow hardly depends on the other cards.
#
# From its siblings: only what pumpkin.pxd declares.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint32_t, uint64_t

from gourdian_ext.core cimport Move, State, four_bytes, mix
from gourdian_ext.enums.pumpkin cimport Kind, Phase
from gourdian_ext.search cimport ValueFunction


cdef enum:
    POOR_MOVE_SLOTS = 1 << 17

# By phase, how far a move may trail, in the value function's units. In solitaire the worth of a scarecrow
# depends much on the hand, and discards are never pruned.
cdef double[Phase.DISCARD + 1] SOLITAIRE_MARGINS = [0.1, 0.1, 1, 0.1, INFINITY]
cdef double[Phase.DISCARD + 1] MULTIPLAYER_MARGINS = [0.4, 0.4, INFINITY, 0.3, 0.2]


@cython.final
cdef class PrunedValues(ValueFunction):
    """Its shortlist leaves out each move that has once trailed another of its class in the same scene."""

    cdef ValueFunction values
    cdef const double* margins
    cdef uint32_t marks[POOR_MOVE_SLOTS]  # parts of hashes; a rare collision only loses a move

    def __init__(self, ValueFunction values not None) -> None:
        self.game, self.values = values.game, values
        self.unit, self.sharpness = values.unit, values.sharpness
        self.margins = &SOLITAIRE_MARGINS[0] if self.game.seats == 1 else &MULTIPLAYER_MARGINS[0]

    cdef double value(self, const State* state, int seat) noexcept nogil:
        return self.values.value(state, seat)

    cdef int shortlist(self, const State* state, Move* moves) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef int i, kept = 0, count = self.values.shortlist(state, moves)
        if count == 1 or self.margins[table.phase] == INFINITY:
            return count
        cdef uint64_t key, scene = hash_scene(table)
        for i in range(count):
            key = mix(scene + moves[i])
            if self.marks[key % POOR_MOVE_SLOTS] != key >> 32:
                moves[kept] = moves[i]
                kept += 1
        return max(kept, 1)

    cdef void note_values(
        self, const State* state, const Move* moves, const double* values, int count
    ) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef double best[CARDS]
        cdef double margin = self.unit * self.margins[table.phase]
        if margin == INFINITY:
            return
        cdef uint64_t key, scene = hash_scene(table)
        cdef int i
        for i in range(CARDS):
            best[i] = -INFINITY
        for i in range(count):
            best[class_of(table, moves[i])] = max(best[class_of(table, moves[i])], values[i])
        for i in range(count):
            if values[i] < best[class_of(table, moves[i])] - margin:
                key = mix(scene + moves[i])
                self.marks[key % POOR_MOVE_SLOTS] = key >> 32


cdef inline uint64_t hash_scene(const Table* table) noexcept nogil:
    """The patch and the mover, with the crows or, for a discard, the hand."""
    cdef bint is_discard = table.phase == Phase.DISCARD
    cdef uint32_t detail = four_bytes(&table.hands[table.seat]) if is_discard else four_bytes(&table.crows)
    return mix(hash_layout(&table.patch) + mix(table.seat) + (<uint64_t>table.activated << 32 | detail))


cdef inline int class_of(const Table* table, Move move) noexcept nogil:
    """The card that it plays from the hand, or the number that it takes a crow to; otherwise 0."""
    if kind_of(move) == Kind.CROW:
        return table.patch.number[plot_at(&table.patch, target_of(move))]
    return subject_of(move) if kind_of(move) == Kind.PLAY else 0

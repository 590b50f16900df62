# A move is a kind and three small fields. It names cells, not plot indices, which vary with history.

from gourdian_ext.core.game cimport Move
from gourdian_ext.core.rng cimport Rng
from gourdian_ext.pumpkin.patch cimport Plots
from gourdian_ext.pumpkin.rules cimport Rules
from gourdian_ext.pumpkin.table cimport Table


cdef enum Kind:
    PLAY       # `subject` is the card, `target` its cell
    COMPOST    # `target`
    MOVE       # from `source` to `target`
    NO_SCARECROW
    SCARECROW  # `target`
    CROW       # `subject` is the Crow, `target` its cell
    KEEP
    DISCARD    # the three fields are the cards, in order, then 0s
    REFRESH
    STOP
    PASS
    DRAW       # `subject` is the card


cdef int list_moves(const Rules* rules, const Table* table, Move* moves) noexcept nogil
cdef Move pick_move(const Rules* rules, const Table* table, Rng* rng) noexcept nogil
cdef Plots movable_plots(const Rules* rules, const Table* table) noexcept nogil
cdef bint can_relocate(const Rules* rules, const Table* table) noexcept nogil


cdef inline Move encode(Kind kind, int subject, int source, int target) noexcept nogil:
    return <Move>kind << 24 | subject << 20 | source << 10 | target


cdef inline Move plain(Kind kind) noexcept nogil:
    return encode(kind, 0, 0, 0)


cdef inline Kind kind_of(Move move) noexcept nogil:
    return <Kind>(move >> 24)


cdef inline int subject_of(Move move) noexcept nogil:
    return move >> 20 & 15


cdef inline int source_of(Move move) noexcept nogil:
    return move >> 10 & 1023


cdef inline int target_of(Move move) noexcept nogil:
    return move & 1023

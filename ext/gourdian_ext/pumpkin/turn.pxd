from gourdian_ext.core.game cimport Move
from gourdian_ext.pumpkin.rules cimport Rules
from gourdian_ext.pumpkin.table cimport Table


cdef void make_move(const Rules* rules, Table* table, Move move) noexcept nogil

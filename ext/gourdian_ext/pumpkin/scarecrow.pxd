from gourdian_ext.core.game cimport Move
from gourdian_ext.pumpkin.crows cimport Crows
from gourdian_ext.pumpkin.rules cimport Rules
from gourdian_ext.pumpkin.table cimport Table


cdef int list_useful_scarecrows(const Rules* rules, const Table* table, Move* moves) noexcept nogil
cdef bint scarecrow_lingers(const Rules* rules, const Table* table, Crows crows) noexcept nogil

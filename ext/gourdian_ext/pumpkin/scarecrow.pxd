from gourdian_ext.core cimport Move


cdef int list_useful_scarecrows(const Rules* rules, const Table* table, Move* moves) noexcept nogil
cdef bint scarecrow_lingers(const Rules* rules, const Table* table, Crows crows) noexcept nogil

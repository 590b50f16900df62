from gourdian_ext.pumpkin.rules cimport Rules
from gourdian_ext.pumpkin.table cimport Table


# Each is proven for any solitaire position that is not finished and has no unknown cards.
cdef int most_gain(const Rules* rules, const Table* table) noexcept nogil
cdef int most_forced_loss(const Rules* rules, const Table* table) noexcept nogil
cdef int most_spending(const Rules* rules, const Table* table) noexcept nogil
cdef int most_waived(const Rules* rules, const Table* table) noexcept nogil
cdef int plays_left(const Rules* rules, const Table* table) noexcept nogil

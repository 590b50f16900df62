from gourdian_ext.pumpkin.rules cimport Rules
from gourdian_ext.pumpkin.table cimport Table


# Each is proven for any solitaire position that is not finished and has no unknown cards.
cdef int most_gain(const Rules* rules, const Table* table) noexcept nogil
cdef int most_forced_loss(const Rules* rules, const Table* table) noexcept nogil
cdef int most_spending(const Rules* rules, const Table* table) noexcept nogil
# Fill copies[card] with the cards that are not in the patch.
cdef void count_unplayed(const Rules* rules, const Table* table, int* copies) noexcept nogil

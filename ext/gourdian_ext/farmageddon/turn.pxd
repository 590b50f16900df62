from gourdian_ext.core.game cimport Move
from gourdian_ext.farmageddon.farm cimport Farm
from gourdian_ext.farmageddon.rules cimport Rules


cdef void make_move(const Rules* rules, Farm* farm, Move move) noexcept nogil
cdef int back_to_draw(const Rules* rules, const Farm* farm) noexcept nogil

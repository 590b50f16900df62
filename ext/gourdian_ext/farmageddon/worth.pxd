from gourdian_ext.farmageddon.farm cimport Farm
from gourdian_ext.farmageddon.rules cimport Rules


cdef double card_worth(const Rules* rules, const Farm* farm, int card) noexcept nogil
cdef double offer_gain(const Rules* rules, const Farm* farm, int seat) noexcept nogil

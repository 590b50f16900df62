from gourdian_ext.core.game cimport Game
from gourdian_ext.farmageddon.rules cimport Rules


cdef class FarmGame(Game):
    cdef Rules rules

from gourdian_ext.core.game cimport Game
from gourdian_ext.pumpkin.rules cimport Rules


cdef class PumpkinGame(Game):
    cdef Rules rules

from gourdian_ext.core cimport Game


cdef class PumpkinGame(Game):
    cdef Rules rules

from libc.stdint cimport uint8_t

from gourdian_ext.pumpkin.relaxed.ceilings cimport Ceilings
from gourdian_ext.pumpkin.relaxed.climb cimport Climb
from gourdian_ext.pumpkin.rules cimport Rules
from gourdian_ext.pumpkin.table cimport Table
from gourdian_ext.search.proofs cimport ProofTable


cdef struct ClimbKey:
    Climb climb
    uint8_t caps[8]  # by card, but for the 8, which nothing limits here; [0] is the number just played, or 0


cdef class ExpectedLimit:
    cdef const Rules* rules
    cdef Ceilings ceilings
    cdef ProofTable values
    cdef int most_cards
    cdef bint uses_caps
    cdef uint8_t caps[9]

    # A limit on the expected gain from a position with no gourds, if every fine is paid in full.
    cdef double gain(self, const Table* table) noexcept nogil
    # The same from the end of the Gooligan chain that is under way, wherever it leaves the plots.
    cdef double after_chain(self, const Table* table) noexcept nogil
    cdef double _at_turn(self, const Climb* climb) noexcept nogil
    cdef double _after_play(self, const Climb* climb, int played) noexcept nogil
    cdef double _after_crows(self, const Climb* climb) noexcept nogil
    cdef double _after_discard(self, const Climb* climb) noexcept nogil
    cdef void _key(self, const Climb* climb, int played, ClimbKey* key) noexcept nogil
    cdef double _keep(self, const ClimbKey* key, double gain) noexcept nogil

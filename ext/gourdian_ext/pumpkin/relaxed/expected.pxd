from gourdian_ext.pumpkin.patch cimport Patch
from gourdian_ext.pumpkin.relaxed.caps cimport Caps
from gourdian_ext.pumpkin.relaxed.ceilings cimport Ceilings
from gourdian_ext.pumpkin.relaxed.chains cimport Chain, Chains
from gourdian_ext.pumpkin.relaxed.climb cimport Climb
from gourdian_ext.pumpkin.relaxed.gains cimport GainKey, Gains
from gourdian_ext.pumpkin.rules cimport Rules
from gourdian_ext.pumpkin.table cimport Table


cdef struct CappedClimb:
    Climb climb
    Caps caps


cdef class ExpectedLimit:
    cdef const Rules* rules
    cdef Ceilings ceilings
    cdef Chains chains  # or None
    cdef void* block    # holds `gains`
    cdef Gains gains
    cdef int most_cards
    cdef int most_cards_capped
    cdef Patch last_patch
    cdef Caps last_caps

    # A limit on the expected gain from a position with no gourds, if every fine is paid in full.
    cdef double gain(self, const Table* table) noexcept nogil
    # The same from the ladder game itself, before a draw.
    cdef double gain_of(self, const Climb* climb) noexcept nogil
    # The same from the end of the Gooligan chain that is under way, wherever it leaves the plots.
    cdef double after_chain(self, const Table* table) noexcept nogil
    # As `gain`, while a chain is under way: dearer and tighter. It does not try to go under `enough`.
    # `likeliest` gets the chain that it credits most, if any, which Greedy's group may yet forbid.
    cdef double gain_by_chains(self, const Table* table, double enough, Chain* likeliest) noexcept nogil
    cdef Caps _caps_of(self, const Table* table) noexcept nogil
    cdef double _at_turn(self, const CappedClimb* state) noexcept nogil
    cdef double _after_play(self, const CappedClimb* state, int played) noexcept nogil
    cdef double _after_crows(self, const CappedClimb* state, double enough) noexcept nogil
    cdef double _after_discard(self, const CappedClimb* state) noexcept nogil
    cdef double _keep(self, const GainKey* key, double gain) noexcept nogil

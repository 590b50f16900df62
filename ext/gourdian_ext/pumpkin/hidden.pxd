from gourdian_ext.core.game cimport Move
from gourdian_ext.core.rng cimport Rng
from gourdian_ext.pumpkin.hand cimport Hand
from gourdian_ext.pumpkin.rules cimport MAX_PLAYERS, Rules
from gourdian_ext.pumpkin.table cimport Table


cdef enum:
    MAX_HOLDINGS = 20  # the ways to split six cards between two hands

# Cards that each other seat holds, perhaps among others. The viewer's own entry is empty.
cdef struct Holding:
    Hand hands[MAX_PLAYERS]

# What reshuffles have shown a seat: at least one of these holdings is true. None means nothing is known.
cdef struct Holdings:
    int count
    Holding options[MAX_HOLDINGS]


cdef void conceal_hands(const Rules* rules, Table* table, int viewer) noexcept nogil
cdef void update_holdings(
    const Rules* rules, const Table* table, Move move, int viewer, Holdings* holdings
) noexcept nogil
cdef void deal_unknown_cards(
    const Rules* rules, Table* table, const Holdings* holdings, Rng* rng
) noexcept nogil
cdef bint has_unknown_hand(const Rules* rules, const Table* table) noexcept nogil
cdef void add_option(Holdings* holdings, const Holding* holding) noexcept nogil

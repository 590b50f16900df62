from gourdian_ext.core.game cimport Move
from gourdian_ext.core.rng cimport Rng
from gourdian_ext.farmageddon.farm cimport Farm
from gourdian_ext.farmageddon.rules cimport CARDS, MAX_PLAYERS, Count, Rules


# What a seat knows of one other hand.
cdef struct Recollection:
    Count holds[CARDS]  # for certain
    Count held[CARDS]   # was there, before some cards left unseen
    Count lost[2]       # by back: at most this many of `held` have left
    Count robbed[2]     # by back: some left by Farm Futures; otherwise all that left are compost

cdef struct Knowledge:
    Recollection hands[MAX_PLAYERS]
    Count composted[CARDS]  # known to lie face down


cdef void conceal_cards(const Rules* rules, Farm* farm, int viewer) noexcept nogil
cdef void update_knowledge(
    const Rules* rules, const Farm* farm, Move move, int viewer, Knowledge* knowledge
) noexcept nogil
cdef void deal_unknown_cards(
    const Rules* rules, Farm* farm, const Knowledge* knowledge, Rng* rng
) noexcept nogil

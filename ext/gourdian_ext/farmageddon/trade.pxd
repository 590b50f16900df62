from gourdian_ext.core.game cimport Move
from gourdian_ext.farmageddon.farm cimport Farm
from gourdian_ext.farmageddon.rules cimport CARDS, SPACES, Count, Rules


cdef enum:
    MAX_OFFER_CARDS = 21  # what fits in a move
    MAX_OFFER_MONEY = 1023

cdef struct Goods:
    Count copies[CARDS]
    int spaces  # bit n: the crop on space n
    int money   # only one side of an offer has any

cdef struct Offer:
    int to
    Goods gives
    Goods asks

# The offers that lists of moves and searches include. See `fill_menu`.
cdef struct Menu:
    int size
    int seat, players
    int held[CARDS]
    int held_count
    int prices_affordable
    int card_offers  # to each other player
    Move crop_offers[2 * SPACES * 3]


cdef Move encode_offer(const Offer* offer) noexcept nogil
cdef void decode_offer(Move move, Offer* offer) noexcept nogil
cdef bint can_offer(const Rules* rules, const Farm* farm, Move move) noexcept nogil
cdef bint can_accept(const Farm* farm) noexcept nogil
cdef bint might_be_accepted(const Farm* farm, Move move) noexcept nogil
cdef void settle(Farm* farm) noexcept nogil
cdef void fill_menu(const Rules* rules, const Farm* farm, Menu* menu) noexcept nogil
cdef Move menu_item(const Menu* menu, int index) noexcept nogil


cdef inline int offered_to(Move move) noexcept nogil:
    return move >> 61 & 3

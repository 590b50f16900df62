# A move is a kind, a card and a target; or an offer, which has the top bit set and a layout of its own.

from gourdian_ext.core.game cimport Move
from gourdian_ext.farmageddon.farm cimport Farm
from gourdian_ext.farmageddon.rules cimport Rules


cdef enum Kind:
    HARVEST  # `target` is a space
    PLANT    # `card`, and a space
    COMPOST  # `card`, or NO_CARD for loose compost, and a space
    FARM     # a Farmer `card`, and its space, its seat, or 0
    TAKE     # `card`
    BUY
    DISCARD  # `card`
    END
    ACCEPT
    DECLINE
    DRAW     # `card`
    OFFER


# All the legal moves but offers.
cdef int list_actions(const Rules* rules, const Farm* farm, Move* moves) noexcept nogil
cdef bint owes_compost(const Rules* rules, const Farm* farm) noexcept nogil
cdef int drop_mirror_images(const Farm* farm, Move* moves, int count) noexcept nogil


cdef inline Move encode(Kind kind, int card, int target) noexcept nogil:
    return <Move>kind << 8 | card << 4 | target


cdef inline Kind kind_of(Move move) noexcept nogil:
    return OFFER if move >> 63 else <Kind>(move >> 8)


cdef inline int card_of(Move move) noexcept nogil:
    return move >> 4 & 15


cdef inline int target_of(Move move) noexcept nogil:
    return move & 15

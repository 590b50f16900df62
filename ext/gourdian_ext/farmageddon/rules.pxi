# The cards, and what a rules file says about them.
#
# From its siblings: nothing.

from gourdian_ext.enums.farmageddon cimport Card


# Not a char: Cython would hand an array of those to Python as a C string, cut off at the first 0.
ctypedef unsigned short Count

cdef enum:
    NO_CARD = 0  # an empty space's crop; in a move, loose compost
    CARDS = 13   # one more than the last card
    SPACES = 3
    MAX_PLAYERS = 4
    MAX_DECLINED = 3  # the offers that a state keeps

cdef struct Crop:
    int compost
    int pays
    int subsidy

cdef struct Rules:
    Crop crops[5]  # by card
    int players
    int starting_cards[2]  # by back
    int crops_drawn
    int hand_limit
    int farmer_price
    int bumper_bonus
    int manure_turns       # after the one in which it is played
    int offers_per_turn
    bint reshuffle_farmers
    bint rulebook_ending   # without it, only a stalemate ends the game


cdef inline int back_of(int card) noexcept nogil:
    return card >= <int>Card.THRESHER


cdef inline int first_card(int back) noexcept nogil:
    return Card.THRESHER if back else Card.WHEAT


cdef inline int end_card(int back) noexcept nogil:
    """One more than the last card with this back."""
    return <int>CARDS if back else <int>Card.THRESHER

# The state of a game of Farmageddon.
#
# From its siblings: Rules, Count and the constants and card helpers of rules.pxi.

from libc.stdint cimport int32_t, uint64_t

from gourdian_ext.core cimport Move
from gourdian_ext.enums.farmageddon cimport Back, Card


# `copies` counts the known cards and `size` all of them, so the difference is the unknown ones.
cdef struct Pile:
    Count copies[CARDS + 1]
    Count size[2]  # by back

cdef struct Space:
    Count crop
    Count owner
    Count compost
    Count worms
    Count bumpers
    Count fresh   # planted in this turn
    Count manure  # the turns that it lasts, counting this one
    Count unused

# Fields that mean nothing in the current phase are cleared, so that equal states are equal bytes.
cdef struct Farm:
    # What everyone can see comes first.
    Space spaces[SPACES]
    int32_t money[MAX_PLAYERS]
    Count loose[MAX_PLAYERS]
    Count seat       # whose turn it is, even while another seat answers an offer
    Count other      # the seat whose hand Farm Futures has opened
    Count phase
    Count reversed
    Count composted  # in this turn
    Count busy       # something has been planted, composted or harvested in this turn
    Count quiet      # bit n: seat n has finished a whole turn since any turn was busy
    Count offers     # made in this turn
    Count draws_due
    Count unused[3]  # keeps the struct free of padding
    Move offer
    Pile gone          # the cards seen to leave the game

    Pile hands[MAX_PLAYERS]
    Pile face_down     # the crop cards that became compost, and spent Farmer cards that were forgotten
    Pile decks         # here `copies` also holds every card that is unknown elsewhere

    Move declined[MAX_DECLINED]  # the first in this turn, then zeros; public, but no rule depends on them

    # Only the evaluator reads the rest. See noticed.pxi.
    uint64_t noticed[MAX_PLAYERS]  # by hand, 16 bits for each viewer
    uint64_t doubted[MAX_PLAYERS]  # the same for cards that were there, and may have left unseen
    Count buried[MAX_PLAYERS][4]   # by viewer, the copies of each crop that it knows to be compost
    Move trade                     # the last offer taken in this turn; kept only inside a search


cdef inline void put_on(Pile* pile, int card) noexcept nogil:
    pile.copies[card] += 1
    pile.size[back_of(card)] += 1


cdef inline void take_from(Pile* pile, int card) noexcept nogil:
    pile.copies[card] -= 1
    pile.size[back_of(card)] -= 1


cdef inline int size_of(const Pile* pile) noexcept nogil:
    return pile.size[<int>Back.CROP] + pile.size[<int>Back.FARMER]


cdef inline int count_known(const Count* copies, int back) noexcept nogil:
    cdef int card, count = 0
    for card in range(first_card(back), end_card(back)):
        count += copies[card]
    return count


cdef inline int count_unknown(const Pile* pile, int back) noexcept nogil:
    return pile.size[back] - count_known(pile.copies, back)


cdef inline bint is_known(const Pile* pile) noexcept nogil:
    return count_unknown(pile, Back.CROP) + count_unknown(pile, Back.FARMER) == 0


cdef inline int need_with_worms(int need) noexcept nogil:
    return 0 if need == 1 else (need + 1) // 2


cdef inline int compost_missing(const Rules* rules, const Space* space) noexcept nogil:
    """0 for an empty space."""
    cdef int need = rules.crops[space.crop].compost
    return max(0, (need_with_worms(need) if space.worms else need) - space.compost)


cdef inline int harvest_value(const Rules* rules, const Space* space) noexcept nogil:
    return rules.crops[space.crop].pays + rules.bumper_bonus * space.bumpers


cdef inline bint has_open_crop(const Space* space) noexcept nogil:
    return space.crop != NO_CARD and not space.manure


cdef inline int spent_copies(const Farm* farm, int card) noexcept nogil:
    """The copies of a Farmer card that are gone, and no longer lie on a space."""
    cdef const Space* space
    cdef int place, spent = farm.gone.copies[card]
    for place in range(SPACES):
        space = &farm.spaces[place]
        spent -= (card == Card.WORMS) * space.worms + (card == Card.BUMPER) * space.bumpers
        spent -= card == Card.MANURE and space.manure > 0
    return spent


cdef inline bint has_farmers_for_sale(const Rules* rules, const Farm* farm) noexcept nogil:
    cdef int card
    if farm.decks.size[<int>Back.FARMER] or not rules.reshuffle_farmers:
        return farm.decks.size[<int>Back.FARMER] > 0
    for card in range(first_card(Back.FARMER), end_card(Back.FARMER)):
        if spent_copies(farm, card):
            return True
    return farm.face_down.size[<int>Back.FARMER] > 0


cdef inline int seat_after(const Rules* rules, const Farm* farm, int seat, int steps) noexcept nogil:
    return (seat + (rules.players - steps if farm.reversed else steps)) % rules.players

# The legal moves at each decision, apart from offers.
#
# A move is a kind, a card and a target; or an offer, which has the top bit set and a layout of its own.
#
# From its siblings: Rules, Farm with its helpers, and can_accept from trade.pxi.

from gourdian_ext.core cimport Move
from gourdian_ext.enums.farmageddon cimport Back, Card, Kind, Phase


cdef inline Move encode(Kind kind, int card, int target) noexcept nogil:
    return <Move>kind << 8 | card << 4 | target


cdef inline Kind kind_of(Move move) noexcept nogil:
    return Kind.OFFER if move >> 63 else <Kind>(move >> 8)


cdef inline int card_of(Move move) noexcept nogil:
    return move >> 4 & 15


cdef inline int target_of(Move move) noexcept nogil:
    return move & 15


# Each helper below writes moves from `end` onwards and returns the new end of the list.


cdef int list_actions(const Rules* rules, const Farm* farm, Move* moves) noexcept nogil:
    """All the legal moves but offers."""
    cdef Move* end = moves
    if farm.phase == Phase.ANSWER:
        end = add_if(can_accept(farm), encode(Kind.ACCEPT, 0, 0), end)
        return add_if(True, encode(Kind.DECLINE, 0, 0), end) - moves
    if farm.phase == Phase.TAKE:
        return add_each(&farm.hands[farm.other], CARDS, Kind.TAKE, 0, end) - moves
    if farm.phase == Phase.PLAY:
        end = add_free_moves(rules, farm, end)
        if owes_compost(rules, farm):
            return end - moves
    return add_closing_moves(rules, farm, end) - moves


cdef bint owes_compost(const Rules* rules, const Farm* farm) noexcept nogil:
    cdef bint has_crop = farm.hands[farm.seat].size[<int>Back.CROP] > 0
    cdef const Space* space
    cdef int place
    for place in range(0 if farm.composted else SPACES):
        space = &farm.spaces[place]
        if space.manure:
            continue
        if has_crop and space.crop == NO_CARD:
            return True
        if (has_crop or farm.loose[farm.seat]) and compost_missing(rules, space):
            return True
    return False


cdef inline Move* add_if(bint legal, Move move, Move* end) noexcept nogil:
    """This has no branch, since a hand's cards would often be mispredicted."""
    end[0] = move
    return end + (legal != 0)


cdef inline Move* add_each(const Pile* hand, int end_card, Kind kind, int target, Move* end) noexcept nogil:
    cdef int card
    for card in range(<int>Card.WHEAT, end_card):
        end = add_if(hand.copies[card], encode(kind, card, target), end)
    return end


cdef inline Move* add_farmer(const Pile* hand, int card, bint fits, int target, Move* end) noexcept nogil:
    return add_if((hand.copies[card] != 0) & (fits != 0), encode(Kind.FARM, card, target), end)


cdef Move* add_free_moves(const Rules* rules, const Farm* farm, Move* end) noexcept nogil:
    cdef const Pile* hand = &farm.hands[farm.seat]
    cdef const Space* space
    cdef bint own, affordable, any_crop = False
    cdef int place, seat
    for place in range(SPACES):
        space = &farm.spaces[place]
        if space.manure:
            continue
        end = add_farmer(hand, Card.MANURE, True, place, end)
        if space.crop == NO_CARD:
            end = add_each(hand, Card.THRESHER, Kind.PLANT, place, end)
            continue
        any_crop, own = True, space.owner == farm.seat
        if compost_missing(rules, space):
            end = add_if(farm.loose[farm.seat], encode(Kind.COMPOST, NO_CARD, place), end)
            end = add_each(hand, Card.THRESHER, Kind.COMPOST, place, end)
        else:
            end = add_if(own and not space.fresh, encode(Kind.HARVEST, 0, place), end)
        affordable = farm.money[farm.seat] >= rules.crops[space.crop].subsidy
        end = add_farmer(hand, Card.THRESHER, True, place, end)
        end = add_farmer(hand, Card.SUBSIDIZER, affordable and not own, place, end)
        end = add_farmer(hand, Card.WORMS, not space.worms, place, end)
        end = add_farmer(hand, Card.BUMPER, True, place, end)
    end = add_farmer(hand, Card.DUST_BOWL, any_crop, 0, end)
    end = add_farmer(hand, Card.ROTATION, True, 0, end)
    for seat in range(rules.players if hand.copies[<int>Card.FUTURES] else 0):
        end = add_farmer(hand, Card.FUTURES, seat != farm.seat and size_of(&farm.hands[seat]), seat, end)
    return end


cdef Move* add_closing_moves(const Rules* rules, const Farm* farm, Move* end) noexcept nogil:
    cdef const Pile* hand = &farm.hands[farm.seat]
    if size_of(hand) > rules.hand_limit:
        return add_each(hand, CARDS, Kind.DISCARD, 0, end)
    cdef bint can_buy = has_farmers_for_sale(rules, farm) and farm.money[farm.seat] >= rules.farmer_price
    end = add_if(can_buy and size_of(hand) < rules.hand_limit, encode(Kind.BUY, 0, 0), end)
    return add_if(True, encode(Kind.END, 0, 0), end)


cdef int drop_mirror_images(const Farm* farm, Move* moves, int count) noexcept nogil:
    """Empty spaces are alike, so keep only the moves that use the first of them."""
    cdef int i, place, first_empty = -1, kept = 0
    cdef bint uses_space
    for place in range(SPACES - 1, -1, -1):
        if farm.spaces[place].crop == NO_CARD and not farm.spaces[place].manure:
            first_empty = place
    for i in range(count):
        place = target_of(moves[i])
        uses_space = kind_of(moves[i]) == Kind.PLANT or moves[i] == encode(Kind.FARM, Card.MANURE, place)
        if not uses_space or farm.spaces[place].crop != NO_CARD or place == first_empty:
            moves[kept] = moves[i]
            kept += 1
    return kept

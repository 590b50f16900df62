"""The legal moves at each decision, apart from offers."""

from gourdian_ext.farmageddon.farm cimport (
    ANSWERING, PLAYING, TAKING, Pile, Space, compost_missing, size_of,
)
from gourdian_ext.farmageddon.rules cimport (
    BUMPER, CARDS, CROP, DUST_BOWL, FARMER, FUTURES, MANURE, NO_CARD, ROTATION, SPACES, SUBSIDIZER, THRESHER,
    WHEAT, WORMS,
)
from gourdian_ext.farmageddon.trade cimport can_accept

# Each helper below writes moves from `end` onwards and returns the new end of the list.


cdef int list_actions(const Rules* rules, const Farm* farm, Move* moves) noexcept nogil:
    cdef Move* end = moves
    if farm.phase == ANSWERING:
        end = add_if(can_accept(farm), encode(ACCEPT, 0, 0), end)
        return add_if(True, encode(DECLINE, 0, 0), end) - moves
    if farm.phase == TAKING:
        return add_each(&farm.hands[farm.other], CARDS, TAKE, 0, end) - moves
    if farm.phase == PLAYING:
        end = add_free_moves(rules, farm, end)
        if owes_compost(rules, farm):
            return end - moves
    return add_closing_moves(rules, farm, end) - moves


cdef bint owes_compost(const Rules* rules, const Farm* farm) noexcept nogil:
    cdef bint has_crop = farm.hands[farm.seat].size[<int>CROP] > 0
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
    """With no branch: what a hand holds is too irregular for the processor to guess."""
    end[0] = move
    return end + (legal != 0)


cdef inline Move* add_each(const Pile* hand, int end_card, Kind kind, int target, Move* end) noexcept nogil:
    cdef int card
    for card in range(<int>WHEAT, end_card):
        end = add_if(hand.copies[card], encode(kind, card, target), end)
    return end


cdef inline Move* add_farmer(const Pile* hand, int card, bint fits, int target, Move* end) noexcept nogil:
    return add_if((hand.copies[card] != 0) & (fits != 0), encode(FARM, card, target), end)


cdef Move* add_free_moves(const Rules* rules, const Farm* farm, Move* end) noexcept nogil:
    cdef const Pile* hand = &farm.hands[farm.seat]
    cdef const Space* space
    cdef bint own, affordable, any_crop = False
    cdef int place, seat
    for place in range(SPACES):
        space = &farm.spaces[place]
        if space.manure:
            continue
        end = add_farmer(hand, MANURE, True, place, end)
        if space.crop == NO_CARD:
            end = add_each(hand, THRESHER, PLANT, place, end)
            continue
        any_crop, own = True, space.owner == farm.seat
        if compost_missing(rules, space):
            end = add_if(farm.loose[farm.seat], encode(COMPOST, NO_CARD, place), end)
            end = add_each(hand, THRESHER, COMPOST, place, end)
        else:
            end = add_if(own and not space.fresh, encode(HARVEST, 0, place), end)
        affordable = farm.money[farm.seat] >= rules.crops[space.crop].subsidy
        end = add_farmer(hand, THRESHER, True, place, end)
        end = add_farmer(hand, SUBSIDIZER, affordable and not own, place, end)
        end = add_farmer(hand, WORMS, not space.worms, place, end)
        end = add_farmer(hand, BUMPER, True, place, end)
    end = add_farmer(hand, DUST_BOWL, any_crop, 0, end)
    end = add_farmer(hand, ROTATION, True, 0, end)
    for seat in range(rules.players if hand.copies[<int>FUTURES] else 0):
        end = add_farmer(hand, FUTURES, seat != farm.seat and size_of(&farm.hands[seat]), seat, end)
    return end


cdef Move* add_closing_moves(const Rules* rules, const Farm* farm, Move* end) noexcept nogil:
    cdef const Pile* hand = &farm.hands[farm.seat]
    if size_of(hand) > rules.hand_limit:
        return add_each(hand, CARDS, DISCARD, 0, end)
    cdef bint can_buy = farm.decks.size[<int>FARMER] and farm.money[farm.seat] >= rules.farmer_price
    end = add_if(can_buy and size_of(hand) < rules.hand_limit, encode(BUY, 0, 0), end)
    return add_if(True, encode(END, 0, 0), end)


cdef int drop_mirror_images(const Farm* farm, Move* moves, int count) noexcept nogil:
    """Empty spaces are alike, so keep only the moves that use the first of them."""
    cdef int i, place, first_empty = -1, kept = 0
    cdef bint uses_space
    for place in range(SPACES - 1, -1, -1):
        if farm.spaces[place].crop == NO_CARD and not farm.spaces[place].manure:
            first_empty = place
    for i in range(count):
        place = target_of(moves[i])
        uses_space = kind_of(moves[i]) == PLANT or moves[i] == encode(FARM, MANURE, place)
        if not uses_space or farm.spaces[place].crop != NO_CARD or place == first_empty:
            moves[kept] = moves[i]
            kept += 1
    return kept

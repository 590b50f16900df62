# Offers: how one fits in a move, when it is legal, and the menu that searches choose from.
#
# From the top bit down, a move holds: 1; the seat (2 bits); the spaces given and asked (3 and 3); whether
# the money is asked (1) and how much (10); and the cards (44). Cards given count from 0 and cards asked from
# 12, and in that order the k-th card sets the bit k places above its count, so copies need no field.
#
# From its siblings: Rules, and Farm with its helpers.

from libc.string cimport memset

from gourdian_ext.core cimport Move, lowest_bit
from gourdian_ext.enums.farmageddon cimport Card, Phase


cdef enum:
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


cdef inline int offered_to(Move move) noexcept nogil:
    return move >> 61 & 3


cdef enum:
    KINDS = CARDS - 1
    CARD_BITS = 44
    PRICES = 2

cdef int[PRICES] CARD_PRICES = [1, 3]
cdef int[PRICES] CROP_QUARTERS = [2, 3]  # of what the crop pays at harvest


cdef inline Move packed(
    int to, int spaces_given, int spaces_asked, int money_asked, Move cards
) noexcept nogil:
    """`money_asked` is negative for money given."""
    cdef Move money = (money_asked > 0) << 10 | (money_asked if money_asked > 0 else -money_asked)
    return (<Move>(4 | to) << 6 | spaces_given << 3 | spaces_asked) << 55 | money << CARD_BITS | cards


cdef Move encode_offer(const Offer* offer) noexcept nogil:
    cdef Move cards = 0
    cdef int _, slot, count = 0
    for slot in range(2 * KINDS):
        for _ in range(offer.gives.copies[slot + 1] if slot < KINDS else offer.asks.copies[slot - KINDS + 1]):
            cards |= <Move>1 << (slot + count)
            count += 1
    return (
        packed(offer.to, offer.gives.spaces, offer.asks.spaces, offer.asks.money - offer.gives.money, cards)
    )


cdef void decode_offer(Move move, Offer* offer) noexcept nogil:
    cdef Move cards = move & ((<Move>1 << CARD_BITS) - 1)
    cdef int slot, count = 0, money = move >> CARD_BITS & MAX_OFFER_MONEY
    memset(offer, 0, sizeof(Offer))
    offer.to, offer.gives.spaces, offer.asks.spaces = offered_to(move), move >> 58 & 7, move >> 55 & 7
    (&offer.asks if move >> 54 & 1 else &offer.gives).money = money
    while cards:
        slot = lowest_bit(cards) - count
        (&offer.gives if slot < KINDS else &offer.asks).copies[slot % KINDS + 1] += 1
        cards &= cards - 1
        count += 1


cdef bint owns_crops(const Farm* farm, int seat, int spaces) noexcept nogil:
    cdef const Space* space
    cdef int place
    for place in range(SPACES):
        space = &farm.spaces[place]
        if spaces >> place & 1 and not (has_open_crop(space) and space.owner == seat):
            return False
    return True


cdef bint can_pay(const Farm* farm, int seat, const Goods* goods) noexcept nogil:
    cdef bint short = farm.money[seat] < goods.money
    cdef int card
    for card in range(<int>Card.WHEAT, CARDS):
        short |= farm.hands[seat].copies[card] < goods.copies[card]
    return not short


cdef inline bint may_offer(const Rules* rules, const Farm* farm) noexcept nogil:
    return farm.phase == Phase.PLAY and farm.offers < rules.offers_per_turn


cdef bint can_offer(const Rules* rules, const Farm* farm, Move move) noexcept nogil:
    """Anyone may ask for cards or money that the other player turns out not to have."""
    cdef Offer offer
    decode_offer(move, &offer)
    return (
        may_offer(rules, farm) and offer.to < rules.players and offer.to != farm.seat
        and move != packed(offer.to, 0, 0, 0, 0)
        and can_pay(farm, farm.seat, &offer.gives)
        and owns_crops(farm, farm.seat, offer.gives.spaces) and owns_crops(farm, offer.to, offer.asks.spaces)
    )


cdef bint can_accept(const Farm* farm) noexcept nogil:
    cdef Offer offer
    decode_offer(farm.offer, &offer)
    return can_pay(farm, offer.to, &offer.asks)


cdef bint might_be_accepted(const Farm* farm, Move move) noexcept nogil:
    """For an offer on the menu: whether, for all that anyone can see, the other player has what it asks."""
    cdef const Pile* hand = &farm.hands[offered_to(move)]
    cdef Move cards = move & ((<Move>1 << CARD_BITS) - 1)
    if move >> 54 & 1:
        return farm.money[offered_to(move)] >= <int>(move >> CARD_BITS & MAX_OFFER_MONEY)
    if cards == 0:
        return True
    cdef int slot = lowest_bit(cards) if cards & (cards - 1) == 0 else lowest_bit(cards & (cards - 1)) - 1
    return hand.size[back_of(slot - KINDS + 1)] > 0


cdef inline void note_declined(Farm* farm) noexcept nogil:
    cdef int i
    for i in range(MAX_DECLINED):
        if farm.declined[i] == 0:
            farm.declined[i] = farm.offer
            return


cdef bint was_declined(const Farm* farm, Move move) noexcept nogil:
    """Whether the seat has declined this offer or a better one in this turn. It is true of every offer once
    `declined` is full, so that a search never repeats one that the state could not record."""
    cdef Offer offer, old
    cdef int i
    if farm.declined[0] == 0:
        return False
    decode_offer(move, &offer)
    for i in range(MAX_DECLINED):
        if farm.declined[i] == 0:
            return False
        decode_offer(farm.declined[i], &old)
        if old.to == offer.to and includes(&old.gives, &offer.gives) and includes(&offer.asks, &old.asks):
            break
    return True


cdef bint includes(const Goods* whole, const Goods* part) noexcept nogil:
    cdef int card
    for card in range(<int>Card.WHEAT, CARDS):
        if part.copies[card] > whole.copies[card]:
            return False
    return part.money <= whole.money and part.spaces & ~whole.spaces == 0


cdef bint is_plea(const Farm* farm) noexcept nogil:
    """Whether the open offer gives nothing."""
    cdef Offer offer
    decode_offer(farm.offer, &offer)
    return is_nothing(&offer.gives)


cdef bint is_gift(const Farm* farm) noexcept nogil:
    """Whether the open offer asks for nothing."""
    cdef Offer offer
    decode_offer(farm.offer, &offer)
    return is_nothing(&offer.asks)


cdef inline bint is_nothing(const Goods* goods) noexcept nogil:
    cdef Goods nothing
    memset(&nothing, 0, sizeof(Goods))
    return includes(&nothing, goods)


cdef void settle(Farm* farm) noexcept nogil:
    cdef Offer offer
    decode_offer(farm.offer, &offer)
    hand_over(farm, farm.seat, offer.to, &offer.gives)
    hand_over(farm, offer.to, farm.seat, &offer.asks)


cdef void hand_over(Farm* farm, int giver, int taker, const Goods* goods) noexcept nogil:
    cdef int _, card, place
    farm.money[giver] -= goods.money
    farm.money[taker] += goods.money
    for card in range(<int>Card.WHEAT, CARDS):
        for _ in range(goods.copies[card]):
            take_from(&farm.hands[giver], card)
            put_on(&farm.hands[taker], card)
    for place in range(SPACES):
        if goods.spaces >> place & 1:
            farm.spaces[place].owner = taker


cdef void fill_menu(const Rules* rules, const Farm* farm, Menu* menu) noexcept nogil:
    """With each other player: one card for $1 or $3, either way; one card for another; and one planted crop,
    either way, for half or three quarters of what it pays. The card offers are counted, not listed."""
    cdef int i, card
    menu.size = 0
    if not may_offer(rules, farm):
        return
    menu.seat, menu.players, menu.held_count, menu.prices_affordable = farm.seat, rules.players, 0, 0
    for card in range(<int>Card.WHEAT, CARDS):
        menu.held[menu.held_count] = card
        menu.held_count += farm.hands[farm.seat].copies[card] > 0
    for i in range(PRICES):
        menu.prices_affordable += farm.money[farm.seat] >= CARD_PRICES[i]
    menu.card_offers = menu.held_count * (PRICES + KINDS - 1) + KINDS * menu.prices_affordable
    menu.size = (rules.players - 1) * menu.card_offers + list_crop_offers(rules, farm, menu.crop_offers)


cdef int list_crop_offers(const Rules* rules, const Farm* farm, Move* moves) noexcept nogil:
    cdef const Space* space
    cdef int i, place, price, last_price, seat, count = 0
    for place in range(SPACES):
        space = &farm.spaces[place]
        last_price = 0
        for i in range(PRICES if has_open_crop(space) else 0):
            price = min(harvest_value(rules, space) * CROP_QUARTERS[i] // 4, <int>MAX_OFFER_MONEY)
            if price == last_price:
                continue
            last_price = price
            if space.owner != farm.seat:
                moves[count] = packed(space.owner, 0, 1 << place, -price, 0)
                count += farm.money[farm.seat] >= price
                continue
            for seat in range(rules.players):
                if seat != farm.seat:
                    moves[count] = packed(seat, 1 << place, 0, price, 0)
                    count += 1
    return count


cdef Move menu_item(const Menu* menu, int index) noexcept nogil:
    if index >= (menu.players - 1) * menu.card_offers:
        return menu.crop_offers[index - (menu.players - 1) * menu.card_offers]
    cdef int given, asked, to = index // menu.card_offers
    to += to >= menu.seat
    index %= menu.card_offers
    if index < KINDS * menu.prices_affordable:
        return packed(to, 0, 0, -CARD_PRICES[index // KINDS], <Move>1 << (KINDS + index % KINDS))
    index -= KINDS * menu.prices_affordable
    given, asked = menu.held[index // (PRICES + KINDS - 1)] - 1, index % (PRICES + KINDS - 1) - PRICES
    if asked < 0:
        return packed(to, 0, 0, CARD_PRICES[asked + PRICES], <Move>1 << given)
    asked += asked >= given
    return packed(to, 0, 0, 0, <Move>1 << given | <Move>1 << (KINDS + asked + 1))

# What a move does, and which phase comes next.
#
# From its siblings: Rules, Farm with its helpers, the fields of a move, settle and note_declined from
# trade.pxi, and the `notice_` functions of noticed.pxi.

from libc.string cimport memset

from gourdian_ext.core cimport Move
from gourdian_ext.enums.farmageddon cimport Back, Card, Kind, Phase


cdef void make_move(const Rules* rules, Farm* farm, Move move) noexcept nogil:
    cdef Kind kind = kind_of(move)
    cdef int card = card_of(move)
    cdef Pile* hand = &farm.hands[farm.seat]
    if kind == Kind.OFFER:
        farm.offer, farm.phase = move, Phase.ANSWER
        farm.offers += 1
        notice_offer(farm)
    elif kind == Kind.ACCEPT or kind == Kind.DECLINE:
        if kind == Kind.ACCEPT:
            settle(farm)
            notice_trade(farm)
        else:
            note_declined(farm)
        farm.offer, farm.phase = 0, Phase.PLAY
    elif kind == Kind.HARVEST or kind == Kind.PLANT or kind == Kind.COMPOST:
        tend(rules, farm, kind, card, &farm.spaces[target_of(move)])
    elif kind == Kind.FARM:
        take_from(hand, card)
        put_on(&farm.gone, card)
        notice_departure(farm, card)
        play_farmer(rules, farm, card, target_of(move))
    elif kind == Kind.TAKE:
        take_from(&farm.hands[farm.other], card)
        put_on(hand, card)
        notice_theft(farm, card)
        farm.other, farm.phase = 0, Phase.PLAY
    elif kind == Kind.BUY:
        farm.money[farm.seat] -= rules.farmer_price
        farm.phase = Phase.BUY
        if farm.decks.size[<int>Back.FARMER] == 0:
            reshuffle_farmers(farm)
    elif kind == Kind.DISCARD:
        take_from(hand, card)
        put_on(&farm.gone, card)
        notice_departure(farm, card)
        farm.phase = Phase.CLOSE
    elif kind == Kind.DRAW:
        take_from(&farm.decks, card)
        put_on(hand, card)
        after_draw(rules, farm)
    else:
        end_turn(rules, farm)


cdef void reshuffle_farmers(Farm* farm) noexcept nogil:
    cdef int _, card
    for card in range(first_card(Back.FARMER), end_card(Back.FARMER)):
        for _ in range(spent_copies(farm, card)):
            take_from(&farm.gone, card)
            put_on(&farm.decks, card)
        farm.decks.copies[card] += farm.face_down.copies[card]
        farm.face_down.copies[card] = 0
    farm.decks.size[<int>Back.FARMER] += farm.face_down.size[<int>Back.FARMER]
    farm.face_down.size[<int>Back.FARMER] = 0


cdef void tend(const Rules* rules, Farm* farm, Kind kind, int card, Space* space) noexcept nogil:
    farm.busy, farm.quiet = True, 0
    if kind == Kind.HARVEST:
        farm.money[farm.seat] += harvest_value(rules, space)
        clear(farm, space)
        return
    if card == NO_CARD:
        farm.loose[farm.seat] -= 1
    else:
        take_from(&farm.hands[farm.seat], card)
    if kind == Kind.PLANT:
        space.crop, space.owner, space.fresh = card, farm.seat, True
        notice_departure(farm, card)
        return
    if card != NO_CARD:
        put_on(&farm.face_down, card)
        notice_compost(farm, card)
    space.compost += 1
    farm.composted = True


cdef inline void clear(Farm* farm, Space* space) noexcept nogil:
    put_on(&farm.gone, space.crop)
    memset(space, 0, sizeof(Space))


cdef void play_farmer(const Rules* rules, Farm* farm, int card, int target) noexcept nogil:
    cdef Space* space = &farm.spaces[target % SPACES]  # unused if `target` is a seat
    cdef int place
    if card == Card.THRESHER:
        farm.loose[space.owner] += 2 if space.compost else 1
        clear(farm, space)
    elif card == Card.MANURE:
        space.manure = rules.manure_turns + 1
    elif card == Card.DUST_BOWL:
        for place in range(SPACES):
            if has_open_crop(&farm.spaces[place]):
                clear(farm, &farm.spaces[place])
    elif card == Card.SUBSIDIZER:
        farm.money[farm.seat] -= rules.crops[space.crop].subsidy
        farm.money[space.owner] += rules.crops[space.crop].subsidy
        space.owner = farm.seat
    elif card == Card.WORMS:
        space.worms = True
    elif card == Card.BUMPER:
        space.bumpers += 1
    elif card == Card.FUTURES:
        farm.other, farm.phase = target, Phase.TAKE
    elif rules.players > 2:
        farm.reversed = not farm.reversed


cdef int back_to_draw(const Rules* rules, const Farm* farm) noexcept nogil:
    if farm.phase == Phase.DEAL:
        return farm.hands[farm.seat].size[<int>Back.CROP] >= rules.starting_cards[<int>Back.CROP]
    return farm.phase == Phase.BUY


cdef void after_draw(const Rules* rules, Farm* farm) noexcept nogil:
    cdef int full_hand = rules.starting_cards[<int>Back.CROP] + rules.starting_cards[<int>Back.FARMER]
    if farm.phase == Phase.BUY:
        farm.phase = Phase.CLOSE
    elif farm.phase == Phase.DRAW:
        farm.draws_due -= 1
        farm.phase = Phase.DRAW if farm.draws_due else Phase.PLAY
    elif size_of(&farm.hands[farm.seat]) == full_hand:
        farm.seat = (farm.seat + 1) % rules.players
        if farm.seat == 0:
            start_turn(rules, farm)


cdef inline void start_turn(const Rules* rules, Farm* farm) noexcept nogil:
    farm.draws_due = min(rules.crops_drawn, <int>farm.decks.size[<int>Back.CROP])
    farm.phase = Phase.DRAW if farm.draws_due else Phase.PLAY


cdef void end_turn(const Rules* rules, Farm* farm) noexcept nogil:
    cdef int place
    for place in range(SPACES):
        farm.spaces[place].fresh = False
        farm.spaces[place].manure -= farm.spaces[place].manure > 0
    if not farm.busy:
        farm.quiet |= 1 << farm.seat
    farm.composted = farm.busy = farm.offers = farm.trade = 0
    memset(farm.declined, 0, sizeof(farm.declined))
    if farm.decks.size[<int>Back.CROP] == 0 and (
        farm.quiet == (1 << rules.players) - 1 or rules.rulebook_ending and nobody_can_farm(rules, farm)
    ):
        farm.phase = Phase.OVER
    else:
        farm.seat = seat_after(rules, farm, farm.seat, 1)
        start_turn(rules, farm)


cdef bint nobody_can_farm(const Rules* rules, const Farm* farm) noexcept nogil:
    """No hand holds a crop card, and no crop lacks compost while someone has it loose."""
    cdef int seat, place, loose = 0
    for seat in range(rules.players):
        if farm.hands[seat].size[<int>Back.CROP]:
            return False
        loose += farm.loose[seat]
    for place in range(SPACES):
        if loose and compost_missing(rules, &farm.spaces[place]):
            return False
    return True

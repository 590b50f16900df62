# Hidden cards: what a seat sees, what it remembers, and determinizations that fit both.
#
# What is remembered is always true. It can be less than a perfect memory would keep: the order of several
# unseen losses from one hand is forgotten, and so is which third player took a card. So is what a reshuffle
# shows about the Farmer cards of several other hands together.
#
# From its siblings: Rules, Farm with its helpers, the fields of a move, Offer with decode_offer,
# noticed_by, and make_move.

from libc.string cimport memcpy, memset

from gourdian_ext.core cimport Move, Rng, below
from gourdian_ext.enums.farmageddon cimport Back, Card, Kind, Phase


# What a seat knows of one other hand.
cdef struct Recollection:
    Count holds[CARDS]  # for certain
    Count held[CARDS]   # was there, before some cards left unseen
    Count lost[2]       # by back: at most this many of `held` have left
    Count robbed[2]     # by back: some left by Farm Futures; otherwise all that left are compost

cdef struct Knowledge:
    Recollection hands[MAX_PLAYERS]
    Count composted[CARDS]  # known to lie face down


cdef void conceal_cards(const Rules* rules, Farm* farm, int viewer) noexcept nogil:
    """The cards in an open offer stay in sight, as does a hand that the viewer is looking at."""
    cdef Offer offer, nothing
    cdef int seat
    decode_offer(farm.offer, &offer)
    memset(&nothing, 0, sizeof(Offer))
    turn_over(farm, &farm.face_down, &nothing.gives)
    for seat in range(rules.players):
        farm.noticed[seat] &= noticed_by(viewer, 0xFFFF)
        farm.doubted[seat] &= noticed_by(viewer, 0xFFFF)
        if seat != viewer:
            memset(farm.buried[seat], 0, sizeof(farm.buried[0]))
        if seat != viewer and not (farm.phase == Phase.TAKE and viewer == farm.seat and seat == farm.other):
            turn_over(farm, &farm.hands[seat], &offer.gives if seat == farm.seat else &nothing.gives)


cdef void turn_over(Farm* farm, Pile* pile, const Goods* shown) noexcept nogil:
    cdef int card
    for card in range(<int>Card.WHEAT, CARDS):
        farm.decks.copies[card] += pile.copies[card] - shown.copies[card]
        pile.copies[card] = shown.copies[card]


cdef void update_knowledge(
    const Rules* rules, const Farm* farm, Move move, int viewer, Knowledge* knowledge
) noexcept nogil:
    cdef Kind kind = kind_of(move)
    cdef int card = card_of(move)
    cdef Recollection* mover = &knowledge.hands[farm.seat]
    cdef Offer offer
    if kind == Kind.PLANT or kind == Kind.DISCARD or kind == Kind.FARM:
        note_departure(mover, card)
        if kind == Kind.FARM and card == Card.FUTURES and viewer == farm.seat:
            note_whole_hand(knowledge, target_of(move), &farm.hands[target_of(move)])
    elif kind == Kind.COMPOST and card != NO_CARD:
        if viewer == farm.seat:
            knowledge.composted[card] += 1
        else:
            note_unseen_loss(mover, Back.CROP)
    elif kind == Kind.TAKE:
        note_theft(farm, card, viewer, knowledge)
    elif kind == Kind.BUY and farm.decks.size[<int>Back.FARMER] == 0:
        note_reshuffle(rules, farm, viewer, knowledge)
    elif kind == Kind.OFFER:
        decode_offer(move, &offer)
        note_shown(mover, &offer.gives)
    elif kind == Kind.ACCEPT:
        decode_offer(farm.offer, &offer)
        note_shown(&knowledge.hands[offer.to], &offer.asks)
        note_transfer(mover, &knowledge.hands[offer.to], &offer.gives)
        note_transfer(&knowledge.hands[offer.to], mover, &offer.asks)
    memset(&knowledge.hands[viewer], 0, sizeof(Recollection))  # it can see its own
    tidy(rules, farm, move, viewer, knowledge)


cdef void note_departure(Recollection* hand, int card) noexcept nogil:
    """Forget one remembered copy. Copies are alike, so this is right even if another one left."""
    if hand.holds[card]:
        hand.holds[card] -= 1
    elif hand.held[card]:
        hand.held[card] -= 1


cdef void note_shown(Recollection* hand, const Goods* goods) noexcept nogil:
    cdef int card
    for card in range(<int>Card.WHEAT, CARDS):
        while hand.holds[card] < goods.copies[card]:
            hand.holds[card] += 1
            hand.held[card] -= hand.held[card] > 0


cdef void note_transfer(Recollection* giver, Recollection* taker, const Goods* goods) noexcept nogil:
    cdef int _, card
    for card in range(<int>Card.WHEAT, CARDS):
        for _ in range(goods.copies[card]):
            note_departure(giver, card)
            taker.holds[card] += 1


cdef void note_unseen_loss(Recollection* hand, int back) noexcept nogil:
    cdef int card
    for card in range(first_card(back), end_card(back)):
        hand.held[card] += hand.holds[card]
        hand.holds[card] = 0
    hand.lost[back] += 1


cdef void note_whole_hand(Knowledge* knowledge, int seat, const Pile* cards) noexcept nogil:
    """A remembered crop that is no longer there has become compost, unless the hand has been robbed."""
    cdef Recollection* hand = &knowledge.hands[seat]
    cdef int card
    if not is_known(cards):
        return  # a typed position that does not say
    for card in range(first_card(Back.CROP), 0 if hand.robbed[<int>Back.CROP] else end_card(Back.CROP)):
        knowledge.composted[card] += max(0, hand.holds[card] + hand.held[card] - cards.copies[card])
    memset(hand, 0, sizeof(Recollection))
    memcpy(hand.holds, cards.copies, sizeof(hand.holds))


cdef void note_reshuffle(
    const Rules* rules, const Farm* farm, int viewer, Knowledge* knowledge
) noexcept nogil:
    """With the deck empty, every unseen Farmer card is in a hand. A hand that has them all is known."""
    cdef Recollection* hand
    cdef int seat, card, holder = -1
    for seat in range(rules.players):
        if seat != viewer and farm.hands[seat].size[<int>Back.FARMER]:
            if holder >= 0:
                return
            holder = seat
    if holder < 0 or count_unknown(&farm.hands[viewer], Back.FARMER) or farm.face_down.size[<int>Back.FARMER]:
        return
    hand = &knowledge.hands[holder]
    for card in range(first_card(Back.FARMER), end_card(Back.FARMER)):
        hand.holds[card], hand.held[card] = farm.hands[holder].copies[card] + farm.decks.copies[card], 0


cdef void note_theft(const Farm* farm, int card, int viewer, Knowledge* knowledge) noexcept nogil:
    cdef Recollection* victim = &knowledge.hands[farm.other]
    cdef int back = back_of(card)
    cdef bint only_choice = victim.holds[card] == farm.hands[farm.other].size[back]
    if viewer == farm.seat or viewer == farm.other or only_choice:
        note_departure(victim, card)
        knowledge.hands[farm.seat].holds[card] += 1
    else:
        note_unseen_loss(victim, back)
        victim.robbed[back] = True


cdef void tidy(
    const Rules* rules, const Farm* farm, Move move, int viewer, Knowledge* knowledge
) noexcept nogil:
    """Forget a card in a robbed hand once it has turned up elsewhere, and losses that no longer matter."""
    cdef Farm after = farm[0]
    cdef Recollection* hand
    cdef int seat, card, back, spare
    make_move(rules, &after, move)
    for card in range(<int>Card.WHEAT, CARDS):
        spare = after.decks.copies[card] + after.face_down.copies[card] - knowledge.composted[card]
        for seat in range(rules.players):
            hand = &knowledge.hands[seat]
            if seat != viewer:
                spare += after.hands[seat].copies[card] - hand.holds[card] - hand.held[card]
        for seat in range(rules.players):
            hand = &knowledge.hands[seat]
            while spare < 0 and hand.robbed[back_of(card)] and hand.held[card]:
                hand.held[card] -= 1
                spare += 1
    for seat in range(rules.players):
        hand = &knowledge.hands[seat]
        for back in range(2):
            hand.lost[back] = min(<int>hand.lost[back], count_known(hand.held, back))
            hand.robbed[back] &= hand.lost[back] > 0


cdef inline void reveal(Farm* farm, Pile* pile, int card) noexcept nogil:
    farm.decks.copies[card] -= 1
    pile.copies[card] += 1


cdef void deal_unknown_cards(
    const Rules* rules, Farm* farm, const Knowledge* knowledge, Rng* rng
) noexcept nogil:
    cdef int seat, card, back
    for card in range(<int>Card.WHEAT, CARDS):
        while farm.face_down.copies[card] < knowledge.composted[card]:
            reveal(farm, &farm.face_down, card)
        for seat in range(rules.players):
            while farm.hands[seat].copies[card] < knowledge.hands[seat].holds[card]:
                reveal(farm, &farm.hands[seat], card)
    for back in range(2):
        for seat in range(rules.players):
            place_doubtful_cards(farm, &farm.hands[seat], &knowledge.hands[seat], back, rng)
        for seat in range(rules.players):
            fill_at_random(farm, &farm.hands[seat], back, rng)
    for back in range(2):
        fill_at_random(farm, &farm.face_down, back, rng)


cdef void place_doubtful_cards(
    Farm* farm, Pile* hand, const Recollection* known, int back, Rng* rng
) noexcept nogil:
    """Choose uniformly which of the cards in `held` have left the hand, and put the rest in it."""
    cdef int _, card, lost = known.lost[back], kept = count_unknown(hand, back)
    for card in range(first_card(back), end_card(back)):
        for _ in range(known.held[card]):
            if below(rng, lost + kept) >= lost:
                kept -= 1
                reveal(farm, hand, card)
            else:
                lost -= 1
                if not known.robbed[back]:
                    reveal(farm, &farm.face_down, card)


cdef void fill_at_random(Farm* farm, Pile* pile, int back, Rng* rng) noexcept nogil:
    cdef int _, card, index, unseen = count_known(farm.decks.copies, back)
    for _ in range(count_unknown(pile, back)):
        card, index = first_card(back), below(rng, unseen)
        while index >= farm.decks.copies[card]:
            index -= farm.decks.copies[card]
            card += 1
        reveal(farm, pile, card)
        unseen -= 1

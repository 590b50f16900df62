# Rough prices in dollars, from what everyone can see, for rules of thumb and first guesses.

from gourdian_ext.enums.farmageddon cimport Back, Card


cdef double COMPOST_WORTH = 1.5
cdef double SURVIVAL = 0.8  # the share of a growing crop's value that its owner can count on


cdef double card_worth(const Rules* rules, const Farm* farm, int card) noexcept nogil:
    cdef double worth
    if back_of(card) == Back.CROP:
        worth = COMPOST_WORTH + rules.crops[card].pays / 10.0
    else:
        worth = 0.5 if card == Card.ROTATION else 3 if card == Card.SUBSIDIZER else 2
    return worth if farm.decks.size[<int>Back.CROP] else worth / 2


cdef double offer_gain(const Rules* rules, const Farm* farm, int seat) noexcept nogil:
    """What the open offer, if accepted, brings one of the two sides."""
    cdef Offer offer
    cdef int card, cards_after = size_of(&farm.hands[seat]), side = 1 if seat == farm.seat else -1
    decode_offer(farm.offer, &offer)
    for card in range(<int>Card.WHEAT, CARDS):
        cards_after += side * (offer.asks.copies[card] - offer.gives.copies[card])
    # Cards over the hand limit will be thrown away, and so are worth little to either side.
    cdef int excess = max(cards_after, rules.hand_limit) - max(size_of(&farm.hands[seat]), rules.hand_limit)
    cdef double gain = side * (goods_worth(rules, farm, &offer.asks) - goods_worth(rules, farm, &offer.gives))
    return gain - COMPOST_WORTH * excess


cdef double goods_worth(const Rules* rules, const Farm* farm, const Goods* goods) noexcept nogil:
    cdef double work, worth = goods.money
    cdef const Space* space
    cdef int card, place
    for card in range(<int>Card.WHEAT, CARDS):
        worth += goods.copies[card] * card_worth(rules, farm, card)
    for place in range(SPACES):
        space = &farm.spaces[place]
        if goods.spaces >> place & 1:
            work = COMPOST_WORTH * compost_missing(rules, space)
            worth += max(0.0, SURVIVAL * harvest_value(rules, space) - work)
    return worth

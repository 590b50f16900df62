# Rough prices in dollars, from what everyone can see, for rules of thumb and first guesses.
#
# From its siblings: Rules, Farm with its helpers, and Offer with decode_offer and is_gift.

from gourdian_ext.enums.farmageddon cimport Back, Card


cdef double COMPOST_WORTH = 1.5
cdef int PLENTY = 1000  # of compost
cdef double CLEAR_GAIN = 0.5  # what an offer must bring to be accepted
# The share of a crop's value that its buyer can count on. The seller moves next, and may take it back.
cdef double SURVIVAL = 0.8
cdef double SURVIVAL_AGAINST_FARMERS = 0.25


cdef double card_worth(const Rules* rules, const Farm* farm, int card) noexcept nogil:
    cdef double worth
    if back_of(card) == Back.CROP:
        worth = COMPOST_WORTH + rules.crops[card].pays / 10.0
    else:
        worth = 0.5 if card == Card.ROTATION else 3 if card == Card.SUBSIDIZER else 2
    return worth if farm.decks.size[<int>Back.CROP] else worth / 2


cdef double offer_gain(const Rules* rules, const Farm* farm) noexcept nogil:
    """What the open offer brings the seat that answers it. The offerer chose the terms and knows what it will
    do next, so what it gives is priced warily, and what it asks in full."""
    cdef Offer offer
    decode_offer(farm.offer, &offer)
    return (
        offer.gives.money - offer.asks.money
        + gain_in_cards(rules, farm, &offer) + gain_in_crops(rules, farm, &offer)
    )


cdef double gain_in_cards(const Rules* rules, const Farm* farm, const Offer* offer) noexcept nogil:
    """Once the crop deck is empty, a card received counts only if it completes a crop."""
    cdef int card, held = size_of(&farm.hands[offer.to]), kept = held
    cdef double received = 0, given = 0
    for card in range(<int>Card.WHEAT, CARDS):
        kept += offer.gives.copies[card] - offer.asks.copies[card]
        received += offer.gives.copies[card] * card_worth(rules, farm, card)
        given += offer.asks.copies[card] * card_worth(rules, farm, card)
    if farm.decks.size[<int>Back.CROP] == 0:
        return -given
    # Cards over the hand limit will be thrown away.
    return received - given - COMPOST_WORTH * (max(kept, rules.hand_limit) - max(held, rules.hand_limit))


cdef double gain_in_crops(const Rules* rules, const Farm* farm, const Offer* offer) noexcept nogil:
    cdef int place, owned = 0, compost = farm.hands[offer.to].size[<int>Back.CROP] + farm.loose[offer.to]
    cdef int more = count_known(offer.gives.copies, Back.CROP) - count_known(offer.asks.copies, Back.CROP)
    for place in range(SPACES):
        owned |= (farm.spaces[place].crop != NO_CARD and farm.spaces[place].owner == offer.to) << place
    cdef int kept = owned & ~offer.asks.spaces
    cdef double change = (
        crops_worth(rules, farm, kept | offer.gives.spaces, compost + more)
        - crops_worth(rules, farm, kept, compost)
    )
    if change > 0 and not is_sure_of_a_turn(rules, farm, offer):
        change = 0
    elif change > 0:
        change *= SURVIVAL_AGAINST_FARMERS if farm.hands[farm.seat].size[<int>Back.FARMER] else SURVIVAL
    # Price the crops asked for as if compost were plentiful, since the offerer may be able to finish them.
    return change - crops_worth(rules, farm, offer.asks.spaces, PLENTY)


cdef bint is_sure_of_a_turn(const Rules* rules, const Farm* farm, const Offer* offer) noexcept nogil:
    """Whether the game must go on to the next turn of the seat that accepts. By the rulebook's ending, that
    takes a crop card in its hand after the trade."""
    if farm.decks.size[<int>Back.CROP]:
        return True
    cdef int more = count_known(offer.gives.copies, Back.CROP) - count_known(offer.asks.copies, Back.CROP)
    cdef bint keeps_a_crop_card = farm.hands[offer.to].size[<int>Back.CROP] + more > 0
    return not farm.quiet >> offer.to & 1 and (keeps_a_crop_card or not rules.rulebook_ending)


cdef double crops_worth(const Rules* rules, const Farm* farm, int spaces, int compost) noexcept nogil:
    """What the crops pay, less the work left. Once the crop deck is empty, `compost` must finish them."""
    cdef double worth = 0
    cdef int place, missing
    for place in range(SPACES):
        missing = compost_missing(rules, &farm.spaces[place])
        if spaces >> place & 1 and (missing <= compost or farm.decks.size[<int>Back.CROP]):
            worth += max(0.0, harvest_value(rules, &farm.spaces[place]) - COMPOST_WORTH * missing)
            compost -= missing
    return worth


cdef bint is_worth_accepting(const Rules* rules, const Farm* farm) noexcept nogil:
    """Whether the open offer is a gift or a clear gain in dollars, whatever the chances of winning are."""
    return is_gift(farm) or offer_gain(rules, farm) > CLEAR_GAIN

# What each seat remembers, kept in the state, where the evaluator can see it: a bit for each card that
# another hand is sure to hold or may still hold, and the crops that it has composted.
#
# Exact memory is too slow to keep inside a search. So a real game copies these from it after each move, and
# a search keeps them up by the rougher rules here, which do not count copies in a hand.
#
# From its siblings: Farm with its helpers, Offer with decode_offer, and Goods.

from libc.stdint cimport uint64_t

from gourdian_ext.enums.farmageddon cimport Card


cdef uint64_t EVERY_VIEWER = 0x0001000100010001ULL


cdef inline uint64_t noticed_by(int viewer, uint64_t cards) noexcept nogil:
    return cards << 16 * viewer


cdef inline int cards_of(int viewer, uint64_t noticed) noexcept nogil:
    """A bit for each card."""
    return noticed >> 16 * viewer & 0xFFFF


cdef inline uint64_t cards_among(const Count* copies) noexcept nogil:
    cdef uint64_t cards = 0
    cdef int card
    for card in range(<int>Card.WHEAT, CARDS):
        cards |= (copies[card] > 0) << card
    return cards


cdef inline void notice_departure(Farm* farm, int card) noexcept nogil:
    """From the mover's hand, in everyone's sight."""
    farm.noticed[farm.seat] &= ~(EVERY_VIEWER << card)
    farm.doubted[farm.seat] &= ~(EVERY_VIEWER << card)


cdef inline void notice_unseen_loss(Farm* farm, int holder, int back) noexcept nogil:
    cdef uint64_t cards = EVERY_VIEWER * ((1 << end_card(back)) - (1 << first_card(back)))
    farm.doubted[holder] |= farm.noticed[holder] & cards
    farm.noticed[holder] &= ~cards


cdef inline void notice_compost(Farm* farm, int card) noexcept nogil:
    notice_unseen_loss(farm, farm.seat, Back.CROP)
    farm.buried[farm.seat][card - <int>Card.WHEAT] += 1


cdef void notice_theft(Farm* farm, int card) noexcept nogil:
    """Once Farm Futures has taken `card`. The look counts only now, since no plan may go past it."""
    notice_unseen_loss(farm, farm.other, back_of(card))
    farm.doubted[farm.other] &= ~noticed_by(farm.seat, 0xFFFF)
    farm.noticed[farm.other] |= noticed_by(farm.seat, cards_among(farm.hands[farm.other].copies))
    farm.noticed[farm.seat] |= noticed_by(farm.other, 1 << card)


cdef void notice_offer(Farm* farm) noexcept nogil:
    cdef Offer offer
    decode_offer(farm.offer, &offer)
    farm.noticed[farm.seat] |= EVERY_VIEWER * cards_among(offer.gives.copies)


cdef void notice_trade(Farm* farm) noexcept nogil:
    cdef Offer offer
    decode_offer(farm.offer, &offer)
    cdef uint64_t given = EVERY_VIEWER * cards_among(offer.gives.copies)
    cdef uint64_t asked = EVERY_VIEWER * cards_among(offer.asks.copies)
    farm.noticed[farm.seat] = farm.noticed[farm.seat] & ~given | asked
    farm.noticed[offer.to] = farm.noticed[offer.to] & ~asked | given
    farm.trade = farm.offer

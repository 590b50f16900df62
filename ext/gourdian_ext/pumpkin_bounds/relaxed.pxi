# The count relaxation with the real hand, deck and discard pile.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from gourdian_ext.pumpkin cimport (
    FORBIDDEN, HAND_SIZE, Hand, Rules, Table, add_card, copies_in, remove_card, repeats_previous,
)


cdef enum:
    MAX_PLAYS = HAND_SIZE + 1
    CHOICES_OF_DISCARD = 8  # bit i: the hand's card i

cdef struct Relaxed:
    Counts counts
    Hand hand
    uint8_t deck[LEVELS]     # by card; [0] is the pile's size
    uint8_t discard[LEVELS]
    unsigned short draws


cdef inline void relax(const Table* table, Relaxed* relaxed) noexcept nogil:
    counts_of(table, &relaxed.counts)
    memcpy(relaxed.deck, table.deck.copies, LEVELS)
    memcpy(relaxed.discard, table.discard.copies, LEVELS)
    relaxed.deck[0], relaxed.discard[0] = table.deck.size, table.discard.size
    relaxed.hand, relaxed.draws = table.hands[0], table.draws


cdef inline int list_plays(const Rules* rules, const Relaxed* relaxed, Play* plays) noexcept nogil:
    cdef int i, count = 0
    for i in range(relaxed.hand.size):
        plays[count] = Play(relaxed.hand.cards[i], False)
        count += not repeats_previous(&relaxed.hand, i) and can_cover(&relaxed.counts, relaxed.hand.cards[i])
    plays[count] = Play(rules.compost[relaxed.counts.compost_left], True)
    return count + can_cover(&relaxed.counts, plays[count].card)


cdef inline void make_play(Relaxed* relaxed, Play play) noexcept nogil:
    if play.from_compost:
        relaxed.counts.compost_left -= 1
    else:
        remove_card(&relaxed.hand, play.card)
    cover(&relaxed.counts, play.card)


cdef inline bint may_refresh(const Rules* rules, const Counts* counts, int plays) noexcept nogil:
    """Greedy's real group may block plays that the relaxation allows."""
    if counts.refresh_used or rules.refresh_price == FORBIDDEN:
        return False
    return plays == 0 or rules.greedy >= 0 and counts.perch[rules.greedy] > 0


cdef inline void make_refresh(Relaxed* relaxed) noexcept nogil:
    refresh(&relaxed.counts)
    make_discard(relaxed, (1 << HAND_SIZE) - 1)


cdef inline int discard_price(const Rules* rules, const Relaxed* relaxed, int choice) noexcept nogil:
    """FORBIDDEN too for a choice that is impossible, or the same as an earlier one."""
    cdef int i, cards = 0
    for i in range(HAND_SIZE):
        if choice >> i & 1:
            if i >= relaxed.hand.size or repeats_previous(&relaxed.hand, i) and not choice >> (i - 1) & 1:
                return FORBIDDEN
            cards += 1
    if cards <= 1:
        return 0
    return FORBIDDEN if rules.discard_price == FORBIDDEN else rules.discard_price * (cards - 1)


cdef inline void make_discard(Relaxed* relaxed, int choice) noexcept nogil:
    cdef Hand hand = relaxed.hand
    cdef int i
    for i in range(hand.size):
        if choice >> i & 1:
            remove_card(&relaxed.hand, hand.cards[i])
            relaxed.discard[hand.cards[i]] += 1
            relaxed.discard[0] += 1


cdef inline int cards_left(const Relaxed* relaxed) noexcept nogil:
    return relaxed.hand.size + relaxed.deck[0] + relaxed.discard[0] + relaxed.counts.compost_left


cdef inline int copies_left(const Rules* rules, const Relaxed* relaxed, int card) noexcept nogil:
    cdef int i, copies = copies_in(&relaxed.hand, card) + relaxed.deck[card] + relaxed.discard[card]
    for i in range(1, relaxed.counts.compost_left + 1):
        copies += rules.compost[i] == card
    return copies


cdef inline bint has_run_out(const Relaxed* relaxed) noexcept nogil:
    return relaxed.hand.size + relaxed.deck[0] + relaxed.discard[0] < HAND_SIZE


cdef inline void reshuffle_if_due(Relaxed* relaxed) noexcept nogil:
    if relaxed.deck[0] == 0:
        memcpy(relaxed.deck, relaxed.discard, LEVELS)
        memset(relaxed.discard, 0, LEVELS)


cdef inline void make_draw(Relaxed* relaxed, int card) noexcept nogil:
    relaxed.deck[card] -= 1
    relaxed.deck[0] -= 1
    add_card(&relaxed.hand, card)

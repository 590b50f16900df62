# The ladder with the real hand, deck and discard pile.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from gourdian_ext.pumpkin.hand cimport Hand, add_card, copies_in, remove_card, repeats_previous
from gourdian_ext.pumpkin.relaxed.ladder cimport LEVELS, Ladder, Play, can_cover, cover, ladder_of, refresh
from gourdian_ext.pumpkin.rules cimport FORBIDDEN, HAND_SIZE, Rules
from gourdian_ext.pumpkin.table cimport Table


cdef enum:
    MAX_PLAYS = HAND_SIZE + 1
    CHOICES_OF_DISCARD = 8  # bit i: the hand's card i

cdef struct Climb:
    Ladder ladder
    Hand hand
    uint8_t deck[LEVELS]     # by card; [0] is the pile's size
    uint8_t discard[LEVELS]
    unsigned short draws


cdef inline void climb_of(const Table* table, Climb* climb) noexcept nogil:
    ladder_of(table, &climb.ladder)
    memcpy(climb.deck, table.deck.copies, LEVELS)
    memcpy(climb.discard, table.discard.copies, LEVELS)
    climb.deck[0], climb.discard[0] = table.deck.size, table.discard.size
    climb.hand, climb.draws = table.hands[0], table.draws


cdef inline int list_plays(const Rules* rules, const Climb* climb, Play* plays) noexcept nogil:
    cdef int i, count = 0
    for i in range(climb.hand.size):
        plays[count] = Play(climb.hand.cards[i], False)
        count += not repeats_previous(&climb.hand, i) and can_cover(&climb.ladder, climb.hand.cards[i])
    plays[count] = Play(rules.compost[climb.ladder.compost_left], True)
    return count + can_cover(&climb.ladder, plays[count].card)


cdef inline void make_play(Climb* climb, Play play) noexcept nogil:
    if play.from_compost:
        climb.ladder.compost_left -= 1
    else:
        remove_card(&climb.hand, play.card)
    cover(&climb.ladder, play.card)


cdef inline bint may_refresh(const Rules* rules, const Climb* climb, int plays) noexcept nogil:
    """Greedy's real group may block plays that the ladder allows."""
    if climb.ladder.refresh_used or rules.refresh_price == FORBIDDEN:
        return False
    return plays == 0 or rules.greedy >= 0 and climb.ladder.perch[rules.greedy] > 0


cdef inline void make_refresh(Climb* climb) noexcept nogil:
    refresh(&climb.ladder)
    make_discard(climb, (1 << HAND_SIZE) - 1)


cdef inline int discard_price(const Rules* rules, const Climb* climb, int choice) noexcept nogil:
    """FORBIDDEN too for a choice that is impossible, or the same as an earlier one."""
    cdef int i, cards = 0
    for i in range(HAND_SIZE):
        if choice >> i & 1:
            if i >= climb.hand.size or repeats_previous(&climb.hand, i) and not choice >> (i - 1) & 1:
                return FORBIDDEN
            cards += 1
    if cards <= 1:
        return 0
    return FORBIDDEN if rules.discard_price == FORBIDDEN else rules.discard_price * (cards - 1)


cdef inline void make_discard(Climb* climb, int choice) noexcept nogil:
    cdef Hand hand = climb.hand
    cdef int i
    for i in range(hand.size):
        if choice >> i & 1:
            remove_card(&climb.hand, hand.cards[i])
            climb.discard[hand.cards[i]] += 1
            climb.discard[0] += 1


cdef inline int cards_left(const Climb* climb) noexcept nogil:
    return climb.hand.size + climb.deck[0] + climb.discard[0] + climb.ladder.compost_left


cdef inline int copies_left(const Rules* rules, const Climb* climb, int card) noexcept nogil:
    cdef int i, copies = copies_in(&climb.hand, card) + climb.deck[card] + climb.discard[card]
    for i in range(1, climb.ladder.compost_left + 1):
        copies += rules.compost[i] == card
    return copies


cdef inline bint has_run_out(const Climb* climb) noexcept nogil:
    return climb.hand.size + climb.deck[0] + climb.discard[0] < HAND_SIZE


cdef inline void reshuffle_if_due(Climb* climb) noexcept nogil:
    if climb.deck[0] == 0:
        memcpy(climb.deck, climb.discard, LEVELS)
        memset(climb.discard, 0, LEVELS)


cdef inline void make_draw(Climb* climb, int card) noexcept nogil:
    climb.deck[card] -= 1
    climb.deck[0] -= 1
    add_card(&climb.hand, card)

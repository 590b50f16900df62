# A state of the count relaxation with the real hand, deck and discard pile.
#
# From its siblings: KnownDraws, known_card (known_draws); Counts, can_cover, counts_of, LEVELS (counts);
# Play, play_card (turns); ScoreCaps, CappedCredit, lift, capped (score_caps).

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memcpy, memset

from gourdian_ext.pumpkin cimport (
    HAND_SIZE, UNKNOWN, Hand, Rules, Table, add_card, copies_in, remove_card, repeats_previous,
)


cdef enum:
    MAX_PLAYS = HAND_SIZE + 1

cdef struct Relaxed:
    ScoreCaps caps
    Counts counts
    Hand hand
    uint8_t deck[LEVELS]     # by card; [0] is the pile's size
    uint8_t discard[LEVELS]
    uint16_t draws           # those that were known beforehand
    uint8_t played           # the number just played, until the crows have flown; otherwise 0
    uint8_t purse            # at most the score less any advance; a fine is sure to be paid up to this


cdef inline void relax(const Table* table, Relaxed* state) noexcept nogil:
    lift(&state.caps)
    counts_of(table, &state.counts)
    memcpy(state.deck, table.deck.copies, LEVELS)
    memcpy(state.discard, table.discard.copies, LEVELS)
    state.deck[0], state.discard[0] = table.deck.size, table.discard.size
    state.hand, state.draws, state.played, state.purse = table.hands[0], table.draws, 0, 0


cdef inline int list_plays(const Rules* rules, const Relaxed* state, Play* plays) noexcept nogil:
    cdef int i, count = 0
    for i in range(state.hand.size):
        plays[count] = Play(state.hand.cards[i], False)
        count += not repeats_previous(&state.hand, i) and can_cover(&state.counts, state.hand.cards[i])
    plays[count] = Play(rules.compost[state.counts.compost_left], True)
    return count + can_cover(&state.counts, plays[count].card)


cdef inline CappedCredit make_play(const Rules* rules, Relaxed* state, Play play) noexcept nogil:
    if not play.from_compost:
        remove_card(&state.hand, play.card)
    cdef int seeds = play_card(rules, &state.counts, play)
    state.played = play.card
    return capped(rules, &state.caps, play.card, copies_left(rules, state, play.card), seeds)


cdef inline void pay(Relaxed* state, int seeds) noexcept nogil:
    state.purse = max(state.purse - seeds, 0)


cdef inline void make_discard(Relaxed* state, int choice) noexcept nogil:
    """Bit i of `choice` is the hand's card i."""
    cdef Hand hand = state.hand
    cdef int i
    for i in range(hand.size):
        if choice >> i & 1:
            remove_card(&state.hand, hand.cards[i])
            state.discard[hand.cards[i]] += 1
            state.discard[0] += 1


cdef inline int cards_left(const Relaxed* state) noexcept nogil:
    return state.hand.size + state.deck[0] + state.discard[0] + state.counts.compost_left


cdef inline int copies_left(const Rules* rules, const Relaxed* state, int card) noexcept nogil:
    cdef int i, copies = copies_in(&state.hand, card) + state.deck[card] + state.discard[card]
    for i in range(1, state.counts.compost_left + 1):
        copies += rules.compost[i] == card
    return copies


cdef inline bint has_run_out(const Relaxed* state) noexcept nogil:
    return cards_left(state) - state.counts.compost_left < HAND_SIZE


cdef inline void reshuffle_if_due(Relaxed* state) noexcept nogil:
    if state.deck[0] == 0:
        memcpy(state.deck, state.discard, LEVELS)
        memset(state.discard, 0, LEVELS)


cdef inline void make_draw(Relaxed* state, int card) noexcept nogil:
    state.deck[card] -= 1
    state.deck[0] -= 1
    add_card(&state.hand, card)


cdef inline void make_known_draws(const KnownDraws* known_draws, Relaxed* state) noexcept nogil:
    """Fill the hand, or stop at a draw that is chance, with the deck ready for it."""
    cdef int card
    while state.hand.size < HAND_SIZE:
        reshuffle_if_due(state)
        card = known_card(known_draws, state.draws, state.deck, state.deck[0])
        if card == UNKNOWN:
            return
        make_draw(state, card)
        state.draws += 1

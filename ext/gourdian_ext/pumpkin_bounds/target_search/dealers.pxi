# Which cards a search for a target score may play, and the least score from which the count relaxation can
# still reach that target.
#
# From its siblings: Counts and Landing (counts), Play and RelaxedTurn (turns), Ceilings (ceilings), Relaxed
# (relaxed_state), GainKey and key_of (gains), and Relaxation (relaxation).

from libc.stdint cimport INT32_MAX, uint64_t
from libc.string cimport memcmp, memcpy, memset

from gourdian_ext.core cimport count_bits, hash_words, lowest_bit
from gourdian_ext.pumpkin cimport FORBIDDEN, HAND_SIZE, Rules, Table, distinct_choices, remove_card


cdef enum:
    ANY_SCORE = -1000000  # as a need: a fine that is forgiven may make up for any shortfall
    MOST_HANDS = 1 << HAND_SIZE
    MOST_CARD_WORDS = 3
    NEEDS_KEPT = 4096

# The least scores from which the target can be reached, once a card has been played.
cdef struct Needs:
    int before_crows       # with the card's seeds
    int after_scarecrow    # with its price paid
    int after_crows[8][8]  # by the numbers under them; INT32_MAX if no crow phase ends so

# What needs are asked for: a card was played, and the score after the crows will be from `low` to `high`.
cdef struct Goal:
    int played
    int target
    int low
    int high

# The start of the next turn, and what the discard before it costs.
cdef struct NextHand:
    Relaxed cards
    int price

cdef struct KeptNeeds:
    GainKey cards  # all zeros if there are none
    Goal goal
    Needs needs


cdef class Dealer:
    """It deals in free order. The cards that are left then follow from the counts, so its piles are empty."""

    cdef const Rules* rules
    cdef Ceilings ceilings
    cdef int key_words  # that the cards add to a key, beyond the counts

    def __init__(self, Ceilings ceilings not None) -> None:
        self.ceilings, self.rules = ceilings, ceilings.rules

    cdef void cards_of(self, const Table* table, Relaxed* cards) noexcept nogil:
        memset(cards, 0, sizeof(Relaxed))
        counts_of(table, &cards.counts)

    cdef void write_key(self, const Relaxed* cards, uint64_t* words) noexcept nogil:
        pass

    cdef int list_plays(self, const Relaxed* cards, Play* plays) noexcept nogil:
        return list_any_plays(self.rules, &cards.counts, plays)

    cdef int play(self, Relaxed* cards, Play play) noexcept nogil:
        """Returns its credit."""
        return play_card(self.rules, &cards.counts, play)

    cdef int list_hands(self, const Relaxed* cards, NextHand* hands) noexcept nogil:
        """After the crows have flown."""
        hands[0] = NextHand(cards[0], 0)
        return 1

    cdef bint refresh(self, Relaxed* cards, int plays) noexcept nogil:
        """Use it, if the relaxation allows that and it could help."""
        if cards.counts.refresh_used or self.rules.refresh_price == FORBIDDEN:
            return False
        cdef bint frees_a_plot = cards.counts.perch[0] or cards.counts.perch[1]
        refresh(&cards.counts)
        return frees_a_plot

    cdef int need(self, const Relaxed* cards, bint may_discard, int target, int low, int high) noexcept nogil:
        """No score from `low` to `high` that is under this can reach `target`."""
        cdef Ceiling ceiling = self.ceilings.of(&cards.counts)
        return ANY_SCORE if ceiling.from_nothing >= target else target - ceiling.gain

    cdef bint try_play(self, Relaxed* cards, Play play, int score, int target, Needs* needs) noexcept nogil:
        """Make the play, find its `needs`, and say whether its credit could meet them."""
        cdef int high = score + self.play(cards, play)
        if has_ended(&cards.counts):
            needs.before_crows = target
        else:
            self.find_needs(cards, Goal(play.card, target, score - PURSE_BETWEEN_TURNS, high), needs)
        return high >= needs.before_crows

    cdef void find_needs(self, const Relaxed* cards, Goal goal, Needs* needs) noexcept nogil:
        cdef Landing landings[MAX_LANDINGS]
        cdef Landing end
        cdef int i, need
        cdef Relaxed after = cards[0]
        needs.before_crows = needs.after_scarecrow = INT32_MAX
        for i in range(MAX_LANDINGS):
            needs.after_crows[i // 8][i % 8] = INT32_MAX
        for i in range(list_landings(self.rules, &cards.counts, goal.played, landings)):
            end = landings[i]
            land(&after.counts, end)
            need = self.need(&after, True, goal.target, goal.low, goal.high)
            needs.after_crows[end.perch[0]][end.perch[1]] = need
            need = ANY_SCORE if end.fine and need <= 0 else need + end.fine
            needs.after_scarecrow = min(needs.after_scarecrow, need)
            needs.before_crows = min(needs.before_crows, need + end.price)


cdef class KnownDealer(Dealer):
    """It deals a numbered deal, and the player has a real hand."""

    cdef Relaxation relaxation
    cdef KeptNeeds kept[NEEDS_KEPT]  # many patches have the same cards

    def __init__(self, Relaxation relaxation not None) -> None:
        """`relaxation` is for a position with a deal, and has no score caps."""
        Dealer.__init__(self, relaxation.ceilings)
        self.relaxation, self.key_words = relaxation, MOST_CARD_WORDS

    cdef void cards_of(self, const Table* table, Relaxed* cards) noexcept nogil:
        relax(table, cards)

    cdef void write_key(self, const Relaxed* cards, uint64_t* words) noexcept nogil:
        cdef GainKey key = key_of(cards)
        memcpy(words, &key, sizeof(GainKey))

    cdef int list_plays(self, const Relaxed* cards, Play* plays) noexcept nogil:
        return list_plays(self.rules, cards, plays)

    cdef int play(self, Relaxed* cards, Play play) noexcept nogil:
        if not play.from_compost:
            remove_card(&cards.hand, play.card)
        return play_card(self.rules, &cards.counts, play)

    cdef int list_hands(self, const Relaxed* cards, NextHand* hands) noexcept nogil:
        cdef int choice, count = 0, extra = self.rules.discard_price
        cdef int choices = distinct_choices(&cards.hand, 1 if extra == FORBIDDEN else HAND_SIZE)
        while choices and not has_run_out(cards):
            choice = lowest_bit(choices)
            choices &= choices - 1
            hands[count] = NextHand(cards[0], extra * max(count_bits(choice) - 1, 0))
            make_discard(&hands[count].cards, choice)
            make_known_draws(&self.relaxation.known_draws, &hands[count].cards)
            count += 1
        return count

    cdef bint refresh(self, Relaxed* cards, int plays) noexcept nogil:
        if not may_refresh(self.rules, &cards.counts, plays):
            return False
        refresh(&cards.counts)
        make_discard(cards, MOST_HANDS - 1)
        make_known_draws(&self.relaxation.known_draws, cards)
        return True

    cdef int need(self, const Relaxed* cards, bint may_discard, int target, int low, int high) noexcept nogil:
        cdef Relaxed state = cards[0]
        cdef double threshold = target - high - 0.5
        state.purse = min(max(low, 0), self.relaxation.deepest_purse)
        if may_discard:
            return target - <int>self.relaxation.after_crows(&state, threshold, False)
        return target - <int>self.relaxation.after_discard(&state, threshold)

    cdef void find_needs(self, const Relaxed* cards, Goal goal, Needs* needs) noexcept nogil:
        cdef GainKey key = key_of(cards)
        cdef uint64_t hash = hash_words(&key, MOST_CARD_WORDS) ^ hash_words(&goal, sizeof(Goal) // 8)
        cdef KeptNeeds* kept = &self.kept[hash % NEEDS_KEPT]
        if not memcmp(&kept.cards, &key, sizeof(key)) and not memcmp(&kept.goal, &goal, sizeof(goal)):
            needs[0] = kept.needs
            return
        Dealer.find_needs(self, cards, goal, needs)
        if not self.ceilings.meter.spent:  # otherwise they are true, but a later try may raise them
            kept[0] = KeptNeeds(key, goal, needs[0])

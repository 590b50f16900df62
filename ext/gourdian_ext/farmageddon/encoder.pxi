# Action numbers and the observation tensor. Both are released, and docs/environments.md describes them.
#
# From its siblings: FarmGame, Farm with its helpers, Knowledge, and Offer with decode_offer.

from libc.stdint cimport uint16_t, uint64_t

from gourdian_ext.core cimport Memory, Move, State
from gourdian_ext.enums.farmageddon cimport Phase
from gourdian_ext.learn cimport Encoder


cdef enum:
    SLOT_BITS = 16
    MAX_ACTIONS = 1 << (SLOT_BITS - 1)  # leaves half of the slots free

cdef struct Observation:
    float space_crops[SPACES][4]
    float space_owners[SPACES][MAX_PLAYERS]
    float space_counts[SPACES][6]
    float phase[8]
    float turn[MAX_PLAYERS]
    float other[MAX_PLAYERS]
    float money[MAX_PLAYERS]
    float loose[MAX_PLAYERS]
    float quiet[MAX_PLAYERS]
    float hand_sizes[MAX_PLAYERS][2]
    float decks_left[2]
    float gone[KINDS]
    float turn_marks[3]
    float turn_counts[2]
    float offer_cards[2][KINDS]
    float offer_spaces[2][SPACES]
    float offer_money[2]
    float viewer[MAX_PLAYERS]
    float hands[MAX_PLAYERS][KINDS]
    float doubtful[MAX_PLAYERS][KINDS]
    float lost[MAX_PLAYERS][2]
    float composted[KINDS]
    float unseen[KINDS]


cdef void observe_spaces(const Rules* rules, const Farm* farm, Observation* seen) noexcept:
    cdef const Space* space
    cdef float* counts
    cdef int place
    for place in range(SPACES):
        space = &farm.spaces[place]
        counts = seen.space_counts[place]
        if space.crop != NO_CARD:
            seen.space_crops[place][space.crop - 1] = seen.space_owners[place][space.owner] = 1
        counts[0], counts[1], counts[2] = space.compost, compost_missing(rules, space), space.worms
        counts[3], counts[4], counts[5] = space.bumpers, space.fresh, space.manure


cdef void observe_goods(const Goods* goods, int side, Observation* seen) noexcept:
    cdef int card, place
    for card in range(1, CARDS):
        seen.offer_cards[side][card - 1] = goods.copies[card]
    for place in range(SPACES):
        seen.offer_spaces[side][place] = goods.spaces >> place & 1
    seen.offer_money[side] = goods.money / 10.0


cdef void observe_seat(const Farm* farm, const Recollection* known, int seat, Observation* seen) noexcept:
    cdef int card, back
    seen.money[seat], seen.loose[seat] = farm.money[seat] / 10.0, farm.loose[seat]
    seen.quiet[seat] = farm.quiet >> seat & 1
    for back in range(2):
        seen.hand_sizes[seat][back], seen.lost[seat][back] = farm.hands[seat].size[back], known.lost[back]
    for card in range(1, CARDS):
        seen.hands[seat][card - 1] = max(farm.hands[seat].copies[card], known.holds[card])
        seen.doubtful[seat][card - 1] = known.held[card]


cdef class FarmEncoder(Encoder):
    """A move has the same number wherever it is legal, so a hash table finds it."""

    cdef const Rules* rules
    cdef Move listed[MAX_ACTIONS]
    cdef uint16_t slots[1 << SLOT_BITS]  # an action plus 1, or 0 if free

    def __init__(self, FarmGame game not None, list moves not None) -> None:
        """`moves` are in the order of their actions, and include all that `legal_moves` can give."""
        cdef int action
        if len(moves) > MAX_ACTIONS:
            raise ValueError("too many moves")
        self.game, self.rules = game, &game.rules
        self.actions, self.size = len(moves), sizeof(Observation) // sizeof(float)
        for action in range(self.actions):
            self.listed[action] = moves[action]
            self.slots[self._slot(self.listed[action])] = action + 1

    cdef inline uint16_t _slot(self, Move move) noexcept:
        cdef uint16_t slot = (move ^ move >> 32) * <uint64_t>0x9E3779B97F4A7C15ULL >> (64 - SLOT_BITS)
        while self.slots[slot] and self.listed[self.slots[slot] - 1] != move:
            slot += 1
        return slot

    cdef void number(self, const State* state, const Move* moves, int count, int* actions) noexcept:
        cdef int i
        for i in range(count):
            actions[i] = self.slots[self._slot(moves[i])] - 1

    cdef void observe(self, const State* view, const Memory* memory, int seat, void* tensor) noexcept:
        cdef const Farm* farm = <const Farm*>view
        cdef const Knowledge* knowledge = <const Knowledge*>memory
        cdef Observation* seen = <Observation*>tensor
        cdef Offer offer
        cdef int card, other, back
        observe_spaces(self.rules, farm, seen)
        seen.phase[farm.phase] = seen.turn[farm.seat] = seen.viewer[seat] = 1
        seen.turn_marks[0], seen.turn_marks[1], seen.turn_marks[2] = farm.reversed, farm.composted, farm.busy
        seen.turn_counts[0], seen.turn_counts[1] = farm.offers, farm.draws_due
        if farm.phase == Phase.TAKE:
            seen.other[farm.other] = 1
        if farm.phase == Phase.ANSWER:
            decode_offer(farm.offer, &offer)
            seen.other[offer.to] = 1
            observe_goods(&offer.gives, 0, seen)
            observe_goods(&offer.asks, 1, seen)
        for other in range(self.rules.players):
            observe_seat(farm, &knowledge.hands[other], other, seen)
        for back in range(2):
            seen.decks_left[back] = farm.decks.size[back] / 10.0
        for card in range(1, CARDS):
            seen.gone[card - 1] = farm.gone.copies[card] / 10.0
            seen.composted[card - 1] = knowledge.composted[card] / 10.0
            seen.unseen[card - 1] = farm.decks.copies[card] / 10.0

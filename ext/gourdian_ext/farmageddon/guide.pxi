# The agent `guide`: the rules of strategy.py, and nothing else. Change the words with the code.
#
# From its siblings: FarmGame, Farm with its helpers, list_actions and the fields of a move, is_gift from
# worth.pxi, and compost_to_hand from simple.pxi.

from gourdian_ext.core cimport MAX_MOVES, Move, Rng, State, below
from gourdian_ext.enums.farmageddon cimport Back, Card, Kind
from gourdian_ext.enums.strategy cimport FarmRule
from gourdian_ext.search cimport Policy, keep_best


cdef int STEP = 100000  # between the clauses of a rule: more dollars than any crop pays


cdef class GuidePolicy(Policy):
    """Each rule in turn keeps the moves that it likes best, and chance picks among those that are left."""

    cdef const Rules* rules
    cdef int followed  # bit n: rule n

    def __init__(self, FarmGame game not None, followed: list[int]) -> None:
        self.game, self.rules = game, &game.rules
        self.followed = sum([1 << rule for rule in set(followed)])

    cdef Move choose(self, const State* state, Rng* rng) noexcept nogil:
        cdef const Farm* farm = <const Farm*>state
        cdef Move moves[MAX_MOVES]
        cdef double likings[MAX_MOVES]
        cdef int i, rule, count = list_actions(self.rules, farm, moves)
        for rule in range(<int>FarmRule.HOLD_BACK + 1):
            if self.followed >> rule & 1 and count > 1:
                for i in range(count):
                    likings[i] = liking(self.rules, farm, <FarmRule>rule, moves[i])
                count = keep_best(moves, likings, count)
        return moves[below(rng, count)]


cdef double liking(const Rules* rules, const Farm* farm, FarmRule rule, Move move) noexcept nogil:
    """0 for a move that the rule says nothing about."""
    if rule == FarmRule.ROB:
        return liking_to_rob(rules, farm, move)
    if rule == FarmRule.HARVEST:
        return liking_to_harvest(rules, farm, move)
    if rule == FarmRule.BUY_OUT:
        return liking_to_buy_out(rules, farm, move)
    if rule == FarmRule.FINISH:
        return liking_to_finish(rules, farm, move)
    if rule == FarmRule.DESTROY:
        return liking_to_destroy(rules, farm, move)
    if rule == FarmRule.PLANT:
        return liking_to_plant(rules, farm, move)
    if rule == FarmRule.BLOCK:
        return plays(move, Card.ROTATION) or plays(move, Card.MANURE) and space_of(farm, move).crop == NO_CARD
    if rule == FarmRule.REFILL:
        return kind_of(move) == Kind.BUY and farm.decks.size[<int>Back.CROP] > 0
    return liking_to_hold_back(rules, farm, move)


cdef inline bint plays(Move move, Card card) noexcept nogil:
    return kind_of(move) == Kind.FARM and card_of(move) == card


cdef inline const Space* space_of(const Farm* farm, Move move) noexcept nogil:
    return &farm.spaces[target_of(move)]


cdef inline double cheapness(const Rules* rules, int card) noexcept nogil:
    """From 0 to 1: highest for loose compost, and then for the crop card that pays least."""
    return 1.0 / (2 + rules.crops[card].pays) if card != NO_CARD else 1


cdef bint can_finish(const Rules* rules, const Farm* farm, const Space* space) noexcept nogil:
    """Whether the mover's cards can make the crop ready for harvest in this turn."""
    cdef Space helped = space[0]
    helped.worms |= farm.hands[farm.seat].copies[<int>Card.WORMS] > 0
    return not space.fresh and compost_missing(rules, &helped) <= compost_to_hand(farm)


cdef double liking_to_rob(const Rules* rules, const Farm* farm, Move move) noexcept nogil:
    cdef int card = card_of(move)
    if plays(move, Card.FUTURES):
        return 1 + farm.hands[target_of(move)].size[<int>Back.FARMER]
    if kind_of(move) != Kind.TAKE:
        return 0
    if back_of(card) == Back.CROP:
        return 1 + rules.crops[card].pays
    return 2 * STEP if card == Card.SUBSIDIZER else STEP if card == Card.THRESHER else 0


cdef double liking_to_harvest(const Rules* rules, const Farm* farm, Move move) noexcept nogil:
    if not plays(move, Card.BUMPER):
        return kind_of(move) == Kind.HARVEST
    cdef const Space* space = space_of(farm, move)
    return 2 * (space.owner == farm.seat and not space.fresh and compost_missing(rules, space) == 0)


cdef double liking_to_buy_out(const Rules* rules, const Farm* farm, Move move) noexcept nogil:
    if not (plays(move, Card.SUBSIDIZER) and can_finish(rules, farm, space_of(farm, move))):
        return 0
    return 1 + harvest_value(rules, space_of(farm, move))


cdef double liking_to_finish(const Rules* rules, const Farm* farm, Move move) noexcept nogil:
    if kind_of(move) != Kind.COMPOST and not plays(move, Card.WORMS):
        return 0
    cdef const Space* space = space_of(farm, move)
    if space.owner != farm.seat or not compost_missing(rules, space) or not can_finish(rules, farm, space):
        return 0
    cdef double order = cheapness(rules, card_of(move)) if kind_of(move) == Kind.COMPOST else 2
    return 3 * harvest_value(rules, space) + order


cdef double liking_to_destroy(const Rules* rules, const Farm* farm, Move move) noexcept nogil:
    cdef const Space* space
    cdef int place, damage = 0
    if plays(move, Card.THRESHER) and space_of(farm, move).owner != farm.seat:
        return 1 + harvest_value(rules, space_of(farm, move))
    for place in range(SPACES if plays(move, Card.DUST_BOWL) else 0):
        space = &farm.spaces[place]
        if has_open_crop(space):
            damage += harvest_value(rules, space) * (-1 if space.owner == farm.seat else 1)
    return STEP * (damage > 0)


cdef double liking_to_plant(const Rules* rules, const Farm* farm, Move move) noexcept nogil:
    return 1 + rules.crops[card_of(move)].pays if kind_of(move) == Kind.PLANT else 0


cdef double liking_to_hold_back(const Rules* rules, const Farm* farm, Move move) noexcept nogil:
    cdef Kind kind = kind_of(move)
    cdef int card = card_of(move)
    if kind == Kind.COMPOST:
        return 1 + 2 * (space_of(farm, move).owner == farm.seat) + cheapness(rules, card)
    if kind == Kind.DISCARD:
        return cheapness(rules, card) if back_of(card) == Back.CROP else 1
    if kind == Kind.ACCEPT:
        return 2 * STEP * is_gift(farm)
    return STEP * (kind == Kind.END or kind == Kind.DECLINE)

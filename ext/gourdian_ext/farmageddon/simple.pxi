# Rules of thumb: the `simple` agent, and the default rollout.
#
# From its siblings: FarmGame, Farm with its helpers, list_actions and the fields of a move, and the prices of
# worth.pxi.

from libc.stdint cimport uint64_t

from gourdian_ext.core cimport MAX_MOVES, OVER, Move, Rng, State, Timeline, make_child
from gourdian_ext.enums.farmageddon cimport Back, Card, Kind
from gourdian_ext.search cimport Policy, best_of


# The order of business in a turn. Within a step, dollars break ties. Ending the turn and declining are 0.
cdef enum:
    NEVER = -9000
    IF_FORCED = -3000  # by the compost duty or the hand limit
    BUYING = 1000
    SHEDDING = 1500
    GUARDING = 2000
    PLANTING = 3000
    ATTACKING = 4000
    FEEDING = 5000
    HASTENING = 6000
    TAKING_OVER = 7000
    HARVESTING = 8000
    PREPARING = 9000

cdef int WORTH_ATTACKING = 7  # dollars at harvest
cdef int FARMERS_WANTED = 3


cdef class SimplePolicy(Policy):
    """Harvests, buys out crops that it can finish, plants what it can finish, attacks the leader, keeps a
    few Farmer cards, makes no offers and refuses bad ones."""

    cdef const Rules* rules

    def __init__(self, FarmGame game not None) -> None:
        self.game, self.rules = game, &game.rules

    cdef Move choose(self, const State* state, Rng* rng) noexcept nogil:
        cdef const Farm* farm = <const Farm*>state
        cdef Move moves[MAX_MOVES]
        cdef double appeals[MAX_MOVES]
        cdef int i, count = list_actions(self.rules, farm, moves)
        for i in range(count):
            appeals[i] = appeal(self.rules, farm, moves[i])
        return best_of(moves, appeals, count, rng)

    def finish_turn(self, Timeline view not None, int seat, uint64_t seed) -> list[int]:
        """Unlike a rollout, it first looks whether ending the turn wins the game."""
        cdef const State* state = &view.now().state
        cdef Move end = encode(Kind.END, 0, 0)
        cdef State after
        if view.mover == seat and view.is_legal(end):
            make_child(self.game, &after, state, end)
            if self.game.step(&after) == OVER and self.game.payoff(&after, seat) == 1:
                return [end]
        return Policy.finish_turn(self, view, seat, seed)


cdef double appeal(const Rules* rules, const Farm* farm, Move move) noexcept nogil:
    cdef Kind kind = kind_of(move)
    cdef int card = card_of(move)
    if kind == Kind.HARVEST:
        return HARVESTING
    if kind == Kind.PLANT:
        return appeal_of_planting(rules, farm, card)
    if kind == Kind.COMPOST:
        return appeal_of_compost(rules, farm, card, &farm.spaces[target_of(move)])
    if kind == Kind.FARM:
        return (
            max(appeal_of_farmer(rules, farm, card, target_of(move)), appeal_of_shedding(rules, farm, move))
        )
    if kind == Kind.TAKE:
        return card_worth(rules, farm, card)
    if kind == Kind.DISCARD:
        return -card_worth(rules, farm, card)
    if kind == Kind.BUY:
        if farm.decks.size[<int>Back.CROP] and farm.hands[farm.seat].size[<int>Back.FARMER] < FARMERS_WANTED:
            return BUYING
        return NEVER
    if kind == Kind.ACCEPT:
        return offer_gain(rules, farm) - CLEAR_GAIN
    return 0


cdef inline int compost_to_hand(const Farm* farm) noexcept nogil:
    return farm.hands[farm.seat].size[<int>Back.CROP] + farm.loose[farm.seat]


cdef int compost_to_spare(const Rules* rules, const Farm* farm) noexcept nogil:
    cdef int place, spare = compost_to_hand(farm)
    for place in range(SPACES):
        if farm.spaces[place].owner == farm.seat:
            spare -= compost_missing(rules, &farm.spaces[place])
    return spare


cdef double appeal_of_planting(const Rules* rules, const Farm* farm, int card) noexcept nogil:
    cdef int need = rules.crops[card].compost
    if farm.hands[farm.seat].copies[<int>Card.WORMS]:
        need = need_with_worms(need)
    # Count the cards of the next draw as compost too.
    if need < compost_to_spare(rules, farm) + min(rules.crops_drawn, <int>farm.decks.size[<int>Back.CROP]):
        return PLANTING + rules.crops[card].pays
    return IF_FORCED + 100 - need


cdef double appeal_of_compost(
    const Rules* rules, const Farm* farm, int card, const Space* space
) noexcept nogil:
    cdef double cost = 0 if card == NO_CARD else card_worth(rules, farm, card)
    if space.owner == farm.seat:
        return FEEDING - 10 * compost_missing(rules, space) - cost
    return IF_FORCED + 10 * compost_missing(rules, space) - cost  # the rival's crop that is least ripe


cdef double appeal_of_farmer(const Rules* rules, const Farm* farm, int card, int target) noexcept nogil:
    if card == Card.FUTURES:
        return PREPARING + standing(rules, farm, target)
    if card == Card.DUST_BOWL:
        return appeal_of_dust_bowl(rules, farm)
    if card == Card.ROTATION:
        return NEVER
    cdef const Space* space = &farm.spaces[target]
    if space.crop == NO_CARD:
        return NEVER
    cdef int value = harvest_value(rules, space), missing = compost_missing(rules, space)
    if space.owner == farm.seat:
        if card == Card.BUMPER and missing == 0 and not space.fresh:
            return PREPARING
        if card == Card.WORMS and missing > 0 and rules.crops[space.crop].compost > 1:
            return HASTENING + missing
        # With too few players, the manure would still block its owner's next harvest.
        if card == Card.MANURE and missing == 0 and rules.players > rules.manure_turns:
            return GUARDING + value if value >= WORTH_ATTACKING else NEVER
        return NEVER
    if card == Card.SUBSIDIZER:
        value -= rules.crops[space.crop].subsidy + 2 * missing
        if is_shut_out(farm) or value > 2 and missing <= compost_to_spare(rules, farm):
            return TAKING_OVER + value
        return NEVER
    if card == Card.THRESHER and is_shut_out(farm):
        return ATTACKING + 100 + value + standing(rules, farm, space.owner)
    if value < WORTH_ATTACKING or missing > 1:
        return NEVER
    if card == Card.THRESHER or card == Card.MANURE and rules.players <= rules.manure_turns:
        return ATTACKING + 100 * (card == Card.THRESHER) + value + standing(rules, farm, space.owner)
    return NEVER


cdef bint is_shut_out(const Farm* farm) noexcept nogil:
    """With no crop and nowhere to plant one, a player can only compost for the others."""
    cdef int place
    for place in range(SPACES):
        if farm.spaces[place].crop == NO_CARD and not farm.spaces[place].manure:
            return False
        if farm.spaces[place].crop != NO_CARD and farm.spaces[place].owner == farm.seat:
            return False
    return farm.hands[farm.seat].size[<int>Back.CROP] > 0


cdef double appeal_of_shedding(const Rules* rules, const Farm* farm, Move move) noexcept nogil:
    """A full hand cannot buy, so it gets rid of a Farmer card where that does no harm."""
    if size_of(&farm.hands[farm.seat]) < rules.hand_limit:
        return NEVER
    if card_of(move) == Card.ROTATION:
        return SHEDDING
    if card_of(move) != Card.MANURE and card_of(move) != Card.BUMPER:
        return NEVER
    cdef const Space* space = &farm.spaces[target_of(move)]
    if space.crop == NO_CARD or (space.owner == farm.seat) != (card_of(move) == Card.BUMPER):
        return NEVER
    return SHEDDING + harvest_value(rules, space)


cdef double standing(const Rules* rules, const Farm* farm, int seat) noexcept nogil:
    """Higher for the leader, and small enough to stay within a step."""
    cdef int other, behind = 0
    for other in range(rules.players):
        behind += farm.money[other] < farm.money[seat]
    return 5 * behind


cdef double appeal_of_dust_bowl(const Rules* rules, const Farm* farm) noexcept nogil:
    cdef const Space* space
    cdef int place, damage = 0
    for place in range(SPACES):
        space = &farm.spaces[place]
        if has_open_crop(space):
            damage += harvest_value(rules, space) * (-2 if space.owner == farm.seat else 1)
    return ATTACKING + 100 + damage if damage > WORTH_ATTACKING or is_shut_out(farm) else NEVER

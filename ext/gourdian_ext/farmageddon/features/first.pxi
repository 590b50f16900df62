# The features "farmageddon-1": the spaces, the money and the cards. Seats are counted from the viewer, in
# the direction of play.
#
# From its siblings: FarmGame, Farm with its helpers, the lists and fields of moves, and is_worth_accepting.

from libc.math cimport INFINITY, log

from gourdian_ext.core cimport Move, State
from gourdian_ext.enums.farmageddon cimport Back, Card, Kind, Phase
from gourdian_ext.learn cimport (
    LEAD_LEVELS, FeatureList, Features, Notes, add_amount, add_count, add_gaps, add_lead, add_level,
)


cdef double LOG_ODDS_PER_DOLLAR = 0.08
cdef double TIE_BREAK = 0.01  # in log odds

# Where each block of features starts.
cdef enum:
    # For each space:
    EMPTY = 0                                     # by manure
    GROWING = EMPTY + 4                           # by owner and crop, the compost that it lacks
    STAKE = GROWING + MAX_PLAYERS * 4 * 5         # its value, by owner, manure, and whether fresh and ready
    EXTRAS = STAKE + MAX_PLAYERS * 4 * 4          # by owner: worms, bumper crops
    # For each seat:
    CROP_CARDS = EXTRAS + MAX_PLAYERS * 2
    FARMER_CARDS = CROP_CARDS + MAX_PLAYERS * 9
    LOOSE = FARMER_CARDS + MAX_PLAYERS * 8
    QUIET = LOOSE + MAX_PLAYERS * 5
    LEAD = QUIET + MAX_PLAYERS                    # over each rival; the first row is over the richest
    # The viewer:
    HELD = LEAD + MAX_PLAYERS * LEAD_LEVELS
    HAND_SIZE = HELD + CARDS * 4
    POVERTY = HAND_SIZE + 11
    # The rest:
    UNSEEN = POVERTY + 8                          # each card's share of the unseen ones with its back
    CROP_DECK = UNSEEN + CARDS                    # in turns, by whose turn it is
    FARMER_DECK = CROP_DECK + MAX_PLAYERS * 26
    PHASE = FARMER_DECK + 12                      # by whose turn it is
    TURN_FLAGS = PHASE + MAX_PLAYERS * 8
    FEATURES = TURN_FLAGS + 4


cdef class FarmFeatures(Features):
    """It sees no trade, and takes an open offer as declined, so prices guard its answers."""

    cdef const Rules* rules

    def __init__(self, FarmGame game not None) -> None:
        self.game, self.rules = game, &game.rules
        self.size, self.unit, self.sharpness = FEATURES, 0.015, 1

    cdef void add_own(
        self, const State* state, int seat, const Notes* notes, FeatureList* found
    ) noexcept nogil:
        cdef const Farm* farm = <const Farm*>state
        cdef int ranks[MAX_PLAYERS]
        cdef int i, turns = (farm.decks.size[<int>Back.CROP] + 1) // 2
        for i in range(self.rules.players):
            ranks[seat_after(self.rules, farm, seat, i)] = i
        for i in range(SPACES):
            add_space(self.rules, &farm.spaces[i], ranks, found)
        add_seats(self.rules, farm, seat, ranks, found)
        add_cards(self.rules, farm, seat, found)
        add_level(found, CROP_DECK, ranks[farm.seat], 26, turns)
        add_level(found, FARMER_DECK, 0, 12, (farm.decks.size[<int>Back.FARMER] + 2) // 3)
        add_level(found, PHASE, ranks[farm.seat], 8, phase_seen(farm))
        add_level(found, TURN_FLAGS, 0, 4, farm.composted + 2 * farm.busy * (turns == 0))

    cdef int head(self, const State* state, int seat) noexcept nogil:
        return phase_seen(<const Farm*>state) + 8 * ((<const Farm*>state).seat != seat)

    cdef double baseline(self, const State* state, int seat, const Notes* notes) noexcept nogil:
        cdef const Farm* farm = <const Farm*>state
        cdef double odds = odds_by_lead(self.rules, farm, seat)
        if farm.phase == Phase.TAKE and seat == farm.seat:
            return odds - TIE_BREAK * shortfall_of_victim(self.rules, farm)
        return odds

    cdef int shortlist(self, const State* state, Move* moves) noexcept nogil:
        """Prune bad trades and wasted harvests. In a game that is all but decided, every move has nearly
        the same chance of winning, so the network alone would not avoid them."""
        cdef const Farm* farm = <const Farm*>state
        if farm.phase == Phase.ANSWER and not is_worth_accepting(self.rules, farm):
            moves[0] = encode(Kind.DECLINE, 0, 0)
            return 1
        cdef int count = drop_mirror_images(farm, moves, list_actions(self.rules, farm, moves))
        if may_lose_before_next_turn(self.rules, farm):
            return insist_on_harvest(self.rules, farm, moves, count)
        return count


cdef inline bint may_lose_before_next_turn(const Rules* rules, const Farm* farm) noexcept nogil:
    if farm.decks.size[<int>Back.CROP] or lead(rules, farm, farm.seat) > 0:
        return False
    return rules.rulebook_ending or not farm.busy


cdef int insist_on_harvest(const Rules* rules, const Farm* farm, Move* moves, int count) noexcept nogil:
    """If a crop can be harvested, drop the moves that close the turn or throw that crop away."""
    cdef int i, ripe = 0, kept = 0
    for i in range(count):
        ripe |= (kind_of(moves[i]) == Kind.HARVEST) << target_of(moves[i])
    for i in range(count):
        moves[kept] = moves[i]
        kept += not (ripe and forgoes_harvest(rules, farm, moves[i], ripe))
    return kept


cdef inline bint forgoes_harvest(const Rules* rules, const Farm* farm, Move move, int ripe) noexcept nogil:
    """`ripe` has a bit for each space that the mover can harvest. Threshing one may feed a better crop."""
    cdef Kind kind = kind_of(move)
    cdef int place, card = card_of(move)
    if kind != Kind.FARM:
        return kind == Kind.BUY or kind == Kind.DISCARD or kind == Kind.END
    if card == Card.DUST_BOWL or not ripe >> target_of(move) & 1:
        return card == Card.DUST_BOWL
    for place in range(SPACES):
        if compost_missing(rules, &farm.spaces[place]) or farm.hands[farm.seat].size[<int>Back.CROP]:
            return card == Card.MANURE
    return card == Card.MANURE or card == Card.THRESHER


cdef inline int phase_seen(const Farm* farm) noexcept nogil:
    return Phase.PLAY if farm.phase == Phase.ANSWER else farm.phase


cdef int lead(const Rules* rules, const Farm* farm, int seat) noexcept nogil:
    cdef int other, richest = 0
    for other in range(rules.players):
        richest = max(richest, farm.money[other] if other != seat else 0)
    return farm.money[seat] - richest


cdef inline double odds_by_lead(const Rules* rules, const Farm* farm, int seat) noexcept nogil:
    return LOG_ODDS_PER_DOLLAR * lead(rules, farm, seat) - log(rules.players - 1)


cdef double shortfall_of_victim(const Rules* rules, const Farm* farm) noexcept nogil:
    """The network cannot see whose hand Farm Futures opens, so without this the first listed seat would
    always be robbed. It is 0 for the hand with most Farmer cards; then the richest, then the next to play."""
    cdef double appeal, best = -INFINITY, chosen = 0
    cdef int steps, rival
    for steps in range(1, rules.players):
        rival = seat_after(rules, farm, farm.seat, steps)
        appeal = farm.hands[rival].size[<int>Back.FARMER] + 0.1 * farm.money[rival] - 0.02 * steps
        if size_of(&farm.hands[rival]):
            best = max(best, appeal)
        if rival == farm.other:
            chosen = appeal
    return max(0.0, best - chosen)


cdef void add_space(
    const Rules* rules, const Space* space, const int* ranks, FeatureList* found
) noexcept nogil:
    if space.crop == NO_CARD:
        add_level(found, EMPTY, 0, 4, space.manure)
        add_gaps(found, found.count + 3)
        return
    cdef int owner = ranks[space.owner], missing = compost_missing(rules, space)
    add_level(found, GROWING, 4 * owner + space.crop - 1, 5, missing)
    add_amount(found, STAKE + 16 * owner + 4 * min(space.manure, 3) + 2 * space.fresh + (missing == 0),
               harvest_value(rules, space) / 8.0)
    add_count(found, EXTRAS, 2 * owner, 1, space.worms)
    add_amount(found, EXTRAS + 2 * owner + 1, space.bumpers)


cdef void add_seats(
    const Rules* rules, const Farm* farm, int viewer, const int* ranks, FeatureList* found
) noexcept nogil:
    cdef bint crops_are_gone = farm.decks.size[<int>Back.CROP] == 0
    cdef int seat
    for seat in range(rules.players):
        add_count(found, CROP_CARDS, ranks[seat], 9, farm.hands[seat].size[<int>Back.CROP])
        add_count(found, FARMER_CARDS, ranks[seat], 8, farm.hands[seat].size[<int>Back.FARMER])
        add_count(found, LOOSE, ranks[seat], 5, farm.loose[seat])
        add_count(found, QUIET, ranks[seat], 1, crops_are_gone and farm.quiet >> seat & 1)
        add_lead(found, LEAD, ranks[seat],
                 lead(rules, farm, seat) if seat == viewer else farm.money[viewer] - farm.money[seat])
    add_count(found, POVERTY, 0, 8, max(0, 8 - farm.money[viewer]))


cdef inline int unseen_copies(const Rules* rules, const Farm* farm, int viewer, int card) noexcept nogil:
    cdef int seat, copies = farm.decks.copies[card] + farm.face_down.copies[card]
    for seat in range(rules.players):
        copies += farm.hands[seat].copies[card]
    return copies - farm.hands[viewer].copies[card]


cdef void add_cards(const Rules* rules, const Farm* farm, int viewer, FeatureList* found) noexcept nogil:
    cdef const Pile* hand = &farm.hands[viewer]
    cdef int unseen[CARDS]
    cdef int[2] totals = [0, 0]
    cdef int card
    add_level(found, HAND_SIZE, 0, 11, size_of(hand))
    for card in range(<int>Card.WHEAT, CARDS):
        add_count(found, HELD, card, 4, hand.copies[card])
        unseen[card] = unseen_copies(rules, farm, viewer, card)
        totals[back_of(card)] += unseen[card]
    for card in range(<int>Card.WHEAT, CARDS):
        add_amount(found, UNSEEN + card, 3.0 * unseen[card] / max(totals[back_of(card)], 1))

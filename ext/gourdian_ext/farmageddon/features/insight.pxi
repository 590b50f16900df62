# The features "farmageddon-2": the first, with what the viewer knows of the other hands and of the compost,
# whose hand Farm Futures opens, and the trade that has just been made.
#
# The one who proposes a trade knows something that the other does not, and the best of many estimates is too
# high. Seeing the terms lets the network learn how much to allow for both.
#
# From its siblings: FarmFeatures with its blocks and helpers, Farm with its helpers, cards_of, Offer
# with decode_offer and is_plea, and the lists of moves.

from gourdian_ext.core cimport Move, State, count_bits
from gourdian_ext.enums.farmageddon cimport Back, Card, Kind, Phase
from gourdian_ext.learn cimport FeatureList, Notes, add_amount, add_gaps, add_level


cdef enum:
    TERMS = 8    # of a trade: the money, crops, crop cards and Farmer cards that each side gives
    ATTACKS = 3  # Thresher, Dust Bowl and Subsidizer

# Where each block of features starts. Rivals are counted from the next to play.
cdef enum:
    COVERED = FEATURES                                    # for each space under manure: by owner and crop
    SPACES_OWNED = COVERED + MAX_PLAYERS * 4 * 3 * 3      # by seat, with the compost that it is short of
    FARMER_ODDS = SPACES_OWNED + MAX_PLAYERS * 4 * 9      # by rival, that it holds each Farmer card
    CROPS_NOTICED = FARMER_ODDS + (MAX_PLAYERS - 1) * 8   # by rival
    CROPS_TO_COME = CROPS_NOTICED + (MAX_PLAYERS - 1) * 4  # each crop's share of those that may be drawn
    AT_RISK = CROPS_TO_COME + 4                           # by attack, the viewer's crops times its odds
    IN_REACH = AT_RISK + ATTACKS                          # by attack that the viewer holds, the rivals' crops
    VICTIM = IN_REACH + ATTACKS                           # by rival, the Farmer cards in the opened hand
    TRADE = VICTIM + (MAX_PLAYERS - 1) * 6                # by the viewer's part in it: 1, and then its terms
    SEATS = TRADE + 3 * (1 + TERMS)
    INSIGHT_FEATURES = SEATS + MAX_PLAYERS - 1

cdef int[ATTACKS] ATTACK_CARDS = [<int>Card.THRESHER, <int>Card.DUST_BOWL, <int>Card.SUBSIDIZER]


cdef class InsightFeatures(FarmFeatures):
    def __init__(self, FarmGame game not None) -> None:
        super().__init__(game)
        self.size, self.sharpness = INSIGHT_FEATURES, {2: 1.13, 3: 0.8, 4: 0.87}[game.seats]

    cdef void add_own(
        self, const State* state, int seat, const Notes* notes, FeatureList* found
    ) noexcept nogil:
        cdef const Farm* farm = <const Farm*>state
        cdef int seats[MAX_PLAYERS]
        cdef float danger[CARDS]
        cdef int rank
        for rank in range(self.rules.players):
            seats[rank] = seat_after(self.rules, farm, seat, rank)
        FarmFeatures.add_own(self, state, seat, notes, found)
        add_level(found, SEATS, 0, MAX_PLAYERS - 1, self.rules.players - 2)
        add_holdings(self.rules, farm, seats, found)
        add_rival_hands(self.rules, farm, seats, danger, found)
        add_crops_to_come(self.rules, farm, seat, found)
        add_attacks(self.rules, farm, seat, danger, found)
        if farm.trade:
            add_trade(self.rules, farm, seat, found)
        for rank in range(1, self.rules.players if farm.phase == Phase.TAKE else 0):
            if seats[rank] == farm.other:
                add_level(found, VICTIM, rank - 1, 6, farm.hands[farm.other].size[<int>Back.FARMER])

    cdef double baseline(self, const State* state, int seat, const Notes* notes) noexcept nogil:
        return odds_by_lead(self.rules, <const Farm*>state, seat)

    cdef int shortlist(self, const State* state, Move* moves) noexcept nogil:
        cdef const Farm* farm = <const Farm*>state
        if farm.phase != Phase.ANSWER:
            return FarmFeatures.shortlist(self, state, moves)
        if is_plea(farm):
            moves[0] = encode(Kind.DECLINE, 0, 0)
            return 1
        return list_actions(self.rules, farm, moves)


cdef void add_holdings(
    const Rules* rules, const Farm* farm, const int* seats, FeatureList* found
) noexcept nogil:
    cdef const Space* space
    cdef int rank, place, seat, owned, lacking, end = found.count + SPACES
    for place in range(SPACES):
        space = &farm.spaces[place]
        for rank in range(rules.players if space.crop != NO_CARD and space.manure else 0):
            if seats[rank] == space.owner:
                add_level(
                    found, COVERED, 3 * (4 * rank + space.crop - 1) + min(space.manure, 3) - 1, 3,
                    compost_missing(rules, space),
                )
    add_gaps(found, end)
    for rank in range(rules.players):
        seat, owned = seats[rank], 0
        lacking = 5 - farm.hands[seat].size[<int>Back.CROP] - farm.loose[seat]
        for place in range(SPACES):
            space = &farm.spaces[place]
            if space.crop != NO_CARD and space.owner == seat:
                owned, lacking = owned + 1, lacking + compost_missing(rules, space)
        add_level(found, SPACES_OWNED, 4 * rank + owned, 9, max(lacking, 0))


cdef void add_rival_hands(
    const Rules* rules, const Farm* farm, const int* seats, float* danger, FeatureList* found
) noexcept nogil:
    """`danger` gets the odds, by Farmer card, that some rival holds it. They are rough: each card that has
    not been noticed is taken to be any of the unseen ones, and a doubted one is as likely there as not."""
    cdef float absent[CARDS]
    cdef float lacks
    cdef int _, rank, card, noticed, doubted, unknown, total = 0, viewer = seats[0]
    for card in range(<int>Card.THRESHER, CARDS):
        absent[card], danger[card] = unseen_copies(rules, farm, viewer, card), 0
        total += <int>absent[card]
    for card in range(<int>Card.THRESHER, CARDS):
        absent[card] = 1 - absent[card] / max(total, 1)
    for rank in range(1, rules.players):
        noticed = cards_of(viewer, farm.noticed[seats[rank]])
        doubted = cards_of(viewer, farm.doubted[seats[rank]]) & ~noticed
        unknown = farm.hands[seats[rank]].size[<int>Back.FARMER] - count_bits(noticed >> Card.THRESHER)
        for card in range(<int>Card.THRESHER, CARDS):
            lacks = 1 - (noticed >> card & 1) - 0.5 * (doubted >> card & (unknown > 0))
            for _ in range(unknown):
                lacks *= absent[card]
            add_amount(found, FARMER_ODDS + 8 * (rank - 1) + card - <int>Card.THRESHER, 1 - lacks)
            danger[card] = 1 - (1 - danger[card]) * lacks
        doubted *= farm.hands[seats[rank]].size[<int>Back.CROP] > 0
        for card in range(<int>Card.WHEAT, <int>Card.THRESHER):
            add_amount(
                found, CROPS_NOTICED + 4 * (rank - 1) + card - 1,
                (noticed >> card & 1) + 0.5 * (doubted >> card & 1),
            )


cdef void add_crops_to_come(
    const Rules* rules, const Farm* farm, int viewer, FeatureList* found
) noexcept nogil:
    cdef int copies[4]
    cdef int crop, total = 0
    for crop in range(4):
        copies[crop] = unseen_copies(rules, farm, viewer, <int>Card.WHEAT + crop) - farm.buried[viewer][crop]
        total += copies[crop]
    for crop in range(4):
        add_amount(found, CROPS_TO_COME + crop, 3.0 * copies[crop] / max(total, 1))


cdef void add_attacks(
    const Rules* rules, const Farm* farm, int viewer, const float* danger, FeatureList* found
) noexcept nogil:
    """A Dust Bowl takes all the crops that it can reach, and the others take one."""
    cdef int[2] total = [0, 0]
    cdef int[2] most = [0, 0]
    cdef const Space* space
    cdef int i, card, own
    for i in range(SPACES):
        space = &farm.spaces[i]
        if space.crop != NO_CARD and space.manure <= 1:
            own = space.owner == viewer
            total[own] += harvest_value(rules, space)
            most[own] = max(most[own], harvest_value(rules, space))
    for i in range(ATTACKS):
        card = ATTACK_CARDS[i]
        add_amount(found, AT_RISK + i, danger[card] * (total[1] if card == Card.DUST_BOWL else most[1]) / 8.0)
        add_amount(
            found, IN_REACH + i,
            (farm.hands[viewer].copies[card] > 0) * (total[0] if card == Card.DUST_BOWL else most[0]) / 8.0,
        )


cdef void add_trade(const Rules* rules, const Farm* farm, int viewer, FeatureList* found) noexcept nogil:
    cdef Offer offer
    decode_offer(farm.trade, &offer)
    cdef int block = TRADE + (1 + TERMS) * (0 if viewer == farm.seat else 1 if viewer == offer.to else 2)
    add_amount(found, block, 1)
    add_goods(rules, farm, &offer.gives, block + 1, found)
    add_goods(rules, farm, &offer.asks, block + 1 + TERMS // 2, found)


cdef void add_goods(
    const Rules* rules, const Farm* farm, const Goods* goods, int block, FeatureList* found
) noexcept nogil:
    """Amounts are clamped to the range seen in training, so that no typed offer can push them beyond it."""
    cdef int place, crops = 0
    for place in range(SPACES):
        crops += harvest_value(rules, &farm.spaces[place]) * (goods.spaces >> place & 1)
    add_amount(found, block, min(goods.money, 12) / 4.0)
    add_amount(found, block + 1, min(crops, 20) / 8.0)
    add_amount(found, block + 2, count_known(goods.copies, Back.CROP) > 0)
    add_amount(found, block + 3, count_known(goods.copies, Back.FARMER) > 0)

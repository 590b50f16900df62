# Solitaire with the shuffle known: a draw that is known has one outcome.
#
# It takes nothing from its siblings.

from libc.stdint cimport uint64_t, uint8_t

from gourdian_ext.core cimport Game, Move, Outcomes, Rng, State, Timeline, below, seeded, skip
from gourdian_ext.enums.pumpkin cimport Kind
from gourdian_ext.pumpkin cimport UNKNOWN, Pile, PumpkinGame, Table, encode, kind_of


cdef enum:
    LONGEST_ORDER = 80

# Draws that are known beforehand: all of them by a deal, or the first ones by the order of the deck.
cdef struct KnownDraws:
    bint has_deal
    uint64_t deal
    int order_length
    uint8_t order[LONGEST_ORDER]


cdef inline int known_card(
    const KnownDraws* known_draws, int draws, const uint8_t* deck, int size
) noexcept nogil:
    """The card drawn after `draws` others from `size` cards counted in `deck`; UNKNOWN if that is chance."""
    if not known_draws.has_deal:
        return known_draws.order[draws] if draws < known_draws.order_length else UNKNOWN
    cdef Rng rng = seeded(known_draws.deal)
    skip(&rng, draws)
    cdef int card = 1, index = below(&rng, size)
    while index >= deck[card]:
        index -= deck[card]
        card += 1
    return card


def with_known_draws(Timeline position not None, deal: int | None, order: list[int]) -> Timeline:
    """The same position, with the draws of `deal`, or else with its deck in `order`, top first."""
    cdef PumpkinGame blind = position.game
    cdef PerfectInformationGame game = PerfectInformationGame.__new__(PerfectInformationGame)
    game.rules, game.seats, game.state_size = blind.rules, blind.seats, blind.state_size
    game.known_draws.has_deal, game.known_draws.deal = deal is not None, deal or 0
    for card in order[:LONGEST_ORDER]:
        game.known_draws.order[game.known_draws.order_length] = card
        game.known_draws.order_length += 1
    cdef Timeline known = Timeline(game)
    known.frames[0] = position.now()[0]
    (<Table*>&known.now().state).draws = position.now().draws if game.known_draws.has_deal else 0
    return known


cdef class PerfectInformationGame(PumpkinGame):
    cdef KnownDraws known_draws

    cdef void outcomes(self, const State* state, Outcomes* outcomes) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef Pile deck = table.deck if table.deck.size else table.discard
        cdef int card = known_card(&self.known_draws, table.draws, deck.copies, deck.size)
        if card == UNKNOWN:
            PumpkinGame.outcomes(self, state, outcomes)
        else:
            outcomes.count = outcomes.total = outcomes.ways[0] = 1
            outcomes.moves[0] = encode(Kind.DRAW, card, 0, 0)

    cdef Move draw(self, const State* state, Rng* rng) noexcept nogil:
        return Game.draw(self, state, rng)

    cdef void make(self, State* state, Move move) noexcept nogil:
        cdef Table* table = <Table*>state
        cdef const KnownDraws* known = &self.known_draws
        if kind_of(move) == Kind.DRAW and (known.has_deal or table.draws < known.order_length):
            table.draws += 1
        PumpkinGame.make(self, state, move)

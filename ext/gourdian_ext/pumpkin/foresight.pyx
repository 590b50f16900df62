"""Solitaire with the shuffle known: a draw that is foreseen has one outcome."""

from gourdian_ext.core.game cimport Game, Move, Outcomes, State
from gourdian_ext.core.rng cimport Rng
from gourdian_ext.core.timeline cimport Timeline
from gourdian_ext.pumpkin.moves cimport DRAW, encode, kind_of
from gourdian_ext.pumpkin.table cimport Pile, Table


def foresee(Timeline position not None, deal: int | None, order: list[int]) -> Timeline:
    """The same position, with the draws of `deal`, or else with its deck in `order`, top first."""
    cdef PumpkinGame blind = position.game
    cdef ForeseenGame game = ForeseenGame.__new__(ForeseenGame)
    game.rules, game.seats, game.state_size = blind.rules, blind.seats, blind.state_size
    game.foresight.has_deal, game.foresight.deal = deal is not None, deal or 0
    for card in order[:LONGEST_ORDER]:
        game.foresight.order[game.foresight.order_length] = card
        game.foresight.order_length += 1
    cdef Timeline foreseen = Timeline(game)
    foreseen.frames[0] = position.now()[0]
    (<Table*>&foreseen.now().state).draws = position.now().draws if game.foresight.has_deal else 0
    return foreseen


cdef class ForeseenGame(PumpkinGame):
    cdef void outcomes(self, const State* state, Outcomes* outcomes) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef Pile deck = table.deck if table.deck.size else table.discard
        cdef int card = foreseen_card(&self.foresight, table.draws, deck.copies, deck.size)
        if card == UNKNOWN:
            PumpkinGame.outcomes(self, state, outcomes)
        else:
            outcomes.count = outcomes.total = outcomes.ways[0] = 1
            outcomes.moves[0] = encode(DRAW, card, 0, 0)

    cdef Move draw(self, const State* state, Rng* rng) noexcept nogil:
        return Game.draw(self, state, rng)

    cdef void make(self, State* state, Move move) noexcept nogil:
        cdef Table* table = <Table*>state
        if kind_of(move) == DRAW and (self.foresight.has_deal or table.draws < self.foresight.order_length):
            table.draws += 1
        PumpkinGame.make(self, state, move)

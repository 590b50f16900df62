# Solitaire in which the player picks the order of the deck: any card that is left may be played at any time.
# Every real game is a game of this one with no fewer seeds.
#
# It takes nothing from its siblings.

from libc.string cimport memmove, memset

from gourdian_ext.core cimport Move, State, Timeline
from gourdian_ext.enums.pumpkin cimport Kind, Phase
from gourdian_ext.pumpkin cimport (
    CARDS, CINDERELLA, HAND_SIZE, Hand, Pile, PumpkinGame, Table, add_card, kind_of, list_moves, subject_of,
)


def in_free_order(Timeline position not None) -> Timeline:
    """The same table with every card that is left in the deck. `position` is solitaire without gourds, has
    no unknown cards, and is at a draw or at the start of a turn."""
    cdef PumpkinGame dealt = position.game
    cdef FreeOrderGame game = FreeOrderGame.__new__(FreeOrderGame)
    game.rules, game.seats, game.state_size = dealt.rules, dealt.seats, dealt.state_size
    cdef Timeline free = Timeline(game)
    free.frames[0] = position.now()[0]
    cdef Table* table = <Table*>&free.now().state
    shuffle_in(table)
    table.phase = Phase.PLAY
    return free


cdef void shuffle_in(Table* table) noexcept nogil:
    """Put the hand and the discard pile in the deck."""
    cdef int i
    for i in range(CARDS):
        table.deck.copies[i] += table.discard.copies[i]
    for i in range(table.hands[0].size):
        table.deck.copies[table.hands[0].cards[i]] += 1
    table.deck.size += table.discard.size + table.hands[0].size
    memset(&table.discard, 0, sizeof(Pile))
    memset(&table.hands[0], 0, sizeof(Hand))


cdef class FreeOrderGame(PumpkinGame):
    """The hand stays empty, so there is nothing to discard or to draw."""

    cdef int legal_moves(self, const State* state, Move* moves) noexcept nogil:
        """To stop or Refresh takes a whole hand that cannot be played."""
        cdef Table table = (<const Table*>state)[0]
        if table.phase != Phase.PLAY:
            return list_moves(&self.rules, &table, moves)
        cdef int card, listed, unplayable = 0, without_a_card = list_moves(&self.rules, &table, moves)
        cdef int count = without_a_card
        table.compost_left = 0
        for card in range(1, CINDERELLA + 1):
            if table.deck.copies[card]:
                table.hands[0].size, table.hands[0].cards[0] = 1, card
                listed = list_moves(&self.rules, &table, moves + count)
                if kind_of(moves[count]) == Kind.PLAY:
                    count += listed
                else:
                    unplayable += table.deck.copies[card]
        if kind_of(moves[0]) == Kind.COMPOST or unplayable >= HAND_SIZE:
            return count
        memmove(moves, moves + without_a_card, (count - without_a_card) * sizeof(Move))
        return count - without_a_card

    cdef void make(self, State* state, Move move) noexcept nogil:
        cdef Table* table = <Table*>state
        if kind_of(move) == Kind.PLAY:
            table.deck.copies[subject_of(move)] -= 1
            table.deck.size -= 1
            add_card(&table.hands[0], subject_of(move))
        PumpkinGame.make(self, state, move)
        if table.phase == Phase.DRAW:
            table.phase = Phase.PLAY

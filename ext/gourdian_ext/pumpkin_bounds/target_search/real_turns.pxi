# The turns of the real game after which the count relaxation can still reach a target score.
#
# From its siblings: SketchSearch (sketch_search), Needs (dealers), Play (turns), Relaxed (relaxed_state),
# counts_of (counts), own_credit (credits), make_key (keys) and LONGEST_TURN (solver).

from libc.math cimport INFINITY, ceil, sqrt
from libc.stdint cimport uint32_t

from gourdian_ext.core cimport MAX_MOVES, Move, Outcomes, State, Timeline, count_bits, make_child
from gourdian_ext.enums.pumpkin cimport Ability, Crow, Kind, Phase, Pruning
from gourdian_ext.pumpkin cimport (
    HAND_SIZE, Patch, Plots, PumpkinGame, Table, greedy_group, has_crow, kind_of, plain, plot_at, source_of,
    subject_of, take_plot, target_of,
)


cdef enum:
    ANY_SHAPE = -1             # as a looseness
    LONGEST_CHAIN_GUESSED = 2  # Gooligans

# How a position was reached.
cdef struct TurnTaken:
    int parent  # the index of the position before, where the search keeps it
    int length
    uint32_t moves[LONGEST_TURN + 2 * HAND_SIZE + 1]  # with its draws, and room for a Refresh and its draws

cdef struct Reached:
    State state
    TurnTaken turn

cdef struct RealTurn:
    TurnTaken taken
    Relaxed cards  # after the play
    Needs needs


cdef class RealTurns:
    """For one thread, and for one position without gourds in which no draw is chance."""

    cdef PumpkinGame game
    cdef State root
    cdef SketchSearch sketches
    cdef bint by_links  # it drops what the links refute, which is slower than asking only the counts
    cdef bint guesses   # it leaves out turns that seldom matter, and so proves nothing
    cdef int looseness  # the most adjacent pairs that a patch may lack, against the most compact one
    cdef int best_score
    cdef TurnTaken best_turn  # that ends the game with that score; of length 0 if there is none

    def __init__(self, Timeline position not None, SketchSearch sketches not None, bint by_links) -> None:
        """`position` is at the start of a turn, and the dealer of `sketches` deals as its game does."""
        self.game, self.root, self.sketches = position.game, position.now().state, sketches
        self.by_links, self.looseness = by_links, ANY_SHAPE

    cdef void offer(self, const State* state, const TurnTaken* taken) noexcept nogil:
        """It is given the start of each next turn."""

    cdef double most_to_spend(self, const State* state, int slack) noexcept nogil:
        """On a scarecrow. Under 0 drops the play."""
        return INFINITY

    cdef void expand(self, const State* state, int index) noexcept nogil:
        cdef TurnTaken taken
        taken.parent, taken.length = index, 0
        self.try_plays(state, &taken)

    cdef void try_plays(self, const State* state, const TurnTaken* taken) noexcept nogil:
        """At the start of a turn, which the moves `taken` have led to."""
        cdef const Table* table = <const Table*>state
        cdef Move moves[MAX_MOVES]
        cdef Play play, last = Play(0, False)
        cdef RealTurn turn
        cdef Kind kind
        cdef int i, composted = self.game.rules.compost[table.compost_left]
        # A guess in free order takes a card from the compost pile if it can, which leaves more choice later.
        # It never Refreshes, which may discard cards that the line needs, so that no deal gives that line.
        cdef bint is_open = False, guesses_freely = self.guesses and table.hands[0].size == 0
        turn.taken = taken[0]
        for i in range(0 if self.sketches.is_spent() else self.game.legal_moves(state, moves)):
            kind = kind_of(moves[i])
            if guesses_freely and kind == Kind.PLAY and subject_of(moves[i]) == composted:
                continue
            if kind == Kind.PLAY or kind == Kind.COMPOST:
                play = Play(subject_of(moves[i]) if kind == Kind.PLAY else composted, kind == Kind.COMPOST)
                if play.card != last.card or play.from_compost != last.from_compost:
                    last, is_open = play, self._find_needs(table, play, &turn)
                if is_open:
                    self._try_move(state, moves[i], &turn)
            elif kind == Kind.STOP or not guesses_freely:
                self._try_move(state, moves[i], &turn)

    cdef inline bint _find_needs(self, const Table* table, Play play, RealTurn* turn) noexcept nogil:
        """Returns whether the play's credit meets them."""
        self.sketches.dealer.cards_of(table, &turn.cards)
        return self.sketches.dealer.try_play(
            &turn.cards, play, table.scores[0], self.sketches.target, &turn.needs
        )

    cdef void _try_move(self, const State* state, Move move, RealTurn* turn) noexcept nogil:
        cdef State child
        cdef const Table* table = <const Table*>&child
        cdef Outcomes outcomes
        cdef Counts counts
        make_child(self.game, &child, state, move)
        turn.taken.moves[turn.taken.length] = move
        turn.taken.length += 1
        if table.phase == Phase.OVER:
            if table.scores[0] > self.best_score:
                self.best_score, self.best_turn = table.scores[0], turn.taken
        elif table.phase == Phase.PLAY:
            self.offer(&child, &turn.taken)
        elif table.phase == Phase.DRAW:
            self.game.outcomes(&child, &outcomes)
            self._try_move(&child, outcomes.moves[0], turn)
        elif table.phase == Phase.MOVE:
            self._try_relocations(&child, turn)
        elif table.phase == Phase.SCARECROW:
            self._try_scarecrows(&child, turn)
        elif table.phase == Phase.CROW:
            self._try_every_move(&child, turn)
        else:
            counts_of(table, &counts)
            if table.scores[0] >= turn.needs.after_crows[counts.perch[0]][counts.perch[1]]:
                self._try_every_move(&child, turn)
        turn.taken.length -= 1

    cdef void _try_every_move(self, const State* state, RealTurn* turn) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef int i
        for i in range(self.game.legal_moves(state, moves)):
            self._try_move(state, moves[i], turn)

    cdef void _try_relocations(self, const State* state, RealTurn* turn) noexcept nogil:
        cdef const Table* table = <const Table*>state
        if self._is_too_loose(table) or self.sketches.is_spent():
            return
        cdef Move moves[MAX_MOVES]
        cdef int i, card, lacking = turn.needs.before_crows - table.scores[0]
        cdef bint may_go_on = not self.guesses or count_bits(table.activated) < LONGEST_CHAIN_GUESSED
        for i in range(self.game.legal_moves(state, moves)):
            card = number_on(table, source_of(moves[i]))
            if self.game.rules.cards[card].ability == Ability.MOVE:
                if may_go_on:
                    self._try_move(state, moves[i], turn)
            elif own_credit(&self.game.rules, &turn.cards.counts, card) >= lacking:
                self._try_move(state, moves[i], turn)

    cdef void _try_scarecrows(self, const State* state, RealTurn* turn) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef int i, slack = table.scores[0] - turn.needs.before_crows
        if slack < 0 or self._is_too_loose(table) or self.sketches.is_spent():
            return
        cdef Move moves[MAX_MOVES]
        cdef double to_spend = table.scores[0] - turn.needs.after_scarecrow
        to_spend = min(to_spend, self.most_to_spend(state, slack))
        if to_spend < 1:
            if to_spend >= 0:
                self._try_move(state, plain(Kind.NO_SCARECROW), turn)
            return
        for i in range(self.game.search_moves(state, moves)):
            if kind_of(moves[i]) == Kind.NO_SCARECROW or number_on(table, target_of(moves[i])) <= to_spend:
                self._try_move(state, moves[i], turn)

    cdef inline bint _is_too_loose(self, const Table* table) noexcept nogil:
        return self.looseness != ANY_SHAPE and looseness_of(&table.patch) > self.looseness

    cdef void write_key(self, const Table* table, Key* key) noexcept nogil:
        """Without the score. If it guesses, all the plots of Greedy's group are one perch."""
        cdef Table alike = table[0]
        cdef Plots group = greedy_group(&self.game.rules, &table.patch, table.crows)
        if group and self.guesses and not has_crow(&self.game.rules, Crow.SHY):
            alike.crows.perch[self.game.rules.greedy] = on_first_cell(&table.patch, group)
        make_key(&self.game.rules, &alike, Pruning.SYMMETRY | Pruning.MERGING, key)
        key.seeds = 0


cdef inline int on_first_cell(const Patch* patch, Plots plots) noexcept nogil:
    cdef int plot, first = take_plot(&plots)
    while plots:
        plot = take_plot(&plots)
        first = plot if patch.cell[plot] < patch.cell[first] else first
    return first


cdef inline int looseness_of(const Patch* patch) noexcept nogil:
    """The most compact patch of n plots has 2n - ceil(2 sqrt n) adjacent pairs."""
    cdef int plot, ends = 0
    for plot in range(patch.size):
        ends += count_bits(patch.links[plot])
    return 2 * patch.size - <int>ceil(2 * sqrt(patch.size)) - ends // 2


cdef inline int number_on(const Table* table, int cell) noexcept nogil:
    return table.patch.number[plot_at(&table.patch, cell)]


cdef list moves_taken(const TurnTaken* turn):
    return [turn.moves[i] for i in range(turn.length)]

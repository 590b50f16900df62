# Self-play, and the targets of temporal-difference learning.
#
# A state's target is a lambda-return of expected values: each step uses the mean over all draws, or the best
# move's value, in place of the value of the state that followed. That removes the noise of luck and of
# exploration. A small share of the Monte Carlo return is mixed in, so that the result of a game reaches its
# opening at once. In solitaire, part of the recent mean TD error is added too, or values would lag as play
# improves. At some tables of three or more, a turn opens with the trades that both sides want. Other trades
# are a kind of exploration: they are forced on both seats, and count in no earlier target.
#
# From its siblings: Network (network.pxi), ReplayBuffer (replay.pxi), and make_best_trade (trades.pxi).

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from gourdian_ext.core cimport (
    CHANCE, DECISION, MAX_MOVES, MAX_SEATS, OVER, Game, Move, Rng, State, Timeline, below, copy_state,
    fraction, make_child, seeded,
)
from gourdian_ext.search cimport Budget, Policy, time_is_up


cdef double SOLITAIRE_LAMBDA = 0.85
cdef double MULTIPLAYER_LAMBDA = 0.7  # hidden hands leave more noise in a return
cdef double MONTE_CARLO_SHARE = 0.05
cdef double DRIFT_SHARE = 0.5
cdef double RANDOM_MOVE_RATE = 0.0015
cdef double SOLITAIRE_NOISE_RATE = 0.3  # of the decisions whose values get noise, for exploration
cdef double MULTIPLAYER_NOISE_RATE = 0.1
cdef double NOISE = 3                 # the range of that noise, in the network's units
cdef double OTHERS_SHARE = 0.3        # of the states that a seat does not choose, which become its samples
cdef double TRADE_RATE = 0.012        # of the decisions, at which a trade is forced if one can be
cdef double TRADING_TABLES = 0.5      # a network that always finds takers plays poorly where there are none
# A decided game teaches little, so most games of several seats end at the network's own estimate once every
# chance is this close to 0 or 1. The others keep those estimates true.
cdef double DECIDED = 0.03
cdef double FINISHED_SHARE = 0.2

cdef enum:
    MAX_PLIES = 4096    # a longer game is cut short, and ends at the network's own estimate
    MAX_SEGMENTS = 512  # that one game gives

cdef struct Ply:
    State state
    bint follows_trade
    bint is_forced  # that trade
    double values[MAX_SEATS]
    double expected[MAX_SEATS]  # the value of the next state, before the draw or the exploring move


@cython.final
cdef class Episode:
    """What there is to learn from one game."""

    cdef bytes segments
    cdef readonly int score     # the first seat's
    cdef readonly int length    # in plies
    cdef readonly double error  # the first seat's TD errors, summed


cdef class Actor:
    """It plays one game at a time, which depends only on what `begin_game` is given."""

    cdef ReplayBuffer samples
    # The game under way. Its present state is that of `plies[length]`.
    cdef Network network
    cdef Game game
    cdef Rng cards, rng
    cdef double drift
    cdef Ply* plies
    cdef int length
    cdef bint must_finish, trades_freely
    cdef Policy rival
    cdef int learner

    def __cinit__(self):
        self.samples = ReplayBuffer(MAX_SEGMENTS)
        self.plies = <Ply*>PyMem_RawMalloc(MAX_PLIES * sizeof(Ply))
        if self.plies == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.plies)

    def begin_game(
        self, Network network not None, Timeline opening not None, uint64_t deal, double drift,
        Policy rival=None,
    ) -> None:
        """`drift` is the recent mean TD error of one step. With a `rival`, the game is for a best response:
        the network takes one seat, which depends on the deal, and the rival plays the others."""
        self.network, self.game, self.length = network, network.game, 0
        self.cards, self.rng, self.drift = seeded(deal), seeded(~deal), drift if self.game.seats == 1 else 0
        self.rival, self.learner = rival, deal % self.game.seats
        self.must_finish = self.game.seats == 1 or fraction(&self.rng) < FINISHED_SHARE
        self.trades_freely = self.game.seats > 2 and fraction(&self.rng) < TRADING_TABLES
        copy_state(self.game, &self.plies[0].state, &opening.now().state)
        self.plies[0].follows_trade = self.plies[0].is_forced = False

    def play(self, Budget budget not None) -> Episode | None:
        """Go on with the game, by one move at least, until it ends or the time is up."""
        cdef bint goes_on
        cdef int i, seat
        if self.network is None:
            raise ValueError("no game is under way")
        with nogil:
            goes_on = self.advance()
            while goes_on and not time_is_up(budget):
                goes_on = self.advance()
            if not goes_on:
                for seat in range(self.game.seats):
                    if self.learns(seat):
                        self.add_samples(seat)
        if goes_on:
            return None
        cdef Episode episode = Episode()
        episode.segments, episode.length, self.network = self.samples.drain(), self.length, None
        episode.score = self.game.score(&self.plies[self.length].state, 0)
        for i in range(self.length):
            episode.error += self.plies[i].expected[0] - self.plies[i].values[0]
        return episode

    cdef inline bint learns(self, int seat) noexcept nogil:
        return self.rival is None or seat == self.learner

    cdef bint advance(self) noexcept nogil:
        """Value the present state and make a move from it. False if the game has ended instead."""
        cdef Ply* ply = &self.plies[self.length]
        cdef const State* state = &ply.state
        cdef Move move
        cdef int seat
        for seat in range(self.game.seats):
            ply.values[seat] = self.network.value(state, seat)
            if self.length > 0 and not (ply.is_forced or self.has_moved(seat, self.length - 1)):
                self.plies[self.length - 1].expected[seat] = ply.values[seat]
        if self.game.step(state) == OVER or self.length == MAX_PLIES - 1 or self.is_decided(ply):
            return False
        seat = self.game.mover(state)
        self.trade(ply, &ply[1])
        self.length += 1
        if ply[1].follows_trade:
            ply.expected = ply.values
            if not ply[1].is_forced:
                ply.expected[seat] = self.network.value(&ply[1].state, seat)
            return True
        if self.game.step(state) == CHANCE:
            ply.expected[seat] = self.network.expected_value(state, seat)
            move = self.game.draw(state, &self.cards)
        elif self.learns(seat):
            move = self.choose(state, seat, &ply.expected[seat])
        else:
            move = self.rival.choose(state, &self.rng)
        make_child(self.game, &ply[1].state, state, move)
        return True

    cdef inline bint has_moved(self, int seat, int index) noexcept nogil:
        return self.game.mover(&self.plies[index].state) == seat

    cdef bint is_decided(self, const Ply* ply) noexcept nogil:
        cdef int seat
        for seat in range(self.game.seats):
            if self.must_finish or DECIDED < ply.values[seat] < 1 - DECIDED:
                return False
        return True

    cdef void trade(self, const Ply* ply, Ply* after) noexcept nogil:
        after.follows_trade = after.is_forced = False
        if self.game.seats == 1 or self.game.step(&ply.state) != DECISION:
            return
        cdef bint is_forced = fraction(&self.rng) < TRADE_RATE
        cdef bint has_drawn = self.length > 0 and self.game.step(&self.plies[self.length - 1].state) == CHANCE
        if is_forced or self.trades_freely and (has_drawn or ply.follows_trade):
            after.follows_trade = make_best_trade(
                self.game, self.network, &ply.state, ply.values, is_forced, &after.state
            )
            after.is_forced = is_forced and after.follows_trade

    cdef Move choose(self, const State* state, int seat, double* best) noexcept nogil:
        """Usually the best move, whose value goes in `best`. Searches value worse moves too, so the network
        must be trained on them: some choices are made with noise on the values, and a few at random."""
        cdef Move moves[MAX_MOVES]
        cdef int i, chosen = 0, count = self.network.shortlist(state, moves)
        cdef double noise_rate = SOLITAIRE_NOISE_RATE if self.game.seats == 1 else MULTIPLAYER_NOISE_RATE
        cdef double noise = NOISE * self.network.unit if fraction(&self.rng) < noise_rate else 0
        cdef double value, best_noisy = -INFINITY
        best[0] = -INFINITY
        for i in range(count):
            value = self.network.value_after(state, moves[i], seat)
            best[0] = max(best[0], value)
            value += noise * fraction(&self.rng)
            if value > best_noisy:
                best_noisy, chosen = value, i
        return moves[below(&self.rng, count) if fraction(&self.rng) < RANDOM_MOVE_RATE else chosen]

    cdef void add_samples(self, int seat) noexcept nogil:
        """Work out the seat's targets from the end of the game back."""
        cdef double decay = SOLITAIRE_LAMBDA if self.game.seats == 1 else MULTIPLAYER_LAMBDA
        cdef double error = 0, monte_carlo_error = 0, target
        cdef Ply* ply
        cdef int i, length = self.length
        for i in range(length - 1, -1, -1):
            ply = &self.plies[i]
            error = ply.expected[seat] - ply.values[seat] + decay * error
            monte_carlo_error += ply.expected[seat] - ply.values[seat]
            target = ply.values[seat] + error + MONTE_CARLO_SHARE * (monte_carlo_error - error)
            target += DRIFT_SHARE * self.drift * (length - i)
            if self.is_chosen_by(seat, i) or fraction(&self.rng) < OTHERS_SHARE:
                self.samples.add(self.network.features, &ply.state, seat, target)
        self.samples.end_segment()

    cdef inline bint is_chosen_by(self, int seat, int index) noexcept nogil:
        """Whether the seat's choices rest on that state's value. The others matter less, and are many."""
        return (
            self.has_moved(seat, index) or self.has_moved(seat, max(index - 1, 0))
            or self.plies[index].follows_trade
        )

# Temporal-difference learning from self-play.
#
# The target for a state is a lambda-return with the luck taken out: each step counts what the next state was
# expected to be worth, over all draws or for the best move, rather than what the one that came up is worth.
# A little of the whole game's return is mixed in, so that news from its end reaches the opening at once.
# In solitaire, much of the mean error of recent games is added too, or forecasts would lag as play improves.

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from gourdian_ext.core cimport (
    CHANCE, MAX_MOVES, MAX_SEATS, OVER, Game, Move, Rng, State, Timeline, below, copy_state, fraction, seeded,
)
from gourdian_ext.search cimport Budget, time_is_up


cdef double SOLITAIRE_LAMBDA = 0.85
cdef double MULTIPLAYER_LAMBDA = 0.7  # hidden hands leave more noise in a return
cdef double WHOLE_RETURN_SHARE = 0.05
cdef double DRIFT_SHARE = 0.5
cdef double DRIFT_GAMES = 100          # that the mean error is taken over
cdef double BLUNDER_RATE = 0.0015
cdef double DOUBT_RATE = 0.1
cdef double DOUBT = 3                 # in the network's units: how near a near miss is
cdef double OTHERS_SHARE = 0.3        # of the states in other seats' turns that become samples
cdef double USES = 2.5                # how often a stretch is learned from, on average

cdef enum:
    BATCH = 192          # stretches
    REPLAY_ROOM = 12000  # stretches, which take up to 115 MB
    USUAL_STEPS = 150    # a shorter game says less about the mean error
    MAX_STEPS = 4096     # a longer game is cut short, and ends at the network's own estimate

cdef struct Moment:
    State state
    double values[MAX_SEATS]
    double expected[MAX_SEATS]  # the value of the next state, before the draw or the exploring move


cdef class Trainer:
    """One thread's share of training. It changes `weights` in place, and nothing else may be using them."""

    cdef Weights weights
    cdef Optimiser optimiser
    cdef Gradient gradient
    cdef Replay replay
    cdef Rng rng
    cdef Moment* moments
    cdef Network network         # for the games in hand
    cdef Game game
    cdef double drift            # the mean error of one step

    def __init__(self, Weights weights not None, uint64_t seed) -> None:
        self.weights, self.optimiser = weights, Optimiser(weights)
        self.gradient, self.replay = Gradient(weights), Replay(REPLAY_ROOM)
        self.rng = seeded(seed)
        self.moments = <Moment*>PyMem_RawMalloc(MAX_STEPS * sizeof(Moment))
        if self.moments == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.moments)

    def play(self, tables, uint64_t first_deal, int games, Budget budget not None) -> tuple[int, float]:
        """Play so many deals, or stop in the one where the time is up, and keep them to learn from. They are
        shared among the tables, each of which is features and an opening. Returns how many were begun, and
        the sum of the first seat's scores."""
        cdef Timeline opening
        cdef const State* start
        cdef double scores = 0
        cdef int end, played = 0
        for index, (features, opening) in enumerate(tables[:games], 1):
            self.network, self.game = Network(features, self.weights), features.game
            start, end = &opening.now().state, games * index // min(len(tables), games)
            with nogil:
                while played == 0 or played < end and not time_is_up(budget):
                    scores += self.play_deal(start, first_deal + played, budget)
                    played += 1
        return played, scores

    def sample_inputs(self, int count) -> bytearray:
        """The features of so many of the samples that it keeps, as the floats of a dense matrix."""
        matrix = bytearray(<size_t>count * self.weights.features * sizeof(float))
        self.replay.sample_inputs(<float*><char*>matrix, count, self.weights.features, &self.rng)
        return matrix

    def learn(
        self, double rate, Damping first not None, Damping second not None, Budget budget not None
    ) -> None:
        """Take the steps that are due for the games played so far."""
        cdef int _
        self.optimiser.set_damping(first, second)
        with nogil:
            while (self.optimiser.steps + 1) * BATCH <= USES * self.replay.count and not time_is_up(budget):
                self.gradient.begin_batch()
                for _ in range(BATCH):
                    self.gradient.add(self.replay.pick(&self.rng))
                self.optimiser.step(self.gradient.slopes, rate)

    cdef int play_deal(self, const State* opening, uint64_t deal, Budget budget) noexcept nogil:
        cdef Rng cards = seeded(deal)
        cdef State state = opening[0]
        cdef Moment* moment
        cdef Move move
        cdef int seat, mover = 0, length = 0
        while True:
            moment = &self.moments[length]
            copy_state(self.game, &moment.state, &state)
            for seat in range(self.game.seats):
                moment.values[seat] = self.network.value(&state, seat)
                if length > 0 and seat != mover:
                    self.moments[length - 1].expected[seat] = moment.values[seat]
            if self.game.step(&state) == OVER or length == MAX_STEPS - 1 or time_is_up(budget):
                break
            mover = self.game.mover(&state)
            if self.game.step(&state) == CHANCE:
                moment.expected[mover] = self.network.expected_value(&state, mover)
                move = self.game.draw(&state, &cards)
            else:
                move = self.choose(&state, mover, &moment.expected[mover])
            self.game.make(&state, move)
            length += 1
        for seat in range(self.game.seats):
            self.collect(seat, length)
        return self.game.score(&state, 0)

    cdef Move choose(self, const State* state, int seat, double* best) noexcept nogil:
        """Usually the best move, whose value goes in `best`. Searches weigh the others too, so the network
        must meet them: now and then a near miss is played, and rarely any move at all."""
        cdef Move moves[MAX_MOVES]
        cdef int i, chosen = 0, count = self.network.shortlist(state, moves)
        cdef double doubt = DOUBT * self.network.unit if fraction(&self.rng) < DOUBT_RATE else 0
        cdef double value, best_noisy = -INFINITY
        best[0] = -INFINITY
        for i in range(count):
            value = self.network.value_after(state, moves[i], seat)
            best[0] = max(best[0], value)
            value += doubt * fraction(&self.rng)
            if value > best_noisy:
                best_noisy, chosen = value, i
        return moves[below(&self.rng, count) if fraction(&self.rng) < BLUNDER_RATE else chosen]

    cdef void collect(self, int seat, int length) noexcept nogil:
        cdef double decay = SOLITAIRE_LAMBDA if self.game.seats == 1 else MULTIPLAYER_LAMBDA
        cdef double error = 0, whole_error = 0, target
        cdef Moment* moment
        cdef int i
        for i in range(length - 1, -1, -1):
            moment = &self.moments[i]
            error = moment.expected[seat] - moment.values[seat] + decay * error
            whole_error += moment.expected[seat] - moment.values[seat]
            target = moment.values[seat] + error + WHOLE_RETURN_SHARE * (whole_error - error)
            target += DRIFT_SHARE * self.drift * (length - i)
            # A seat's choices rest on the states of its own turn. The others matter less, and are many.
            if self.game.mover(&moment.state) == seat or fraction(&self.rng) < OTHERS_SHARE:
                self.replay.add(self.network.features, &moment.state, seat, target)
        self.replay.end_stretch()
        if self.game.seats == 1:
            self.drift += (whole_error - self.drift * length) / max(length, USUAL_STEPS) / DRIFT_GAMES

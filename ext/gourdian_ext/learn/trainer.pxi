# Temporal-difference learning from self-play.
#
# The target for a state is a lambda-return with the luck taken out: each step counts what the next state was
# expected to be worth, over all draws or for the best move, rather than what the one that came up is worth.

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.math cimport INFINITY, pow, sqrt
from libc.stdint cimport int64_t, uint64_t

from gourdian_ext.core cimport (
    CHANCE, MAX_MOVES, MAX_SEATS, OVER, Game, Move, Rng, State, Timeline, below, copy_state, fraction, seeded,
)
from gourdian_ext.search cimport Budget, time_is_up


cdef double SOLITAIRE_LAMBDA = 0.85
cdef double MULTIPLAYER_LAMBDA = 0.7  # hidden hands leave more noise in a return
cdef double BLUNDER_RATE = 0.0015
cdef double DOUBT_RATE = 0.1
cdef double DOUBT = 3                 # in the network's units: how near a near miss is
cdef double OTHERS_SHARE = 0.3        # of the states in other seats' turns that become samples
cdef double WEIGHT_DECAY = 0.03

cdef enum:
    BATCH = 256
    MAX_STEPS = 4096     # a longer game is cut short, and ends at the network's own estimate
    MAX_SAMPLES = 40000

cdef struct Moment:
    State state
    double values[MAX_SEATS]
    double expected[MAX_SEATS]  # the value of the next state, before the draw or the exploring move


cdef class Trainer:
    """One thread's share of training. It changes `weights` in place, and nothing else may be using them."""

    cdef Game game
    cdef Network network
    cdef Gradient gradient
    cdef Weights means, squares  # of the slopes so far
    cdef State opening
    cdef Rng rng
    cdef Moment* moments
    cdef Sample* samples
    cdef int sample_count
    cdef int64_t steps

    def __init__(self, Network network not None, Timeline opening not None, uint64_t seed) -> None:
        self.game, self.network, self.gradient = network.game, network, Gradient(network)
        self.means, self.squares = network.weights.zeros_alike(), network.weights.zeros_alike()
        self.opening = opening.now().state
        self.rng = seeded(seed)
        self.moments = <Moment*>PyMem_RawMalloc(MAX_STEPS * sizeof(Moment))
        self.samples = <Sample*>PyMem_RawMalloc(MAX_SAMPLES * sizeof(Sample))
        if self.moments == NULL or self.samples == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.moments)
        PyMem_RawFree(self.samples)

    def train(self, uint64_t first_deal, int games, double rate, Budget budget not None) -> tuple[int, float]:
        """Play so many deals, or stop in the one where the time is up, and learn from them. Returns how many
        were begun, and the sum of the first seat's scores."""
        cdef double scores = 0
        cdef int played = 0
        cdef bint is_last = False
        with nogil:
            self.network.forget()
            while not is_last:
                scores += self.play(first_deal + played, budget)
                played += 1
                is_last = played >= games or time_is_up(budget)
                if is_last or self.sample_count > MAX_SAMPLES - MAX_STEPS * MAX_SEATS:
                    self.fit(rate)
        return played, scores

    cdef int play(self, uint64_t deal, Budget budget) noexcept nogil:
        cdef Rng cards = seeded(deal)
        cdef State state = self.opening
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
        cdef double error = 0, target
        cdef Moment* moment
        cdef Sample* sample
        cdef int i
        for i in range(length - 1, -1, -1):
            moment = &self.moments[i]
            target = moment.expected[seat] + decay * error
            error = target - moment.values[seat]
            # A seat's choices rest on the states of its own turn. The others matter less, and are many.
            if self.game.mover(&moment.state) == seat or fraction(&self.rng) < OTHERS_SHARE:
                sample = &self.samples[self.sample_count]
                copy_state(self.game, &sample.state, &moment.state)
                sample.seat, sample.target = seat, target
                self.sample_count += 1

    cdef void fit(self, double rate) noexcept nogil:
        """Use up the samples, in random order and in batches."""
        cdef int _, pick
        while self.sample_count >= BATCH:
            self.gradient.begin_batch()
            for _ in range(BATCH):
                pick = below(&self.rng, self.sample_count)
                self.gradient.add(&self.samples[pick])
                self.sample_count -= 1
                self.samples[pick] = self.samples[self.sample_count]
            self.steps += 1
            kernels.adam_step(
                self.network.weights.numbers, self.gradient.slopes.numbers, self.means.numbers,
                self.squares.numbers, self.means.size, rate * sqrt(1 - pow(0.999, self.steps)),
                1 - rate * WEIGHT_DECAY,
            )
        self.network.forget()

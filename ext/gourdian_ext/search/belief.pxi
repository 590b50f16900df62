# What a rival's recent choices say about its hand: a particle filter over the determinizations of a view.
#
# It starts from those of an earlier view, and makes the moves that were seen in each. A draw that was not
# seen splits a particle into one for each card, and particles that meet again are merged. A rival is taken to
# choose by a softmax over the value function's log-odds. Its temperature is not known, so each particle
# has a weight for each of a few, and the filter infers that too.
#
# From evaluator.pxi: ValueFunction.

cimport cython
from libc.math cimport INFINITY, exp, log
from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memcmp, memset

from gourdian_ext.core cimport (
    CHANCE, MAX_MOVES, Frame, Game, Move, Outcomes, Rng, State, Timeline, copy_state, fraction, hash_words,
    make_child, seeded, turn_goes_on,
)


cdef enum:
    MOST_PARTICLES = 256  # more than there are hands of three cards; any further ones are dropped
    PARTICLE_SLOTS = 1024
    FIRST_SAMPLES = 1024  # of the first view, from which its particles are listed
    TEMPERATURE_COUNT = 3

cdef double[TEMPERATURE_COUNT] TEMPERATURES = [0.02, 0.07, INFINITY]  # in log-odds
cdef double LAST_MOVE_SHARE = 0.25     # of the temperature, since a turn's last move is the easiest to judge
cdef double RANDOM_MOVE_CHANCE = 0.01  # at any temperature
cdef double DECIDED_CHANCE = 1e-4      # log-odds are clipped here, since a decided game's choices say nothing
cdef double UNIFORM_SHARE = 0.05       # of samples from the view alone, since the particles may miss a hand

cdef struct Weight:
    double by_temperature[TEMPERATURE_COUNT]

cdef struct Particles:
    int count
    double total  # of the weights
    State states[MOST_PARTICLES]
    Weight weights[MOST_PARTICLES]
    uint64_t keys[MOST_PARTICLES]
    int16_t slots[PARTICLE_SLOTS]  # by key, one more than a particle's index


cdef inline double total_of(const Weight* weight) noexcept nogil:
    cdef double total = 0
    cdef int t
    for t in range(TEMPERATURE_COUNT):
        total += weight.by_temperature[t]
    return total


cdef inline Weight times(Weight weight, double factor) noexcept nogil:
    cdef int t
    for t in range(TEMPERATURE_COUNT):
        weight.by_temperature[t] *= factor
    return weight


cdef void clear_particles(Particles* particles) noexcept nogil:
    particles.count, particles.total = 0, 0
    memset(particles.slots, 0, sizeof(particles.slots))


cdef void add_particle(Game game, Particles* particles, const State* state, Weight weight) noexcept nogil:
    cdef uint64_t key = hash_words(state, game.state_size // 8)
    cdef int t, slot = key % PARTICLE_SLOTS
    while particles.slots[slot] and particles.keys[particles.slots[slot] - 1] != key:
        slot = (slot + 1) % PARTICLE_SLOTS
    if not particles.slots[slot]:
        if particles.count == MOST_PARTICLES:
            return
        copy_state(game, &particles.states[particles.count], state)
        particles.keys[particles.count], particles.weights[particles.count] = key, times(weight, 0)
        particles.count += 1
        particles.slots[slot] = particles.count
    for t in range(TEMPERATURE_COUNT):
        particles.weights[particles.slots[slot] - 1].by_temperature[t] += weight.by_temperature[t]
    particles.total += total_of(&weight)


@cython.final
cdef class Belief:
    """For a game of two seats in which only draws are hidden. Threads may share one."""

    cdef Game game
    cdef ValueFunction values
    cdef int seat
    cdef Particles both[2]
    cdef Particles* particles
    cdef Particles* spare

    def __init__(self, trail, Timeline view not None, ValueFunction values not None, uint64_t seed) -> None:
        """`view` is the mover's. `trail` leads to it: that seat's earlier views, each with the move seen."""
        cdef Rng rng = seeded(seed)
        cdef Timeline before, after
        self.game, self.values, self.seat = view.game, values, view.mover
        self.particles, self.spare = &self.both[0], &self.both[1]
        for index, (before, seen) in enumerate(trail, 1):
            after = trail[index][0] if index < len(trail) else view
            if self.particles.count == 0:
                self.list_particles(before.now(), &rng)
            self.follow(seen)
            if not (before.is_chance or before.can_step) or index == len(trail):
                self.keep_consistent(&after.now().state)

    def determinizations(self) -> list[tuple[Timeline, float]]:
        """Each with its probability, if the rival chooses as it is taken to."""
        cdef Timeline sampled
        found = []
        for i in range(self.particles.count):
            sampled = Timeline(self.game)
            copy_state(self.game, &sampled.now().state, &self.particles.states[i])
            found.append((sampled, total_of(&self.particles.weights[i]) / self.particles.total))
        return found

    cdef bint sample(self, State* sampled, Rng* rng) noexcept nogil:
        """Returns False where the determinization is to be sampled from the view alone."""
        if self.particles.count == 0 or fraction(rng) < UNIFORM_SHARE:
            return False
        cdef double left = fraction(rng) * self.particles.total
        cdef int i = 0
        while i < self.particles.count - 1 and left >= total_of(&self.particles.weights[i]):
            left -= total_of(&self.particles.weights[i])
            i += 1
        copy_state(self.game, sampled, &self.particles.states[i])
        return True

    cdef void list_particles(self, const Frame* view, Rng* rng) noexcept nogil:
        cdef State sampled
        cdef Weight even
        cdef int _, t
        for t in range(TEMPERATURE_COUNT):
            even.by_temperature[t] = 1
        for _ in range(FIRST_SAMPLES):
            copy_state(self.game, &sampled, &view.state)
            self.game.fill_in(&sampled, &view.memories[self.seat], rng)
            add_particle(self.game, self.particles, &sampled, even)

    cdef const Particles* swap_buffers(self) noexcept nogil:
        """Empties the particles, and returns what they were."""
        self.particles, self.spare = self.spare, self.particles
        clear_particles(self.particles)
        return self.spare

    cdef void follow(self, Move seen) noexcept nogil:
        cdef const Particles* old = self.swap_buffers()
        cdef const State* sampled
        cdef Outcomes outcomes
        cdef Weight weight
        cdef double odds
        cdef int i, j
        for i in range(old.count):
            sampled = &old.states[i]
            weight = old.weights[i]
            if self.game.step(sampled) == CHANCE:
                self.game.outcomes(sampled, &outcomes)
                for j in range(outcomes.count):
                    if self.game.observe(sampled, outcomes.moves[j], self.seat) == seen:
                        odds = outcomes.ways[j] / <double>outcomes.total
                        self.add(sampled, outcomes.moves[j], times(weight, odds))
            elif self.game.is_legal(sampled, seen):
                if self.game.mover(sampled) != self.seat:
                    weight = self.after_choice(sampled, seen, weight)
                self.add(sampled, seen, weight)

    cdef void add(self, const State* sampled, Move move, Weight weight) noexcept nogil:
        cdef State child
        make_child(self.game, &child, sampled, move)
        add_particle(self.game, self.particles, &child, weight)

    cdef void keep_consistent(self, const State* view) noexcept nogil:
        """A move can show more cards than it names, as a pass does."""
        cdef const Particles* old = self.swap_buffers()
        cdef State seen
        cdef int i
        for i in range(old.count):
            copy_state(self.game, &seen, &old.states[i])
            self.game.conceal(&seen, self.seat)
            if memcmp(&seen, view, self.game.state_size) == 0:
                add_particle(self.game, self.particles, &old.states[i], old.weights[i])

    cdef Weight after_choice(self, const State* sampled, Move chosen, Weight weight) noexcept nogil:
        """`weight` times the likelihood of the choice."""
        cdef Move moves[MAX_MOVES]
        cdef double leads[MAX_MOVES]  # over the move chosen
        cdef double total, own = self.log_odds(sampled, chosen)
        cdef int i, t, count = self.game.legal_moves(sampled, moves)
        cdef State child
        make_child(self.game, &child, sampled, chosen)
        cdef double share = 1 if turn_goes_on(self.game, &child, 1 - self.seat) else LAST_MOVE_SHARE
        for i in range(count):
            leads[i] = (self.log_odds(sampled, moves[i]) - own) / share
        for t in range(TEMPERATURE_COUNT):
            total = 0
            for i in range(count):
                total += exp(leads[i] / TEMPERATURES[t])
            weight.by_temperature[t] *= (1 - RANDOM_MOVE_CHANCE) / total + RANDOM_MOVE_CHANCE / count
        return weight

    cdef double log_odds(self, const State* sampled, Move move) noexcept nogil:
        cdef double chance = self.values.value_after(sampled, move, self.game.mover(sampled))
        chance = min(max(chance, DECIDED_CHANCE), 1 - DECIDED_CHANCE)
        return log(chance / (1 - chance))

# What a rival's recent choices say about its hand: a Bayes filter over every world that fits the view.
#
# It starts from the worlds of an earlier view, and makes the moves that were seen in each. A draw that was
# not seen splits a world into one for each card, and worlds that meet again are merged. A rival is taken to
# choose by a softmax over the value function's log-odds. How carefully is not known, so each world has a
# weight for each of a few temperatures, and the choices decide between those too.

cimport cython
from libc.math cimport INFINITY, exp, log
from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memcmp, memset

from gourdian_ext.core cimport (
    CHANCE, MAX_MOVES, Frame, Game, Move, Outcomes, Rng, State, Timeline, copy_state, fraction, hash_words,
    make_child, seeded,
)


cdef enum:
    MOST_WORLDS = 256     # more than there are hands of three cards; any further worlds are dropped
    WORLD_SLOTS = 1024
    FIRST_SAMPLES = 1024  # from which the first view's worlds are listed
    STYLES = 3

cdef double[STYLES] TEMPERATURES = [0.03, 0.15, INFINITY]  # in log-odds
cdef double WHIM = 0.05         # the chance that even a careful rival makes any move at all
cdef double HOPELESS = 1e-4     # chances this close to 0 or 1 say nothing about a choice
cdef double UNEXPLAINED = 0.05  # the share of samples from the view alone, since the list may miss a hand

cdef struct Weight:
    double by_style[STYLES]

cdef struct Worlds:
    int count
    double total  # of the weights
    State states[MOST_WORLDS]
    Weight weights[MOST_WORLDS]
    uint64_t keys[MOST_WORLDS]
    int16_t slots[WORLD_SLOTS]  # by key, one more than a world's index


cdef inline double total_of(const Weight* weight) noexcept nogil:
    cdef double total = 0
    cdef int style
    for style in range(STYLES):
        total += weight.by_style[style]
    return total


cdef inline Weight times(Weight weight, double factor) noexcept nogil:
    cdef int style
    for style in range(STYLES):
        weight.by_style[style] *= factor
    return weight


cdef void clear_worlds(Worlds* worlds) noexcept nogil:
    worlds.count, worlds.total = 0, 0
    memset(worlds.slots, 0, sizeof(worlds.slots))


cdef void add_world(Game game, Worlds* worlds, const State* state, Weight weight) noexcept nogil:
    cdef uint64_t key = hash_words(state, game.state_size // 8)
    cdef int style, slot = key % WORLD_SLOTS
    while worlds.slots[slot] and worlds.keys[worlds.slots[slot] - 1] != key:
        slot = (slot + 1) % WORLD_SLOTS
    if not worlds.slots[slot]:
        if worlds.count == MOST_WORLDS:
            return
        copy_state(game, &worlds.states[worlds.count], state)
        worlds.keys[worlds.count], worlds.weights[worlds.count] = key, times(weight, 0)
        worlds.count += 1
        worlds.slots[slot] = worlds.count
    for style in range(STYLES):
        worlds.weights[worlds.slots[slot] - 1].by_style[style] += weight.by_style[style]
    worlds.total += total_of(&weight)


@cython.final
cdef class Belief:
    """For a game of two seats in which only draws are hidden. Threads may share one."""

    cdef Game game
    cdef ValueFunction values
    cdef int seat
    cdef Worlds both[2]
    cdef Worlds* worlds
    cdef Worlds* spare

    def __init__(self, trail, Timeline view not None, ValueFunction values not None, uint64_t seed) -> None:
        """`view` is the mover's. `trail` leads to it: that seat's earlier views, each with the move seen."""
        cdef Rng rng = seeded(seed)
        cdef Timeline before, after
        self.game, self.values, self.seat = view.game, values, view.mover
        self.worlds, self.spare = &self.both[0], &self.both[1]
        for index, (before, seen) in enumerate(trail, 1):
            after = trail[index][0] if index < len(trail) else view
            if self.worlds.count == 0:
                self.list_worlds(before.now(), &rng)
            shows_hand = not (before.is_chance or before.can_step)
            self.follow(seen, shows_hand)
            if shows_hand or index == len(trail):
                self.keep_those_like(&after.now().state)

    def weighted_worlds(self) -> list[tuple[Timeline, float]]:
        """Each with its probability, if the rival chooses as it is taken to."""
        cdef Timeline world
        found = []
        for i in range(self.worlds.count):
            world = Timeline(self.game)
            copy_state(self.game, &world.now().state, &self.worlds.states[i])
            found.append((world, total_of(&self.worlds.weights[i]) / self.worlds.total))
        return found

    cdef bint sample(self, State* world, Rng* rng) noexcept nogil:
        """Returns False where the world is to be sampled from the view alone."""
        if self.worlds.count == 0 or fraction(rng) < UNEXPLAINED:
            return False
        cdef double left = fraction(rng) * self.worlds.total
        cdef int i = 0
        while i < self.worlds.count - 1 and left >= total_of(&self.worlds.weights[i]):
            left -= total_of(&self.worlds.weights[i])
            i += 1
        copy_state(self.game, world, &self.worlds.states[i])
        return True

    cdef void list_worlds(self, const Frame* view, Rng* rng) noexcept nogil:
        cdef State world
        cdef Weight even
        cdef int _, style
        for style in range(STYLES):
            even.by_style[style] = 1
        for _ in range(FIRST_SAMPLES):
            copy_state(self.game, &world, &view.state)
            self.game.fill_in(&world, &view.memories[self.seat], rng)
            add_world(self.game, self.worlds, &world, even)

    cdef const Worlds* begin_again(self) noexcept nogil:
        """Empties the worlds, and returns what they were."""
        self.worlds, self.spare = self.spare, self.worlds
        clear_worlds(self.worlds)
        return self.spare

    cdef void follow(self, Move seen, bint shows_hand) noexcept nogil:
        cdef const Worlds* old = self.begin_again()
        cdef const State* world
        cdef Outcomes outcomes
        cdef Weight weight
        cdef double odds
        cdef int i, j
        for i in range(old.count):
            world = &old.states[i]
            weight = old.weights[i]
            if self.game.step(world) == CHANCE:
                self.game.outcomes(world, &outcomes)
                for j in range(outcomes.count):
                    if self.game.observe(world, outcomes.moves[j], self.seat) == seen:
                        odds = outcomes.ways[j] / <double>outcomes.total
                        self.add(world, outcomes.moves[j], times(weight, odds))
            elif self.game.is_legal(world, seen):
                self.add(world, seen, self.after_choice(world, seen, weight) if shows_hand else weight)

    cdef void add(self, const State* world, Move move, Weight weight) noexcept nogil:
        cdef State child
        make_child(self.game, &child, world, move)
        add_world(self.game, self.worlds, &child, weight)

    cdef void keep_those_like(self, const State* view) noexcept nogil:
        """A move can show more cards than it names, as a pass does."""
        cdef const Worlds* old = self.begin_again()
        cdef State seen
        cdef int i
        for i in range(old.count):
            copy_state(self.game, &seen, &old.states[i])
            self.game.conceal(&seen, self.seat)
            if memcmp(&seen, view, self.game.state_size) == 0:
                add_world(self.game, self.worlds, &old.states[i], old.weights[i])

    cdef Weight after_choice(self, const State* world, Move chosen, Weight weight) noexcept nogil:
        """`weight` times the likelihood of the choice."""
        cdef Move moves[MAX_MOVES]
        cdef double leads[MAX_MOVES]  # over the move chosen
        cdef double total, own = self.log_odds(world, chosen)
        cdef int i, style, count = self.game.legal_moves(world, moves)
        for i in range(count):
            leads[i] = self.log_odds(world, moves[i]) - own
        for style in range(STYLES):
            total = 0
            for i in range(count):
                total += exp(leads[i] / TEMPERATURES[style])
            weight.by_style[style] *= (1 - WHIM) / total + WHIM / count
        return weight

    cdef double log_odds(self, const State* world, Move move) noexcept nogil:
        cdef double chance = self.values.value_after(world, move, self.game.mover(world))
        chance = min(max(chance, HOPELESS), 1 - HOPELESS)
        return log(chance / (1 - chance))

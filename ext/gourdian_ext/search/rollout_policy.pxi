# The few moves that a seat considers in a rollout. They come from the value function and the seat's own view,
# and are remembered for the next time that it has that view.
#
# From policy.pxi: Policy. From evaluator.pxi: ValueFunction. From planner.pxi: Options, rank_options, Turn,
# Turns, Planner.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t
from libc.string cimport memcmp

from gourdian_ext.core cimport MAX_MOVES, Game, Move, Rng, State, hash_words


cdef enum:
    CHOICES = 3
    TURNS_FOR_CHOICES = 6
    CACHED_CHOICES = 1 << 13

# Best first. Places that are not needed repeat the first move, with a prior of -INFINITY.
cdef struct Choices:
    Move moves[CHOICES]
    float priors[CHOICES]

cdef struct CachedChoices:
    uint64_t check  # the game's `choice_key` plus `checksum`
    Choices choices


cdef inline void start_choices(Choices* choices, Move best, float prior) noexcept nogil:
    cdef int i
    for i in range(CHOICES):
        choices.moves[i], choices.priors[i] = best, -INFINITY if i else prior


cdef inline void add_choice(Choices* choices, Move move, float prior) noexcept nogil:
    """Unless it is there already, or there is no room."""
    cdef int i
    for i in range(CHOICES):
        if choices.priors[i] == -INFINITY:
            choices.moves[i], choices.priors[i] = move, prior
        if choices.moves[i] == move:
            return


cdef inline uint64_t checksum(const Choices* choices) noexcept nogil:
    return hash_words(choices.moves, CHOICES)


@cython.final
cdef class ChoiceCache:
    """A cache that threads may share with no lock: moves that two writers have torn match no key."""

    cdef CachedChoices entries[CACHED_CHOICES]

    cdef inline bint find(self, uint64_t key, Choices* choices) noexcept nogil:
        cdef volatile CachedChoices* entry = &self.entries[key % CACHED_CHOICES]
        cdef int i
        for i in range(CHOICES):
            choices.moves[i], choices.priors[i] = entry.choices.moves[i], entry.choices.priors[i]
        return entry.check == key + checksum(choices)

    cdef inline void keep(self, uint64_t key, const Choices* choices) noexcept nogil:
        self.entries[key % CACHED_CHOICES] = CachedChoices(key + checksum(choices), choices[0])


@cython.final
@cython.internal
cdef class RolloutPolicy:
    cdef Game game
    cdef ValueFunction values
    cdef Planner planner
    cdef ChoiceCache cache
    cdef uint64_t salt

    def __cinit__(self, ValueFunction values not None, ChoiceCache cache not None, uint64_t salt=0):
        """Policies that share a cache keep their choices apart by their `salt`."""
        self.game, self.values, self.planner = values.game, values, Planner(values)
        self.cache, self.salt = cache, salt

    cdef void list_choices(self, const State* sampled, double margin, Choices* choices) noexcept nogil:
        """With a `margin` it plans the rest of the turn, and otherwise it looks one move ahead."""
        cdef uint64_t key = self.game.choice_key(sampled) + self.salt
        if self.cache.find(key, choices):
            return
        if margin:
            self.plan(sampled, margin, choices)
        else:
            self.look_ahead(sampled, choices)
        self.cache.keep(key, choices)

    cdef void look_ahead(self, const State* sampled, Choices* choices) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef Options options
        cdef int i
        rank_options(self.values, sampled, self.game.mover(sampled), moves, &options)
        start_choices(choices, options.moves[0], options.values[0] if options.count > 1 else 0)
        for i in range(1, min(options.count, <int>CHOICES)):
            add_choice(choices, options.moves[i], options.values[i])

    cdef void plan(self, const State* sampled, double margin, Choices* choices) noexcept nogil:
        """The choices further along the best turn go in the cache."""
        cdef Turns found
        cdef Choices later
        cdef State state = sampled[0]
        cdef int step
        self.planner.plan(sampled, self.game.mover(sampled), margin, TURNS_FOR_CHOICES, &found)
        choices_at(&found, 0, choices)
        for step in range(1, found.turns[0].length):
            self.game.make(&state, found.turns[0].moves[step - 1])
            choices_at(&found, step, &later)
            self.cache.keep(self.game.choice_key(&state) + self.salt, &later)


@cython.final
cdef class PlannedPolicy(Policy):
    """The planner as a policy, for a rival that is to be learned against."""

    cdef RolloutPolicy policy
    cdef double margin

    def __init__(self, ValueFunction values not None, double margin) -> None:
        Policy.__init__(self, values.game)
        self.policy, self.margin = RolloutPolicy(values, ChoiceCache()), margin

    cdef Move choose(self, const State* state, Rng* rng) noexcept nogil:
        cdef Choices choices
        self.policy.list_choices(state, self.margin, &choices)
        return choices.moves[0]


cdef void choices_at(const Turns* found, int step, Choices* choices) noexcept nogil:
    """The moves by which other turns leave the best one at that step, each with its whole turn's value."""
    cdef const Turn* best = &found.turns[0]
    cdef const Turn* other
    cdef int i
    start_choices(choices, best.moves[step], best.value)
    for i in range(1, found.count):
        other = &found.turns[i]
        if other.length > step and memcmp(other.moves, best.moves, step * sizeof(Move)) == 0:
            add_choice(choices, other.moves[step], other.value)

# Whole turns from a value function, with no look past the next draw.
#
# From evaluator.pxi: ValueFunction.

from libc.math cimport NAN, fabs, isnan
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from gourdian_ext.core cimport (
    DECISION, MAX_MOVES, Game, Move, State, Timeline, hash_words, make_child, turn_goes_on,
)


cdef enum:
    MAX_TURN_LENGTH = 40  # a longer turn is planned this far
    MAX_TURNS = 16
    VISITS = 1024

cdef struct Turn:
    double value
    int length
    Move moves[MAX_TURN_LENGTH]

cdef struct Turns:  # best first
    int count
    int room
    Turn turns[MAX_TURNS]

cdef struct Visit:
    uint64_t key
    double margin


cdef inline void make_turn(Game game, State* state, const Turn* turn) noexcept nogil:
    cdef int i
    for i in range(turn.length):
        game.make(state, turn.moves[i])


cdef inline list moves_of(const Turn* turn):
    return [turn.moves[i] for i in range(turn.length)]


cdef enum:
    WIDTH = 6  # the most options followed up at one decision
    # Past this many, a plan follows only the best options. It reads no clock, so it must end by itself.
    MOST_EVALUATIONS = 20000

# Options this close in value, in units, are nearly always mirror images, so only one is kept.
cdef double ALIKE = 1e-4

cdef struct Options:  # best first
    int count
    Move moves[WIDTH]
    double values[WIDTH]


cdef class Planner:
    cdef readonly Game game
    cdef ValueFunction evaluator
    cdef readonly int64_t evaluations
    cdef int64_t greedy_after  # the `evaluations` at which the current plan stops branching
    cdef uint64_t plans  # added to each key, which clears `visits` for each new plan
    cdef Visit visits[VISITS]
    cdef Move moves[MAX_MOVES]  # scratch, kept off the stack because planning recurses

    def __init__(self, ValueFunction evaluator not None) -> None:
        self.game, self.evaluator = evaluator.game, evaluator

    def best_turn(self, Timeline view not None, double margin) -> list[int]:
        cdef Turns found
        self.plan(&view.now().state, view.mover, margin, 1, &found)
        return moves_of(&found.turns[0])

    def good_turns(self, Timeline view not None, double margin) -> list[tuple[float, list[int]]]:
        """Best first, each with its value."""
        cdef Turns found
        self.plan(&view.now().state, view.mover, margin, MAX_TURNS, &found)
        return [(found.turns[i].value, moves_of(&found.turns[i])) for i in range(found.count)]

    def lucks(self, Timeline position not None) -> dict[int, float]:
        """What each possible draw is worth to the drawer, less the mean of that over them all.

        Whatever the value function's errors, the expectation of a draw's luck is exactly 0.
        """
        cdef const State* state = &position.now().state
        cdef State child
        values, mean = {}, 0.0
        for move, odds in position.outcomes():
            make_child(self.game, &child, state, move)
            values[move] = self._best_value(&child, self.game.mover(state))
            mean += odds * values[move]
        return {move: value - mean for move, value in values.items()}

    cdef double _best_value(self, const State* state, int seat) noexcept nogil:
        cdef Turns found
        self.plan(state, seat, 0.5, 1, &found)
        return found.turns[0].value

    cdef void plan(self, const State* state, int seat, double margin, int room, Turns* found) noexcept nogil:
        """Up to `room` good ways to finish `seat`'s turn. A choice is followed up only while the choices on
        the way to it have given away less than `margin` in all, in the value function's units."""
        cdef Turn line
        line.length = 0
        found.count, found.room = 0, room
        self.plans += 1
        self.greedy_after = self.evaluations + MOST_EVALUATIONS
        self._extend(state, seat, NAN, margin * self.evaluator.unit, &line, found)

    cdef void _extend(
        self, const State* state, int seat, double value, double margin, Turn* line, Turns* found
    ) noexcept nogil:
        """`line` leads to `state`, whose value is `value`, or NAN if that was not needed."""
        cdef Options options
        cdef State child
        cdef double gap
        cdef int i
        cdef bint sees_more = line.length > 0 and self.game.reveals(line.moves[line.length - 1])
        if line.length > 1 and self._met_before(state, margin):
            return
        if sees_more or line.length == MAX_TURN_LENGTH or not turn_goes_on(self.game, state, seat):
            self.evaluations += isnan(value)
            line.value = self.evaluator.value(state, seat) if isnan(value) else value
            record_turn(line, found)
            return
        self.evaluations += rank_options(self.evaluator, state, seat, self.moves, &options)
        line.length += 1
        for i in range(options.count):
            gap = options.values[0] - options.values[i] if i > 0 else 0
            if gap > margin or i > 0 and self.evaluations > self.greedy_after:
                break
            line.moves[line.length - 1] = options.moves[i]
            make_child(self.game, &child, state, options.moves[i])
            # Each option but the best shrinks the margin, so that long chains of near ties do not multiply.
            self._extend(&child, seat, options.values[i], (margin - gap) * (0.8 if i else 1), line, found)
            if line.length > 4:
                margin *= 0.5
        line.length -= 1

    cdef bint _met_before(self, const State* state, double margin) noexcept nogil:
        """Whether this plan has already been here by another order of moves, with about as much margin."""
        cdef uint64_t key = hash_words(state, self.game.state_size // 8) + self.plans
        cdef Visit* visit = &self.visits[(key - self.plans) % VISITS]
        if visit.key == key and (margin <= 2 * visit.margin or self.game.step(state) != DECISION):
            return True
        visit.key, visit.margin = key, margin
        return False


cdef int rank_options(
    ValueFunction evaluator, const State* state, int seat, Move* moves, Options* options
) noexcept nogil:
    """Fill `options`, and return the number of evaluations used. A lone option is not evaluated."""
    cdef int i, place, later, count = evaluator.shortlist(state, moves)
    cdef double values[MAX_MOVES]
    cdef double value, alike = ALIKE * evaluator.unit
    if count == 1:
        options.count, options.moves[0], options.values[0] = 1, moves[0], NAN
        return 0
    options.count = 0
    for i in range(count):
        value = values[i] = evaluator.value_after(state, moves[i], seat)
        place = 0
        while place < options.count and options.values[place] > value + alike:
            place += 1
        if place == WIDTH or place < options.count and fabs(options.values[place] - value) <= alike:
            continue
        options.count = min(options.count + 1, <int>WIDTH)
        for later in range(options.count - 1, place, -1):
            options.moves[later], options.values[later] = options.moves[later - 1], options.values[later - 1]
        options.moves[place], options.values[place] = moves[i], value
    evaluator.note_values(state, moves, values, count)
    return count


cdef inline void copy_turn(Turn* target, const Turn* source) noexcept nogil:
    memcpy(target, source, sizeof(Turn) - (MAX_TURN_LENGTH - source.length) * sizeof(Move))


cdef void record_turn(const Turn* line, Turns* found) noexcept nogil:
    """Put `line` in its place among `found`, unless it is too poor."""
    cdef int i, place = 0
    while place < found.count and found.turns[place].value >= line.value:
        place += 1
    if place == found.room:
        return
    found.count = min(found.count + 1, found.room)
    for i in range(found.count - 1, place, -1):
        copy_turn(&found.turns[i], &found.turns[i - 1])
    copy_turn(&found.turns[place], line)

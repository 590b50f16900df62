# Iteratively deepened expectimax for one player, with a value function at the leaves. Its values are
# estimates: it prunes by that function and trusts hashes.
#
# Depth is set by effort, not by a count of turns. A draw shares its effort among its outcomes by their odds,
# a turn gets less the further it trails the best, and a line ends where less than 1 is left.
#
# The search can pause. Each call then leaves a `Bookmark` as it returns, and the search later goes back down
# by those, so a pause changes neither its values nor its count of evaluations.
#
# From budget.pxi: Budget, time_is_up. From evaluator.pxi: ValueFunction. From planner.pxi: Turns, Planner,
# make_turn, moves_of, ALIKE, MAX_TURNS.

from operator import attrgetter, itemgetter

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.math cimport INFINITY, exp, fabs, log
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from gourdian_ext.core cimport (
    CHANCE, MAX_MOVES, OVER, Game, Move, Outcomes, State, Timeline, copy_state, hash_words, make_child,
    steady_seconds, turn_goes_on,
)


# Differences in value are in the value function's units.
cdef double TURN_COST = 2        # effort is divided by this at each turn, so that forced lines end too
cdef double TRAILING = 0.4       # a turn this far behind the best gets 1/e of its effort
cdef double ROOT_TRAILING = 0.6
cdef double MARGIN = 0.5         # the planner's margin at no effort
cdef double MARGIN_GROWTH = 0.3  # added to it whenever effort grows e times
cdef double ROOT_MARGIN_GROWTH = 0.5
cdef double WIDEST_MARGIN = 4
cdef double LEAST_PLANNED = 0.02  # after a draw with less effort, the turn is not even planned
cdef double LISTING_EVALUATIONS = 30000  # evaluations
cdef double DEEPENING = 2
cdef double SHARED_ENOUGH = 0.75
cdef double MOST_EFFORT = 1e12

cdef enum:
    MOST_BOOKMARKS = 64  # it does not pause deeper than this

cdef struct Bookmark:
    int next      # the outcome or the turn to go on with
    double value  # of those before it
    Turns found   # at a decision; it has none if the pause came before they were planned


cdef struct Estimate:
    float value
    float effort

cdef struct Entry:
    uint64_t check  # the key xor `estimate`, so that an entry torn by two threads matches nothing
    uint64_t estimate


cdef class EstimateTable:
    """A transposition table, by hash. Threads share one without locks."""

    cdef Entry* entries
    cdef size_t size
    cdef double enough  # of the effort that is asked for

    def __cinit__(self, size_t memory, bint shared=False):
        """Threads never ask for quite the same effort, so a `shared` table accepts a little less."""
        self.enough = SHARED_ENOUGH if shared else 1
        self.resize(memory)

    def __dealloc__(self):
        PyMem_RawFree(self.entries)

    cpdef resize(self, size_t memory):
        """Keeps as many entries as fit. No search may be running."""
        cdef size_t i, size = max(memory // sizeof(Entry), <size_t>1)
        cdef Entry* entries = <Entry*>PyMem_RawCalloc(size, sizeof(Entry))
        if entries == NULL:
            raise MemoryError
        for i in range(self.size):
            if self.entries[i].estimate:
                entries[(self.entries[i].check ^ self.entries[i].estimate) % size] = self.entries[i]
        PyMem_RawFree(self.entries)
        self.entries, self.size = entries, size

    cdef bint find(self, uint64_t key, double effort, double* value) noexcept nogil:
        """Only a result that took enough of `effort` will do."""
        cdef Entry entry = self.entries[key % self.size]
        cdef Estimate estimate
        memcpy(&estimate, &entry.estimate, sizeof(Estimate))
        value[0] = estimate.value
        return entry.check ^ entry.estimate == key and estimate.effort >= <float>(effort * self.enough)

    cdef void store(self, uint64_t key, double effort, double value) noexcept nogil:
        cdef Estimate estimate = Estimate(value, effort)
        cdef Entry entry
        memcpy(&entry.estimate, &estimate, sizeof(Estimate))
        entry.check = key ^ entry.estimate
        self.entries[key % self.size] = entry


cdef class Candidate:
    """A whole turn at the root."""

    cdef readonly list moves
    cdef readonly double value
    cdef readonly double effort  # behind `value`
    cdef State end


cdef class Expectimax:
    """One thread's search. Threads that share a table take the outcomes of a draw in different orders,
    so each finds much of its work already done."""

    cdef Game game
    cdef ValueFunction evaluator
    cdef Planner planner
    cdef EstimateTable table
    cdef Budget budget
    cdef int thread
    cdef bint stopped
    cdef double pause_time
    cdef bint is_pausing
    cdef Bookmark bookmarks[MOST_BOOKMARKS]  # the deepest first
    cdef int bookmark_count
    cdef State root
    cdef list candidates
    cdef readonly int progress  # the candidates dealt with, over all rounds

    def __init__(
        self, Timeline position not None, ValueFunction evaluator not None, EstimateTable table not None,
        double evaluations, int thread=0,
    ) -> None:
        """`evaluations` is about how many it will be given, which decides how many turns to start from.
        With 0 it starts from none, and is given another thread's by `add`."""
        self.game, self.evaluator, self.table, self.thread = evaluator.game, evaluator, table, thread
        self.planner, self.root = Planner(evaluator), position.now().state
        self.candidates = list(self.list_candidates([], evaluations)) if evaluations else []

    @property
    def evaluations(self) -> int:
        return self.planner.evaluations

    def ranked(self) -> list[Candidate]:
        """Best first. Among equals, the first that was listed, which is the one that does least.
        Another thread may ask while the search runs."""
        return sorted(self.candidates, key=attrgetter("value"), reverse=True)

    def add(self, list candidates not None) -> None:
        """Take on copies of those that it does not have yet."""
        cdef Candidate candidate, copy
        known = {tuple(candidate.moves) for candidate in self.candidates}
        for candidate in candidates:
            if tuple(candidate.moves) not in known:
                copy = Candidate()
                copy.moves, copy.value, copy.end = candidate.moves, candidate.value, candidate.end
                self.candidates.append(copy)

    def list_candidates(self, list start, double evaluations):
        """Yields turns that begin with the legal moves `start`: the best for every next move, and more for
        those that look good. With rules that make turns very long, the poorest may have to be left out."""
        cdef double widest = min(ROOT_MARGIN_GROWTH * log(1 + evaluations / 100), WIDEST_MARGIN)
        cdef double most = LISTING_EVALUATIONS + min(evaluations / 2, 4 * LISTING_EVALUATIONS)
        cdef Move moves[MAX_MOVES]
        cdef double values[MAX_MOVES]
        cdef State child, state = self.root
        cdef double margin, best = -INFINITY
        cdef int i, count
        for move in start:
            self.game.make(&state, move)
        if not turn_goes_on(self.game, &state, 0):
            yield from self.endings(start, &state, 0)
            return
        count = self.game.search_moves(&state, moves)
        for i in range(count):
            values[i] = self.evaluator.value_after(&state, moves[i], 0)
            best = max(best, values[i])
        most += self.planner.evaluations
        for _, i in sorted([(-values[i], i) for i in range(count)]):
            if self.planner.evaluations > most:
                break
            margin = max(widest - (best - values[i]) / self.evaluator.unit, 0.0)
            make_child(self.game, &child, &state, moves[i])
            yield from self.endings([*start, moves[i]], &child, margin)

    cdef list endings(self, list start, const State* state, double margin):
        """The good ways to finish the turn from `state`, which the moves `start` lead to."""
        cdef Turns found
        cdef Candidate candidate
        cdef int i
        self.planner.plan(state, 0, margin, MAX_TURNS, &found)
        candidates = []
        for i in range(found.count):
            candidate = Candidate()
            candidate.moves = start + moves_of(&found.turns[i])
            candidate.value, candidate.end = found.turns[i].value, state[0]
            make_turn(self.game, &candidate.end, &found.turns[i])
            candidates.append(candidate)
        return candidates

    def run(self, Budget budget not None) -> None:
        """As `deepen`, with no pause."""
        for _ in self.deepen(budget, (), lambda: INFINITY):
            pass

    def deepen(self, Budget budget not None, starts, seconds_to_pause):
        """A generator that searches until the budget is spent, or returns True if nothing is left to deepen.
        It yields whenever the time that `seconds_to_pause()` gave has passed.

        Each candidate keeps the value of its last finished search, so a later call goes on from there.
        The best candidate that begins with each of `starts` gets as much effort as the best of all.
        """
        cdef Candidate candidate
        cdef double gap, value, share, last_value, last_result, effort = 1
        self.budget, self.stopped, self.bookmark_count = budget, False, 0
        self.pause_time = steady_seconds() + seconds_to_pause()
        while effort < MOST_EFFORT:
            effort, last_value, last_result = effort * DEEPENING, INFINITY, 0
            for candidate, gap in self.by_urgency(starts):
                share = effort * exp(-gap / (ROOT_TRAILING * self.evaluator.unit))
                if fabs(last_value - candidate.value) < ALIKE * self.evaluator.unit and candidate.effort > 0:
                    candidate.value, candidate.effort = last_result, share  # a mirror image of the last one
                elif share >= 1 and share > candidate.effort:
                    value = self.search_until_pause(candidate, share)
                    while self.is_pausing:
                        yield
                        self.pause_time = steady_seconds() + seconds_to_pause()
                        value = self.search_until_pause(candidate, share)
                    if self.stopped:
                        return False
                    last_value, last_result = candidate.value, value
                    candidate.value, candidate.effort = value, share
                self.progress += 1
        return True

    cdef list by_urgency(self, starts):
        """Each candidate, with how far it trails the best of those that it competes with."""
        cdef Candidate candidate
        cdef double best
        self.candidates = self.ranked()
        gaps = dict.fromkeys(self.candidates, INFINITY)
        for start in [[], *starts]:
            best = -INFINITY
            for candidate in self.candidates:
                if candidate.moves[:len(start)] == start:
                    best = max(best, candidate.value)
                    gaps[candidate] = min(gaps[candidate], best - candidate.value)
        return sorted(gaps.items(), key=itemgetter(1))

    cdef double search_until_pause(self, Candidate candidate, double effort) noexcept:
        self.is_pausing = False
        with nogil:
            return self.search(&candidate.end, effort, candidate.value, 0)

    cdef double search(self, const State* state, double effort, double static, int depth) noexcept nogil:
        """The value of the end of a turn, which the value function puts at `static`."""
        if effort < 1 or self.game.step(state) != CHANCE:
            return static
        return self.average(state, effort / TURN_COST, depth)

    cdef double average(self, const State* state, double effort, int depth) noexcept nogil:
        cdef uint64_t key = hash_words(state, self.game.state_size // 8)
        cdef const Bookmark* bookmark = self.take_bookmark()
        cdef Outcomes outcomes
        cdef State child
        cdef double odds, value, total
        cdef int i, turn
        if bookmark == NULL and self.table.find(key, effort, &total):
            return total
        total = bookmark.value if bookmark else 0
        self.game.outcomes(state, &outcomes)
        for turn in range(bookmark.next if bookmark else 0, outcomes.count):
            i = (turn + self.thread // 2 * 3) % outcomes.count
            i = outcomes.count - 1 - i if self.thread % 2 else i
            odds = outcomes.ways[i] / <double>outcomes.total
            make_child(self.game, &child, state, outcomes.moves[i])
            value = self.after_draw(&child, effort * odds, depth + 1)
            if self.is_pausing:
                self.leave_bookmark(turn, total)
            if self.is_pausing or self.stopped:
                return 0
            total += odds * value
        self.table.store(key, effort, total)
        return total

    cdef double after_draw(self, const State* state, double effort, int depth) noexcept nogil:
        if self.game.step(state) == CHANCE:
            return self.average(state, effort, depth)
        if effort < LEAST_PLANNED or self.game.step(state) == OVER:
            self.planner.evaluations += 1
            return self.evaluator.value(state, 0)
        cdef uint64_t key = hash_words(state, self.game.state_size // 8)
        cdef double value
        if self.bookmark_count or not self.table.find(key, effort, &value):
            value = self.best_turn(state, effort, depth)
            if not (self.stopped or self.is_pausing):
                self.table.store(key, effort, value)
        return value

    cdef double best_turn(self, const State* state, double effort, int depth) noexcept nogil:
        cdef const Bookmark* bookmark = self.take_bookmark()
        cdef Turns found
        cdef State end
        cdef double margin, share, value, best = -INFINITY, trailing = TRAILING * self.evaluator.unit
        cdef int i, first = 0
        if bookmark == NULL and self.stops_or_pauses(depth):
            return 0
        if bookmark and bookmark.found.count:
            first, best, found = bookmark.next, bookmark.value, bookmark.found
        else:
            margin = min(MARGIN + MARGIN_GROWTH * log(1 + effort), WIDEST_MARGIN)
            self.planner.plan(state, 0, margin, 1 if effort < 1 else MAX_TURNS // 2, &found)
        for i in range(first, found.count):
            share = effort * exp((found.turns[i].value - found.turns[0].value) / trailing)
            copy_state(self.game, &end, state)
            make_turn(self.game, &end, &found.turns[i])
            value = self.search(&end, share, found.turns[i].value, depth + 1)
            if self.is_pausing:
                self.leave_bookmark(i, best).found = found
                return 0
            best = max(best, value)
        return best

    cdef inline bint stops_or_pauses(self, int depth) noexcept nogil:
        """Before a turn is planned: whether the search stops or pauses here."""
        if self.planner.evaluations >= self.budget.work or time_is_up(self.budget):
            self.stopped = True
        elif self.pause_time < INFINITY and depth < MOST_BOOKMARKS and steady_seconds() >= self.pause_time:
            self.is_pausing = True
            self.leave_bookmark(0, 0).found.count = 0
        return self.stopped or self.is_pausing

    cdef inline Bookmark* leave_bookmark(self, int next, double value) noexcept nogil:
        cdef Bookmark* bookmark = &self.bookmarks[self.bookmark_count]
        bookmark.next, bookmark.value = next, value
        self.bookmark_count += 1
        return bookmark

    cdef inline const Bookmark* take_bookmark(self) noexcept nogil:
        """NULL unless the search is on its way back down after a pause."""
        if self.bookmark_count == 0:
            return NULL
        self.bookmark_count -= 1
        return &self.bookmarks[self.bookmark_count]

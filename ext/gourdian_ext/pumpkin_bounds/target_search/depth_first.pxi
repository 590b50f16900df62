# A depth-first search of the real game for a target score, through the positions that the sketches leave
# open. Held to compact patches, it finds games that a beam misses. With no such limit it tries every game.
#
# From its siblings: RealTurns (real_turns), is_seen and mark_seen (seen), and key_words (keys).

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport INT16_MAX
from libc.stdlib cimport qsort

from gourdian_ext.core cimport State, Timeline
from gourdian_ext.enums.pumpkin cimport Sketching
from gourdian_ext.pumpkin cimport Table
from gourdian_ext.search cimport Budget, ProofTable


cdef enum:
    PAIRS_PER_SEED = 4  # in a rank, so many adjacent pairs are worth one seed of slack

cdef double STACK_SHARE = 0.2  # of the memory

cdef struct Pending:
    Reached position
    int rank
    int place  # on the stack when it was put there, which breaks ties
    int depth
    bint is_expanded


cdef class DepthFirstSearch(RealTurns):
    """Each call of `find` goes on from where the last one stopped."""

    cdef ProofTable seen
    cdef Pending* stack  # a position stays until all that follow it are done
    cdef int count, room
    cdef readonly int target
    cdef bint overflowed

    def __init__(
        self, Timeline position not None, SketchSearch sketches not None, bint by_links, int target,
        looseness: int | None, size_t memory,
    ) -> None:
        """With a `looseness`, it guesses."""
        RealTurns.__init__(self, position, sketches, by_links)
        self.target, self.best_score = target, target - 1
        if looseness is not None:
            self.guesses, self.looseness = True, looseness
        cdef size_t words = key_words(&self.game.rules, <const Table*>&self.root)
        self.seen = ProofTable(words, <size_t>(memory * (1 - STACK_SHARE)))
        self.room = <int>min(memory * STACK_SHARE / sizeof(Pending) + 1, 1e9)
        self.stack = <Pending*>PyMem_RawMalloc(self.room * sizeof(Pending))
        if self.stack == NULL:
            raise MemoryError
        self.stack[0].position.state, self.stack[0].depth, self.stack[0].is_expanded = self.root, 0, False
        self.count = 1

    def __dealloc__(self):
        PyMem_RawFree(self.stack)

    @property
    def finished(self) -> bool:
        return self.count == 0 or self.best_score >= self.target

    @property
    def refutes(self) -> bool:
        """Whether it has proven that no game reaches the target."""
        return self.count == 0 and self.best_score < self.target and not (self.guesses or self.overflowed)

    def find(self, Budget budget not None) -> list[int] | None:
        """The moves of a whole game with the target's seeds or more."""
        self.sketches.target = self.target
        self.sketches.ceilings.allow(budget, budget.work)
        with nogil:
            while self.count and self.best_score < self.target and not self.sketches.ceilings.meter.spent:
                self._step()
        if self.best_score < self.target:
            return None
        moves, index = moves_taken(&self.best_turn), self.best_turn.parent
        while index:
            moves[:0] = moves_taken(&self.stack[index].position.turn)
            index = self.stack[index].position.turn.parent
        return moves

    cdef void _step(self) noexcept nogil:
        cdef int first = self.count
        cdef Pending* top = &self.stack[first - 1]
        if top.is_expanded:
            self.count -= 1
            return
        self.expand(&top.position.state, first - 1)
        top.is_expanded = not self.sketches.ceilings.meter.spent
        qsort(&self.stack[first], self.count - first, sizeof(Pending), by_rank)

    cdef void offer(self, const State* state, const TurnTaken* taken) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef Key key
        self.write_key(table, &key)
        if self.sketches.is_spent() or is_seen(self.seen, &key, table.scores[0]):
            return
        cdef int slack = self.sketches.slack(table, 0, self.by_links)
        if slack < 0 or not self.guesses and not self.sketches.leaves_open(table, Sketching.GHOSTS):
            return
        cdef int depth = self.stack[taken.parent].depth + 1
        self.overflowed |= self.count == self.room
        if self.count < self.room:
            mark_seen(self.seen, &key, table.scores[0], INT16_MAX - depth)
            self.stack[self.count] = Pending(
                Reached(state[0], taken[0]), PAIRS_PER_SEED * slack - looseness_of(&table.patch), self.count,
                depth, False,
            )
            self.count += 1


cdef int by_rank(const void* first, const void* second) noexcept nogil:
    """The best goes last, to the top of the stack."""
    cdef const Pending* one = <const Pending*>first
    cdef const Pending* other = <const Pending*>second
    return one.rank - other.rank if one.rank != other.rank else other.place - one.place

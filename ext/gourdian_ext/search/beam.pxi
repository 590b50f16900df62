# Beam search for one player who knows the draws. It finds good lines, and proves no upper bound.
#
# From budget.pxi: Budget, time_is_up. From planner.pxi: Turn, Turns, Planner, make_turn, MAX_TURN_LENGTH,
# MAX_TURNS.

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc, PyMem_RawRealloc
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy, memset

from gourdian_ext.core cimport (
    CHANCE, DECISION, OVER, Game, Move, Outcomes, Rng, State, Timeline, copy_state, mix,
)


cdef enum:
    KEYS_PER_NODE = 8
    OPEN_ENDS = 6
    START = -1        # the `parent_at` of the first position
    OVERTIME = 50000  # evaluations: many times what finishing an ordinary game takes

cdef struct BeamNode:
    State state
    double value
    int64_t parent_at  # the index in `history` of the turn before `turn`
    Turn turn

# The best `room` nodes offered, with the worst on top.
cdef struct Heap:
    BeamNode* nodes
    int* order
    int count
    int room

BYTES_PER_NODE = 2 * (sizeof(BeamNode) + sizeof(int)) + 8 * KEYS_PER_NODE + 50 * 7 * sizeof(Move)


cdef class Beam:
    """Keeps the `width` best positions after each turn. A line ends with the game, or at a draw that is
    still chance: those are its open ends."""

    cdef Game game
    cdef Planner planner
    cdef double margin
    cdef Timeline start
    cdef Heap layer, following, finished, open_ends
    cdef uint64_t* keys
    cdef Move* history  # for each turn kept: the index of the turn before it, its length, its moves
    cdef int64_t history_used, history_room
    cdef int64_t overtime  # evaluations made since the budget was spent
    cdef Rng rng

    def __cinit__(self, Timeline start not None, Planner planner not None, int width, double margin):
        self.game, self.planner, self.start, self.margin = start.game, planner, start, margin
        width = max(width, 1)
        self.keys = <uint64_t*>PyMem_RawMalloc(KEYS_PER_NODE * width * sizeof(uint64_t))
        if not (
            self.keys != NULL and allocate_heap(&self.layer, width) and allocate_heap(&self.following, width)
            and allocate_heap(&self.finished, 1) and allocate_heap(&self.open_ends, OPEN_ENDS)
        ):
            raise MemoryError

    def __dealloc__(self):
        release_heap(&self.layer)
        release_heap(&self.following)
        release_heap(&self.finished)
        release_heap(&self.open_ends)
        PyMem_RawFree(self.keys)
        PyMem_RawFree(self.history)

    def run(self, Budget budget not None) -> list[list[int]]:
        """The decisions of the best finished line and of the best open ones. When the budget is spent the
        beam narrows to one line, and after some overtime that is finished at random, so there is always a
        result, and soon."""
        cdef BeamNode first
        first.state, first.parent_at, first.turn.length = self.start.now().state, START, 0
        memset(self.keys, 0, KEYS_PER_NODE * self.layer.room * sizeof(uint64_t))
        self.admit(&first)
        while self.following.count:
            self.layer, self.following = self.following, self.layer
            self.following.count = 0
            self.grow_history()
            with nogil:
                self.advance(budget)
        lines = [self.line_to(&self.finished.nodes[i]) for i in range(self.finished.count)]
        ranked = sorted([(-self.open_ends.nodes[i].value, i) for i in range(self.open_ends.count)])
        return lines + [self.line_to(&self.open_ends.nodes[<int>i]) for _, i in ranked]

    cdef int grow_history(self) except -1:
        cdef int64_t needed = self.history_used
        cdef int i
        for i in range(self.layer.count):
            needed += 2 + self.layer.nodes[i].turn.length
        if needed <= self.history_room:
            return 0
        cdef Move* grown = <Move*>PyMem_RawRealloc(self.history, (needed + needed // 8) * sizeof(Move))
        if grown == NULL:
            raise MemoryError
        self.history, self.history_room = grown, needed + needed // 8
        return 0

    cdef void advance(self, Budget budget) noexcept nogil:
        cdef int i, best = 0
        memset(self.keys, 0, KEYS_PER_NODE * self.layer.room * sizeof(uint64_t))
        for i in range(self.layer.count):
            best = i if self.layer.nodes[i].value > self.layer.nodes[best].value else best
        cdef int64_t before = self.planner.evaluations
        self.expand(&self.layer.nodes[best])
        for i in range(self.layer.count):
            if self.planner.evaluations >= budget.work or time_is_up(budget):
                self.overtime += self.planner.evaluations - before if i == 0 else 0
                return
            if i != best:
                self.expand(&self.layer.nodes[i])

    cdef void expand(self, const BeamNode* parent) noexcept nogil:
        cdef Turns found
        cdef BeamNode child
        cdef int i
        child.parent_at = self.history_used
        self.history[child.parent_at] = parent.parent_at
        self.history[child.parent_at + 1] = parent.turn.length
        memcpy(self.history + child.parent_at + 2, parent.turn.moves, parent.turn.length * sizeof(Move))
        self.history_used += 2 + parent.turn.length
        if self.overtime < OVERTIME:
            self.planner.plan(&parent.state, 0, self.margin, MAX_TURNS, &found)
        else:
            found.count, found.turns[0] = 1, self.random_turn(parent.state)
        for i in range(found.count):
            copy_state(self.game, &child.state, &parent.state)
            child.turn = found.turns[i]
            make_turn(self.game, &child.state, &child.turn)
            self.admit(&child)

    cdef Turn random_turn(self, State state) noexcept nogil:
        cdef Turn turn
        turn.length, turn.value = 0, 0
        while turn.length < MAX_TURN_LENGTH and self.game.step(&state) == DECISION:
            turn.moves[turn.length] = self.game.random_move(&state, &self.rng)
            self.game.make(&state, turn.moves[turn.length])
            turn.length += 1
        return turn

    cdef void admit(self, BeamNode* node) noexcept nogil:
        """Make the known draws, and keep the node if it is among the best."""
        cdef Outcomes outcomes
        while self.game.step(&node.state) == CHANCE:
            self.game.outcomes(&node.state, &outcomes)
            if outcomes.count > 1:
                break
            self.game.make(&node.state, outcomes.moves[0])
        node.value = self.planner.evaluator.value(&node.state, 0)
        self.planner.evaluations += 1
        # Nodes of the very same value are transpositions or mirror images, so only one is kept.
        cdef uint64_t key = mix(<uint64_t><int64_t>(node.value / self.planner.evaluator.unit * 1e5) + 1)
        cdef uint64_t* slot = &self.keys[key % (KEYS_PER_NODE * self.layer.room)]
        if self.game.step(&node.state) == OVER:
            push_node(&self.finished, node)
        elif slot[0] != key:
            slot[0] = key
            push_node(&self.following if self.game.step(&node.state) == DECISION else &self.open_ends, node)

    cdef list line_to(self, const BeamNode* node):
        moves = [node.turn.moves[i] for i in range(node.turn.length)]
        cdef int64_t parent_at = node.parent_at
        while parent_at != START:
            moves[:0] = [self.history[parent_at + 2 + i] for i in range(<int>self.history[parent_at + 1])]
            parent_at = self.history[parent_at]
        return moves


cdef bint allocate_heap(Heap* heap, int room) noexcept:
    heap.nodes = <BeamNode*>PyMem_RawMalloc(room * sizeof(BeamNode))
    heap.order = <int*>PyMem_RawMalloc(room * sizeof(int))
    heap.room = room
    return heap.nodes != NULL and heap.order != NULL


cdef void release_heap(Heap* heap) noexcept:
    PyMem_RawFree(heap.nodes)
    PyMem_RawFree(heap.order)


cdef inline double value_at(const Heap* heap, int place) noexcept nogil:
    return heap.nodes[heap.order[place]].value if place < heap.count else INFINITY


cdef void push_node(Heap* heap, const BeamNode* node) noexcept nogil:
    cdef int slot, place, child
    if heap.count < heap.room:
        slot = place = heap.count
        heap.count += 1
        while place > 0 and value_at(heap, (place - 1) // 2) > node.value:
            heap.order[place] = heap.order[(place - 1) // 2]
            place = (place - 1) // 2
    elif node.value > value_at(heap, 0):
        slot, place = heap.order[0], 0
        while True:
            child = 2 * place + 1 + (value_at(heap, 2 * place + 2) < value_at(heap, 2 * place + 1))
            if value_at(heap, child) >= node.value:
                break
            heap.order[place] = heap.order[child]
            place = child
    else:
        return
    heap.order[place], heap.nodes[slot] = slot, node[0]

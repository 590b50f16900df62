# The ways to make one turn, as far as a search has listed them. They are the same in every determinization.
#
# From evaluator.pxi: ValueFunction. From sampling.pxi: first_moves.

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

from gourdian_ext.core cimport (
    MAX_MOVES, OVER, Game, Move, State, Timeline, hash_words, make_child, turn_goes_on,
)


cdef enum:
    ROOT = 0
    MOST_TURN_NODES = 8192  # a race goes over them all for each batch
    OPTIONS_PER_NODE = 2    # the room kept for them, on average

# The table after some moves of the turn. Other orders of those moves lead to the same node.
cdef struct TurnNode:
    uint64_t key
    int32_t parent          # from which it was first reached,
    Move move               # and by what
    int32_t first_option
    int32_t options         # 0 until it is expanded
    bint ends_plan
    bint is_settled         # then `outcome` is its value, and there is no more to learn
    float prior             # the value function's value
    double outcome
    # The rest is a race's.
    int32_t visits
    double total, squares   # of its rollouts' gains or, once it is settled, of its determinizations' outcomes
    float evidence          # the gains at and below it, each times its precision
    float precision
    float gain, variance    # the posterior
    int32_t best_end        # the most promising node at or below it

cdef struct TurnOption:
    Move move
    int32_t node


cdef class TurnTree:
    cdef Game game
    cdef ValueFunction values
    cdef State start
    cdef int seat
    cdef TurnNode* nodes  # each comes after its parent
    cdef TurnOption* options
    cdef int node_count, option_count, capacity
    cdef int32_t by_key[MOST_TURN_NODES]  # a cache: an order that is not merged costs only time

    def __init__(self, Timeline sampled not None, ValueFunction values not None, size_t memory) -> None:
        """`sampled` is any one determinization of the mover's view."""
        cdef size_t fitting = memory // (sizeof(TurnNode) + OPTIONS_PER_NODE * sizeof(TurnOption))
        self.game, self.values = sampled.game, values
        self.seat, self.start = sampled.mover, sampled.now().state
        self.capacity = min(max(fitting, <size_t>MAX_MOVES + 1), <size_t>MOST_TURN_NODES)
        self.nodes = <TurnNode*>PyMem_RawMalloc(self.capacity * sizeof(TurnNode))
        self.options = <TurnOption*>PyMem_RawMalloc(self.capacity * OPTIONS_PER_NODE * sizeof(TurnOption))
        if self.nodes == NULL or self.options == NULL:
            raise MemoryError
        self.add_node(&self.start, ROOT, 0)

    def __dealloc__(self):
        PyMem_RawFree(self.nodes)
        PyMem_RawFree(self.options)

    def add_turn(self, moves: list[int]) -> None:
        """List every option on its way. It may be a combination that no greedy choice would find."""
        cdef int node = ROOT
        for move in moves:
            self.expand(node)
            node = self.child(node, move)
            if node == ROOT:
                return

    def allow_only(self, moves: list[int]) -> None:
        """Make this the one turn of a new tree."""
        cdef State state = self.start
        cdef Move move
        for move in moves:
            self.add_options(self.node_count - 1, &state, &move, 1)
            self.game.make(&state, move)

    cdef int add_node(self, const State* state, int parent, Move move) noexcept nogil:
        """Returns the new node, or the one that another order of moves has made for `state`."""
        cdef uint64_t key = hash_words(state, self.game.state_size // 8)
        cdef int32_t* known = &self.by_key[key % MOST_TURN_NODES]
        if known[0] != ROOT and self.nodes[known[0]].key == key:
            return known[0]
        cdef TurnNode* node = &self.nodes[self.node_count]
        memset(node, 0, sizeof(TurnNode))
        node.key, node.parent, node.move = key, parent, move
        node.outcome = self.values.value(state, self.seat)
        node.prior = node.outcome
        node.ends_plan = self.game.reveals(move) or not turn_goes_on(self.game, state, self.seat)
        node.is_settled = self.game.step(state) == OVER
        known[0] = self.node_count
        self.node_count += 1
        return known[0]

    cdef void add_options(self, int node, const State* state, const Move* moves, int count) noexcept nogil:
        """Unless there is no room for them all."""
        cdef State child
        cdef int i
        if (
            self.node_count + count > self.capacity
            or self.option_count + count > OPTIONS_PER_NODE * self.capacity
        ):
            return
        self.nodes[node].first_option, self.nodes[node].options = self.option_count, count
        for i in range(count):
            make_child(self.game, &child, state, moves[i])
            self.options[self.option_count] = TurnOption(moves[i], self.add_node(&child, node, moves[i]))
            self.option_count += 1

    cdef bint expand(self, int node) noexcept nogil:
        """Returns whether it has options now."""
        cdef Move moves[MAX_MOVES]
        cdef State state = self.start
        cdef int count
        if not (self.nodes[node].options or self.nodes[node].ends_plan or self.nodes[node].is_settled):
            self.make_moves(&state, node)
            count = self.values.shortlist(&state, moves) if node else first_moves(self.game, &state, moves)
            self.add_options(node, &state, moves, count)
        return self.nodes[node].options > 0

    cdef int finish(self, int node) noexcept nogil:
        """The end of the turn from `node` by the best priors, or as far as there is room to go."""
        cdef const TurnOption* options
        cdef int i, count
        while self.expand(node):
            options, count = self.options_of(node), self.nodes[node].options
            node = options[0].node
            for i in range(1, count):
                if self.nodes[options[i].node].prior > self.nodes[node].prior:
                    node = options[i].node
        return node

    cdef void make_moves(self, State* sampled, int node) noexcept nogil:
        """From the root to `node`. It reads only what never changes, so it needs no lock."""
        if node != ROOT:
            self.make_moves(sampled, self.nodes[node].parent)
            self.game.make(sampled, self.nodes[node].move)

    cdef inline const TurnOption* options_of(self, int node) noexcept nogil:
        return self.options + self.nodes[node].first_option

    cdef int child(self, int node, Move move) noexcept nogil:
        """ROOT if there is none."""
        cdef int i
        for i in range(self.nodes[node].options):
            if self.options_of(node)[i].move == move:
                return self.options_of(node)[i].node
        return ROOT

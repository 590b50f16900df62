# Multi-observer information set Monte Carlo tree search, with rollouts and upper confidence bounds.
#
# Every seat has its own tree, which follows the moves as that seat sees them, so no seat's statistics depend
# on a card hidden from it. Two orders of the same moves in one turn lead to the same node, if they leave the
# table looking the same.
#
# Long shots, such as offers of a trade, are tried only as first moves, by progressive widening.
#
# From policy.pxi: best_of. From evaluator.pxi: Evaluator. From sampling.pxi: SamplingSearch. From
# checklist.pxi: Checklist, start_checklist, tick, any_unticked. From rollout_edge.pxi: RolloutEdge,
# add_reward, upper_bound. From rollout_tree.pxi: RolloutTree, NO_NODE.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint64_t

from gourdian_ext.core cimport (
    CHANCE, DECISION, MAX_MOVES, MAX_SEATS, OVER, Move, State, Step, Timeline, below, mix,
)


cdef enum:
    MAX_OPENING = 512
    MAX_DEPTH = 512  # the most decisions that one iteration follows in the trees
    FORCED_VISIT_PERIOD = 12  # the first moves share at least one in so many iterations evenly
    TRANSPOSITIONS = 1 << 14  # a cache: an order that is not merged costs only time

# The highest of many noisy estimates is biased upwards, so a long shot has to win by this much.
cdef double LONG_SHOT_HANDICAP = 0.025  # of the range of rewards

# Where a seat is in its tree.
cdef struct TreeCursor:
    int32_t node
    uint64_t path_hash  # of the node where this run of one player's moves began, and of those in any order

cdef struct Transposition:
    uint64_t key
    int32_t node

cdef struct Choice:
    int32_t node
    int index  # among its edges
    int seat


cdef inline TreeCursor start_of_run(int32_t node) noexcept nogil:
    return TreeCursor(node, mix(<uint64_t>node << 32))


@cython.final
cdef class Ismcts(SamplingSearch):
    cdef Evaluator evaluator
    cdef double exploration
    cdef Move opening[MAX_OPENING]
    cdef int opening_length
    cdef RolloutTree tree        # node seat + 1 is that seat's root
    cdef Transposition transpositions[TRANSPOSITIONS]
    cdef Checklist legal
    cdef int64_t tree_moves
    cdef int ordinary_moves      # the first moves that are not long shots, which come first at the root
    cdef int admitted            # those, and the long shots that have been tried
    cdef int64_t next_widening   # the iteration in which one more long shot is tried
    cdef double lowest, highest  # the rewards seen so far

    def __init__(
        self, Timeline position not None, Evaluator evaluator not None, uint64_t seed, size_t memory,
        double exploration, opening=(),
    ) -> None:
        """The trees take at most `memory` bytes. `exploration` is a share of the range of rewards. Every
        iteration begins with the moves `opening`, which the mover can plan at once, so that the mean reward
        is the value of that very turn."""
        SamplingSearch.__init__(self, position, seed)
        for move in opening[:MAX_OPENING]:
            self.opening[self.opening_length] = move
            self.opening_length += 1
        self.evaluator, self.exploration, self.tree = evaluator, exploration, RolloutTree(memory)
        self.lowest, self.highest, self.next_widening = INFINITY, -INFINITY, 50
        self.add_roots()

    @property
    def node_count(self) -> int:
        """The positions that the trees have reached, with each order of moves apart."""
        return self.game.seats + self.tree.edge_count

    @property
    def moves(self) -> int:
        """All that have been made, in the trees and in rollouts, draws included."""
        return self.tree_moves + self.evaluator.moves

    def branches(self, path: list[int]) -> list[tuple[int, int, float, float, float]]:
        """The mover's options after its own moves `path`, as (move, visits, handicap, total, squares)."""
        cdef int32_t node = self.seat + 1
        cdef const RolloutEdge* edge
        cdef int i
        for move in path:
            edge = self.tree.find(node, move)
            node = edge.node if edge else NO_NODE
        found = []
        for i in range(self.tree.degree(node)):
            edge = self.tree.edges_of(node) + i
            if not self.game.is_long_shot(edge.move):
                found.append((edge.move, edge.visits, 0.0, edge.total, edge.squares))
            elif edge.visits:
                found.append((edge.move, edge.visits, self.handicap(), edge.total, edge.squares))
        return found

    cdef void add_roots(self) noexcept:
        """Make the roots, and an edge for each first move. Those are the same in every determinization."""
        cdef State sampled
        cdef Move moves[MAX_MOVES]
        cdef int _, i, count = 0
        for _ in range(self.game.seats):
            self.tree.add_node()
        self.determinize(&sampled, &self.rng)
        if self.game.step(&sampled) == DECISION:
            count = self.game.search_moves(&sampled, moves)
        self.ordinary_moves = self.admitted = self.put_long_shots_last(moves, count)
        for i in range(count):
            self.tree.add_edge(self.seat + 1, moves[i])

    cdef inline int put_long_shots_last(self, Move* moves, int count) noexcept nogil:
        """Returns the number of the other moves."""
        cdef int i, others = 0
        for i in range(count):
            if not self.game.is_long_shot(moves[i]):
                moves[others], moves[i] = moves[i], moves[others]
                others += 1
        return others

    cdef double iterate(self) noexcept nogil:
        cdef State sampled
        cdef Choice path[MAX_DEPTH]
        cdef double rewards[MAX_SEATS]
        self.determinize(&sampled, &self.rng)
        cdef int depth = self.descend(&sampled, path)
        self.evaluator.evaluate(&sampled, rewards, &self.rng)
        self.back_up(path, depth, rewards)
        return rewards[self.seat]

    cdef int descend(self, State* sampled, Choice* path) noexcept nogil:
        """Play on in the trees as far as a move that is new to them. Returns the number of choices made."""
        cdef TreeCursor cursors[MAX_SEATS]
        cdef RolloutEdge* chosen
        cdef Step step
        cdef int32_t node
        cdef int i, seat, depth = 0
        for seat in range(self.game.seats):
            cursors[seat] = start_of_run(seat + 1)
        for i in range(self.opening_length):
            self.follow(sampled, self.opening[i], NULL, cursors)
        while depth < MAX_DEPTH:
            step = self.game.step(sampled)
            if step == OVER:
                break
            if step == CHANCE:
                self.follow(sampled, self.game.draw(sampled, &self.rng), NULL, cursors)
                continue
            seat = self.game.mover(sampled)
            node = cursors[seat].node
            if node == NO_NODE:
                break
            chosen = self.select_first() if node == self.seat + 1 else self.select(sampled, node)
            if chosen == NULL:
                break
            path[depth] = Choice(node, chosen - self.tree.edges_of(node), seat)
            depth += 1
            if chosen.visits == 0:
                self.game.make(sampled, chosen.move)
                self.tree_moves += 1
                break
            self.follow(sampled, chosen.move, chosen, cursors)
        return depth

    cdef void follow(
        self, State* sampled, Move move, RolloutEdge* chosen, TreeCursor* cursors
    ) noexcept nogil:
        """Make `move`, and take every seat down its own tree. `chosen` is the mover's edge, if it chose."""
        cdef RolloutEdge* edges[MAX_SEATS]
        cdef int seat, mover = self.game.mover(sampled)
        cdef int32_t node
        cdef Move seen
        for seat in range(self.game.seats):
            node, edges[seat] = cursors[seat].node, NULL
            if node == NO_NODE:
                continue
            seen = self.game.observe(sampled, move, seat)
            edges[seat] = chosen if chosen and seat == mover else self.tree.find(node, seen)
            if edges[seat]:
                self.tree.fetch(edges[seat].node)
            else:
                edges[seat] = self.tree.add_edge(node, seen)
            cursors[seat].path_hash += mix(seen + 1)
        self.game.make(sampled, move)
        self.tree_moves += 1
        cdef bint run_ends = chosen == NULL or self.game.mover(sampled) != mover
        for seat in range(self.game.seats):
            node = self.node_after(edges[seat], sampled, cursors[seat].path_hash) if edges[seat] else NO_NODE
            cursors[seat] = start_of_run(node) if run_ends else TreeCursor(node, cursors[seat].path_hash)

    cdef int32_t node_after(self, RolloutEdge* edge, const State* sampled, uint64_t path_hash) noexcept nogil:
        """A new node, unless this or another order of the same moves has come to `sampled` before."""
        cdef uint64_t key
        cdef Transposition* known
        if edge.node == NO_NODE:
            key = path_hash ^ self.game.public_key(sampled)
            known = &self.transpositions[key % TRANSPOSITIONS]
            if known.key != key or known.node == NO_NODE:
                known[0] = Transposition(key, self.tree.add_node())
            edge.node = known.node
        return edge.node

    cdef RolloutEdge* select_first(self) noexcept nogil:
        """Every first move but a long shot gets a least share of the visits, since a few rollouts can
        undervalue the first step of a combination."""
        cdef RolloutEdge* edges = self.tree.edges_of(self.seat + 1)
        cdef int waiting = self.tree.degree(self.seat + 1) - self.admitted
        cdef int i
        if waiting and (self.iterations == self.next_widening or self.admitted == 0):
            self.next_widening += 8 + self.iterations // 8
            i = self.admitted + below(&self.rng, waiting)
            edges[self.admitted], edges[i] = edges[i], edges[self.admitted]
            edges[self.admitted].available = 1
            self.admitted += 1
            return &edges[self.admitted - 1]
        cdef Move indices[MAX_MOVES]
        cdef double bounds[MAX_MOVES]
        cdef double width = self.width(), handicap = self.handicap()
        cdef int64_t least_visits = self.iterations // (FORCED_VISIT_PERIOD * max(self.ordinary_moves, 1))
        for i in range(self.admitted):
            edges[i].available += 1
            indices[i], bounds[i] = i, upper_bound(&edges[i], width)
            if i >= self.ordinary_moves:
                bounds[i] -= handicap
            elif edges[i].visits < least_visits:
                bounds[i] = INFINITY
        return &edges[best_of(indices, bounds, self.admitted, &self.rng)]

    cdef RolloutEdge* select(self, const State* sampled, int32_t node) noexcept nogil:
        """An untried move, or else the one with the highest upper confidence bound. Ties fall at random.
        NULL if there is no room for a new edge, and no old one is legal."""
        cdef Move moves[MAX_MOVES]
        cdef Move indices[MAX_MOVES]  # of the edges that are legal in this determinization
        cdef double bounds[MAX_MOVES]
        cdef RolloutEdge* edges = self.tree.edges_of(node)
        cdef RolloutEdge* fresh
        cdef int i, tried = 0, count = self.put_long_shots_last(moves, self.game.search_moves(sampled, moves))
        start_checklist(&self.legal, moves, count)
        for i in range(self.tree.degree(node)):
            if tick(&self.legal, edges[i].move):
                edges[i].available += 1
                indices[tried] = i
                tried += 1
        if tried < count:
            fresh = self.tree.add_edge(node, any_unticked(&self.legal, &self.rng))
            if fresh:
                fresh.available = 1
                return fresh
        if tried == 0:
            return NULL
        cdef double width = self.width()
        for i in range(tried):
            bounds[i] = upper_bound(&edges[indices[i]], width)
        return &edges[best_of(indices, bounds, tried, &self.rng)]

    cdef inline double width(self) noexcept nogil:
        """Exploration is scaled to the range of rewards, or raw scores would drown it."""
        return self.exploration * (self.highest - self.lowest if self.highest > self.lowest else 1)

    cdef inline double handicap(self) noexcept nogil:
        return LONG_SHOT_HANDICAP * (1 if self.game.seats > 1 else max(self.highest - self.lowest, 0.0))

    cdef void back_up(self, const Choice* path, int depth, const double* rewards) noexcept nogil:
        cdef int i
        for i in range(self.game.seats):
            self.lowest, self.highest = min(self.lowest, rewards[i]), max(self.highest, rewards[i])
        for i in range(depth):
            add_reward(self.tree.edges_of(path[i].node) + path[i].index, rewards[path[i].seat])

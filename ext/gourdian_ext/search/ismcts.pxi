# Multi-observer information set Monte Carlo tree search.
#
# Each iteration samples a world that fits the view. Every seat has its own tree, which follows the moves
# as that seat sees them, so no seat's statistics depend on a card hidden from it. Two orders of the
# same moves in one turn lead to the same node, if they leave the table looking the same.
#
# With a value function, a move's estimate starts at that function's value for it in the current world (its
# prior), and the search learns only the correction. With rollouts there is no prior, and this is plain UCB.
#
# With rollouts, long shots such as offers of a trade are tried only as first moves, and a few at a time.
# With a value function they are left to the `Trader`: in a tree, a declined offer only puts off bad news.

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.math cimport INFINITY, log, sqrt
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t
from libc.string cimport memset

from gourdian_ext.core cimport (
    CHANCE, MAX_MOVES, MAX_SEATS, OVER, Game, Memory, Move, Rng, State, Timeline, below, copy_state, mix,
    seeded,
)


cdef enum:
    NO_NODE = 0      # node 0 is never used, so a zeroed link means none
    MAX_DEPTH = 512  # the most decisions that one iteration follows in the trees
    NEGLECT_PER_MOVE = 12
    TABULATED = 1 << 13
    TWINS = 1 << 14  # a cache: an order that is not merged costs only time

# The best of many noisy estimates flatters itself, so a long shot has to win by this much.
cdef double LONG_SHOT_HANDICAP = 0.025  # of the range of rewards

cdef struct Node:
    Move move
    double total       # of the mover's rewards, less the prior
    double squares
    float prior        # as of the last time that the move was available
    float drift        # the mean of what the moves from here have gained over their priors
    int32_t choices    # how many have been made from here
    int32_t visits
    int32_t available  # the visits to the parent in which this move was legal
    int32_t child
    int32_t sibling
    int32_t twin       # the node whose children this one uses: itself, unless another order came first

# Where a seat is in its tree.
cdef struct Place:
    int32_t node
    uint64_t route  # a hash of the node where this run of one player's moves began, and of those in any order

cdef struct Twin:
    uint64_t key
    int32_t node

cdef struct Choice:
    int32_t parent
    int32_t node
    int seat
    double prior


cdef double LOGARITHMS[TABULATED]


cdef void tabulate_logarithms() noexcept:
    cdef int count
    for count in range(1, TABULATED):
        LOGARITHMS[count] = log(count)


tabulate_logarithms()


cdef inline double logarithm(int count) noexcept nogil:
    return LOGARITHMS[count] if count < TABULATED else log(count)


cdef class Ismcts:
    """One thread's search. To use more threads, run several with different seeds and pool their branches."""

    cdef Game game
    cdef Evaluator evaluator
    cdef ValueFunction priors  # or None
    cdef double exploration
    cdef readonly double prior_visits
    cdef State view
    cdef Memory memory
    cdef int seat
    cdef Rng rng
    cdef Node* nodes           # node seat + 1 is that seat's root
    cdef Twin twins[TWINS]
    cdef int32_t capacity
    cdef readonly int32_t node_count
    cdef readonly int64_t iterations
    cdef int64_t tree_moves
    cdef int64_t neglect         # each first move is tried at least once in this many iterations
    cdef int64_t next_widening   # the iteration in which one more long shot may be tried
    cdef double lowest, highest  # the rewards seen so far
    cdef double world_total[MAX_SEATS]
    cdef Move opening[MAX_DEPTH]
    cdef int opening_length
    cdef readonly double total, squares  # of the searcher's rewards

    def __init__(
        self, Timeline position not None, Evaluator evaluator not None, uint64_t seed, size_t memory,
        double exploration, double prior_visits=0, opening=(),
    ) -> None:
        """Search the mover's view of `position`, in at most `memory` bytes of nodes.

        `exploration` is a share of the range of rewards, or with a value function a number of its units.
        A prior counts for as much as `prior_visits` visits. Every iteration begins with the moves `opening`,
        which the mover can plan at once, so that the mean reward is the value of that very turn.
        """
        cdef Timeline view = position.view(position.mover)
        self.game, self.evaluator = position.game, evaluator
        self.priors = evaluator if isinstance(evaluator, ValueFunction) else None
        self.exploration, self.prior_visits = exploration, prior_visits
        self.seat = view.mover
        self.view, self.memory = view.now().state, view.now().memories[self.seat]
        self.rng, self.next_widening = seeded(seed), 50
        self.lowest, self.highest = INFINITY, -INFINITY
        for move in opening[:MAX_DEPTH]:
            self.opening[self.opening_length] = move
            self.opening_length += 1
        firsts = sum([not self.game.is_long_shot(move) for move in view.legal_moves()])
        self.neglect = NEGLECT_PER_MOVE * max(firsts, 1)
        self.capacity = max(<size_t>(2 * MAX_MOVES), min(memory // sizeof(Node), <size_t>INT32_MAX))
        self.nodes = <Node*>PyMem_RawMalloc(self.capacity * sizeof(Node))
        if self.nodes == NULL:
            raise MemoryError
        self.node_count = 1 + MAX_SEATS
        memset(self.nodes, 0, self.node_count * sizeof(Node))

    def __dealloc__(self):
        PyMem_RawFree(self.nodes)

    @property
    def moves(self) -> int:
        """All that have been made, in the trees and in rollouts, draws included."""
        return self.tree_moves + self.evaluator.moves

    def run(self, Budget budget not None) -> None:
        """Iterate until the budget is spent, but at least once. A full tree stops growing, not learning."""
        cdef int64_t limit = min(budget.work, INT32_MAX)
        with nogil:
            self.iterate()
            while self.iterations < limit and not time_is_up(budget):
                self.iterate()

    def branches(self, path: list[int]) -> list[tuple[int, int, float, float, float]]:
        """The mover's options after its own moves `path`, as (move, visits, prior, total, squares)."""
        cdef int32_t node = self.seat + 1
        for move in path:
            node = self.nodes[self.find(node, move)].twin
        found = []
        node = self.nodes[node].child
        while node != NO_NODE:
            branch = self.nodes[node]
            if branch.visits or not self.game.is_long_shot(branch.move):
                prior = branch.prior - self.handicap(branch.move)
                found.append((branch.move, branch.visits, prior, branch.total, branch.squares))
            node = branch.sibling
        return found

    cdef void iterate(self) noexcept nogil:
        cdef State world
        cdef Place places[MAX_SEATS]
        cdef Choice path[MAX_DEPTH]
        cdef double rewards[MAX_SEATS]
        cdef double luck[MAX_SEATS]
        cdef Move move
        cdef int32_t chosen
        cdef int i, seat, depth = 0
        copy_state(self.game, &world, &self.view)
        self.game.fill_in(&world, &self.memory, &self.rng)
        self.iterations += 1
        self.measure_world(&world, luck)
        for seat in range(self.game.seats):
            places[seat] = Place(seat + 1, mix(<uint64_t>(seat + 1) << 32))
        for i in range(self.opening_length):
            self.follow(&world, self.opening[i], NO_NODE, places)

        while self.game.step(&world) != OVER and depth < MAX_DEPTH:
            if self.game.step(&world) == CHANCE:
                move = self.game.draw(&world, &self.rng)
                if self.priors is not None:
                    self.measure_draw(&world, move, luck)
                self.follow(&world, move, NO_NODE, places)
                continue
            seat = self.game.mover(&world)
            if places[seat].node == NO_NODE:
                break
            path[depth] = self.select(&world, places[seat].node)
            chosen = path[depth].node
            if chosen == NO_NODE:
                break
            self.follow(&world, self.nodes[chosen].move, chosen, places)
            depth += 1
            if self.nodes[chosen].visits == 0:
                break

        self.evaluator.evaluate(&world, rewards, &self.rng)
        for seat in range(self.game.seats):
            rewards[seat] -= luck[seat]
        self.total += rewards[self.seat]
        self.squares += rewards[self.seat] * rewards[self.seat]
        self.back_up(path, depth, rewards)

    cdef void measure_world(self, const State* world, double* luck) noexcept nogil:
        """How much better than usual the sampled hands are for each seat. It is noise, whatever the move."""
        cdef State scratch
        cdef int seat
        memset(luck, 0, MAX_SEATS * sizeof(double))
        if self.priors is None:
            return
        copy_state(self.game, &scratch, world)
        self.priors.evaluate(&scratch, luck, &self.rng)
        for seat in range(self.game.seats):
            self.world_total[seat] += luck[seat]
            luck[seat] -= self.world_total[seat] / self.iterations

    cdef void measure_draw(self, const State* world, Move move, double* luck) noexcept nogil:
        """Add a draw's luck. Its mean is 0, so taking it off the rewards cuts their noise without bias."""
        cdef int seat, drawer = self.game.mover(world)
        cdef double gain = self.priors.value_after(world, move, drawer)
        gain -= self.priors.expected_value(world, drawer)
        # `evaluate` scales the seats' chances to sum to 1, which spreads one seat's gain over the table.
        for seat in range(self.game.seats):
            luck[seat] += gain * ((seat == drawer) - (1.0 / self.game.seats if self.game.seats > 1 else 0))

    cdef void follow(self, State* world, Move move, int32_t chosen, Place* places) noexcept nogil:
        """Make `move`, and take every seat down its own tree. `chosen` is the mover's node, if it chose."""
        cdef int seat, mover = self.game.mover(world)
        cdef Move seen
        cdef Place* place
        cdef int32_t node
        for seat in range(self.game.seats):
            place = &places[seat]
            if place.node == NO_NODE:
                continue
            seen = self.game.observe(world, move, seat)
            node = chosen if seat == mover and chosen != NO_NODE else self.find(place.node, seen)
            place.node = node if node != NO_NODE else self.grow(&self.nodes[place.node].child, seen)
            place.route += mix(seen + 1)
        self.game.make(world, move)
        self.tree_moves += 1
        for seat in range(self.game.seats):
            place = &places[seat]
            if place.node != NO_NODE:
                place.node = self.twin_of(world, place[0])
                if chosen == NO_NODE or self.game.mover(world) != mover:
                    place.route = mix(<uint64_t>place.node << 32)

    cdef int32_t twin_of(self, const State* world, Place place) noexcept nogil:
        cdef Node* node = &self.nodes[place.node]
        cdef uint64_t key
        cdef Twin* twin
        if node.twin == NO_NODE:
            key = place.route ^ self.game.public_key(world)
            twin = &self.twins[key % TWINS]
            if twin.key != key or twin.node == NO_NODE:
                twin[0] = Twin(key, place.node)
            node.twin = twin.node
        return node.twin

    cdef Choice select(self, const State* world, int32_t parent) noexcept nogil:
        """The available move with the highest upper confidence bound; ties fall at random."""
        cdef Move moves[MAX_MOVES]
        cdef int32_t* links[MAX_MOVES]  # where each untried move belongs among its siblings
        cdef Choice best
        cdef Node* node
        cdef int32_t index
        cdef int32_t* link = &self.nodes[parent].child
        cdef bint first_visit = link[0] == NO_NODE, at_root = parent == self.seat + 1
        cdef bint tries_long_shots = at_root and self.priors is None
        cdef bint widen = tries_long_shots and self.iterations == self.next_widening
        # With no prior to keep, a move needs no node until it is tried.
        cdef bint grows_lazily = self.priors is None and not at_root and self.node_count < self.capacity
        cdef double bound, best_bound = -INFINITY
        cdef int i, count, ties = 0, untried = 0
        best = Choice(parent, NO_NODE, self.game.mover(world), 0)
        if self.priors is None or at_root:  # a hint gives every first move a value
            count = self.game.search_moves(world, moves)
        else:
            count = self.priors.shortlist(world, moves)
        if widen:
            self.next_widening += 8 + self.iterations // 8

        for i in range(count):
            if not tries_long_shots and self.game.is_long_shot(moves[i]):
                continue
            # Moves come in much the same order in every world, so the next sibling is usually the one.
            index = link[0]
            if not first_visit and (index == NO_NODE or self.nodes[index].move != moves[i]):
                index = self.find(parent, moves[i])
            if index == NO_NODE and grows_lazily:
                moves[untried], links[untried] = moves[i], link
                untried += 1
                continue
            if index == NO_NODE:
                index = self.grow(link, moves[i])
            if index == NO_NODE:
                continue
            node = &self.nodes[index]
            link = &node.sibling
            # The searcher's own prior is the same in every world. Another seat's depends on its hand.
            if self.priors is not None and (node.available == 0 or best.seat != self.seat):
                node.prior = self.priors.value_after(world, moves[i], best.seat)
            node.available += 1
            if untried or at_root and node.visits == 0 and not widen and self.game.is_long_shot(moves[i]):
                continue
            bound = self.upper_bound(node, self.nodes[parent].drift)
            if at_root:
                bound = INFINITY if self.is_neglected(node) else bound - self.handicap(moves[i])
            if bound > best_bound:
                best_bound, ties = bound, 0
            if bound == best_bound:
                ties += 1
                if ties == 1 or below(&self.rng, ties) == 0:
                    best.node, best.prior = index, node.prior
        if untried:
            i = below(&self.rng, untried)
            best.node = self.grow(links[i], moves[i])
            self.nodes[best.node].available = 1
        return best

    cdef inline bint is_neglected(self, const Node* first) noexcept nogil:
        """A prior can be far out, as for the first step of a combination, so no first move is left to it."""
        return not self.game.is_long_shot(first.move) and first.visits < self.iterations // self.neglect

    cdef inline double handicap(self, Move move) noexcept nogil:
        cdef double spread = 1 if self.game.seats > 1 else max(self.highest - self.lowest, 0.0)
        return LONG_SHOT_HANDICAP * spread if self.game.is_long_shot(move) else 0

    cdef inline double upper_bound(self, const Node* node, double drift) noexcept nogil:
        """Until a move has been tried often, it is taken to gain over its prior what its siblings have."""
        cdef double weight = node.visits + self.prior_visits
        if weight == 0:
            return INFINITY
        cdef double estimate = node.prior + (node.total + self.prior_visits * drift) / weight
        if self.priors is not None:
            # Wider than UCB's logarithm as visits grow, or more time would only confirm the prior.
            return estimate + self.exploration * self.priors.unit * sqrt(sqrt(node.available) / weight)
        # Rewards are scaled to their range, or raw scores would drown the exploration term.
        cdef double spread = self.highest - self.lowest if self.highest > self.lowest else 1
        return estimate + self.exploration * spread * sqrt(logarithm(node.available) / weight)

    cdef void back_up(self, const Choice* path, int depth, const double* rewards) noexcept nogil:
        cdef Node* node
        cdef double gain
        cdef int i
        for i in range(self.game.seats):
            self.lowest, self.highest = min(self.lowest, rewards[i]), max(self.highest, rewards[i])
        for i in range(depth):
            node = &self.nodes[path[i].node]
            gain = rewards[path[i].seat] - path[i].prior
            node.visits += 1
            node.total += gain
            node.squares += gain * gain
            node = &self.nodes[path[i].parent]
            node.choices += 1
            node.drift += (gain - node.drift) / node.choices

    cdef inline int32_t find(self, int32_t parent, Move move) noexcept nogil:
        cdef int32_t node = self.nodes[parent].child
        while node != NO_NODE and self.nodes[node].move != move:
            node = self.nodes[node].sibling
        return node

    cdef int32_t grow(self, int32_t* link, Move move) noexcept nogil:
        """Insert a node at `link` in a list of siblings, or return NO_NODE if the memory is used up."""
        if self.node_count == self.capacity:
            return NO_NODE
        cdef Node* node = &self.nodes[self.node_count]
        memset(node, 0, sizeof(Node))
        node.move, node.sibling = move, link[0]
        link[0] = self.node_count
        self.node_count += 1
        return link[0]

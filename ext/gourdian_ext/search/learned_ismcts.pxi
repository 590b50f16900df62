# Multi-observer information set Monte Carlo tree search, with a value function in place of rollouts.
#
# A seat's node is a hash of the moves as that seat has seen them, in any order within one player's run of
# moves. A move's estimate starts at the value function's (its prior), and the search learns the correction.
#
# A seat's luck is how much better than usual its sampled hand and its draws are. That has a mean of 0, so
# taking it off the rewards cuts their noise without bias. Taking it off the priors lets one evaluation of a
# move serve in every determinization.
#
# Offers are left to the `Trader`. In a tree, declined offers would use up depth: a horizon effect.
#
# From evaluator.pxi: ValueFunction. From sampling.pxi: SamplingSearch, first_moves. From tallies.pxi: Tally,
# TallyTable, edge_key, add_visit. From luck.pxi: luck_of_draw. From ismcts.pxi: FORCED_VISIT_PERIOD.

cimport cython
from libc.math cimport INFINITY, isnan, sqrt
from libc.stdint cimport int64_t, uint64_t

from gourdian_ext.core cimport CHANCE, MAX_MOVES, MAX_SEATS, OVER, Move, State, Timeline, mix, turn_goes_on


cdef enum:
    FIRST_TALLIES = 4096  # room for any list of first moves
    MOST_STEPS = 512   # the decisions that one iteration follows in the trees
    FEW_MOVES = 3      # with at most so many, a rival's priors are computed anew for each sampled hand

cdef double EXPLORATION = 2  # in the value function's units
cdef double PRIOR_VISITS = 8

cdef struct Descent:
    State sampled
    uint64_t path_hashes[MAX_SEATS]  # each seat's hash of the moves so far
    double luck[MAX_SEATS]

cdef struct TreeStep:
    Tally* node  # all the moves from it together
    Tally* edge
    int seat
    double prior


@cython.final
cdef class LearnedIsmcts(SamplingSearch):
    cdef ValueFunction values
    cdef TallyTable tallies
    cdef Move firsts[MAX_MOVES]
    cdef int first_count
    cdef double hand_totals[MAX_SEATS]  # of each seat's values in the determinizations

    def __init__(
        self, Timeline position not None, ValueFunction values not None, uint64_t seed, size_t memory,
        opening=(),
    ) -> None:
        SamplingSearch.__init__(self, position, seed, opening)
        self.values, self.tallies = values, TallyTable(FIRST_TALLIES, memory)
        self.first_count = first_moves(self.game, &self.view, self.firsts)

    @property
    def prior_visits(self) -> float:
        """What a prior counts for."""
        return PRIOR_VISITS

    def branches(self, path: list[int]) -> list[tuple[int, int, float, float, float]]:
        """The mover's options after its own moves `path`, as (move, visits, prior, total, squares)."""
        cdef Descent descent
        cdef Move moves[MAX_MOVES]
        cdef const Tally* edge
        cdef int i
        self.start(&descent)
        for move in path:
            self.follow(&descent, move)
        cdef uint64_t node = self.node_of(&descent, self.seat)
        found = []
        for i in range(self.values.shortlist(&descent.sampled, moves) if path else self.first_count):
            move = moves[i] if path else self.firsts[i]
            edge = self.tallies.tally(edge_key(node, move))
            if edge and edge.available:
                found.append((move, edge.visits, edge.prior, edge.total, edge.squares))
        return found

    cdef void start(self, Descent* descent) noexcept nogil:
        cdef int seat
        descent.sampled = self.view
        for seat in range(self.game.seats):
            descent.path_hashes[seat], descent.luck[seat] = mix(<uint64_t>(seat + 1) << 32), 0

    cdef double iterate(self) noexcept nogil:
        cdef Descent descent
        cdef TreeStep path[MOST_STEPS]
        cdef double rewards[MAX_SEATS]
        cdef double shared_luck = 0
        cdef int i, seat, seats = self.game.seats
        self.tallies.make_room()
        self.start(&descent)
        self.game.fill_in(&descent.sampled, &self.memory, &self.rng)
        self.measure_hands(&descent)
        cdef int depth = self.descend(&descent, path)
        self.values.evaluate(&descent.sampled, rewards, &self.rng)
        # `evaluate` scales the seats' chances to sum to 1, which spreads one seat's luck over the table.
        for seat in range(seats if seats > 1 else 0):
            shared_luck += descent.luck[seat] / seats
        for seat in range(seats):
            rewards[seat] -= descent.luck[seat] - shared_luck
        for i in range(depth):
            add_visit(path[i].edge, rewards[path[i].seat] - path[i].prior)
            add_visit(path[i].node, rewards[path[i].seat] - path[i].prior)
        return rewards[self.seat]

    cdef int descend(self, Descent* descent, TreeStep* path) noexcept nogil:
        """Play on in the trees as far as a move that is new to them. Returns the number of choices made."""
        cdef Move move
        cdef int i, depth = 0
        for i in range(self.opening_length):
            self.follow(descent, self.opening[i])
        while self.game.step(&descent.sampled) != OVER and depth < MOST_STEPS:
            if self.game.step(&descent.sampled) == CHANCE:
                move = self.game.draw(&descent.sampled, &self.rng)
                self.measure_draw(descent, move)
                self.follow(descent, move)
                continue
            if not self.select(descent, depth + self.opening_length == 0, &path[depth], &move):
                break
            self.follow(descent, move)
            depth += 1
            if path[depth - 1].edge.visits == 0:
                break
        return depth

    cdef void measure_hands(self, Descent* descent) noexcept nogil:
        cdef double value
        cdef int seat
        for seat in range(self.game.seats):
            if seat != self.seat:
                value = self.values.value(&descent.sampled, seat)
                self.hand_totals[seat] += value
                descent.luck[seat] = value - self.hand_totals[seat] / self.iterations

    cdef void measure_draw(self, Descent* descent, Move drawn) noexcept nogil:
        cdef int seat = self.game.mover(&descent.sampled)
        cdef uint64_t node = self.node_of(descent, seat)
        descent.luck[seat] += luck_of_draw(
            self.values, self.tallies, &descent.sampled, node, drawn, descent.luck[seat]
        )

    cdef bint select(self, const Descent* descent, bint at_root, TreeStep* step, Move* chosen) noexcept nogil:
        """The move with the highest upper confidence bound, or False if the table has room for none."""
        cdef Move listed[MAX_MOVES]
        cdef const Move* moves = &self.firsts[0] if at_root else &listed[0]
        cdef int i, count = self.first_count if at_root else self.values.shortlist(&descent.sampled, listed)
        cdef int64_t least_visits = self.iterations // (FORCED_VISIT_PERIOD * count) if at_root else 0
        cdef double bound, best = -INFINITY
        cdef Tally* edge
        step.seat, step.edge = self.game.mover(&descent.sampled), NULL
        cdef uint64_t node = self.node_of(descent, step.seat)
        step.node = self.tallies.tally(node)
        for i in range(count if step.node else 0):
            edge = self.tallies.tally(edge_key(node, moves[i]))
            if edge == NULL:
                continue
            if isnan(edge.prior) or step.seat != self.seat and 1 < count <= FEW_MOVES:
                edge.prior = self.prior_of(descent, moves[i], step.seat)
            edge.available += 1
            # Every first move gets some visits, since a prior can undervalue the start of a combination.
            bound = INFINITY if edge.visits < least_visits else self.optimistic_value(edge, step.node)
            if bound > best:
                best, chosen[0], step.edge, step.prior = bound, moves[i], edge, edge.prior
        return step.edge != NULL

    cdef inline double optimistic_value(self, const Tally* edge, const Tally* node) noexcept nogil:
        """Until a move has been tried often, it is taken to gain over its prior what its siblings have. The
        bonus is wider than UCB's logarithm as visits grow, or more time would only confirm the prior."""
        cdef double share = 1 / (edge.visits + PRIOR_VISITS), drift = node.total / max(node.visits, 1)
        cdef double bonus = EXPLORATION * self.values.unit * sqrt(sqrt(edge.available) * share)
        return edge.prior + (edge.total + PRIOR_VISITS * drift) * share + bonus

    cdef inline double prior_of(self, const Descent* descent, Move move, int seat) noexcept nogil:
        return self.values.value_after(&descent.sampled, move, seat) - descent.luck[seat]

    cdef inline uint64_t node_of(self, const Descent* descent, int seat) noexcept nogil:
        return mix(descent.path_hashes[seat]) ^ self.game.public_key(&descent.sampled)

    cdef void follow(self, Descent* descent, Move move) noexcept nogil:
        cdef int seat, mover = self.game.mover(&descent.sampled)
        cdef bint is_draw = self.game.step(&descent.sampled) == CHANCE
        for seat in range(self.game.seats):
            descent.path_hashes[seat] += mix(self.game.observe(&descent.sampled, move, seat) + 1)
        self.game.make(&descent.sampled, move)
        if not is_draw and not turn_goes_on(self.game, &descent.sampled, mover):
            for seat in range(self.game.seats):
                descent.path_hashes[seat] = mix(descent.path_hashes[seat])

# The trees of information sets that grow below the turns of a race, one for each seat.
#
# A seat's node is a hash of the moves as that seat has seen them, so it serves every hand that the seat may
# have been dealt. The hand enters through the priors, which are the value function's for that very view. An
# edge learns its move's gain: how much better it plays out than its prior.
#
# From tallies.pxi: Tally, TallyTable, edge_key, add_visit. From rollout_policy.pxi: Choices, CHOICES.

cimport cython
from libc.math cimport INFINITY, sqrt
from libc.stdint cimport uint64_t

from gourdian_ext.core cimport MAX_SEATS, Game, Move, State, mix


cdef enum:
    FIRST_TALLIES = 1024
    MOST_STEPS = 64          # the decisions that one iteration follows in the trees
    VISITS_TO_EXPAND = 64    # until then a node has no edges, and the rollout leaves the trees there

cdef double PRIOR_VISITS = 24  # what a prior counts for
cdef double EXPLORATION = 2    # in the value function's units, for an even game

cdef struct TreeStep:
    Tally* node  # all the moves from it together
    Tally* edge
    int seat
    double prior
    double shortfall  # of the move that was explored, behind the one that looked best


@cython.final
@cython.internal
cdef class InformationSets:
    cdef Game game
    cdef double unit
    cdef TallyTable tallies
    # The iteration under way:
    cdef bint is_inside
    cdef uint64_t paths[MAX_SEATS]
    cdef TreeStep steps[MOST_STEPS]
    cdef int depth

    def __cinit__(self, Game game not None, double unit, size_t memory):
        self.game, self.unit, self.tallies = game, unit, TallyTable(FIRST_TALLIES, memory)

    cdef void begin(self) noexcept nogil:
        cdef int seat
        self.tallies.make_room()
        self.is_inside, self.depth = True, 0
        for seat in range(self.game.seats):
            self.paths[seat] = mix(<uint64_t>(seat + 1) << 32)

    cdef inline void follow(self, State* sampled, Move move) noexcept nogil:
        """Make the move, and take every seat down its own tree."""
        cdef int seat
        for seat in range(self.game.seats if self.is_inside else 0):
            self.paths[seat] = edge_key(self.paths[seat], self.game.observe(sampled, move, seat))
        self.game.make(sampled, move)

    cdef Move select(self, int seat, const Choices* choices) noexcept nogil:
        """The move with the highest upper confidence bound or, outside the trees, the highest prior."""
        if not self.is_inside or choices.priors[1] == -INFINITY:
            return choices.moves[0]
        cdef Tally* node = self.tallies.tally(mix(self.paths[seat]))
        if node != NULL:
            node.available += 1
        self.is_inside = node != NULL and node.available > VISITS_TO_EXPAND and self.depth < MOST_STEPS
        return self.select_edge(seat, node, choices) if self.is_inside else choices.moves[0]

    cdef Move select_edge(self, int seat, Tally* node, const Choices* choices) noexcept nogil:
        """Until a move has been tried often, it is taken to gain what its siblings have. The bonus grows
        faster than UCB's logarithm, or more time would only confirm the prior."""
        cdef double share, estimate, bound, highest_estimate = -INFINITY, highest_bound = -INFINITY
        cdef double drift = node.total / max(node.visits, 1), width = self.width(choices.priors[0])
        cdef TreeStep* step = &self.steps[self.depth]
        cdef Tally* edge
        cdef int i, chosen = 0
        for i in range(CHOICES):
            if choices.priors[i] == -INFINITY:
                break
            edge = self.tallies.tally(edge_key(self.paths[seat], choices.moves[i]))
            if edge == NULL:
                self.is_inside = False
                return choices.moves[0]
            edge.available += 1
            share = 1 / (edge.visits + PRIOR_VISITS)
            estimate = choices.priors[i] + (edge.total + PRIOR_VISITS * drift) * share
            bound = estimate + width * sqrt(sqrt(edge.available) * share)
            highest_estimate = max(highest_estimate, estimate)
            if i == 0 or bound > highest_bound:
                highest_bound, chosen = bound, i
                step[0] = TreeStep(node, edge, seat, choices.priors[i], -estimate)
        step.shortfall += highest_estimate
        self.depth += 1
        return choices.moves[chosen]

    cdef inline double width(self, double value) noexcept nogil:
        """Less is at stake as a chance of winning nears 0 or 1."""
        return EXPLORATION * self.unit * (4 * value * (1 - value) if self.game.seats > 1 else 1)

    cdef void back_up(self, double* rewards) noexcept nogil:
        """What a seat gave up by exploring is handed back to it on the way, in `rewards`. Otherwise a turn
        would look better just because poor replies to it are being tried."""
        cdef const TreeStep* step
        cdef int i, seat
        for i in range(self.depth - 1, -1, -1):
            step = &self.steps[i]
            add_visit(step.edge, rewards[step.seat] - step.prior)
            add_visit(step.node, rewards[step.seat] - step.prior)
            for seat in range(self.game.seats):
                rewards[seat] += step.shortfall * (1 if seat == step.seat else -1.0 / (self.game.seats - 1))

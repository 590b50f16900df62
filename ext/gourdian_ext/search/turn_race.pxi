# Which turns to roll out next, and what the rollouts so far say that each is worth.
#
# Each turn is an arm of a bandit. Arms are rolled out in batches with common random numbers: one
# determinization, and the same draws. A batch's mean is therefore luck, and only its differences count.
#
# A turn's gain is how much better it plays out than the value function expects. Each move is taken to add an
# independent normal amount to the gain, so a rollout of one turn also says something of those that begin
# like it. One pass up the tree and one down give every gain's posterior.
#
# Near the end of a game the value function can be wrong by tens of points, which no normal prior allows for.
# So each batch also tries one new turn, however poor it looks.
#
# From evaluator.pxi: ValueFunction. From turn_tree.pxi: TurnNode, TurnTree, ROOT, MOST_TURN_NODES.

cimport cython
from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock, PyThread_release_lock,
    PyThread_type_lock,
)
from libc.math cimport INFINITY, sqrt
from libc.stdint cimport int32_t, int64_t

from gourdian_ext.core cimport Timeline


cdef enum:
    BATCH_SIZE = 6

# The standard deviation of one rollout is measured. Until then it is guessed, for an even game.
cdef double GUESSED_NOISE = 4  # in the value function's units
cdef double GUESS_WEIGHT = 8   # in rollouts
cdef double LEAST_RELATIVE_VARIANCE = 0.01
cdef float ROLLOUTS_PER_MOVE = 11  # the precision of the prior on what one move adds to the gain
cdef double PRIOR_SLOPE = 0.75  # the share of a difference between priors that rollouts tend to bear out
# In standard deviations of the posterior:
cdef double UPPER_BOUND_WIDTH = 2.4  # when choosing a batch
cdef double LOWER_BOUND_WIDTH = 0.5  # when choosing a turn

cdef double LEAST_UNCERTAINTY = 1e-6  # keeps an estimate from tying with a settled win or loss

cdef struct Arm:
    int32_t node
    int32_t solved_samples  # the determinizations that were searched to the end of the game
    double total, squares   # of their outcomes or, if there are none, of one rollout

cdef struct Batch:
    int64_t number
    int count
    Arm arms[BATCH_SIZE]


@cython.final
cdef class TurnRace(TurnTree):
    """Threads share one race. They must all be at rest while it is read."""

    cdef PyThread_type_lock lock
    cdef double squared_residuals, degrees_of_freedom  # their ratio is the variance of one rollout
    cdef int64_t batches_begun
    cdef readonly int64_t batches
    cdef readonly double luck_total, luck_squares  # of those batches

    def __init__(self, Timeline sampled not None, ValueFunction values not None, size_t memory) -> None:
        TurnTree.__init__(self, sampled, values, memory)
        self.lock = PyThread_allocate_lock()
        if self.lock == NULL:
            raise MemoryError
        cdef double chance = self.nodes[ROOT].prior, noise = GUESSED_NOISE * values.unit
        cdef double relative_variance = max(4 * chance * (1 - chance), LEAST_RELATIVE_VARIANCE)
        if self.game.seats == 1:
            relative_variance = 1
        self.squared_residuals = GUESS_WEIGHT * relative_variance * noise * noise
        self.degrees_of_freedom = GUESS_WEIGHT

    def __dealloc__(self):
        if self.lock:
            PyThread_free_lock(self.lock)

    def branches(self, path: list[int]) -> list[tuple[int, float, bool, int, float, float]]:
        """The moves after `path`. Each comes with the best turn through it, as (move, value, is settled,
        visits, total, squares). Those that the value function prefers come first."""
        cdef const TurnNode* end
        cdef int i, node = ROOT
        self.expand(ROOT)
        for move in path:
            node = self.child(node, move)
            if node == ROOT:
                return []
        self.infer()
        found = []
        for i in range(self.nodes[node].options):
            end = &self.nodes[self.best_end(self.options_of(node)[i].node)]
            move, value = self.options_of(node)[i].move, self.lower_bound(end)
            found.append((-end.prior, i, (move, value, end.is_settled, end.visits, end.total, end.squares)))
        return [entry[2] for entry in sorted(found)]

    cdef int best_end(self, int node) noexcept nogil:
        cdef int i, end, best = node
        if self.nodes[node].best_end == ROOT:
            for i in range(self.nodes[node].options):
                end = self.best_end(self.options_of(node)[i].node)
                if i == 0 or self.is_better(&self.nodes[end], &self.nodes[best]):
                    best = end
            self.nodes[node].best_end = best
        return self.nodes[node].best_end

    cdef inline bint is_better(self, const TurnNode* one, const TurnNode* other) noexcept nogil:
        cdef double lead = self.lower_bound(one) - self.lower_bound(other)
        return lead > 0 or lead == 0 and one.prior > other.prior

    cdef inline double lower_bound(self, const TurnNode* node) noexcept nogil:
        """Turns are ranked by this, since the highest of many noisy estimates is biased upwards."""
        if node.is_settled:
            return node.outcome
        cdef double value = self.estimate(node) + self.luck_total / max(self.batches, 1)
        value -= LOWER_BOUND_WIDTH * sqrt(node.variance)
        return value if self.game.seats == 1 else min(max(value, LEAST_UNCERTAINTY), 1 - LEAST_UNCERTAINTY)

    cdef inline double estimate(self, const TurnNode* node) noexcept nogil:
        """Without the luck that the arms of a batch share."""
        return node.prior - (1 - PRIOR_SLOPE) * (node.prior - self.nodes[ROOT].prior) + node.gain

    cdef void infer(self) noexcept nogil:
        """Precisions are counted in rollouts."""
        cdef float share, noise = self.squared_residuals / self.degrees_of_freedom
        cdef TurnNode* node
        cdef TurnNode* parent
        cdef int i
        for i in range(self.node_count):
            node = &self.nodes[i]
            node.evidence = 0 if node.is_settled else node.total
            node.precision = 0 if node.is_settled else node.visits
            node.best_end = ROOT
        for i in range(self.node_count - 1, ROOT, -1):
            node = &self.nodes[i]
            if node.precision:
                parent = &self.nodes[node.parent]
                share = ROLLOUTS_PER_MOVE / (ROLLOUTS_PER_MOVE + node.precision)
                parent.evidence += share * node.evidence
                parent.precision += share * node.precision
        node = &self.nodes[ROOT]
        node.gain = node.evidence / node.precision if node.precision else 0  # common to all turns
        for i in range(ROOT + 1, self.node_count):
            node, parent = &self.nodes[i], &self.nodes[self.nodes[i].parent]
            share = 1 / (ROLLOUTS_PER_MOVE + node.precision)
            node.gain = parent.gain + share * (node.evidence - node.precision * parent.gain)
            node.variance = share * (noise + share * ROLLOUTS_PER_MOVE * ROLLOUTS_PER_MOVE * parent.variance)

    cdef void exchange(self, Batch* batch) noexcept nogil:
        """Take in the results of `batch`, and make it the next. That is empty once every turn is settled."""
        PyThread_acquire_lock(self.lock, WAIT_LOCK)
        self.record(batch)
        self.choose(batch)
        PyThread_release_lock(self.lock)

    cdef void record(self, const Batch* batch) noexcept nogil:
        cdef Arm arm
        cdef TurnNode* node
        cdef double residuals[BATCH_SIZE]
        cdef TurnNode* played[BATCH_SIZE]
        cdef double gain, luck = 0
        cdef int i, count = 0
        for i in range(batch.count):
            arm = batch.arms[i]
            node = &self.nodes[arm.node]
            if arm.solved_samples:
                node.is_settled, node.outcome = True, arm.total / arm.solved_samples
                node.visits, node.total, node.squares = arm.solved_samples, arm.total, arm.squares
            elif not node.is_settled:
                played[count], residuals[count] = node, arm.total - self.estimate(node)
                luck += residuals[count]
                count += 1
        if count == 0:
            return
        luck /= count
        for i in range(count):
            gain = played[i].gain + residuals[i] - luck
            played[i].visits += 1
            played[i].total += gain
            played[i].squares += gain * gain
            self.squared_residuals += (residuals[i] - luck) * (residuals[i] - luck)
        self.degrees_of_freedom += count - 1
        self.batches += 1
        self.luck_total += luck
        self.luck_squares += luck * luck

    cdef void choose(self, Batch* batch) noexcept nogil:
        """The turns with the highest upper confidence bounds, and a new one while the tree has room to spare.
        The start of a turn is finished greedily."""
        cdef float bounds[MOST_TURN_NODES]
        cdef const TurnNode* node
        cdef int i, best, listed
        self.expand(ROOT)
        batch.number, batch.count, listed = self.batches_begun, 0, ROOT
        self.batches_begun += 1
        while batch.count == 0 and listed < self.node_count:
            self.infer()
            listed = self.node_count
            for i in range(listed):
                node = &self.nodes[i]
                bounds[i] = self.estimate(node) + UPPER_BOUND_WIDTH * sqrt(node.variance)
                if node.options or node.is_settled:
                    bounds[i] = -INFINITY
            while batch.count < BATCH_SIZE:
                if batch.count == BATCH_SIZE - 1 and 2 * listed < self.capacity:
                    best = self.most_novel(bounds, listed)
                else:
                    best = index_of_highest(bounds, listed)
                if bounds[best] == -INFINITY:
                    break
                bounds[best] = -INFINITY
                self.enter(batch, self.finish(best))
        for i in range(listed, self.node_count):  # until the next inference
            self.nodes[i].gain = self.nodes[self.nodes[i].parent].gain

    cdef int most_novel(self, const float* bounds, int count) noexcept nogil:
        """An untried turn, and if possible one that differs from those tried before its last move. Among
        equally novel ones, that with the highest bound."""
        cdef const TurnNode* node
        cdef int i, novelty, best = ROOT, best_novelty = -1
        for i in range(count):
            node = &self.nodes[i]
            if bounds[i] == -INFINITY:
                continue
            novelty = 0 if node.visits else 1 if node.ends_plan and self.nodes[node.parent].precision else 2
            if novelty > best_novelty or novelty == best_novelty and bounds[i] > bounds[best]:
                best, best_novelty = i, novelty
        return best

    cdef void enter(self, Batch* batch, int node) noexcept nogil:
        cdef int i
        for i in range(batch.count):
            if batch.arms[i].node == node:
                return
        if not self.nodes[node].is_settled:
            batch.arms[batch.count] = Arm(node, 0, 0, 0)
            batch.count += 1


cdef inline int index_of_highest(const float* values, int count) noexcept nogil:
    cdef float highest = values[0]
    cdef int i, index = 0
    for i in range(1, count):
        if values[i] > highest:
            highest, index = values[i], i
    return index

# Information set Monte Carlo tree search with a value function: one thread's part.
#
# At the root, whole turns race in the same determinizations (turn_race.pxi). An iteration plays one of them
# out. Every seat then chooses from its own view, by its tree (information_sets.pxi) as far as that has grown
# and by the value function beyond. After some rounds the value function judges the table.
#
# From budget.pxi: Budget. From evaluator.pxi: ValueFunction. From sampling.pxi: SamplingSearch. From
# tallies.pxi: TallyTable. From luck.pxi: luck_of_draw. From turn_tree.pxi: ROOT. From turn_race.pxi: Arm,
# Batch, TurnRace. From endgame.pxi: Payoffs, Endgame. From rollout_policy.pxi: Choices, ChoiceCache,
# RolloutPolicy. From belief.pxi: Belief. From information_sets.pxi: InformationSets.

cimport cython
from libc.stdint cimport int64_t, uint64_t

from gourdian_ext.core cimport (
    CHANCE, MAX_SEATS, OVER, Move, Rng, State, Timeline, copy_state, mix, next_bits, seeded,
)


cdef enum:
    # Longer rollouts see more and are noisier. They get a second round after so many batches, and one more
    # each time that the batches have grown fourfold. Only those of one round are pruned.
    BATCHES_OF_ONE_ROUND = 1024
    FIRST_DRAW_VALUES = 512

    ENDGAME_SAMPLES = 128
    # Each rollout adds to a budget of nodes for searching to the end of the game. A search that runs out is
    # charged to that budget, and the next one waits until it can have twice as many.
    FIRST_ENDGAME_NODES = 512
    MOST_ENDGAME_NODES = 1 << 19
    NODES_PER_MOVE = 2        # of a rollout
    NODES_PER_LAST_MOVE = 48  # of one that reached the end of the game


@cython.final
cdef class LearnedIsmcts(SamplingSearch):
    cdef TurnRace race
    cdef Belief belief
    cdef ValueFunction values
    cdef RolloutPolicy pruned_policy, full_policy
    cdef InformationSets trees
    cdef double reply_margin
    cdef TallyTable draw_values
    cdef Batch batch
    cdef int played  # of its arms
    cdef uint64_t batch_seed
    cdef Endgame endgame
    cdef int64_t endgame_nodes, endgame_credit
    cdef int solving  # the determinization in which a search to the end has paused, counted from 1, or 0
    cdef Rng solving_rng  # which gives that determinization

    def __init__(
        self, Timeline position not None, TurnRace race not None, ValueFunction values not None,
        ValueFunction pruned_values not None, uint64_t seed, size_t memory, double reply_margin,
        ChoiceCache cache not None, Belief belief,
    ) -> None:
        """`values` are this thread's own, as are `pruned_values`. Rivals plan their first turns with
        `reply_margin`, unless 0. A `belief` about `position` gives the determinizations of the rollouts."""
        SamplingSearch.__init__(self, position, seed)
        self.race, self.belief, self.values, self.reply_margin = race, belief, values, reply_margin
        self.pruned_policy = RolloutPolicy(pruned_values, cache, pruned_values is not values)
        self.full_policy = RolloutPolicy(values, cache)
        self.trees = InformationSets(self.game, values.unit, memory // 4)
        self.draw_values = TallyTable(FIRST_DRAW_VALUES, memory // 8)
        self.endgame = Endgame(values, 3 * memory // 8)
        self.endgame_nodes = self.endgame_credit = FIRST_ENDGAME_NODES

    def left_in_batch(self) -> int:
        """The iterations left before it needs the shared race. With none, it takes its next batch now."""
        self.prepare()
        return self.batch.count - self.played

    cdef void prepare(self) noexcept nogil:
        if self.played == self.batch.count:
            self.race.exchange(&self.batch)
            self.played, self.batch_seed, self.is_finished = 0, next_bits(&self.rng), self.batch.count == 0

    cdef double iterate(self) noexcept nogil:
        cdef Arm* arm = &self.batch.arms[self.played]
        cdef Rng rng = seeded(self.batch_seed)
        cdef State sampled
        self.played += 1
        if arm.solved_samples:
            return arm.total / arm.solved_samples
        if self.belief is None or not self.belief.sample(&sampled, &rng):
            self.determinize(&sampled, &rng)
        self.draw_values.make_room()
        self.trees.begin()
        self.follow_turn(&sampled, arm.node)
        if self.game.is_long_shot(self.race.nodes[arm.node].move):  # an offer's answer is part of the turn
            self.decide(&sampled, 0)
        arm.total = self.play_out(&sampled, mix(arm.node), &rng)
        return arm.total

    cdef void follow_turn(self, State* sampled, int node) noexcept nogil:
        if node != ROOT:
            self.follow_turn(sampled, self.race.nodes[node].parent)
            self.trees.follow(sampled, self.race.nodes[node].move)

    cdef Move decide(self, State* sampled, double margin) noexcept nogil:
        """Make the mover's next move, and return it."""
        cdef Choices choices
        if self.batch.number < BATCHES_OF_ONE_ROUND:
            self.pruned_policy.list_choices(sampled, margin, &choices)
        else:
            self.full_policy.list_choices(sampled, margin, &choices)
        cdef Move move = self.trees.select(self.game.mover(sampled), &choices)
        self.trees.follow(sampled, move)
        return move

    cdef bint get_ready(self, Budget budget) noexcept nogil:
        """Try to search the next arm to the end of the game, if the budget of nodes allows. Every arm
        gets the same determinizations. They ignore the belief, so that no settled win rests on a guess."""
        cdef Arm* arm = &self.batch.arms[self.played]
        cdef State sampled
        cdef Payoffs payoffs
        cdef Rng rng
        if self.endgame_credit < self.endgame_nodes:
            return True
        if not self.solving:
            self.solving, self.solving_rng = self.endgame.allow(self.endgame_nodes), seeded(0)
        while 0 < self.solving <= ENDGAME_SAMPLES:
            rng = self.solving_rng
            self.determinize(&sampled, &rng)
            self.race.make_moves(&sampled, arm.node)
            if self.endgame.solve(&sampled, &payoffs, budget.deadline):
                arm.total += payoffs.of[self.seat]
                arm.squares += payoffs.of[self.seat] * payoffs.of[self.seat]
                self.solving, self.solving_rng = self.solving + 1, rng
            elif self.endgame.paused_depth:
                return False
            else:
                self.solving = 0
        if self.solving:
            self.solving, arm.solved_samples = 0, ENDGAME_SAMPLES
        else:
            self.endgame_credit -= self.endgame_nodes
            self.endgame_nodes = min(2 * self.endgame_nodes, <int64_t>MOST_ENDGAME_NODES)
        return True

    cdef double play_out(self, State* sampled, uint64_t path_hash, Rng* rng) noexcept nogil:
        """A mean of the values at the ends of the searcher's next turns, in which later ones count for more.
        The luck of what it draws in this turn is taken off. `path_hash` is of its moves so far."""
        cdef Rng decks[MAX_SEATS]  # a seat's draws do not depend on how many another has made
        cdef State turn_end
        cdef double rewards[MAX_SEATS]
        cdef double luck = 0
        cdef int seat, mover = self.seat, moves = 0, round = 0, rounds = self.rounds()
        cdef bint has_drawn = False
        cdef Move move
        for seat in range(self.game.seats):
            decks[seat], rewards[seat] = seeded(next_bits(rng)), 0
        while self.game.step(sampled) != OVER:
            if mover == self.seat and self.has_turn_ended(sampled, has_drawn):
                if round:
                    self.add_values(&turn_end, round, rewards, rng)
                    self.trees.is_inside = False  # no later move would account for this part of the reward
                round += 1
                if round > rounds:
                    break
            mover, has_drawn = self.game.mover(sampled), self.game.step(sampled) == CHANCE
            if has_drawn:
                move = self.game.draw(sampled, &decks[mover])
                if round == 0:
                    luck += luck_of_draw(self.values, self.draw_values, sampled, path_hash, move)
                self.trees.follow(sampled, move)
            else:
                move = self.decide(sampled, self.reply_margin * (round == 1 and mover != self.seat))
                copy_state(self.game, &turn_end, sampled)
            path_hash, moves = mix(path_hash + move), moves + 1
        self.endgame_credit += moves * (NODES_PER_MOVE if round > rounds else NODES_PER_LAST_MOVE)
        for round in range(max(round, 1), rounds + 1):
            self.add_values(sampled, round, rewards, rng)
        self.trees.back_up(rewards)
        return rewards[self.seat] - luck

    cdef inline bint has_turn_ended(self, const State* sampled, bint has_drawn) noexcept nogil:
        """After a move of the searcher's. In solitaire the next turn begins once the draws are over."""
        if self.game.seats > 1:
            return self.game.mover(sampled) != self.seat
        return has_drawn and self.game.step(sampled) != CHANCE

    cdef void add_values(self, State* state, int round, double* rewards, Rng* rng) noexcept nogil:
        """The weights of all the rounds sum to 1."""
        cdef double values[MAX_SEATS]
        cdef int seat, rounds = self.rounds()
        self.values.evaluate(state, values, rng)
        for seat in range(self.game.seats):
            rewards[seat] += values[seat] * round / (rounds * (rounds + 1) // 2)

    cdef int rounds(self) noexcept nogil:
        cdef int64_t batches = BATCHES_OF_ONE_ROUND
        cdef int rounds = 1
        while batches <= self.batch.number:
            batches, rounds = 4 * batches, rounds + 1
        return rounds

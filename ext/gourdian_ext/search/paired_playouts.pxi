# One thread's part in a race between turns. An iteration plays one turn out in one sampled world.
#
# In a playout every seat chooses from its own view, so no rival plays as if it knew the searcher's hand.
# After some rounds the value function judges the table.

cimport cython
from libc.stdint cimport int64_t, uint64_t

from gourdian_ext.core cimport (
    CHANCE, MAX_SEATS, OVER, Move, Rng, State, Timeline, copy_state, mix, next_bits, seeded,
)


cdef enum:
    # Longer playouts see more and are noisier. They get a second round after so many heats, and one more
    # each time that the heats have grown fourfold.
    HEATS_OF_ONE_ROUND = 1024
    FIRST_DRAW_VALUES = 512

    ENDGAME_WORLDS = 128
    # Searches to the end that fail are paid for in nodes by the playouts, and each gets twice the last's.
    FIRST_ENDGAME_NODES = 512
    MOST_ENDGAME_NODES = 1 << 19
    NODES_PER_MOVE = 2        # of a playout
    NODES_PER_LAST_MOVE = 48  # of one that reached the end of the game


@cython.final
cdef class PairedPlayouts(SamplingSearch):
    cdef TurnRace race
    cdef Belief belief
    cdef ValueFunction values
    cdef PlayoutPolicy policy
    cdef double reply_margin
    cdef TallyTable draw_values
    cdef Heat heat
    cdef int played  # of its runners
    cdef uint64_t world_seed
    cdef Endgame endgame
    cdef int64_t endgame_nodes, endgame_credit

    def __init__(
        self, Timeline position not None, TurnRace race not None, ValueFunction values not None,
        uint64_t seed, size_t memory, double reply_margin, KnownChoices known not None, Belief belief,
    ) -> None:
        """`values` are this thread's own. Rivals plan their first turns with `reply_margin`, unless 0.
        A `belief` about `position` gives the worlds of the playouts."""
        SamplingSearch.__init__(self, position, seed, ())
        self.race, self.belief, self.values = race, belief, values
        self.policy, self.reply_margin = PlayoutPolicy(values, known), reply_margin
        self.draw_values = TallyTable(FIRST_DRAW_VALUES, memory // 4)
        self.endgame = Endgame(values, memory // 2)
        self.endgame_nodes = self.endgame_credit = FIRST_ENDGAME_NODES

    def left_in_heat(self) -> int:
        """The iterations that it can make without the race. If there are none, it gets its next heat now."""
        self.prepare()
        return self.heat.count - self.played

    cdef void prepare(self) noexcept nogil:
        if self.played == self.heat.count:
            self.race.exchange(&self.heat)
            self.played, self.world_seed, self.is_finished = 0, next_bits(&self.rng), self.heat.count == 0

    cdef double iterate(self) noexcept nogil:
        cdef Runner* runner = &self.heat.runners[self.played]
        cdef Rng rng = seeded(self.world_seed)
        cdef State world
        self.played += 1
        if self.endgame_credit >= self.endgame_nodes and self.solve(runner):
            return runner.total / runner.solved_worlds
        if self.belief is None or not self.belief.sample(&world, &rng):
            self.sample_world(&world, &rng)
        self.race.make_moves(&world, runner.node)
        self.draw_values.make_room()
        runner.total = self.play_out(&world, mix(runner.node), &rng)
        return runner.total

    cdef bint solve(self, Runner* runner) noexcept nogil:
        """Try to search the runner's turn to the end of the game. All turns get the same worlds. They
        owe nothing to the belief, so that a win which is settled does not rest on a guess at a hand."""
        cdef Rng rng = seeded(0)
        cdef State world
        cdef Shares shares
        cdef int _
        cdef bint has_room = self.endgame.allow(self.endgame_nodes)
        for _ in range(ENDGAME_WORLDS):
            self.sample_world(&world, &rng)
            self.race.make_moves(&world, runner.node)
            if not (has_room and self.endgame.solve(&world, &shares)):
                self.endgame_credit -= self.endgame_nodes
                self.endgame_nodes = min(2 * self.endgame_nodes, <int64_t>MOST_ENDGAME_NODES)
                return False
            runner.total += shares.of[self.seat]
            runner.squares += shares.of[self.seat] * shares.of[self.seat]
        runner.solved_worlds = ENDGAME_WORLDS
        return True

    cdef double play_out(self, State* world, uint64_t route, Rng* rng) noexcept nogil:
        """A mean of the values at the ends of the searcher's next turns, in which later ones count for more.
        The luck of what it draws in this turn is taken off. `route` stands for its moves so far."""
        cdef Rng decks[MAX_SEATS]  # a seat's draws do not depend on how many another has made
        cdef State turn_end
        cdef double chances[MAX_SEATS]
        cdef double luck = 0, total = 0
        cdef int seat, mover = self.seat, moves = 0, round = 0, rounds = self.rounds()
        cdef Move move
        for seat in range(self.game.seats):
            decks[seat] = seeded(next_bits(rng))
        while self.game.step(world) != OVER:
            if mover == self.seat and self.game.mover(world) != mover:
                if round:
                    self.values.evaluate(&turn_end, chances, rng)
                    total += round * chances[self.seat]
                round += 1
                if round > rounds:
                    break
            mover = self.game.mover(world)
            if self.game.step(world) == CHANCE:
                move = self.game.draw(world, &decks[mover])
                if round == 0:
                    luck += luck_of_draw(self.values, self.draw_values, world, route, move, 0)
                self.game.make(world, move)
            else:
                move = self.policy.choose(world, self.reply_margin * (round == 1 and mover != self.seat))
                self.game.make(world, move)
                copy_state(self.game, &turn_end, world)
            route, moves = mix(route + move), moves + 1
        self.endgame_credit += moves * (NODES_PER_MOVE if round > rounds else NODES_PER_LAST_MOVE)
        for round in range(round, rounds + 1):
            total += round * self.game.payoff(world, self.seat)
        return total / (rounds * (rounds + 1) // 2) - luck

    cdef int rounds(self) noexcept nogil:
        cdef int64_t heats = HEATS_OF_ONE_ROUND
        cdef int rounds = 1
        while heats <= self.heat.number:
            heats, rounds = 4 * heats, rounds + 1
        return rounds

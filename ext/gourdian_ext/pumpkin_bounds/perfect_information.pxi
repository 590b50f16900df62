# The perfect information bound: the best score of the count relaxation when the draws are known, which no
# real game with those draws can pass.
#
# It asks again and again whether a target can be reached. Each "no" is a proven bound and the next target,
# so it can be stopped at any time. A draw that is not known is taken to be the best card possible.

from libc.math cimport INFINITY
from libc.stdint cimport INT16_MAX, INT32_MAX, INT64_MAX, int64_t

from gourdian_ext.core cimport Timeline
from gourdian_ext.pumpkin cimport FORBIDDEN, HAND_SIZE, UNKNOWN, Rules, Table
from gourdian_ext.search cimport Budget, Interval, Meter, Proof, ProofTable, count_nodes, start_meter


assert sizeof(Relaxed) % 8 == 0


cdef class PerfectInformationBound:
    cdef PerfectInformationGame game
    cdef const Rules* rules
    cdef Ceilings ceilings
    cdef ProofTable proofs
    cdef Budget budget
    cdef Meter meter
    cdef Relaxed root
    cdef int score
    cdef int target
    cdef readonly bint finished  # the bound is the count relaxation's own best score, or the floor

    def __init__(self, Timeline position not None, Ceilings ceilings not None, size_t memory) -> None:
        """`position` comes from `with_known_draws`, has no gourds, and is at a turn's start or a draw."""
        cdef const Table* table = <const Table*>&position.now().state
        self.game, self.ceilings = position.game, ceilings
        self.rules, self.score = &self.game.rules, table.scores[0]
        self.proofs = ProofTable(sizeof(Relaxed) // 8, memory)
        relax(table, &self.root)

    @property
    def nodes(self) -> int:
        return self.meter.nodes

    def search(self, Budget budget not None, int floor=0) -> int:
        """The lowest upper bound proven within the budget. It does not try to go below `floor`."""
        cdef int bound
        self.budget = budget
        self.ceilings.allow(budget, INT64_MAX)
        start_meter(&self.meter, budget, 0)
        with nogil:
            self.target = INT32_MAX
            bound = self.after_discard(self.root, self.score, True)
            while floor < bound < self.target and not self.meter.spent:
                self.target = bound
                bound = min(bound, self.after_discard(self.root, self.score, True))
        self.finished = not (self.meter.spent or self.ceilings.meter.spent)
        return bound

    # Each method below returns an upper bound on the final score if that is under the target. Otherwise the
    # target can be reached, or the budget is spent, and the result means no more than that.

    cdef int after_discard(self, Relaxed relaxed, int score, bint poor) noexcept nogil:
        cdef Relaxed other
        cdef int card, bound = 0
        while relaxed.hand.size < HAND_SIZE:
            reshuffle_if_due(&relaxed)
            card = known_card(&self.game.known_draws, relaxed.draws, relaxed.deck, relaxed.deck[0])
            if card == UNKNOWN:
                break
            make_draw(&relaxed, card)
            relaxed.draws += 1
        else:
            return self.at_turn(&relaxed, score, poor)
        for card in range(1, LEVELS):
            if relaxed.deck[card] and bound < self.target:
                other = relaxed
                make_draw(&other, card)
                bound = max(bound, self.after_discard(other, score, poor))
        return bound

    cdef int at_turn(self, const Relaxed* relaxed, int score, bint poor) noexcept nogil:
        cdef Ceiling ceiling = self.ceilings.of(&relaxed.counts)
        cdef Proof proof
        cdef int gain = ceiling.gain
        if self.proofs.find(relaxed, &proof):
            gain = min(gain, <int>proof.gain.high)
        cdef int bound = max(score + gain, ceiling.from_nothing)
        count_nodes(&self.meter, self.budget, 1)
        if bound < self.target or self.meter.spent:
            return bound

        # Where even a fresh start from 0 falls short, the score's floor and what it can afford may be
        # ignored from there on. Then the gain does not depend on the score, and can be kept.
        poor &= ceiling.from_nothing >= self.target
        cdef int64_t start = self.meter.nodes
        bound = self.best_play(relaxed, score, poor)
        if bound < self.target and not poor:
            proof.gain = Interval(-INFINITY, bound - score)
            proof.effort = min(self.meter.nodes - start + 1, INT16_MAX)
            self.proofs.store(relaxed, proof)
        return max(bound, 0 if poor else ceiling.from_nothing)

    cdef int best_play(self, const Relaxed* relaxed, int score, bint poor) noexcept nogil:
        cdef Play plays[MAX_PLAYS]
        cdef RelaxedTurn turn
        cdef Relaxed after
        cdef int i, seeds, bound = score, count = list_plays(self.rules, relaxed, plays)
        for i in range(count):
            if bound >= self.target:
                return bound
            play_turn(self.rules, relaxed.counts, plays[i], &turn)
            after = relaxed[0]
            make_play(&after, plays[i])
            seeds = score + turn.seeds
            bound = max(bound, self.best_landing(after, &turn, seeds, poor) if turn.ends else seeds)
        if bound < self.target and may_refresh(self.rules, &relaxed.counts, count):
            if not poor or score >= self.rules.refresh_price:
                after = relaxed[0]
                make_refresh(&after)
                bound = max(bound, self.after_discard(after, score - self.rules.refresh_price, poor))
        return bound

    cdef int best_landing(
        self, Relaxed relaxed, const RelaxedTurn* turn, int score, bint poor
    ) noexcept nogil:
        cdef const Landing* landings = &turn.landings[0]
        cdef Ceiling ceiling
        cdef int i, left, most, bound = -INT32_MAX
        for i in range(turn.ends):
            if bound >= self.target or poor and landings[i].price > score:
                break
            left = score - landings[i].price - landings[i].fine
            left = max(left, 0) if poor else left
            land(&relaxed.counts, landings[i])
            ceiling = self.ceilings.of(&relaxed.counts)
            most = max(left + ceiling.gain, ceiling.from_nothing)
            bound = max(bound, most if most < self.target else self.best_discard(&relaxed, left, poor))
        return bound

    cdef int best_discard(self, const Relaxed* relaxed, int score, bint poor) noexcept nogil:
        if has_run_out(relaxed):
            return score
        cdef Relaxed after
        cdef int choice, price, bound = -INT32_MAX
        for choice in range(CHOICES_OF_DISCARD):
            price = discard_price(self.rules, relaxed, choice)
            if bound < self.target and price != FORBIDDEN and not (poor and price > score):
                after = relaxed[0]
                make_discard(&after, choice)
                bound = max(bound, self.after_discard(after, score - price, poor))
        return bound

# The penalised bound: the best score of the count relaxation on a known deal, less the luck of its draws.
#
# Luck has mean 0 for a player who cannot see ahead, so over many deals this still bounds best play, and
# it takes back some of what perfect information gains. It bounds no one deal's score.
# Only for games without Hungry.

from libc.math cimport INFINITY
from libc.stdint cimport INT16_MAX, INT64_MAX, int64_t

from gourdian_ext.core cimport Timeline
from gourdian_ext.pumpkin cimport FORBIDDEN, HAND_SIZE, Rules, Table
from gourdian_ext.search cimport Budget, Interval, Meter, Proof, ProofTable, count_nodes, start_meter


cdef double PENALTY_SHARE = 0.65  # any from 0 to 1 is sound; with more, seeking out bad luck starts to pay
cdef double STEP = 0.5         # seeds, by which the target comes down


cdef class PenalisedBound:
    """It asks again and again for the best line that reaches a target. Each "none" is a proven bound."""

    cdef PerfectInformationGame game
    cdef const Rules* rules
    cdef HandValueCache hand_values
    cdef ExpectedBound ending
    cdef Ceilings ceilings
    cdef ProofTable proofs
    cdef Budget budget
    cdef Meter meter
    cdef Relaxed root
    cdef readonly double share  # of each draw's luck that is charged
    cdef double target
    cdef readonly bint finished  # the bound is the best score itself

    def __init__(
        self, Timeline opening not None, HandValueCache hand_values not None, ExpectedBound ending not None,
        size_t memory,
    ) -> None:
        """`opening` comes from `with_known_draws`, and has no gourds and no Hungry. Once there are few
        enough cards for `ending`, nothing more is known beforehand."""
        self.game, self.hand_values, self.ending = opening.game, hand_values, ending
        self.ceilings = hand_values.ceilings
        self.rules, self.proofs = &self.game.rules, ProofTable(sizeof(Relaxed) // 8, memory)
        relax(<const Table*>&opening.now().state, &self.root)

    def search(self, Budget budget not None) -> float:
        """The lowest bound proven within the budget. With no deal it is the ceiling, which none passes."""
        cdef double bound, found, aim
        self.budget = budget
        self.ceilings.allow(budget, INT64_MAX)
        start_meter(&self.meter, budget, 0)
        with nogil:
            bound = self.ceilings.of(&self.root.counts).gain
        # A full table's ceilings depend on what was asked before, and luck must not depend on the deal.
        self.share = 0 if self.ceilings.is_full else PENALTY_SHARE
        self.finished = not self.game.known_draws.has_deal and not self.ceilings.meter.spent
        with nogil:
            while not self.finished and not self.ceilings.meter.spent:
                self.target = aim = bound - STEP
                found = self.after_discard(self.root, 0)
                if self.meter.spent or self.ceilings.meter.spent:
                    break
                bound, self.finished = min(bound, found), self.target > aim
        return bound

    # `score` is less the luck so far. Each method below returns an upper bound on what it ends at.

    cdef double after_discard(self, Relaxed relaxed, double score) noexcept nogil:
        cdef int card
        cdef HandValues values = self.hand_values.of(&relaxed)
        cdef double expected = expected_gain(&values, &relaxed)
        cdef double bound = score + self.share * expected + (1 - self.share) * values.ceiling
        count_nodes(&self.meter, self.budget, 1)
        if bound < self.target or self.meter.spent:
            return bound
        if cards_left(&relaxed) <= self.ending.most_cards:
            return self.end_at(score + self.ending.gain_of(&relaxed))
        while relaxed.hand.size < HAND_SIZE:
            reshuffle_if_due(&relaxed)
            card = known_card(&self.game.known_draws, relaxed.draws, relaxed.deck, relaxed.deck[0])
            make_draw(&relaxed, card)
            relaxed.draws += 1
        score -= self.share * (expected_gain(&values, &relaxed) - expected)

        cdef Proof proof
        if self.proofs.find(&relaxed, &proof) and score + proof.gain.high < self.target:
            return score + proof.gain.high
        cdef int64_t start = self.meter.nodes
        bound = self.best_play(&relaxed, &values, score)
        proof.gain = Interval(-INFINITY, bound - score)
        proof.effort = min(self.meter.nodes - start + 1, INT16_MAX)
        self.proofs.store(&relaxed, proof)
        return bound

    cdef double best_play(
        self, const Relaxed* relaxed, const HandValues* values, double score
    ) noexcept nogil:
        cdef Play plays[MAX_PLAYS]
        cdef Relaxed after
        cdef int i, count = list_plays(self.rules, relaxed, plays)
        cdef double most, bound = self.end_at(score)
        for i in range(count):
            most = score + values.gains[COMPOST_CARD if plays[i].from_compost else plays[i].card]
            if most >= self.target:
                after = relaxed[0]
                make_play(&after, plays[i])
                most = score + credit(self.rules, &after.counts, plays[i].card)
                most = self.best_landing(after, plays[i].card, most)
            bound = max(bound, most)
        if may_refresh(self.rules, relaxed, count):
            after = relaxed[0]
            make_refresh(&after)
            bound = max(bound, self.after_discard(after, score - self.rules.refresh_price))
        return bound

    cdef double best_landing(self, Relaxed relaxed, int played, double score) noexcept nogil:
        if has_ended(&relaxed.counts) or has_run_out(&relaxed):
            return self.end_at(score)
        cdef Landing landings[MAX_LANDINGS]
        cdef double bound = -INFINITY
        cdef int i
        for i in range(list_landings(self.rules, &relaxed.counts, played, landings)):
            land(&relaxed.counts, landings[i])
            bound = max(bound, self.best_discard(&relaxed, score - landings[i].price))
        return bound

    cdef double best_discard(self, const Relaxed* relaxed, double score) noexcept nogil:
        cdef double bound = -INFINITY, most = score + self.ceilings.of(&relaxed.counts).gain
        cdef Relaxed after
        cdef int choice, price
        if most < self.target:
            return most
        for choice in range(CHOICES_OF_DISCARD):
            price = discard_price(self.rules, relaxed, choice)
            if price != FORBIDDEN and most - price < self.target:
                bound = max(bound, most - price)
            elif price != FORBIDDEN:
                after = relaxed[0]
                make_discard(&after, choice)
                bound = max(bound, self.after_discard(after, score - price))
        return bound

    cdef inline double end_at(self, double score) noexcept nogil:
        """From here on, only a better line is of interest."""
        self.target = max(self.target, score + 1e-9)
        return score

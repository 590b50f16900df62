"""The best score of the ladder game on a known deal, less the luck of its draws.

Luck has mean 0 for a player who cannot see ahead, so over many deals this still limits best play, and
it takes back some of what foresight gains. It limits no one deal's score. Only for games without Hungry.
"""

from libc.math cimport INFINITY
from libc.stdint cimport INT16_MAX, INT64_MAX, int64_t

from gourdian_ext.core.timeline cimport Timeline
from gourdian_ext.pumpkin.foresight cimport ForeseenGame, foreseen_card
from gourdian_ext.pumpkin.relaxed.ceilings cimport Ceilings
from gourdian_ext.pumpkin.relaxed.climb cimport (
    CHOICES_OF_DISCARD, MAX_PLAYS, Climb, cards_left, climb_of, discard_price, has_run_out, list_plays,
    make_discard, make_draw, make_play, make_refresh, may_refresh, reshuffle_if_due,
)
from gourdian_ext.pumpkin.relaxed.expected cimport ExpectedLimit
from gourdian_ext.pumpkin.relaxed.ladder cimport (
    MAX_LANDINGS, Landing, Play, credit, has_ended, land, list_landings,
)
from gourdian_ext.pumpkin.relaxed.menus cimport COMPOST_CARD, Menu, Menus, expected_gain
from gourdian_ext.pumpkin.rules cimport FORBIDDEN, HAND_SIZE, Rules
from gourdian_ext.pumpkin.table cimport Table
from gourdian_ext.search.budget cimport Budget, Meter, count_nodes, start_meter
from gourdian_ext.search.proofs cimport Interval, Proof, ProofTable


cdef double LUCK_SHARE = 0.65  # any from 0 to 1 is sound; with more, seeking out bad luck starts to pay
cdef double STEP = 0.5         # seeds, by which the target comes down


cdef class LucklessLimit:
    """It asks again and again for the best line that reaches a target. Each "none" is a proven limit."""

    cdef ForeseenGame game
    cdef const Rules* rules
    cdef Menus menus
    cdef ExpectedLimit ending
    cdef Ceilings ceilings
    cdef ProofTable proofs
    cdef Budget budget
    cdef Meter meter
    cdef Climb root
    cdef readonly double share  # of each draw's luck that is charged
    cdef double target
    cdef readonly bint finished  # the limit is the best score itself

    def __init__(
        self, Timeline opening not None, Menus menus not None, ExpectedLimit ending not None, size_t memory
    ) -> None:
        """`opening` comes from `foresee`, and has no gourds and no Hungry. Once there are few enough cards
        for `ending`, nothing more is foreseen."""
        self.game, self.menus, self.ending, self.ceilings = opening.game, menus, ending, menus.ceilings
        self.rules, self.proofs = &self.game.rules, ProofTable(sizeof(Climb) // 8, memory)
        climb_of(<const Table*>&opening.now().state, &self.root)

    def search(self, Budget budget not None) -> float:
        """The lowest limit proven within the budget. With no deal it is the ceiling, which none passes."""
        cdef double limit, found, aim
        self.budget = budget
        self.ceilings.allow(budget, INT64_MAX)
        start_meter(&self.meter, budget, 0)
        with nogil:
            limit = self.ceilings.of(&self.root.ladder).gain
        # A full table's ceilings depend on what was asked before, and luck must not depend on the deal.
        self.share = 0 if self.ceilings.is_full else LUCK_SHARE
        self.finished = not self.game.foresight.has_deal and not self.ceilings.meter.spent
        with nogil:
            while not self.finished and not self.ceilings.meter.spent:
                self.target = aim = limit - STEP
                found = self.after_discard(self.root, 0)
                if self.meter.spent or self.ceilings.meter.spent:
                    break
                limit, self.finished = min(limit, found), self.target > aim
        return limit

    # `score` is less the luck so far. Each method below returns a limit on what it ends at.

    cdef double after_discard(self, Climb climb, double score) noexcept nogil:
        cdef Menu menu = self.menus.of(&climb)
        cdef double expected = expected_gain(&menu, &climb)
        cdef double limit = score + self.share * expected + (1 - self.share) * menu.ceiling
        count_nodes(&self.meter, self.budget, 1)
        if limit < self.target or self.meter.spent:
            return limit
        if cards_left(&climb) <= self.ending.most_cards:
            return self.end_at(score + self.ending.gain_of(&climb))
        while climb.hand.size < HAND_SIZE:
            reshuffle_if_due(&climb)
            make_draw(&climb, foreseen_card(&self.game.foresight, climb.draws, climb.deck, climb.deck[0]))
            climb.draws += 1
        score -= self.share * (expected_gain(&menu, &climb) - expected)

        cdef Proof proof
        if self.proofs.find(&climb, &proof) and score + proof.gain.high < self.target:
            return score + proof.gain.high
        cdef int64_t start = self.meter.nodes
        limit = self.best_play(&climb, &menu, score)
        proof.gain = Interval(-INFINITY, limit - score)
        proof.effort = min(self.meter.nodes - start + 1, INT16_MAX)
        self.proofs.store(&climb, proof)
        return limit

    cdef double best_play(self, const Climb* climb, const Menu* menu, double score) noexcept nogil:
        cdef Play plays[MAX_PLAYS]
        cdef Climb after
        cdef int i, count = list_plays(self.rules, climb, plays)
        cdef double most, limit = self.end_at(score)
        for i in range(count):
            most = score + menu.gains[COMPOST_CARD if plays[i].from_compost else plays[i].card]
            if most >= self.target:
                after = climb[0]
                make_play(&after, plays[i])
                most = score + credit(self.rules, &after.ladder, plays[i].card)
                most = self.best_landing(after, plays[i].card, most)
            limit = max(limit, most)
        if may_refresh(self.rules, climb, count):
            after = climb[0]
            make_refresh(&after)
            limit = max(limit, self.after_discard(after, score - self.rules.refresh_price))
        return limit

    cdef double best_landing(self, Climb climb, int played, double score) noexcept nogil:
        if has_ended(&climb.ladder) or has_run_out(&climb):
            return self.end_at(score)
        cdef Landing landings[MAX_LANDINGS]
        cdef double limit = -INFINITY
        cdef int i
        for i in range(list_landings(self.rules, &climb.ladder, played, landings)):
            land(&climb.ladder, landings[i])
            limit = max(limit, self.best_discard(&climb, score - landings[i].price))
        return limit

    cdef double best_discard(self, const Climb* climb, double score) noexcept nogil:
        cdef double limit = -INFINITY, most = score + self.ceilings.of(&climb.ladder).gain
        cdef Climb after
        cdef int choice, price
        if most < self.target:
            return most
        for choice in range(CHOICES_OF_DISCARD):
            price = discard_price(self.rules, climb, choice)
            if price != FORBIDDEN and most - price < self.target:
                limit = max(limit, most - price)
            elif price != FORBIDDEN:
                after = climb[0]
                make_discard(&after, choice)
                limit = max(limit, self.after_discard(after, score - price))
        return limit

    cdef inline double end_at(self, double score) noexcept nogil:
        """From here on, only a better line is of interest."""
        self.target = max(self.target, score + 1e-9)
        return score

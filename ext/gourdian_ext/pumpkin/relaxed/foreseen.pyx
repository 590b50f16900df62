"""The best score of the ladder game when the draws are known: a limit on every real game with those draws.

It asks again and again whether a target can be reached. Each "no" is a proven limit and the next target,
so it can be stopped at any time. A draw that is not foreseen is taken to be the best card possible.
"""

from libc.math cimport INFINITY
from libc.stdint cimport INT16_MAX, INT32_MAX, INT64_MAX, int64_t

from gourdian_ext.core.timeline cimport Timeline
from gourdian_ext.pumpkin.foresight cimport ForeseenGame, foreseen_card
from gourdian_ext.pumpkin.game cimport PumpkinGame
from gourdian_ext.pumpkin.relaxed.ceilings cimport Ceiling, Ceilings
from gourdian_ext.pumpkin.relaxed.climb cimport (
    CHOICES_OF_DISCARD, MAX_PLAYS, Climb, climb_of, discard_price, has_run_out, list_plays,
    make_discard,
    make_draw, make_play, make_refresh, may_refresh, reshuffle_if_due,
)
from gourdian_ext.pumpkin.relaxed.ladder cimport (
    LEVELS, MAX_LANDINGS, Landing, Play, credit, has_ended, land, list_landings,
)
from gourdian_ext.pumpkin.rules cimport FORBIDDEN, HAND_SIZE, UNKNOWN, Rules
from gourdian_ext.pumpkin.table cimport Table
from gourdian_ext.search.budget cimport Budget, Meter, count_nodes, start_meter
from gourdian_ext.search.proofs cimport Interval, Proof, ProofTable

assert sizeof(Climb) % 8 == 0


cdef class ForeseenLimit:
    cdef ForeseenGame game
    cdef const Rules* rules
    cdef Ceilings ceilings
    cdef ProofTable proofs
    cdef Budget budget
    cdef Meter meter
    cdef Climb root
    cdef int score
    cdef int target
    cdef readonly bint finished  # the limit is the ladder game's own best score, or the floor

    def __init__(self, Timeline position not None, Ceilings ceilings not None, size_t memory) -> None:
        """`position` comes from `foresee`, has no gourds, and is at the start of a turn or at a draw."""
        cdef const Table* table = <const Table*>&position.now().state
        self.game, self.ceilings = position.game, ceilings
        self.rules, self.score = &self.game.rules, table.scores[0]
        self.proofs = ProofTable(sizeof(Climb) // 8, memory)
        climb_of(table, &self.root)

    @property
    def nodes(self) -> int:
        return self.meter.nodes

    def search(self, Budget budget not None, int floor=0) -> int:
        """The lowest limit proven within the budget. It does not try to go below `floor`."""
        cdef int limit
        self.budget = budget
        self.ceilings.allow(budget, INT64_MAX)
        start_meter(&self.meter, budget, 0)
        with nogil:
            self.target = INT32_MAX
            limit = self.after_discard(self.root, self.score, True)
            while floor < limit < self.target and not self.meter.spent:
                self.target = limit
                limit = min(limit, self.after_discard(self.root, self.score, True))
        self.finished = not (self.meter.spent or self.ceilings.meter.spent)
        return limit

    # Each method below returns a limit on the final score if that is under the target. Otherwise the target
    # can be reached, or the budget is spent, and the result means no more than that.

    cdef int after_discard(self, Climb climb, int score, bint poor) noexcept nogil:
        cdef Climb other
        cdef int card, limit = 0
        while climb.hand.size < HAND_SIZE:
            reshuffle_if_due(&climb)
            card = foreseen_card(&self.game.foresight, climb.draws, climb.deck, climb.deck[0])
            if card == UNKNOWN:
                break
            make_draw(&climb, card)
            climb.draws += 1
        else:
            return self.at_turn(&climb, score, poor)
        for card in range(1, LEVELS):
            if climb.deck[card] and limit < self.target:
                other = climb
                make_draw(&other, card)
                limit = max(limit, self.after_discard(other, score, poor))
        return limit

    cdef int at_turn(self, const Climb* climb, int score, bint poor) noexcept nogil:
        cdef Ceiling ceiling = self.ceilings.of(&climb.ladder)
        cdef Proof proof
        cdef int gain = ceiling.gain
        if self.proofs.find(climb, &proof):
            gain = min(gain, <int>proof.gain.high)
        cdef int limit = max(score + gain, ceiling.from_nothing)
        count_nodes(&self.meter, self.budget, 1)
        if limit < self.target or self.meter.spent:
            return limit

        # Where even a fresh start from 0 falls short, the score's floor and what it can afford may be
        # ignored from there on. Then the gain does not depend on the score, and can be kept.
        poor &= ceiling.from_nothing >= self.target
        cdef int64_t start = self.meter.nodes
        limit = self.best_play(climb, score, poor)
        if limit < self.target and not poor:
            proof.gain = Interval(-INFINITY, limit - score)
            proof.effort = min(self.meter.nodes - start + 1, INT16_MAX)
            self.proofs.store(climb, proof)
        return max(limit, 0 if poor else ceiling.from_nothing)

    cdef int best_play(self, const Climb* climb, int score, bint poor) noexcept nogil:
        cdef Play plays[MAX_PLAYS]
        cdef Climb after
        cdef int i, seeds, limit = score, count = list_plays(self.rules, climb, plays)
        for i in range(count):
            if limit >= self.target:
                return limit
            after = climb[0]
            make_play(&after, plays[i])
            seeds = score + credit(self.rules, &after.ladder, plays[i].card)
            if has_ended(&after.ladder):
                limit = max(limit, seeds)
            else:
                limit = max(limit, self.best_landing(after, plays[i].card, seeds, poor))
        if limit < self.target and may_refresh(self.rules, climb, count):
            if not poor or score >= self.rules.refresh_price:
                after = climb[0]
                make_refresh(&after)
                limit = max(limit, self.after_discard(after, score - self.rules.refresh_price, poor))
        return limit

    cdef int best_landing(self, Climb climb, int played, int score, bint poor) noexcept nogil:
        cdef Landing landings[MAX_LANDINGS]
        cdef Ceiling ceiling
        cdef int i, left, most, limit = -INT32_MAX
        for i in range(list_landings(self.rules, &climb.ladder, played, landings)):
            if limit >= self.target or poor and landings[i].price > score:
                break
            left = score - landings[i].price - landings[i].fine
            left = max(left, 0) if poor else left
            land(&climb.ladder, landings[i])
            ceiling = self.ceilings.of(&climb.ladder)
            most = max(left + ceiling.gain, ceiling.from_nothing)
            limit = max(limit, most if most < self.target else self.best_discard(&climb, left, poor))
        return limit

    cdef int best_discard(self, const Climb* climb, int score, bint poor) noexcept nogil:
        if has_run_out(climb):
            return score
        cdef Climb after
        cdef int choice, price, limit = -INT32_MAX
        for choice in range(CHOICES_OF_DISCARD):
            price = discard_price(self.rules, climb, choice)
            if limit < self.target and price != FORBIDDEN and not (poor and price > score):
                after = climb[0]
                make_discard(&after, choice)
                limit = max(limit, self.after_discard(after, score - price, poor))
        return limit


def ladder_turns(Timeline position not None) -> list[tuple[int, int, tuple[int, int], int, int]]:
    """For checking the relaxation against real turns: what it allows from the start of this one, as
    (card, credit, the numbers under the crows afterwards, the scarecrow's price, Hungry's fine)."""
    cdef PumpkinGame game = position.game
    cdef Play plays[MAX_PLAYS]
    cdef Landing landings[MAX_LANDINGS]
    cdef Climb climb, after
    climb_of(<const Table*>&position.now().state, &climb)
    turns = []
    for i in range(list_plays(&game.rules, &climb, plays)):
        after = climb
        make_play(&after, plays[i])
        seeds = credit(&game.rules, &after.ladder, plays[i].card)
        if has_ended(&after.ladder):
            turns.append((plays[i].card, seeds, (after.ladder.perch[0], after.ladder.perch[1]), 0, 0))
            continue
        for j in range(list_landings(&game.rules, &after.ladder, plays[i].card, landings)):
            perches = landings[j].perch[0], landings[j].perch[1]
            turns.append((plays[i].card, seeds, perches, landings[j].price, landings[j].fine))
    return turns

# Offers of a trade, valued by what they gain and by whether the other seat would take them.
#
# The other seat answers by the value function, from its own hand in each of some determinizations.
#
# From evaluator.pxi: ValueFunction.

from libc.math cimport INFINITY, NAN, isnan
from libc.stdint cimport uint64_t

from gourdian_ext.core cimport (
    MAX_MOVES, Game, Move, Rng, State, Timeline, copy_state, make_child, make_traded, seeded,
)


cdef enum:
    HANDS = 32
    SCREENING_HANDS = 6  # an offer that none of these takes is dropped
    MOST_PROPOSALS = 3

cdef struct Proposal:
    Move offer
    double gain  # to the mover if it is taken; NAN until some hand can take it
    int takers


cdef class Trader:
    cdef Game game
    cdef ValueFunction values, answers
    cdef State samples[HANDS]
    cdef Proposal proposals[MAX_MOVES]
    cdef int count

    def __init__(self, ValueFunction values not None, ValueFunction answers not None) -> None:
        """The mover judges by `values`, and the other seats by `answers`."""
        self.game, self.values, self.answers = values.game, values, answers

    def promising(self, Timeline view not None, uint64_t seed) -> list[int]:
        """The mover's few best offers, by their gain times the share of a few hands that take them."""
        cdef int i
        self.list_offers(&view.now().state)
        if self.count:
            self.determinize(view, seed, SCREENING_HANDS)
        for i in range(SCREENING_HANDS if self.count else 0):
            self.screen(&self.samples[i], view.mover)
        by_worth = {  # which keeps one of any mirror images
            self.proposals[i].gain * self.proposals[i].takers: self.proposals[i].offer
            for i in reversed(range(self.count)) if self.proposals[i].takers
        }
        return [by_worth[worth] for worth in sorted(by_worth, reverse=True)[:MOST_PROPOSALS]]

    def appraise(self, Timeline view not None, uint64_t seed, Move offer) -> tuple[int, int, float, float]:
        """How many hands take the offer, and of how many; the mover's value now; and its value once the
        offer is taken, if any hand takes it."""
        cdef State traded
        cdef int i, takers = 0, seat = view.mover
        self.determinize(view, seed, HANDS)
        cdef double now = self.values.value(&self.samples[0], seat), afterwards = now
        for i in range(HANDS):
            if self.is_taken(&self.samples[i], offer):
                takers += 1
                if takers == 1 and make_traded(self.game, &traded, &self.samples[i], offer) >= 0:
                    afterwards = self.values.value(&traded, seat)
        return takers, HANDS, now, afterwards

    def wariness(self, Timeline view not None) -> float:
        """What the mover, who can take an open offer, thinks it loses because the other seat chose the terms.
        A real game keeps no trace of a trade, so the table after it is also valued as if nobody had."""
        cdef Move answers[MAX_MOVES]
        if self.values.shortlist(&view.now().state, answers) == 1:
            return INFINITY
        cdef Timeline traded = view.snapshot()
        traded.push(answers[0])
        cdef double wary = self.values.value_after(&view.now().state, answers[0], view.mover)
        return max(self.values.value(&traded.now().state, view.mover) - wary, 0.0)

    cdef void list_offers(self, const State* view) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef int i
        self.count = 0
        for i in range(self.game.search_moves(view, moves)):
            self.proposals[self.count] = Proposal(moves[i], NAN, 0)
            self.count += self.game.is_long_shot(moves[i])

    cdef void determinize(self, Timeline view, uint64_t seed, int hands):
        cdef Rng rng = seeded(seed)
        cdef int i
        for i in range(hands):
            copy_state(self.game, &self.samples[i], &view.now().state)
            self.game.fill_in(&self.samples[i], &view.now().memories[view.mover], &rng)

    cdef void screen(self, const State* sampled, int seat) noexcept nogil:
        """One seat's values at a time, since an evaluator is quickest on states that are alike."""
        cdef State traded
        cdef Proposal* proposal
        cdef double now = self.values.value(sampled, seat)
        cdef int i
        for i in range(self.count):
            proposal = &self.proposals[i]
            if isnan(proposal.gain) and make_traded(self.game, &traded, sampled, proposal.offer) >= 0:
                proposal.gain = self.values.value(&traded, seat) - now
        for i in range(self.count):
            proposal = &self.proposals[i]
            proposal.takers += proposal.gain > 0 and self.is_taken(sampled, proposal.offer)

    cdef bint is_taken(self, const State* sampled, Move offer) noexcept nogil:
        cdef Move answers[MAX_MOVES]
        cdef State asked
        make_child(self.game, &asked, sampled, offer)
        if self.answers.shortlist(&asked, answers) == 1:
            return False
        cdef int other = self.game.mover(&asked)
        cdef double declined = self.answers.value_after(&asked, answers[1], other)
        return self.answers.value_after(&asked, answers[0], other) > declined

# Upper bounds on real positions: the relaxed search, started with all that the real patch can tell it.
#
# From its siblings: PerfectInformationGame (known_draws); LEVELS (counts); credit, own_credit (credits);
# Ceilings (ceilings); superpose (superposed); ScoreCaps, find_score_caps (score_caps); Chain, Ends, Chains,
# MOST_LINKS (chains); Relaxed, relax, cards_left (relaxed_state); MOST_CARDS_CAPPED (gains); RelaxedSearch,
# PURSE_IN_A_TURN (relaxed_search).

from libc.math cimport INFINITY
from libc.string cimport memcmp

from gourdian_ext.core cimport MAX_MOVES, Move, State, Timeline, count_bits, make_child
from gourdian_ext.enums.pumpkin cimport Ability, Crow, Phase
from gourdian_ext.pumpkin cimport (
    CARDS, Patch, Plots, PumpkinGame, Table, count_unplayed, has_crow, movable_plots, take_plot, under_crows,
)
from gourdian_ext.search cimport Budget, count_nodes


cdef enum:
    CHAINS_PER_NODE = 8


cdef class Relaxation(RelaxedSearch):
    """For one position without gourds, and those that follow it."""

    cdef PumpkinGame game
    cdef State root
    cdef Chains chains  # or None
    cdef int most_cards_capped
    cdef Patch last_patch
    cdef ScoreCaps last_caps

    def __cinit__(
        self, Timeline position not None, Ceilings ceilings not None, size_t memory, int horizon=0,
        int most_cards_capped=0, Chains chains=None,
    ):
        """With more than `horizon` cards left it takes no mean over a draw, so with 0 its bounds hold for
        every order of the cards that are not known. Score caps and chains need `most_cards_capped`."""
        self.game, self.root, self.rules = position.game, position.now().state, ceilings.rules
        self.ceilings, self.chains, self.horizon = ceilings, chains, horizon
        self.most_cards_capped = min(most_cards_capped, <int>MOST_CARDS_CAPPED)
        self.deepest_purse = PURSE_IN_A_TURN if has_crow(self.rules, Crow.HUNGRY) else 0
        if isinstance(self.game, PerfectInformationGame):
            self.known_draws = (<PerfectInformationGame>self.game).known_draws
        self.allocate(memory)

    @property
    def nodes(self) -> int:
        """Of the last call, with those of the ceilings that it was the first to need."""
        return self.ceilings.meter.nodes

    @property
    def finished(self) -> bool:
        """Whether the last call came to its end."""
        return not self.ceilings.meter.spent

    def upper_bound(self, Budget budget not None, double floor=0) -> float:
        """On the position's final score. It lowers the bound one seed at a time, so it can be
        stopped at any point. It does not try to go below `floor`."""
        cdef const Table* table = <const Table*>&self.root
        cdef double bound, threshold = INFINITY, least = floor - table.scores[0]
        self.ceilings.allow(budget, budget.work)
        with nogil:
            bound = self.gain(table, threshold)
            while least < bound <= threshold and not self.ceilings.meter.spent:
                threshold = max(bound - 1, least)
                bound = min(bound, self.gain(table, threshold))
        return table.scores[0] + bound

    cdef double gain(self, const Table* table, double threshold) noexcept nogil:
        cdef Relaxed state
        cdef double uncapped
        cdef int seeds
        if table.phase == Phase.OVER:
            return 0
        if table.phase == Phase.CROW:
            return self._best_flight(table, threshold)
        self._start_from(table, &state)
        if table.phase == Phase.MOVE:
            seeds = credit(self.rules, &state.counts, state.played)
            state.purse = min(state.purse + seeds, self.deepest_purse)
            return seeds + self.after_play(&state, threshold - seeds)
        if self._has_caps(&state):
            if table.phase == Phase.SCARECROW:  # the patch is new, so its caps would cost more than this
                uncapped = self.after_play(&state, threshold)
                if uncapped <= threshold:
                    return uncapped
            state.caps = self._caps_of(table)
        if table.phase == Phase.SCARECROW:
            return self.after_play(&state, threshold)
        if table.phase == Phase.DISCARD:
            return self.after_crows(&state, threshold, False)
        return self.after_discard(&state, threshold)

    cdef double gain_by_chains(self, const Table* table, double threshold, Chain* likeliest) noexcept nogil:
        """As `gain`, but slower and tighter, while a Gooligan is moving. `likeliest` gets the chain with the
        highest bound, if any. Greedy's group may make that chain illegal."""
        cdef Relaxed state
        cdef int unplayed[CARDS]
        cdef const Ends* ends
        cdef Plots plots, links = 0, movable = movable_plots(self.rules, table)
        cdef Plots crows = under_crows(table.crows)
        cdef int i, number, bases = 0
        for number in range(1, LEVELS):
            if self.rules.cards[number].ability == Ability.MOVE:
                links |= movable & table.patch.showing[number]
                bases += self.rules.cards[number].base * count_bits(movable & table.patch.showing[number])
        self._start_from(table, &state)
        likeliest.length = 0
        if self.chains is None or count_bits(links) > MOST_LINKS or not self._has_caps(&state):
            return INFINITY
        count_unplayed(self.rules, table, unplayed)
        cdef double gain, most, best = -INFINITY, uncapped = self.after_play(&state, -INFINITY)
        for number in range(LEVELS - 1, 0, -1):
            plots = movable & table.patch.showing[number]
            most = bases + own_credit(self.rules, &state.counts, number) + uncapped
            if plots and most <= threshold:
                best = max(best, most)
            while plots and most > best:
                ends = self.chains.ends(&table.patch, crows, unplayed, links, take_plot(&plots))
                count_nodes(&self.ceilings.meter, self.ceilings.budget, self.chains.listed // CHAINS_PER_NODE)
                for i in range(ends.count):
                    state.caps, gain = ends.ends[i].caps, ends.ends[i].seeds
                    if gain + uncapped > max(threshold, best):
                        gain += self.after_play(&state, max(threshold, best) - gain)
                    else:
                        gain += uncapped
                    if gain > best:
                        best, likeliest[0] = gain, ends.ends[i].example
        return best

    cdef double _best_flight(self, const Table* table, double threshold) noexcept nogil:
        """A crow phase that is half over is finished in every way that the real game allows."""
        cdef Move moves[MAX_MOVES]
        cdef State child
        cdef const Table* after = <const Table*>&child
        cdef double best = -INFINITY
        cdef int i, fine
        for i in range(self.game.legal_moves(<const State*>table, moves)):
            make_child(self.game, &child, <const State*>table, moves[i])
            fine = table.scores[0] - after.scores[0]
            best = max(best, self.gain(after, max(threshold, best) + fine) - fine)
        return best

    cdef inline void _start_from(self, const Table* table, Relaxed* state) noexcept nogil:
        relax(table, state)
        state.purse = min(table.scores[0], self.deepest_purse)
        if table.phase == Phase.MOVE or table.phase == Phase.SCARECROW:
            state.played = table.patch.number[table.crows.played]

    cdef inline bint _has_caps(self, const Relaxed* state) noexcept nogil:
        return cards_left(state) <= self.most_cards_capped

    cdef ScoreCaps _caps_of(self, const Table* table) noexcept nogil:
        """Most steps leave the patch as it is, and the patch fixes which cards are left."""
        cdef int unplayed[CARDS]
        cdef Patch* last = &self.last_patch
        if memcmp(last.cell, table.patch.cell, sizeof(last.cell)) or (
            memcmp(last.number, table.patch.number, sizeof(last.number))
        ):
            last[0] = table.patch
            count_unplayed(self.rules, table, unplayed)
            superpose(self.rules, last, unplayed)
            find_score_caps(self.rules, last, unplayed, &self.last_caps)
        return self.last_caps

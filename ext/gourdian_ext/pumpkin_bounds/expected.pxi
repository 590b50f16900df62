# The count relaxation with real hands and real chance, solved by expectimax: the exact solver's upper bounds.

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.math cimport INFINITY
from libc.stdint cimport UINT32_MAX
from libc.string cimport memcmp

from gourdian_ext.core cimport count_bits
from gourdian_ext.enums.pumpkin cimport Ability, Phase
from gourdian_ext.pumpkin cimport (
    CARDS, FORBIDDEN, HAND_SIZE, Patch, Plots, Rules, Table, count_unplayed, movable_plots, take_plot,
    under_crows,
)
from gourdian_ext.search cimport count_nodes


cdef struct CappedState:
    Relaxed relaxed
    ScoreCaps caps


cdef enum:
    MOST_CARDS_CAPPED = 9  # each set of caps is a game of its own, to be solved anew
    CHAINS_PER_NODE = 8


cdef class ExpectedBound:
    """For one thread. With more than `most_cards` left, or once the time is up, it falls back on the
    ceilings, which hold for every order of the cards. So with `most_cards` 0 its bounds hold when draws are
    known, too."""

    cdef const Rules* rules
    cdef Ceilings ceilings
    cdef Chains chains  # or None
    cdef void* block    # holds `gains`
    cdef Gains gains
    cdef int most_cards
    cdef int most_cards_capped
    cdef Patch last_patch
    cdef ScoreCaps last_caps

    def __cinit__(
        self, Ceilings ceilings not None, Chains chains, size_t memory, int most_cards, bint uses_score_caps
    ):
        self.rules, self.ceilings, self.chains = ceilings.rules, ceilings, chains
        self.most_cards = min(most_cards, <int>MOST_CARDS_IN_KEY)
        self.most_cards_capped = min(self.most_cards, <int>MOST_CARDS_CAPPED) if uses_score_caps else 0
        self.gains.count = min(memory // sizeof(Bucket) + 1, <size_t>UINT32_MAX)
        self.block = PyMem_RawCalloc(self.gains.count + 1, sizeof(Bucket))
        if self.block == NULL:
            raise MemoryError
        self.gains.buckets = <Bucket*>(<char*>self.block + -<size_t>self.block % sizeof(Bucket))

    def __dealloc__(self):
        PyMem_RawFree(self.block)

    cdef double gain(self, const Table* table) noexcept nogil:
        """An upper bound on the expected gain from a table with no gourds, if every fine is paid in full."""
        cdef CappedState state
        cdef int played
        if table.phase == Phase.CROW:
            return INFINITY  # half a crow phase; the bound from before it still holds
        start_from(table, &state)
        if table.phase != Phase.MOVE and cards_left(&state.relaxed) <= self.most_cards_capped:
            state.caps = self._caps_of(table)
        if table.phase == Phase.PLAY:
            return self._at_turn(&state)
        if table.phase == Phase.DISCARD:
            return self._after_crows(&state, -INFINITY)
        if table.phase != Phase.SCARECROW and table.phase != Phase.MOVE:
            return self._after_discard(&state)
        played = table.patch.number[table.crows.played]
        if table.phase == Phase.SCARECROW:
            return self._after_play(&state, played)
        return credit(self.rules, &state.relaxed.counts, played) + self._after_play(&state, played)

    cdef double after_chain(self, const Table* table) noexcept nogil:
        """The same from the end of the Gooligan chain that is under way, wherever it leaves the plots."""
        cdef CappedState state
        start_from(table, &state)
        return self._after_play(&state, table.patch.number[table.crows.played])

    cdef double gain_by_chains(self, const Table* table, double enough, Chain* likeliest) noexcept nogil:
        """As `gain`, while a chain is under way: dearer and tighter. It does not try to go under `enough`.
        `likeliest` gets the chain that it credits most, if any, which Greedy's group may yet forbid."""
        cdef CappedState state
        cdef int unplayed[CARDS]
        cdef const Ends* ends
        cdef Plots plots, links = 0, movable = movable_plots(self.rules, table)
        cdef Plots crows = under_crows(table.crows)
        cdef int i, number, bases = 0, played = table.patch.number[table.crows.played]
        for number in range(1, LEVELS):
            if self.rules.cards[number].ability == Ability.MOVE:
                links |= movable & table.patch.showing[number]
                bases += self.rules.cards[number].base * count_bits(movable & table.patch.showing[number])
        start_from(table, &state)
        likeliest.length = 0
        if self.chains is None or count_bits(links) > MOST_LINKS:
            return INFINITY
        if cards_left(&state.relaxed) > self.most_cards_capped:
            return INFINITY
        count_unplayed(self.rules, table, unplayed)
        cdef double gain, most, best = -INFINITY, uncapped = self._after_play(&state, played)
        for number in range(LEVELS - 1, 0, -1):
            plots = movable & table.patch.showing[number]
            most = bases + own_credit(self.rules, &state.relaxed.counts, number) + uncapped
            if plots and most <= enough:
                best = max(best, most)
            while plots and most > best:
                ends = self.chains.ends(&table.patch, crows, unplayed, links, take_plot(&plots))
                count_nodes(&self.ceilings.meter, self.ceilings.budget, self.chains.listed // CHAINS_PER_NODE)
                for i in range(ends.count):
                    state.caps, gain = ends.ends[i].caps, ends.ends[i].seeds
                    gain += self._after_play(&state, played) if gain + uncapped > best else uncapped
                    if gain > best:
                        best, likeliest[0] = gain, ends.ends[i].example
        return best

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

    cdef double _at_turn(self, const CappedState* state) noexcept nogil:
        if cards_left(&state.relaxed) > self.most_cards or self.ceilings.meter.spent:
            return self.ceilings.of(&state.relaxed.counts).gain
        cdef GainKey key = key_of(&state.relaxed, &state.caps, 0)
        cdef double best
        if find_gain(self.gains, &key, &best):
            return best
        count_nodes(&self.ceilings.meter, self.ceilings.budget, 1)
        cdef Play plays[MAX_PLAYS]
        cdef CappedState after
        cdef int i, card, copies, seeds, count = list_plays(self.rules, &state.relaxed, plays)
        best = 0
        for i in range(count):
            after, card = state[0], plays[i].card
            make_play(&after.relaxed, plays[i])
            seeds = credit(self.rules, &after.relaxed.counts, card)
            copies = copies_left(self.rules, &after.relaxed, card)
            seeds = capped(self.rules, &after.caps, card, copies, seeds)
            best = max(best, seeds + self._after_play(&after, card))
        if may_refresh(self.rules, &state.relaxed.counts, count):
            after = state[0]
            make_refresh(&after.relaxed)
            best = max(best, self._after_discard(&after) - self.rules.refresh_price)
        return self._keep(&key, best)

    cdef double _after_play(self, const CappedState* state, int played) noexcept nogil:
        if has_ended(&state.relaxed.counts):
            return 0
        cdef bint has_key = cards_left(&state.relaxed) <= self.most_cards
        cdef GainKey key = key_of(&state.relaxed, &state.caps, played)
        cdef double best
        if has_key and find_gain(self.gains, &key, &best):
            return best
        cdef Landing landings[MAX_LANDINGS]
        cdef CappedState after = state[0]
        cdef int i, cost
        best = -INFINITY
        for i in range(list_landings(self.rules, &state.relaxed.counts, played, landings)):
            land(&after.relaxed.counts, landings[i])
            cost = landings[i].price + landings[i].fine
            if self.ceilings.of(&after.relaxed.counts).gain - cost > best:
                best = max(best, self._after_crows(&after, best + cost) - cost)
        return self._keep(&key, best) if has_key else best

    cdef double _after_crows(self, const CappedState* state, double enough) noexcept nogil:
        """Or `enough`, if that is more."""
        if has_run_out(&state.relaxed):
            return 0
        cdef CappedState after
        cdef double best = enough
        cdef int choice, price, ceiling = self.ceilings.of(&state.relaxed.counts).gain
        for choice in range(CHOICES_OF_DISCARD):
            price = discard_price(self.rules, &state.relaxed, choice)
            if price != FORBIDDEN and ceiling - price > best:
                after.relaxed = state.relaxed
                make_discard(&after.relaxed, choice)
                lift(&after.caps)  # the game without caps is shared, and dismisses most choices
                if self._after_discard(&after) - price > best:
                    after.caps = state.caps
                    best = max(best, self._after_discard(&after) - price)
        return best

    cdef double _after_discard(self, const CappedState* state) noexcept nogil:
        if state.relaxed.hand.size == HAND_SIZE or cards_left(&state.relaxed) > self.most_cards:
            return self._at_turn(state)
        cdef GainKey key = key_of(&state.relaxed, &state.caps, 0)
        cdef double total
        if find_gain(self.gains, &key, &total):
            return total
        cdef CappedState before = state[0]
        cdef CappedState after[LEVELS]
        cdef int card
        total = 0
        reshuffle_if_due(&before.relaxed)
        for card in range(1, LEVELS):
            if before.relaxed.deck[card]:
                after[card] = before
                make_draw(&after[card].relaxed, card)
                fetch_early(self.gains, key_of(&after[card].relaxed, &before.caps, 0))
        for card in range(1, LEVELS):
            if before.relaxed.deck[card]:
                total += before.relaxed.deck[card] * self._after_discard(&after[card])
        return self._keep(&key, total / before.relaxed.deck[0])

    cdef double _keep(self, const GainKey* key, double gain) noexcept nogil:
        if not self.ceilings.meter.spent:  # otherwise it is true, but looser than a later try would make it
            keep_gain(self.gains, key, gain)
        return gain


cdef inline void start_from(const Table* table, CappedState* state) noexcept nogil:
    relax(table, &state.relaxed)
    lift(&state.caps)

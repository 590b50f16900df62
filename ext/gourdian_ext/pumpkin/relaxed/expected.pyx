"""The ladder game with real hands and real chance, solved by expectimax: the exact solver's upper limits."""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.math cimport INFINITY
from libc.stdint cimport UINT32_MAX
from libc.string cimport memcmp

from gourdian_ext.core.machine cimport count_bits
from gourdian_ext.pumpkin.moves cimport movable_plots
from gourdian_ext.pumpkin.patch cimport Plots, take_plot
from gourdian_ext.pumpkin.prospects cimport superpose
from gourdian_ext.pumpkin.relaxed.caps cimport capped, find_caps, lift
from gourdian_ext.pumpkin.relaxed.chains cimport MOST_LINKS, Ends
from gourdian_ext.pumpkin.relaxed.climb cimport (
    CHOICES_OF_DISCARD, MAX_PLAYS, cards_left, climb_of, copies_left, discard_price, has_run_out, list_plays,
    make_discard, make_draw, make_play, make_refresh, may_refresh, reshuffle_if_due,
)
from gourdian_ext.pumpkin.relaxed.gains cimport (
    MOST_CARDS_IN_KEY, Bucket, fetch_early, find_gain, keep_gain, key_of,
)
from gourdian_ext.pumpkin.relaxed.ladder cimport (
    LEVELS, MAX_LANDINGS, Landing, Play, credit, has_ended, land, list_landings, own_credit,
)
from gourdian_ext.pumpkin.rules cimport CARDS, FORBIDDEN, HAND_SIZE, RELOCATE
from gourdian_ext.pumpkin.table cimport DISCARDING, FLYING, PLAYING, RELOCATING, SCARING, count_unplayed
from gourdian_ext.search.budget cimport count_nodes


cdef enum:
    MOST_CARDS_CAPPED = 9  # each set of caps is a game of its own, to be solved anew
    CHAINS_PER_NODE = 8


cdef class ExpectedLimit:
    """For one thread. With more than `most_cards` left, or once the time is up, it falls back on the
    ceilings, which hold for every order of the cards. So with `most_cards` 0 its limits hold when draws are
    foreseen, too."""

    def __cinit__(
        self, Ceilings ceilings not None, Chains chains, size_t memory, int most_cards, bint uses_caps
    ):
        self.rules, self.ceilings, self.chains = ceilings.rules, ceilings, chains
        self.most_cards = min(most_cards, <int>MOST_CARDS_IN_KEY)
        self.most_cards_capped = min(self.most_cards, <int>MOST_CARDS_CAPPED) if uses_caps else 0
        self.gains.count = min(memory // sizeof(Bucket) + 1, <size_t>UINT32_MAX)
        self.block = PyMem_RawCalloc(self.gains.count + 1, sizeof(Bucket))
        if self.block == NULL:
            raise MemoryError
        self.gains.buckets = <Bucket*>(<char*>self.block + -<size_t>self.block % sizeof(Bucket))

    def __dealloc__(self):
        PyMem_RawFree(self.block)

    cdef double gain(self, const Table* table) noexcept nogil:
        cdef CappedClimb state
        cdef int played
        if table.phase == FLYING:
            return INFINITY  # half a crow phase; the limit from before it still holds
        start_from(table, &state)
        if table.phase != RELOCATING and cards_left(&state.climb) <= self.most_cards_capped:
            state.caps = self._caps_of(table)
        if table.phase == PLAYING:
            return self._at_turn(&state)
        if table.phase == DISCARDING:
            return self._after_crows(&state, -INFINITY)
        if table.phase != SCARING and table.phase != RELOCATING:
            return self._after_discard(&state)
        played = table.patch.number[table.crows.played]
        if table.phase == SCARING:
            return self._after_play(&state, played)
        return credit(self.rules, &state.climb.ladder, played) + self._after_play(&state, played)

    cdef double gain_of(self, const Climb* climb) noexcept nogil:
        cdef CappedClimb state
        state.climb = climb[0]
        lift(&state.caps)
        return self._after_discard(&state)

    cdef double after_chain(self, const Table* table) noexcept nogil:
        cdef CappedClimb state
        start_from(table, &state)
        return self._after_play(&state, table.patch.number[table.crows.played])

    cdef double gain_by_chains(self, const Table* table, double enough, Chain* likeliest) noexcept nogil:
        cdef CappedClimb state
        cdef int unplayed[CARDS]
        cdef const Ends* ends
        cdef Plots plots, links = 0, movable = movable_plots(self.rules, table)
        cdef int i, number, bases = 0, played = table.patch.number[table.crows.played]
        for number in range(1, LEVELS):
            if self.rules.cards[number].ability == RELOCATE:
                links |= movable & table.patch.showing[number]
                bases += self.rules.cards[number].base * count_bits(movable & table.patch.showing[number])
        start_from(table, &state)
        likeliest.length = 0
        if self.chains is None or count_bits(links) > MOST_LINKS:
            return INFINITY
        if cards_left(&state.climb) > self.most_cards_capped:
            return INFINITY
        count_unplayed(self.rules, table, unplayed)
        cdef double gain, most, best = -INFINITY, uncapped = self._after_play(&state, played)
        for number in range(LEVELS - 1, 0, -1):
            plots = movable & table.patch.showing[number]
            most = bases + own_credit(self.rules, &state.climb.ladder, number) + uncapped
            if plots and most <= enough:
                best = max(best, most)
            while plots and most > best:
                ends = self.chains.ends(&table.patch, unplayed, links, take_plot(&plots))
                count_nodes(&self.ceilings.meter, self.ceilings.budget, self.chains.listed // CHAINS_PER_NODE)
                for i in range(ends.count):
                    state.caps, gain = ends.ends[i].caps, ends.ends[i].seeds
                    gain += self._after_play(&state, played) if gain + uncapped > best else uncapped
                    if gain > best:
                        best, likeliest[0] = gain, ends.ends[i].example
        return best

    cdef Caps _caps_of(self, const Table* table) noexcept nogil:
        """Most steps leave the patch as it is, and the patch fixes which cards are left."""
        cdef int unplayed[CARDS]
        cdef Patch* last = &self.last_patch
        if memcmp(last.cell, table.patch.cell, sizeof(last.cell)) or (
            memcmp(last.number, table.patch.number, sizeof(last.number))
        ):
            last[0] = table.patch
            count_unplayed(self.rules, table, unplayed)
            superpose(self.rules, last, unplayed)
            find_caps(self.rules, last, unplayed, &self.last_caps)
        return self.last_caps

    cdef double _at_turn(self, const CappedClimb* state) noexcept nogil:
        if cards_left(&state.climb) > self.most_cards or self.ceilings.meter.spent:
            return self.ceilings.of(&state.climb.ladder).gain
        cdef GainKey key = key_of(&state.climb, &state.caps, 0)
        cdef double best
        if find_gain(self.gains, &key, &best):
            return best
        count_nodes(&self.ceilings.meter, self.ceilings.budget, 1)
        cdef Play plays[MAX_PLAYS]
        cdef CappedClimb after
        cdef int i, card, seeds, count = list_plays(self.rules, &state.climb, plays)
        best = 0
        for i in range(count):
            after, card = state[0], plays[i].card
            make_play(&after.climb, plays[i])
            seeds = credit(self.rules, &after.climb.ladder, card)
            seeds = capped(self.rules, &after.caps, card, copies_left(self.rules, &after.climb, card), seeds)
            best = max(best, seeds + self._after_play(&after, card))
        if may_refresh(self.rules, &state.climb, count):
            after = state[0]
            make_refresh(&after.climb)
            best = max(best, self._after_discard(&after) - self.rules.refresh_price)
        return self._keep(&key, best)

    cdef double _after_play(self, const CappedClimb* state, int played) noexcept nogil:
        if has_ended(&state.climb.ladder):
            return 0
        cdef bint has_key = cards_left(&state.climb) <= self.most_cards
        cdef GainKey key = key_of(&state.climb, &state.caps, played)
        cdef double best
        if has_key and find_gain(self.gains, &key, &best):
            return best
        cdef Landing landings[MAX_LANDINGS]
        cdef CappedClimb after = state[0]
        cdef int i, cost
        best = -INFINITY
        for i in range(list_landings(self.rules, &state.climb.ladder, played, landings)):
            land(&after.climb.ladder, landings[i])
            cost = landings[i].price + landings[i].fine
            if self.ceilings.of(&after.climb.ladder).gain - cost > best:
                best = max(best, self._after_crows(&after, best + cost) - cost)
        return self._keep(&key, best) if has_key else best

    cdef double _after_crows(self, const CappedClimb* state, double enough) noexcept nogil:
        """Or `enough`, if that is more."""
        if has_run_out(&state.climb):
            return 0
        cdef CappedClimb after
        cdef double best = enough
        cdef int choice, price, ceiling = self.ceilings.of(&state.climb.ladder).gain
        for choice in range(CHOICES_OF_DISCARD):
            price = discard_price(self.rules, &state.climb, choice)
            if price != FORBIDDEN and ceiling - price > best:
                after.climb = state.climb
                make_discard(&after.climb, choice)
                lift(&after.caps)  # the game without caps is shared, and dismisses most choices
                if self._after_discard(&after) - price > best:
                    after.caps = state.caps
                    best = max(best, self._after_discard(&after) - price)
        return best

    cdef double _after_discard(self, const CappedClimb* state) noexcept nogil:
        if state.climb.hand.size == HAND_SIZE or cards_left(&state.climb) > self.most_cards:
            return self._at_turn(state)
        cdef GainKey key = key_of(&state.climb, &state.caps, 0)
        cdef double total
        if find_gain(self.gains, &key, &total):
            return total
        cdef CappedClimb before = state[0]
        cdef CappedClimb after[LEVELS]
        cdef int card
        total = 0
        reshuffle_if_due(&before.climb)
        for card in range(1, LEVELS):
            if before.climb.deck[card]:
                after[card] = before
                make_draw(&after[card].climb, card)
                fetch_early(self.gains, key_of(&after[card].climb, &before.caps, 0))
        for card in range(1, LEVELS):
            if before.climb.deck[card]:
                total += before.climb.deck[card] * self._after_discard(&after[card])
        return self._keep(&key, total / before.climb.deck[0])

    cdef double _keep(self, const GainKey* key, double gain) noexcept nogil:
        if not self.ceilings.meter.spent:  # otherwise it is true, but looser than a later try would make it
            keep_gain(self.gains, key, gain)
        return gain


cdef inline void start_from(const Table* table, CappedClimb* state) noexcept nogil:
    climb_of(table, &state.climb)
    lift(&state.caps)

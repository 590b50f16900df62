# The search of the count relaxation with real hands. A draw that is known has one outcome, which gives the
# perfect information bound; any other has its real odds, which gives the exact solver its upper bounds.
#
# From its siblings: KnownDraws (known_draws); Landing, land, refresh and more (counts); Play, cost_of,
# may_refresh (turns); Ceilings, most_gained (ceilings); CappedCredit, lift, is_lifted (score_caps); Relaxed,
# list_plays, make_play and more (relaxed_state); GainKey, GainSlot, Bucket and more (gains); RealChanceTables
# (table_lookup).

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.math cimport INFINITY
from libc.stdint cimport UINT32_MAX

from gourdian_ext.core cimport count_bits, lowest_bit, prefetch
from gourdian_ext.pumpkin cimport CINDERELLA, FORBIDDEN, HAND_SIZE, HUNGRY_FINE, Rules, distinct_choices
from gourdian_ext.search cimport count_nodes, prefer_huge_pages


cdef enum:
    # A purse is capped at these, so that more states share a key. The first pays for any crow phase.
    PURSE_BETWEEN_TURNS = CINDERELLA - 1 + HUNGRY_FINE
    PURSE_IN_A_TURN = 2 * PURSE_BETWEEN_TURNS + 4


cdef class RelaxedSearch:
    """For one thread. Every method returns an upper bound on the expected gain. That is the relaxation's own
    value if it is above `threshold`, unless the ceilings' meter has run out."""

    cdef const Rules* rules
    cdef Ceilings ceilings
    cdef KnownDraws known_draws
    cdef int horizon  # with more cards left, it goes past no draw that is chance, unless it has `tables`
    cdef public RealChanceTables tables  # or None; they stand in for it above the horizon
    cdef int deepest_purse  # 0 if there are no fines
    cdef void* block        # holds `gains`
    cdef Gains gains

    def __dealloc__(self):
        PyMem_RawFree(self.block)

    cdef int allocate(self, size_t memory) except -1:
        self.gains.count = min(memory // sizeof(Bucket) + 1, <size_t>UINT32_MAX)
        self.block = PyMem_RawCalloc(self.gains.count + 1, sizeof(Bucket))
        if self.block == NULL:
            raise MemoryError
        prefer_huge_pages(self.block, self.gains.count * sizeof(Bucket))
        self.gains.buckets = <Bucket*>(<char*>self.block + -<size_t>self.block % sizeof(Bucket))
        return 0

    cdef inline int ceiling(self, const Relaxed* state) noexcept nogil:
        return most_gained(self.ceilings.of(&state.counts), state.purse)

    cdef double search(self, const Relaxed* state, double threshold) noexcept nogil:
        """From the start of a turn, from before the crows fly, or from a draw that is chance."""
        cdef GainKey key = key_of(state)
        cdef Bucket* bucket = bucket_for(self.gains, key)
        cdef const GainSlot* slot = slot_with(bucket, key)
        if slot != NULL and slot.key.rest & IS_EXACT:
            return slot.gain
        cdef double most = slot.gain if slot != NULL else self._first_bound(state, threshold)
        if most < INFINITY and (most <= threshold or self.ceilings.meter.spent):
            return most
        if state.played:
            most = min(most, self._best_landing(state, threshold, most))
        elif state.hand.size == HAND_SIZE:
            count_nodes(&self.ceilings.meter, self.ceilings.budget, 1)
            most = min(most, self._best_play(state, threshold, most))
        else:
            most = min(most, self._mean_draw(state, threshold))
        if not self.ceilings.meter.spent:  # otherwise it is true, but looser than a later try would make it
            keep_gain(bucket, key, most, most > threshold)
        return most

    cdef inline double _first_bound(self, const Relaxed* state, double threshold) noexcept nogil:
        """The game without score caps is shared by all the games with them, and dismisses most of their
        states."""
        cdef Relaxed uncapped = state[0]
        if is_lifted(&state.caps):
            return INFINITY if state.played else self.ceiling(state)
        lift(&uncapped.caps)
        return self.search(&uncapped, threshold)

    # The next two give up once they reach `most`, a bound that is already known.

    cdef inline double _best_play(self, const Relaxed* state, double threshold, double most) noexcept nogil:
        cdef Play plays[MAX_PLAYS]
        cdef Relaxed after
        cdef CappedCredit earned
        cdef int i, count = list_plays(self.rules, state, plays), price = self.rules.refresh_price
        cdef double best = 0
        for i in range(count):
            after = state[0]
            earned = make_play(self.rules, &after, plays[i])
            after.purse = min(after.purse + earned.seeds - earned.advance, self.deepest_purse)
            best = max(best, earned.seeds + self.after_play(&after, max(threshold, best) - earned.seeds))
            if best >= most:
                return most
        if may_refresh(self.rules, &state.counts, count):
            after = state[0]
            refresh(&after.counts)
            make_discard(&after, (1 << HAND_SIZE) - 1)
            pay(&after, price)
            best = max(best, self.after_discard(&after, max(threshold, best) + price) - price)
        return best

    cdef inline double _best_landing(
        self, const Relaxed* state, double threshold, double most
    ) noexcept nogil:
        cdef Landing landings[MAX_LANDINGS]
        cdef Relaxed after = state[0]
        cdef double best = -INFINITY
        cdef int i, cost
        after.played = 0
        for i in range(list_landings(self.rules, &state.counts, state.played, landings)):
            cost, after.purse = cost_of(landings[i], state.purse), state.purse
            land(&after.counts, landings[i])
            pay(&after, cost)
            best = max(best, self.after_crows(&after, max(threshold, best) + cost, True) - cost)
            if best >= most:
                return most
        return best

    cdef inline double _mean_draw(self, const Relaxed* state, double threshold) noexcept nogil:
        """With score caps it prunes by Star1, from the values of the outcomes without them."""
        cdef Relaxed after[LEVELS]
        cdef double bounds[LEVELS]
        cdef double to_beat, total = 0, enough = threshold * state.deck[0]
        cdef int card
        for card in range(1, LEVELS):
            if state.deck[card]:
                after[card] = state[0]
                make_draw(&after[card], card)
                lift(&after[card].caps)
                prefetch(bucket_for(self.gains, key_of(&after[card])))
        for card in range(1, LEVELS):
            if state.deck[card]:
                bounds[card] = self.after_discard(&after[card], -INFINITY)
                total += state.deck[card] * bounds[card]
        for card in range(1, 0 if is_lifted(&state.caps) else LEVELS):
            if state.deck[card] and total > enough:
                after[card].caps, to_beat = state.caps, bounds[card] - (total - enough) / state.deck[card]
                total -= state.deck[card] * (bounds[card] - self.after_discard(&after[card], to_beat))
        return total / state.deck[0]

    cdef inline double after_play(self, const Relaxed* state, double threshold) noexcept nogil:
        return 0 if has_ended(&state.counts) else self.search(state, threshold)

    cdef double after_crows(self, const Relaxed* state, double threshold, bint may_stop) noexcept nogil:
        if has_run_out(state):
            return 0
        cdef double best = -INFINITY, ceiling = self.ceiling(state), most = ceiling
        if self.tables is not None and state.hand.size < HAND_SIZE and most > threshold:
            most = min(most, self.tables.gain(state))
            if most <= threshold or may_stop and cards_left(state) > self.horizon and is_lifted(&state.caps):
                return most
        cdef Relaxed after
        cdef int choice, price, extra = self.rules.discard_price
        cdef int choices = distinct_choices(&state.hand, 1 if extra == FORBIDDEN else HAND_SIZE)
        while choices and best < most:
            choice = lowest_bit(choices)
            choices &= choices - 1
            price = extra * max(count_bits(choice) - 1, 0)
            if ceiling - price <= max(threshold, best):
                best = max(best, ceiling - price)
                continue
            after = state[0]
            make_discard(&after, choice)
            pay(&after, price)
            best = max(best, self.after_discard(&after, max(threshold, best) + price) - price)
        return min(best, most)

    cdef double after_discard(self, Relaxed* state, double threshold) noexcept nogil:
        """It makes the draws that are known, in `state`."""
        state.purse = min(<int>state.purse, <int>PURSE_BETWEEN_TURNS)
        make_known_draws(&self.known_draws, state)
        if state.hand.size < HAND_SIZE and self.tables is None and cards_left(state) > self.horizon:
            return self.ceiling(state)
        return self.search(state, threshold)

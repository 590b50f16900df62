"""The ladder game with real hands and real chance, solved by expectimax: the exact solver's upper limits."""

from libc.math cimport INFINITY
from libc.string cimport memcpy, memset

from gourdian_ext.pumpkin.patch cimport Patch, Plots, take_plot
from gourdian_ext.pumpkin.prospects cimport superpose
from gourdian_ext.pumpkin.relaxed.climb cimport (
    CHOICES_OF_DISCARD, MAX_PLAYS, cards_left, climb_of, discard_price, has_run_out, list_plays,
    make_discard,
    make_draw, make_play, make_refresh, may_refresh, reshuffle_if_due,
)
from gourdian_ext.pumpkin.relaxed.ladder cimport (
    LEVELS, MAX_LANDINGS, Landing, Play, credit, has_ended, land, list_landings,
)
from gourdian_ext.pumpkin.rules cimport (
    CARDS, CINDERELLA, FORBIDDEN, GROUP, HAND_SIZE, SEEDLING, SEQUENCE, Card,
)
from gourdian_ext.pumpkin.scoring cimport seeds_for, site_of
from gourdian_ext.pumpkin.table cimport DISCARDING, FLYING, PLAYING, RELOCATING, SCARING, count_unplayed
from gourdian_ext.search.budget cimport count_nodes
from gourdian_ext.search.proofs cimport Interval, Proof


cdef enum:
    NO_CAP = 255


def value_table(size_t memory) -> ProofTable:
    """One that the threads of a solver can share."""
    return ProofTable(sizeof(ClimbKey) // 8, memory)


cdef class ExpectedLimit:
    """With more than `most_cards` left, or once the time is up, it falls back on the ceilings, which hold
    for every order of the cards. So with `most_cards` 0 its limits hold when draws are foreseen, too."""

    def __init__(
        self, Ceilings ceilings not None, ProofTable values not None, int most_cards, bint uses_caps
    ) -> None:
        self.rules, self.ceilings, self.values = ceilings.rules, ceilings, values
        self.most_cards, self.uses_caps = most_cards, uses_caps

    cdef double gain(self, const Table* table) noexcept nogil:
        cdef Climb climb
        cdef int played
        if table.phase == FLYING:
            return INFINITY  # half a crow phase; the limit from before it still holds
        climb_of(table, &climb)
        memset(self.caps, NO_CAP, sizeof(self.caps))
        if self.uses_caps:
            find_caps(self.rules, table, self.caps)
        if table.phase == PLAYING:
            return self._at_turn(&climb)
        if table.phase == DISCARDING:
            return self._after_crows(&climb)
        if table.phase != SCARING and table.phase != RELOCATING:
            return self._after_discard(&climb)
        played = table.patch.number[table.crows.played]
        if table.phase == SCARING:
            return self._after_play(&climb, played)
        return credit(self.rules, &climb.ladder, played, NULL) + self._after_play(&climb, played)

    cdef double after_chain(self, const Table* table) noexcept nogil:
        cdef Climb climb
        climb_of(table, &climb)
        memset(self.caps, NO_CAP, sizeof(self.caps))
        return self._after_play(&climb, table.patch.number[table.crows.played])

    cdef double _at_turn(self, const Climb* climb) noexcept nogil:
        if cards_left(climb) > self.most_cards or self.ceilings.meter.spent:
            return self.ceilings.of(&climb.ladder).gain
        cdef ClimbKey key
        cdef Proof proof
        self._key(climb, 0, &key)
        if self.values.find(&key, &proof):
            return proof.gain.high
        count_nodes(&self.ceilings.meter, self.ceilings.budget, 1)
        cdef Play plays[MAX_PLAYS]
        cdef Climb after
        cdef double best = 0
        cdef int i, seeds, count = list_plays(self.rules, climb, plays)
        for i in range(count):
            after = climb[0]
            make_play(&after, plays[i])
            seeds = credit(self.rules, &after.ladder, plays[i].card, self.caps)
            best = max(best, seeds + self._after_play(&after, plays[i].card))
        if may_refresh(self.rules, climb, count):
            after = climb[0]
            make_refresh(&after)
            best = max(best, self._after_discard(&after) - self.rules.refresh_price)
        return self._keep(&key, best)

    cdef double _after_play(self, const Climb* climb, int played) noexcept nogil:
        if has_ended(&climb.ladder):
            return 0
        cdef ClimbKey key
        cdef Proof proof
        self._key(climb, played, &key)
        if self.values.find(&key, &proof):
            return proof.gain.high
        cdef Landing landings[MAX_LANDINGS]
        cdef Climb after = climb[0]
        cdef double best = -INFINITY
        cdef int i, cost
        for i in range(list_landings(self.rules, &climb.ladder, played, landings)):
            land(&after.ladder, landings[i])
            cost = landings[i].price + landings[i].fine
            if self.ceilings.of(&after.ladder).gain - cost > best:
                best = max(best, self._after_crows(&after) - cost)
        return self._keep(&key, best)

    cdef double _after_crows(self, const Climb* climb) noexcept nogil:
        if has_run_out(climb):
            return 0
        cdef Climb after
        cdef double best = -INFINITY
        cdef int choice, price, ceiling = self.ceilings.of(&climb.ladder).gain
        for choice in range(CHOICES_OF_DISCARD):
            price = discard_price(self.rules, climb, choice)
            if price != FORBIDDEN and ceiling - price > best:
                after = climb[0]
                make_discard(&after, choice)
                best = max(best, self._after_discard(&after) - price)
        return best

    cdef double _after_discard(self, const Climb* climb) noexcept nogil:
        if climb.hand.size == HAND_SIZE:
            return self._at_turn(climb)
        cdef Climb before = climb[0], after
        cdef double total = 0
        cdef int card
        reshuffle_if_due(&before)
        for card in range(1, LEVELS):
            if before.deck[card]:
                after = before
                make_draw(&after, card)
                total += before.deck[card] * self._after_discard(&after)
        return total / before.deck[0]

    cdef void _key(self, const Climb* climb, int played, ClimbKey* key) noexcept nogil:
        key.climb = climb[0]
        memcpy(key.caps, self.caps, sizeof(key.caps))
        key.climb.draws, key.caps[0] = 0, played

    cdef double _keep(self, const ClimbKey* key, double gain) noexcept nogil:
        if not self.ceilings.meter.spent:  # otherwise it is true, but looser than a later try would make it
            self.values.store(
                key, Proof(Interval(-INFINITY, gain), 0, 0, 1 + cards_left(&key.climb))
            )
        return gain


cdef void find_caps(const Rules* rules, const Table* table, uint8_t* caps) noexcept nogil:
    """Once no plot can be moved, score each card on the real patch as if every plot showed, all at once,
    every number that it still could. Abilities only gain from more, so that is a limit."""
    cdef int copies[CARDS]
    cdef const Card* face
    cdef Patch patch = table.patch
    cdef Plots plots
    cdef int card, most
    count_unplayed(rules, table, copies)
    # A plot that is yet to come could be anywhere, so it must be one that stays a Seedling.
    if copies[SEEDLING] and copies[SEEDLING + 1] or table.phase == RELOCATING:
        return
    if not superpose(rules, &patch, copies):
        return
    for card in range(SEEDLING + 1, CINDERELLA):
        face = &rules.cards[card]
        if not copies[card] or not face.each or face.crows:
            continue
        plots, most = patch.showing[card - 1], face.base
        while plots:
            most = max(most, seeds_for(rules, &patch, 0, card, site_of(&patch, take_plot(&plots))))
        caps[card] = min((most - face.base) // face.each + most_added(face, copies[SEEDLING]), <int>NO_CAP)


cdef inline int most_added(const Card* face, int seedlings) noexcept nogil:
    """To the plots that a card counts, by so many new Seedlings."""
    if face.ability == SEQUENCE:
        return seedlings > 0
    if not face.numbers >> SEEDLING & 1:
        return 0
    return NO_CAP if seedlings and face.where == GROUP else seedlings  # one could join two groups

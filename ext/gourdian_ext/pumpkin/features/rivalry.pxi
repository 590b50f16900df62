# The features "pumpkin-4", for two players: the first, with what the viewer and the next rival can
# expect of their next plays.
#
# A crow that is sure to move before a play does not block it, but may then land on the best plot. So each
# side has a best play and a fallback, which is the best on any other plot.
#
# From its siblings: PumpkinFeatures with its blocks and helpers, best_seeds_at from profiles.pxi, and
# find_nooks from prospects.pxi.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from gourdian_ext.core cimport State, count_bits
from gourdian_ext.enums.pumpkin cimport Phase
from gourdian_ext.learn cimport FeatureList, Notes, add_amount, add_count, add_level


cdef enum:
    UNPLAYABLE = 0  # a play's worth is one more than its seeds
    STANDINGS = 6

# Where each block of features starts.
cdef enum:
    BEDS_FOR_HELD = FEATURES                              # by card and copies, the plots that it can cover
    BEDS_FOR_RIVAL = BEDS_FOR_HELD + NUMBERS * 3 * 4      # the same by card, times the odds of holding it
    HELD_IN_A_ROW = BEDS_FOR_RIVAL + NUMBERS * 4          # two cards of which one covers the other
    BEST_IN_HAND = HELD_IN_A_ROW + NUMBERS                # the best play that needs no draw, and its fallback
    EXPECTED = BEST_IN_HAND + 2 * (SEEDS + 1)             # the viewer's best and fallback, the rival's best
    FINISH = EXPECTED + 3 * 2                             # by who has Cinderella, her beds and the lead
    RIVALRY_FEATURES = FINISH + 3 * 3 * STANDINGS

cdef struct Plays:  # by card
    uint8_t beds[NUMBERS + 1]
    uint8_t best[NUMBERS + 1]
    uint8_t fallback[NUMBERS + 1]

cdef struct RivalryNotes:
    PatchNotes patch
    Plays plays  # with no crow in the way

assert sizeof(RivalryNotes) <= sizeof(Notes)


cdef class RivalryFeatures(PumpkinFeatures):
    def __init__(self, PumpkinGame game not None) -> None:
        super().__init__(game)
        self.size = RIVALRY_FEATURES

    cdef void add_shared(self, const State* state, Notes* notes, FeatureList* found) noexcept nogil:
        cdef const Patch* patch = &(<const Table*>state).patch
        cdef RivalryNotes* noted = <RivalryNotes*>notes
        cdef Plots beds = patch.showing[BLAZE]
        PumpkinFeatures.add_shared(self, state, notes, found)
        cdef int card, seeds = gooligan_seeds(self.rules, patch) if beds else 0
        while beds:
            noted.patch.cover_seeds[take_plot(&beds)] = min(seeds, <int>SEEDS - 1)
        noted.plays.best[0] = noted.plays.fallback[0] = UNPLAYABLE  # for an empty compost pile
        seeds = max(0, min(self.rules.cards[SEEDLING].base, <int>SEEDS - 1))
        noted.plays.best[SEEDLING] = noted.plays.fallback[SEEDLING] = 1 + seeds
        noted.plays.beds[SEEDLING] = 3
        for card in range(SEEDLING + 1, NUMBERS + 1):
            rate_card(card, patch.showing[card - 1], &noted.patch, &noted.plays)

    cdef void add_own(
        self, const State* state, int seat, const Notes* notes, FeatureList* found
    ) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef const RivalryNotes* noted = <const RivalryNotes*>notes
        cdef int rival = table.seat if table.seat != seat else (seat + 1) % self.rules.players
        cdef Plots own_plots = open_to(self.rules, table, seat)
        cdef Plays own, rivals
        add_cards(self.rules, table, seat, own_plots, &noted.patch, found)
        add_crows(self.rules, table, all_plots(&table.patch) & ~under_crows(table.crows), &noted.patch, found)
        add_standing(self.rules, table, seat, found)
        rate_plays(&table.patch, own_plots, noted, &own)
        rate_plays(&table.patch, open_to(self.rules, table, rival), noted, &rivals)
        add_next_plays(self.rules, table, seat, rival, &own, &rivals, found)


cdef int gooligan_seeds(const Rules* rules, const Patch* patch) noexcept nogil:
    """Roughly: the most that a card in the patch would score as one more plot, in a nook."""
    cdef Openings nooks
    cdef int card, best = 0
    find_nooks(patch, &nooks)
    for card in range(2, CINDERELLA):
        if card != GOOLIGAN and patch.showing[card]:
            best = max(best, best_seeds_at(rules, patch, 0, card, &nooks))
    return best


cdef Plots open_to(const Rules* rules, const Table* table, int seat) noexcept nogil:
    """The plots without a crow that will still be there at the seat's next play. With two players each seat
    moves its own crow, just after its play."""
    cdef bint has_played = table.phase != Phase.PLAY, has_flown = table.phase > Phase.CROW
    cdef bint is_next = (table.seat + has_played) % rules.players == seat and (has_flown or not has_played)
    cdef Plots plots = all_plots(&table.patch)
    if is_next:
        return plots & ~under_crows(table.crows)
    if rules.players == 2 and (seat != table.seat or has_flown):
        return plots & ~only(table.crows.perch[seat])
    return plots


cdef inline void rate_card(int card, Plots beds, const PatchNotes* notes, Plays* plays) noexcept nogil:
    cdef int worth, best = UNPLAYABLE, fallback = UNPLAYABLE
    plays.beds[card] = count_bits(beds)
    while beds:
        worth = 1 + notes.cover_seeds[take_plot(&beds)]
        best, fallback = max(best, worth), max(fallback, min(best, worth))
    plays.best[card], plays.fallback[card] = best, fallback


cdef void rate_plays(const Patch* patch, Plots free, const RivalryNotes* notes, Plays* plays) noexcept nogil:
    """Only the cards that could cover a blocked plot differ from the notes."""
    cdef Plots taken = all_plots(patch) & ~free
    cdef int number
    plays[0] = notes.plays
    while taken:
        number = patch.number[take_plot(&taken)]
        if number < CINDERELLA:
            rate_card(number + 1, patch.showing[number] & free, &notes.patch, plays)


cdef void add_next_plays(
    const Rules* rules, const Table* table, int seat, int rival, const Plays* own, const Plays* rivals,
    FeatureList* found,
) noexcept nogil:
    cdef const Hand* hand = &table.hands[seat]
    cdef int unseen[CARDS]
    cdef int held[CARDS]
    cdef int card, total = count_cards(rules, table, seat, held, unseen)
    cdef int compost = rules.compost[table.compost_left]
    cdef int best = own.best[compost], fallback = own.fallback[compost]
    cdef int draws = min(<int>HAND_SIZE, total)
    cdef float share = 1 / ordered_draws(total, draws)
    cdef bint is_held
    for card in range(SEEDLING, NUMBERS + 1):
        is_held = held[card] > 0
        fallback = max(
            fallback, is_held * max(own.fallback[card], min(best, own.best[card]) * (card != compost))
        )
        best = max(best, is_held * own.best[card])
        add_amount(
            found, BEDS_FOR_HELD + 12 * (card - 1) + 4 * max(held[card] - 1, 0) + min(own.beds[card], 3),
            is_held,
        )
        add_amount(
            found, BEDS_FOR_RIVAL + 4 * (card - 1) + min(rivals.beds[card], 3),
            2 - 2 * share * ordered_draws(total - unseen[card], draws),
        )
        add_count(found, HELD_IN_A_ROW, card - 1, 1, is_held & (held[card - 1] > 0))
    add_level(found, BEST_IN_HAND, 0, SEEDS + 1, best)
    add_level(found, BEST_IN_HAND, 1, SEEDS + 1, fallback)
    add_expected(own.best, best, unseen, total, HAND_SIZE - hand.size, EXPECTED, found)
    add_expected(own.fallback, fallback, unseen, total, HAND_SIZE - hand.size, EXPECTED + 2, found)
    add_expected(rivals.best, rivals.best[compost], unseen, total, HAND_SIZE, EXPECTED + 4, found)
    add_finish(rules, table, table.scores[seat] - table.scores[rival], held, unseen, found)


cdef void add_finish(
    const Rules* rules, const Table* table, int lead, const int* held, const int* unseen, FeatureList* found
) noexcept nogil:
    cdef int prize = rules.cards[CINDERELLA].base, beds = count_bits(table.patch.showing[CINDERELLA - 1])
    cdef int standing = (
        (lead >= -prize) + (2 * lead > -prize) + (lead > 0) + (2 * lead > prize) + (lead > prize)
    )
    cdef int holder = 0 if held[CINDERELLA] else 1 if unseen[CINDERELLA] else 2
    add_level(found, FINISH, 3 * holder + min(beds, 2), STANDINGS, standing)


cdef inline float ordered_draws(int cards, int draws) noexcept nogil:
    """The ways to make up to three draws from so many cards."""
    return (cards if draws > 0 else 1) * (cards - 1 if draws > 1 else 1) * (cards - 2 if draws > 2 else 1)


cdef void add_expected(
    const uint8_t* worths, int least, const int* unseen, int total, int draws, int block, FeatureList* found
) noexcept nogil:
    """The mean of the best play, with `least` to hand and some `draws` from the unseen cards; and the odds
    that there is none."""
    cdef int copies[SEEDS + 1]
    cdef int card, worth, others = total
    cdef float misses = 0
    draws = min(draws, total)
    memset(copies, 0, sizeof(copies))
    for card in range(SEEDLING, NUMBERS + 1):
        copies[worths[card]] += unseen[card]
    for worth in range(SEEDS, 0, -1):  # with no branch, which would often be mispredicted
        others -= copies[worth]
        misses += ordered_draws(others, draws) * (worth > least)
    cdef float share = 1 / ordered_draws(total, draws)
    add_amount(found, block, (SEEDS - misses * share) / 3)
    add_amount(found, block + 1, 2 * share * ordered_draws(others, draws) * (least == UNPLAYABLE))

# The features "pumpkin-3": the second, and for solitaire the plan that the deck rewards. A card's *regret* is
# how much of the free-order value is lost by playing it next.
#
# From its siblings: OutlookFeatures with its constants and add_seeds, FreeOrderValues with its helpers,
# free_after_flights and NUMBERS.

from libc.math cimport isnan

from gourdian_ext.core cimport State
from gourdian_ext.enums.pumpkin cimport Ability, Phase
from gourdian_ext.learn cimport FeatureList, Notes, add_amount, add_count, add_level


cdef enum:
    REGRETS = 7  # levels; the last is for a card that cannot be played

# Where each block of features starts.
cdef enum:
    FREE_ORDER = OUTLOOK_FEATURES                     # the value, and how far it is above the usual seeds
    CREDITS = FREE_ORDER + 2                          # by card: alone, and for each play to come
    REGRET = CREDITS + 2 * NUMBERS                    # by card, if it scored its credit
    # With the seeds that the free plots really give:
    HELD_REGRET = REGRET + NUMBERS * REGRETS          # by card
    DECK_REGRET = HELD_REGRET + NUMBERS * REGRETS     # by card, weighted by its odds
    COMPOST_REGRET = DECK_REGRET + NUMBERS * REGRETS
    LEAST_REGRET = COMPOST_REGRET + REGRETS           # of the cards at hand, by the size of the hand
    NEXT_REGRET = LEAST_REGRET + 4 * REGRETS          # the least, on average, after one more card
    HELD_REGRET_SEEDS = NEXT_REGRET + 4               # by card
    REGRET_FEATURES = HELD_REGRET_SEEDS + NUMBERS

cdef double FREE_ORDER_SHARE = 0.95  # of that value, that the baseline counts on
cdef float MOST_REGRET = 16

cdef struct Regrets:
    Outlook outlook
    float value                   # in free order
    int moved_seeds               # the most that a Gooligan could score, if one can be played
    float scoreless[NUMBERS + 1]  # by card, its regret if it scored nothing; NAN if it has no bed

assert sizeof(Regrets) <= sizeof(Notes)


cdef class RegretFeatures(OutlookFeatures):
    cdef FreeOrderValues values  # None with several players or with gourds

    def __init__(self, PumpkinGame game not None) -> None:
        super().__init__(game)
        self.size = REGRET_FEATURES
        if game.seats == 1 and not has_gourds(self.rules):
            self.values = free_order_values(self.rules)

    cdef void add_shared(self, const State* state, Notes* notes, FeatureList* found) noexcept nogil:
        OutlookFeatures.add_shared(self, state, notes, found)
        if self.values is None:
            return
        cdef const Patch* patch = &(<const Table*>state).patch
        cdef Regrets* regrets = <Regrets*>notes
        cdef Reached reached = reached_in(patch)
        cdef Choices choices = self.values.choices(&reached)
        cdef int card
        regrets.value, regrets.moved_seeds = self.values.value(&reached), 0
        if regrets.outlook.plays[GOOLIGAN] and patch.showing[BLAZE]:
            regrets.moved_seeds = best_relocation_seeds(self.rules, patch, all_plots(patch), 0)
        add_seeds(found, FREE_ORDER, regrets.value / 6)
        add_seeds(found, FREE_ORDER + 1, regrets.value - regrets.outlook.seeds)
        for card in range(1, NUMBERS + 1):
            regrets.scoreless[card] = regrets.value - choices.gains[card] + choices.credits[card]
            add_seeds(found, CREDITS + card - 1, choices.credits[card])
            add_seeds(
                found, CREDITS + NUMBERS + card - 1, choices.credits[card] * regrets.outlook.plays[card] / 2
            )
            add_level(found, REGRET, card - 1, REGRETS, level_of(regrets.value - choices.gains[card]))

    cdef void add_own(
        self, const State* state, int seat, const Notes* notes, FeatureList* found
    ) noexcept nogil:
        OutlookFeatures.add_own(self, state, seat, notes, found)
        if self.values is not None:
            add_real_regrets(self.rules, <const Table*>state, <const Regrets*>notes, found)

    cdef double baseline(self, const State* state, int seat, const Notes* notes) noexcept nogil:
        if self.values is None:
            return OutlookFeatures.baseline(self, state, seat, notes)
        cdef const Table* table = <const Table*>state
        cdef int pending = 0
        if table.phase == Phase.MOVE:
            pending = best_relocation_seeds(
                self.rules, &table.patch, movable_plots(self.rules, table), under_crows(table.crows)
            )
        return table.scores[0] + pending + FREE_ORDER_SHARE * (<const Regrets*>notes).value


cdef inline int level_of(float regret) noexcept nogil:
    if isnan(regret):
        return REGRETS - 1
    return (regret > 0.5) + (regret > 1.5) + (regret > 3) + (regret > 5.5) + (regret > 10)


cdef inline float lesser(float regret, float least) noexcept nogil:
    """`regret` may be NAN."""
    return regret if regret < least else least


cdef void add_real_regrets(
    const Rules* rules, const Table* table, const Regrets* regrets, FeatureList* found
) noexcept nogil:
    cdef const Hand* hand = &table.hands[0]
    cdef const Pile* pile = &table.deck if table.deck.size else &table.discard
    cdef Plots free = all_plots(&table.patch) & ~blocked(rules, &table.patch, table.crows)
    free = free_after_flights(rules, table, &regrets.outlook, free)
    cdef float regret[NUMBERS + 1]
    cdef int i, card, seeds, level, compost = rules.compost[table.compost_left]
    cdef float own, least = MOST_REGRET, mean = 0, share = 1.0 / max(<int>pile.size, 1)
    regret[UNKNOWN] = NAN
    for card in range(1, NUMBERS + 1):
        seeds = best_seeds(rules, table, card, free, &regrets.outlook.patch)
        regret[card] = regrets.scoreless[card] - seeds if seeds >= 0 else NAN
        regret[card] -= regrets.moved_seeds * (card == GOOLIGAN)
        level = level_of(regret[card])
        add_amount(found, DECK_REGRET + (card - 1) * REGRETS + level, 3 * share * pile.copies[card])
    for i in range(HAND_SIZE):
        card = hand.cards[i] if i < hand.size else UNKNOWN
        own = regret[card]
        add_count(found, HELD_REGRET, card - 1, REGRETS, (1 + level_of(own)) * (card != UNKNOWN))
        add_seeds(found, HELD_REGRET_SEEDS + max(card - 1, 0), 0 if isnan(own) else 2 * own)
        least = lesser(own, least)
    add_level(found, COMPOST_REGRET, 0, REGRETS, level_of(regret[compost]))
    least = lesser(regret[compost], least)
    add_level(found, LEAST_REGRET, hand.size, REGRETS, level_of(least if least < MOST_REGRET else NAN))
    for card in range(1, NUMBERS + 1):
        mean += share * pile.copies[card] * lesser(regret[card], least)
    add_seeds(found, NEXT_REGRET + hand.size, 4 * (mean if hand.size < HAND_SIZE else least))


cdef int best_relocation_seeds(
    const Rules* rules, const Patch* patch, Plots movable, Plots crows
) noexcept nogil:
    """For a Gooligan's move that is not passed on."""
    cdef Reached reached = reached_in(patch)
    cdef Census census = census_of(&reached)
    cdef Openings openings
    cdef int destinations[MAX_OPENINGS]
    cdef Plots plots
    cdef int i, card, plot, place, most, best = 0
    cdef Site site
    find_openings(patch, &openings)
    for card in range(LOWER, 0, -1):
        plots = movable & patch.showing[card] if rules.cards[card].ability != Ability.MOVE else 0
        most = most_seeds_among(rules, &census, card, False) if plots else 0
        while plots and best < most:
            plot = take_plot(&plots)
            for i in range(find_destinations(patch, &openings, plot, destinations)):
                place = destinations[i]
                site = site_at(plot, openings.cell[place], openings.touches[place] & ~only(plot))
                best = max(best, seeds_for(rules, patch, crows, card, site))
    return best

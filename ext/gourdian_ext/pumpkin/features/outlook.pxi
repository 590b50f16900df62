# The features "pumpkin-2": the first, and an outlook on what the rules still allow. They describe the cards
# and the crows too, so that one network can play any deck against any pair.
#
# From its siblings: PumpkinFeatures with its blocks, Profile, and the `add_` functions of prospects.pxi,
# beds.pxi and flights.pxi.

from libc.stdint cimport uint8_t

from gourdian_ext.core cimport State
from gourdian_ext.enums.pumpkin cimport Ability
from gourdian_ext.learn cimport FeatureList, Notes, add_amount


cdef enum:
    BLAZE = 4
    GOOLIGAN = 5
    FIRST_ASSUMED = 6       # the 6 and the 7 differ most from deck to deck
    LOWER = CINDERELLA - 1  # the numbers that a patch can show while the game goes on
    GROUP_SIZES = 6
    RANKED_GROUPS = 5
    WORDING = 4 + 7 + 8 + 3  # a face's ability, region and measure, and if it counts crows or empty cells

# Where each block of features starts. A card's *beds* are the plots that show the number below its own.
cdef enum:
    # The cards that are not in the patch, by number:
    PLAYS = FEATURES                                        # how many can still be played
    PLAYS_AND_BEDS = PLAYS + NUMBERS * 12
    SURPLUS = PLAYS_AND_BEDS + LOWER * 7 * 6                # how many cannot; the last row is for all numbers
    PROSPECT = SURPLUS + (NUMBERS + 1) * 6                  # what those plays usually score
    # The layout:
    TRIPLES = PROSPECT + 2 * NUMBERS                        # by a plot's number, those of two neighbours
    COLOUR_AND_PLAYS = TRIPLES + LOWER * 28                 # by colour, the largest group and its plays
    COLOUR_PROSPECT = COLOUR_AND_PLAYS + 2 * 12 * 7         # their product
    SECOND_GROUP = COLOUR_PROSPECT + 2
    CUT_OFF = SECOND_GROUP + 2 * 4                          # beds that cannot join the largest group
    SITES = CUT_OFF + 2 * 6                                 # 4, 6 and 7: their best on each lower number
    MOVED_SEEDS = SITES + 3 * 4                             # by card, what a Gooligan would make of it
    MOVED_PROSPECT = MOVED_SEEDS + LOWER * SEEDS
    BEST_MOVED = MOVED_PROSPECT + 2 * LOWER
    EQUAL_GROUPS = BEST_MOVED + 2 * 16                      # with Greedy: by number, the size of a group
    NUMBERS_SHOWING = EQUAL_GROUPS + LOWER * GROUP_SIZES    # with Hungry: which there are
    # The rules:
    FACE_PROFILES = NUMBERS_SHOWING + (1 << LOWER)          # 6 and 7, as far as they are still to score
    COMPANY = FACE_PROFILES + 2 * (TRAITS + WORDING)
    CROW_PROSPECT = COMPANY + 6 * 6                         # by crow, the plays to come
    POWERS = CROW_PROSPECT + 6

    # The cards in play:
    HAND = POWERS + 7
    FREE_BEDS = HAND + 165                                  # by card and the copies held
    DECK_AND_BEDS = FREE_BEDS + LOWER * 3 * 4               # by card and free beds, the copies in the deck
    MANY_DISCARDED = DECK_AND_BEDS + LOWER * 3 * 3
    ENDING = MANY_DISCARDED + 3 * 4                         # by the compost left, the last cards in play
    SEEDS_NOW = ENDING + 4 * 12                             # 6 and 7: their best, by whether one is held
    # The crows:
    PERCH_OF = SEEDS_NOW + 2 * 2                            # by crow
    GREEDY_GROUPS = PERCH_OF + 4 * NUMBERS                  # its own, and the two that it would take next
    HUNGRY_STEPS = GREEDY_GROUPS + 3 * LOWER * GROUP_SIZES  # by its number, the higher ones that are free
    SCARECROW_NUMBER = HUNGRY_STEPS + LOWER * 5
    OUTLOOK_FEATURES = SCARECROW_NUMBER + LOWER

cdef double USUAL_SHARE = 0.8  # of a card's seeds on the best plot, that the baseline counts on

cdef struct Outlook:
    PatchNotes patch
    uint8_t plays[NUMBERS + 1]   # by number
    float seeds                  # what those plays usually score
    Plots groups[RANKED_GROUPS]  # of equal numbers, in Greedy's order; then empty

assert sizeof(Outlook) <= sizeof(Notes)


cdef class OutlookFeatures(PumpkinFeatures):
    cdef Profile profiles[NUMBERS + 1]
    cdef float usual_seeds[NUMBERS + 1]

    def __init__(self, PumpkinGame game not None) -> None:
        super().__init__(game)
        self.size, self.sees_options = OUTLOOK_FEATURES, True
        self.profile_cards()

    cdef void profile_cards(self) noexcept:
        cdef float moved = 0
        cdef int card
        for card in range(1, NUMBERS + 1):
            profile_face(self.rules, card, &self.profiles[card])
            self.usual_seeds[card] = self.profiles[card].traits[ON_BEST_PLOT]
            if card < CINDERELLA and self.rules.cards[card].copies:
                moved = max(moved, self.profiles[card].traits[ON_BEST_OPENING])
        for card in range(1, NUMBERS + 1):
            self.usual_seeds[card] += moved * (self.rules.cards[card].ability == Ability.MOVE)

    cdef void add_shared(self, const State* state, Notes* notes, FeatureList* found) noexcept nogil:
        cdef const Patch* patch = &(<const Table*>state).patch
        cdef Outlook* outlook = <Outlook*>notes
        cdef int plot
        add_shape(self.rules, patch, found)
        add_plays_to_come(self.rules, patch, self.usual_seeds, outlook, found)
        add_colours(patch, outlook, found)
        add_sites(self.rules, patch, outlook, found)
        add_moved_seeds(self.rules, patch, outlook, found)
        add_faces(self.rules, patch, self.profiles, outlook, found)
        add_company_and_powers(self.rules, outlook, found)
        add_crow_grounds(self.rules, patch, outlook, found)
        for plot in range(patch.size):
            add_plot_features(self.rules, patch, plot, &outlook.patch, found)
            add_triples(patch, plot, found)

    cdef void add_own(
        self, const State* state, int seat, const Notes* notes, FeatureList* found
    ) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef const Outlook* outlook = <const Outlook*>notes
        cdef Plots free = all_plots(&table.patch) & ~blocked(self.rules, &table.patch, table.crows)
        cdef Plots soon_free = free_after_flights(self.rules, table, outlook, free)
        add_cards(self.rules, table, seat, soon_free, &outlook.patch, found)
        add_crows(self.rules, table, free, &outlook.patch, found)
        add_standing(self.rules, table, seat, found)
        add_beds(self.rules, table, seat, soon_free, found)
        if self.rules.players == 1:
            add_crow_habits(self.rules, table, free, outlook, found)

    cdef double baseline(self, const State* state, int seat, const Notes* notes) noexcept nogil:
        if self.rules.players > 1 or has_gourds(self.rules):
            return PumpkinFeatures.baseline(self, state, seat, notes)
        return (<const Table*>state).scores[0] + USUAL_SHARE * (<const Outlook*>notes).seeds


cdef inline void add_seeds(FeatureList* found, int index, double seeds) noexcept nogil:
    """Clamp the input to the range seen in training, so that no rules can push it beyond that."""
    add_amount(found, index, max(-6.0, min(seeds / 16, 6.0)))

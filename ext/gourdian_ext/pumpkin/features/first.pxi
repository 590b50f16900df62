# The features "pumpkin-1": the plots and their neighbours, the cards, and the crows. Seeds come from the
# rules in use.
#
# From its siblings: promising_relocations.

from libc.stdint cimport uint64_t, uint8_t

from gourdian_ext.core cimport Move, State, count_bits
from gourdian_ext.enums.pumpkin cimport Phase
from gourdian_ext.learn cimport (
    LEAD_LEVELS, FeatureList, Features, Notes, add_amount, add_count, add_gaps, add_lead, add_level,
)


cdef enum:
    NUMBERS = 8
    SEEDS = 14  # levels of a count of seeds
    ORANGE = 0b101010100
    WHITE = 0b010101000

# Where each block of features starts. A block has a row for each number or card, of so many levels.
cdef enum:
    # The patch. First, for each plot, by its number:
    NEIGHBOUR_COLOURS = 0                                  # its orange, white and colourless neighbours
    COVER_SEEDS = NEIGHBOUR_COLOURS + NUMBERS * 35         # what the next number would score on it
    OWN_SEEDS = COVER_SEEDS + NUMBERS * SEEDS              # what its top card scores where it lies
    NEIGHBOUR_NUMBER = OWN_SEEDS + NUMBERS * SEEDS
    # Then the whole:
    SHOWING = NEIGHBOUR_NUMBER + NUMBERS * NUMBERS         # plots by number
    LARGEST_GROUP = SHOWING + NUMBERS * 10                 # orange and white
    OPENINGS = LARGEST_GROUP + 2 * 12                      # empty cells that touch two, three, four plots

    # The cards:
    HELD = OPENINGS + 3 * 6                                # copies, by card and whether it can be played
    HELD_SEEDS = HELD + 2 * CARDS * 3
    UNSEEN = HELD_SEEDS + CARDS * SEEDS                    # copies in the deck or other hands
    UNSEEN_SEEDS = UNSEEN + CARDS * 8                      # what the card would score, weighted by its odds
    DISCARDED = UNSEEN_SEEDS + CARDS * SEEDS
    COMPOST_LEFT = DISCARDED + CARDS * 4                   # and whether its top card can be played
    DECK_SIZE = COMPOST_LEFT + 2 * 7
    CARDS_LEFT = DECK_SIZE + 36
    PLAYABLE = CARDS_LEFT + 44                             # cards in hand, by the size of the hand
    STUCK = PLAYABLE + 4 * 4                               # the odds of having no play after drawing

    # The crows and the turn:
    PERCH = STUCK + 2                                      # by crow, the number under it
    PERCH_SEEDS = PERCH + 2 * 9                            # by crow, what covering its plot would score
    PERCHES = PERCH_SEEDS + 2 * SEEDS                      # both numbers together
    ABOVE = PERCHES + 9 * 9                                # by crow, the free plots with a higher number
    SEALED = ABOVE + 2 * 5                                 # numbers that show only on blocked plots
    GREEDY_GROUP = SEALED + NUMBERS
    PLAYED = GREEDY_GROUP + 8
    PHASE = PLAYED + NUMBERS                               # by seats until the viewer's turn
    REFRESH_USED = PHASE + 3 * 8
    POVERTY = REFRESH_USED + 1                             # too few seeds for some power
    LEAD = POVERTY + 10                                    # by opponent
    IDLE_TURNS = LEAD + 2 * LEAD_LEVELS
    TURNS_LEFT = IDLE_TURNS + 10                           # with a turn limit
    FEATURES = TURNS_LEFT + 2

cdef struct PatchNotes:
    uint8_t cover_seeds[MAX_PLOTS]

assert sizeof(PatchNotes) <= sizeof(Notes)


cdef class PumpkinFeatures(Features):
    cdef const Rules* rules

    def __init__(self, PumpkinGame game not None) -> None:
        self.game, self.rules = game, &game.rules
        self.size = FEATURES
        self.unit = 1 if game.seats == 1 else 0.02
        self.sharpness = 1.05 if game.seats == 2 else 1.25

    cdef uint64_t shared_key(self, const State* state) noexcept nogil:
        return hash_layout(&(<const Table*>state).patch)

    cdef void add_shared(self, const State* state, Notes* notes, FeatureList* found) noexcept nogil:
        cdef const Patch* patch = &(<const Table*>state).patch
        cdef int plot
        add_shape(self.rules, patch, found)
        for plot in range(patch.size):
            add_plot_features(self.rules, patch, plot, <PatchNotes*>notes, found)

    cdef void add_own(
        self, const State* state, int seat, const Notes* notes, FeatureList* found
    ) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef Plots free = all_plots(&table.patch) & ~blocked(self.rules, &table.patch, table.crows)
        add_cards(self.rules, table, seat, free, <const PatchNotes*>notes, found)
        add_crows(self.rules, table, free, <const PatchNotes*>notes, found)
        add_standing(self.rules, table, seat, found)

    cdef int head(self, const State* state, int seat) noexcept nogil:
        cdef const Table* table = <const Table*>state
        return table.phase + 8 * (table.seat != seat)

    cdef double baseline(self, const State* state, int seat, const Notes* notes) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef int other, rival = 0
        if self.rules.players == 1:
            if self.rules.turn_limit:
                return table.scores[0] + 3.0 * (self.rules.turn_limit - table.turn)
            if self.rules.gourds_leave:
                return table.scores[0] + 4.0 * (cards_left(self.rules, table) + 3 * gourds_in_play(table))
            return table.scores[0] + 4.0 * cards_left(self.rules, table)
        for other in range(self.rules.players):
            rival = max(rival, table.scores[other] if other != seat else 0)
        return 0.1 * (table.scores[seat] - rival)

    cdef int shortlist(self, const State* state, Move* moves) noexcept nogil:
        cdef int count = self.game.search_moves(state, moves)
        if (<const Table*>state).phase == Phase.MOVE:
            return promising_relocations(self.rules, <const Table*>state, moves, count)
        return count


cdef inline int cards_left(const Rules* rules, const Table* table) noexcept nogil:
    cdef int seat, count = table.deck.size + table.discard.size + table.compost_left
    for seat in range(rules.players):
        count += table.hands[seat].size
    return count


# The 35 ways to have up to four neighbours of three kinds, by orange, white and colourless.
cdef uint8_t MIXES[5][5][5]


cdef void number_mixes() noexcept:
    cdef int orange, white, colourless, count = 0
    for orange in range(5):
        for white in range(5 - orange):
            for colourless in range(5 - orange - white):
                MIXES[orange][white][colourless] = count
                count += 1


number_mixes()


cdef void add_plot_features(
    const Rules* rules, const Patch* patch, int plot, PatchNotes* notes, FeatureList* found
) noexcept nogil:
    cdef int number = patch.number[plot], row = number - 1, other, end = found.count + 7
    cdef Site site = site_of(patch, plot)
    cdef Plots links = site.touches
    cdef int seeds = seeds_for(rules, patch, 0, number + 1, site) if number < CINDERELLA else 0
    cdef int orange = count_bits(links & showing_any(patch, ORANGE))
    cdef int white = count_bits(links & showing_any(patch, WHITE))
    notes.cover_seeds[plot] = min(seeds, <int>SEEDS - 1)
    add_level(found, NEIGHBOUR_COLOURS, row, 35, MIXES[orange][white][count_bits(links) - orange - white])
    add_level(found, COVER_SEEDS, row, SEEDS, seeds)
    if top_card(patch, plot) != SEEDLING:
        add_level(found, OWN_SEEDS, row, SEEDS, seeds_for(rules, patch, 0, top_card(patch, plot), site))
    add_gaps(found, end - 4)
    links &= only(plot) - 1
    while links:
        other = patch.number[take_plot(&links)] - 1
        add_level(found, NEIGHBOUR_NUMBER, min(row, other), NUMBERS, max(row, other))
    add_gaps(found, end)


cdef void add_shape(const Rules* rules, const Patch* patch, FeatureList* found) noexcept nogil:
    cdef Openings openings
    cdef Plots plots
    cdef int[5] touching = [0, 0, 0, 0, 0]
    cdef int i, number, largest
    for number in range(1, NUMBERS + 1):
        add_count(found, SHOWING, number - 1, 10, count_bits(patch.showing[number]))
    for i in range(2):
        plots, largest = showing_any(patch, WHITE if i else ORANGE), 0
        while plots:
            largest = max(largest, count_bits(take_group(patch, &plots)))
        add_count(found, LARGEST_GROUP, i, 12, largest)
    find_openings(patch, &openings)
    for i in range(openings.count):
        touching[count_bits(openings.touches[i])] += 1
    for i in range(3):
        add_count(found, OPENINGS, i, 6, touching[i + 2])


cdef inline int best_seeds(
    const Rules* rules, const Table* table, int card, Plots free, const PatchNotes* notes
) noexcept nogil:
    """About the most that `card` could score now, or -1 if it cannot be played."""
    if card == SEEDLING:
        return rules.cards[card].base
    if card >= CROOK_NECK:
        return rules.cards[card].base if showing_any(&table.patch, rules.cards[card].recycles) & free else -1
    cdef Plots plots = table.patch.showing[card - 1] & free
    cdef int best = -1
    while plots:
        best = max(best, <int>notes.cover_seeds[take_plot(&plots)])
    return best


cdef inline int count_cards(
    const Rules* rules, const Table* table, int seat, int* held, int* unseen
) noexcept nogil:
    """By card, the copies in the seat's hand and those in the deck or other hands. Returns how many the
    latter are."""
    cdef int i, holder, card, total = table.deck.size
    for card in range(CARDS):
        unseen[card], held[card] = table.deck.copies[card], 0
    for holder in range(rules.players):
        for i in range(table.hands[holder].size):
            (held if holder == seat else unseen)[table.hands[holder].cards[i]] += 1
            total += holder != seat
    return total


cdef void add_cards(
    const Rules* rules, const Table* table, int seat, Plots free, const PatchNotes* notes, FeatureList* found
) noexcept nogil:
    cdef const Hand* hand = &table.hands[seat]
    cdef int unseen[CARDS]
    cdef int held[CARDS]
    cdef int seeds[CARDS]
    cdef int card, total = count_cards(rules, table, seat, held, unseen), outs = 0, playable = 0
    cdef int last_card = CARDS - 1 if has_gourds(rules) else CINDERELLA
    cdef double share = 4.0 / max(total, 1)
    seeds[0] = -1
    for card in range(1, last_card + 1):
        seeds[card] = best_seeds(rules, table, card, free, notes)
        add_count(found, DISCARDED, card, 4, table.discard.copies[card])
        add_count(found, UNSEEN, card, 8, unseen[card])
        add_amount(
            found, UNSEEN_SEEDS + card * SEEDS + min(seeds[card] + 1, <int>SEEDS - 1), unseen[card] * share
        )
        add_count(found, HELD, 2 * card + (seeds[card] >= 0), 3, held[card])
        add_count(found, HELD_SEEDS, card, SEEDS, (seeds[card] + 1) * (held[card] > 0))
        outs += unseen[card] * (seeds[card] >= 0)
        playable += held[card] * (seeds[card] >= 0)

    cdef bint compost_fits = seeds[rules.compost[table.compost_left]] >= 0
    add_level(found, COMPOST_LEFT, compost_fits, 7, table.compost_left)
    add_level(found, DECK_SIZE, 0, 36, table.deck.size)
    add_level(found, CARDS_LEFT, 0, 44, cards_left(rules, table))
    add_level(found, PLAYABLE, hand.size, 4, playable)
    add_amount(found, STUCK + table.refresh_used,
               0 if playable or compost_fits else odds_of_no_play(table, hand, total, outs, seeds, last_card))


cdef double odds_of_no_play(
    const Table* table, const Hand* hand, int unseen, int outs, const int* seeds, int last_card
) noexcept nogil:
    """The chance that filling the hand brings none of the `outs`, nor a playable card after a reshuffle."""
    cdef double odds = 1
    cdef int i, card
    for i in range(HAND_SIZE - hand.size):
        if i == table.deck.size:
            unseen, outs = table.discard.size, 0
            for card in range(1, last_card + 1):
                outs += table.discard.copies[card] * (seeds[card] >= 0)
        if unseen <= outs:
            return 0
        odds *= (unseen - outs) / <double>unseen
        unseen -= 1
    return odds


cdef void add_crows(
    const Rules* rules, const Table* table, Plots free, const PatchNotes* notes, FeatureList* found
) noexcept nogil:
    cdef const Patch* patch = &table.patch
    cdef int numbers[2]
    cdef int crow, plot, number, end
    for crow in range(2):
        # With two players, order the crows as the viewer's and the rival's.
        plot = table.crows.perch[crow ^ table.seat if rules.players == 2 else crow]
        numbers[crow] = 0 if plot == NO_PLOT else patch.number[plot]
        end = found.count + 3
        add_level(found, PERCH, crow, 9, numbers[crow])
        if plot != NO_PLOT:
            add_level(found, PERCH_SEEDS, crow, SEEDS, notes.cover_seeds[plot])
            if rules.players == 1:
                add_level(found, ABOVE, crow, 5, count_bits(showing_any(patch, -(2 << numbers[crow])) & free))
        add_gaps(found, end)
    add_level(found, PERCHES, numbers[0], 9, numbers[1])
    for number in range(1, NUMBERS + 1):
        add_count(found, SEALED, number - 1, 1, patch.showing[number] and not patch.showing[number] & free)
    add_count(found, GREEDY_GROUP, 0, 8, count_bits(greedy_group(rules, patch, table.crows)))
    number = patch.number[table.crows.played] if table.phase == Phase.SCARECROW else 0
    add_count(found, PLAYED, 0, NUMBERS, number)


cdef void add_standing(const Rules* rules, const Table* table, int seat, FeatureList* found) noexcept nogil:
    cdef int rival
    cdef int phase = 7 if table.phase == Phase.CROW and table.flying_crow else table.phase
    add_level(found, PHASE, (seat - table.seat + rules.players) % rules.players, 8, phase)
    if rules.turn_limit:
        add_amount(found, TURNS_LEFT, (rules.turn_limit - table.turn) / 50.0)
        add_amount(found, TURNS_LEFT + 1, max(0, 10 - rules.turn_limit + table.turn) / 5.0)
    if rules.players == 1:
        add_count(found, REFRESH_USED, 0, 1, table.refresh_used)
        add_count(found, POVERTY, 0, 10, max(0, 10 - table.scores[0]))
        return
    add_count(found, IDLE_TURNS, 0, 10, (table.idle_turns + 1) // 2)
    for rival in range(rules.players - 1):
        add_lead(found, LEAD, rival, table.scores[seat] - table.scores[(seat + 1 + rival) % rules.players])

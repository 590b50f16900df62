# What the patch and the rules promise for the cards that are still to be played.
#
# From its siblings: Outlook, its blocks and add_seeds, the constants of first.pxi, and Profile with the best
# seeds of a card.

from gourdian_ext.core cimport count_bits
from gourdian_ext.enums.pumpkin cimport Ability, Crow, Region
from gourdian_ext.learn cimport FeatureList, add_amount, add_count, add_gaps, add_level


cdef void add_plays_to_come(
    const Rules* rules, const Patch* patch, const float* usual_seeds, Outlook* outlook, FeatureList* found
) noexcept nogil:
    """How often each card can be played: it needs a plot one lower, there now or made by another play."""
    cdef int number, unplayed, beds, plays = 0, surplus = 0, reached = patch.size
    outlook.seeds = 0
    for number in range(1, NUMBERS + 1):
        beds = count_bits(patch.showing[number - 1])
        reached -= beds
        # The first Baby Boo lies on no lower cards.
        unplayed = max(0, rules.cards[number].copies - reached + (number < BABY_BOO))
        plays = unplayed if number == SEEDLING else min(unplayed, beds + plays)
        plays = min(plays, 1) if number == CINDERELLA else plays
        outlook.plays[number] = plays
        outlook.seeds += plays * usual_seeds[number]
        surplus += unplayed - plays
        add_count(found, PLAYS, number - 1, 12, plays)
        add_count(found, SURPLUS, number - 1, 6, unplayed - plays)
        add_seeds(found, PROSPECT + number - 1, plays * usual_seeds[number] / 2)
        if number > SEEDLING:
            add_count(found, PLAYS_AND_BEDS, 6 * (number - 2) + min(beds, 5), 7, plays)
    add_count(found, SURPLUS, NUMBERS, 6, surplus)


cdef void add_triples(const Patch* patch, int plot, FeatureList* found) noexcept nogil:
    cdef int numbers[4]
    cdef int i, low, high, count = 0, row = min(patch.number[plot], LOWER) - 1, end = found.count + 6
    cdef Plots links = patch.links[plot]
    while links:
        numbers[count] = min(patch.number[take_plot(&links)], LOWER) - 1
        for i in range(count):
            low, high = min(numbers[i], numbers[count]), max(numbers[i], numbers[count])
            add_amount(found, TRIPLES + 28 * row + high * (high + 1) // 2 + low, 0.5)
        count += 1
    add_gaps(found, end)


cdef void add_colours(const Patch* patch, const Outlook* outlook, FeatureList* found) noexcept nogil:
    """The 2s grow the orange group from the 1s, and the 3s grow the white one from the 2s."""
    cdef Plots plots, rest, group, largest, beds, cut_off
    cdef int colour, size, most, second, plays
    for colour in range(2):
        plots = rest = showing_any(patch, WHITE if colour else ORANGE)
        beds, plays = patch.showing[1 + colour], outlook.plays[2 + colour]
        largest = most = second = 0
        while rest:
            group = take_group(patch, &rest)
            size = count_bits(group)
            largest = group if size > most else largest | group if size == most else largest
            most, second = max(most, size), max(second, min(most, size))
        cut_off = beds & ~connected(patch, largest, plots | beds) if plays else 0
        add_level(found, COLOUR_AND_PLAYS, 12 * colour + min(most, 11), 7, plays)
        add_seeds(found, COLOUR_PROSPECT + colour, most * plays / 2.0)
        add_count(found, SECOND_GROUP, colour, 4, second)
        add_count(found, CUT_OFF, colour, 6, count_bits(cut_off))


cdef void add_sites(
    const Rules* rules, const Patch* patch, const Outlook* outlook, FeatureList* found
) noexcept nogil:
    cdef int row, card, step, plays, seeds
    for row in range(3):
        card = FIRST_ASSUMED + row - 1 if row else BLAZE
        plays = outlook.plays[card]
        for step in range(3 if row else 2):
            seeds = best_plot_seeds(rules, patch, 0, card, patch.showing[card - 1 - step]) if plays else 0
            add_seeds(found, SITES + 4 * row + step, seeds * min(plays, 2))


cdef void find_nooks(const Patch* patch, Openings* nooks) noexcept nogil:
    """The empty cells that touch several plots."""
    cdef int i, count = 0
    find_openings(patch, nooks)
    for i in range(nooks.count):
        nooks.cell[count], nooks.touches[count] = nooks.cell[i], nooks.touches[i]
        count += count_bits(nooks.touches[i]) > 1
    nooks.count = count


cdef void add_moved_seeds(
    const Rules* rules, const Patch* patch, const Outlook* outlook, FeatureList* found
) noexcept nogil:
    """Roughly: as one more plot on a cell that touches several, or for a 6 or 7, where it lies now."""
    cdef int gooligans = outlook.plays[GOOLIGAN]
    if not gooligans or not patch.showing[BLAZE] | patch.showing[BABY_BOO]:
        add_gaps(found, found.count + 11)
        return
    cdef Openings nooks
    cdef int card, seeds, unmoved, best = 0
    find_nooks(patch, &nooks)
    for card in range(2, CINDERELLA):
        if card == GOOLIGAN:
            continue
        seeds = best_seeds_at(rules, patch, 0, card, &nooks) if patch.showing[card] else 0
        unmoved = best_plot_seeds(rules, patch, 0, card, patch.showing[card]) if card >= FIRST_ASSUMED else 0
        best = max(best, seeds, unmoved)
        add_count(found, MOVED_SEEDS, card - 1, SEEDS, seeds)
        if card >= FIRST_ASSUMED:
            add_seeds(found, MOVED_PROSPECT + card - 1, seeds * gooligans)
            add_seeds(found, MOVED_PROSPECT + LOWER + card - 1, unmoved * gooligans)
    add_level(found, BEST_MOVED, gooligans > 1, 16, best)
    add_seeds(found, MOVED_PROSPECT, best * gooligans)


cdef void add_faces(
    const Rules* rules, const Patch* patch, const Profile* profiles, const Outlook* outlook,
    FeatureList* found,
) noexcept nogil:
    """Each face's profile, weighted by how often that card can still score."""
    cdef Card face
    cdef int trait, card, block, region
    cdef double weight
    for card in range(FIRST_ASSUMED, CINDERELLA):
        face, block = rules.cards[card], FACE_PROFILES + (card - FIRST_ASSUMED) * (TRAITS + WORDING)
        weight = min(outlook.plays[card] + 0.5 * outlook.plays[GOOLIGAN], 8.0) / 3
        weight *= outlook.plays[card] != 0 or patch.showing[card] != 0
        for trait in range(TRAITS):
            add_seeds(
                found, block + trait, weight * profiles[card].traits[trait] * (1 + (trait >= WHEN_SURROUNDED))
            )
        block += TRAITS
        add_amount(found, block + <int>face.ability, weight)
        if face.each and face.ability != Ability.SEQUENCE:
            # These features have no place for a row or a column alone. The profile tells them from both.
            region = Region.LINES if face.where in (Region.ROW, Region.COLUMN) else face.where
            add_amount(found, block + 4 + region, weight if face.each > 0 else -weight)
            add_amount(found, block + 11 + <int>face.measure, weight)
            add_amount(found, block + 19 + (1 if face.crows else 2 if face.empty else 0), weight)


cdef void add_company_and_powers(
    const Rules* rules, const Outlook* outlook, FeatureList* found
) noexcept nogil:
    cdef int i, plays = 0
    for i in range(1, NUMBERS + 1):
        plays += outlook.plays[i]
    add_level(found, COMPANY, rules.crows[0], 6, rules.crows[1])
    for i in range(2):
        add_amount(found, CROW_PROSPECT + <int>rules.crows[i], plays / 20.0)
    add_amount(found, POWERS, rules.hungry_highest and has_crow(rules, Crow.HUNGRY))
    add_amount(found, POWERS + 1, not rules.scarecrow)
    add_amount(found, POWERS + 2, rules.refresh_price == FORBIDDEN)
    add_amount(found, POWERS + 3, rules.discard_price == FORBIDDEN)
    add_seeds(found, POWERS + 4, 2 * (rules.refresh_price - 8) * (rules.refresh_price != FORBIDDEN))
    add_seeds(found, POWERS + 5, 8 * (rules.discard_price - 2) * (rules.discard_price != FORBIDDEN))

# Where the solitaire crows are, and where they are likely to go.
#
# From its siblings: Outlook with its blocks, and NUMBERS.

from gourdian_ext.core cimport count_bits, lowest_bit
from gourdian_ext.enums.pumpkin cimport Crow, Phase
from gourdian_ext.learn cimport FeatureList, add_amount, add_count, add_level


cdef void add_crow_grounds(
    const Rules* rules, const Patch* patch, Outlook* outlook, FeatureList* found
) noexcept nogil:
    """What the patch holds for Greedy and Hungry, wherever they are."""
    cdef Plots rest, group
    cdef int number, place, showing = 0
    for place in range(RANKED_GROUPS):
        outlook.groups[place] = 0
    for number in range(1, CINDERELLA):
        rest = patch.showing[number]
        showing |= (rest != 0) << (number - 1)
        while rest and rules.greedy >= 0:
            group = take_group(patch, &rest)
            for place in range(RANKED_GROUPS):
                if appeal_to_greedy(patch, group) > appeal_to_greedy(patch, outlook.groups[place]):
                    group, outlook.groups[place] = outlook.groups[place], group
    add_amount(found, NUMBERS_SHOWING + showing, has_crow(rules, Crow.HUNGRY))
    for place in range(RANKED_GROUPS if rules.greedy >= 0 else 0):
        add_group(found, EQUAL_GROUPS, 0, patch, outlook.groups[place])


cdef inline int appeal_to_greedy(const Patch* patch, Plots group) noexcept nogil:
    return 16 * count_bits(group) + patch.number[lowest_bit(group)] if group else 0


cdef inline void add_group(
    FeatureList* found, int block, int row, const Patch* patch, Plots group
) noexcept nogil:
    cdef int number = min(patch.number[lowest_bit(group)], LOWER) if group else 1
    add_count(found, block, LOWER * row + number - 1, GROUP_SIZES, count_bits(group))


cdef inline Plots next_greedy_group(const Outlook* outlook, Plots taken) noexcept nogil:
    cdef int place
    for place in range(RANKED_GROUPS):
        if not outlook.groups[place] & taken:
            return outlook.groups[place]
    return 0


cdef Plots free_after_flights(
    const Rules* rules, const Table* table, const Outlook* outlook, Plots free
) noexcept nogil:
    """Where the next card can be played. Until the crows have flown it is a guess, which leaves out Hungry
    and the scarecrow, since the player steers those."""
    if rules.players > 1 or table.phase != Phase.SCARECROW and table.phase != Phase.CROW:
        return free
    cdef int index, first = table.flying_crow if table.phase == Phase.CROW else 0
    cdef Plots left = only(table.crows.perch[0]), perched = under_crows(table.crows), taken = 0
    if first:
        taken = greedy_group(rules, &table.patch, table.crows) if rules.greedy == 0 else left
    for index in range(first, 2):
        if rules.crows[index] == Crow.AGGRESSIVE:
            taken = only(table.crows.played) if only(table.crows.played) & free else left
            perched = taken | only(table.crows.perch[1])
        elif rules.crows[index] == Crow.GREEDY:
            taken |= next_greedy_group(outlook, perched)
        elif rules.crows[index] == Crow.SHY:
            taken |= left
    return all_plots(&table.patch) & ~taken


cdef void add_crow_habits(
    const Rules* rules, const Table* table, Plots free, const Outlook* outlook, FeatureList* found
) noexcept nogil:
    cdef const Patch* patch = &table.patch
    cdef Plots group, taken = under_crows(table.crows)
    cdef int index, plot, number, higher, steps
    for index in range(2):
        plot = table.crows.perch[index]
        number = 0 if plot == NO_PLOT else min(patch.number[plot], LOWER)
        add_level(found, PERCH_OF, rules.crows[index], NUMBERS, number)
        if rules.crows[index] == Crow.HUNGRY:
            steps = 1
            for higher in range(number + 1, CINDERELLA):
                steps += (patch.showing[higher] & free) != 0
            add_count(found, HUNGRY_STEPS, number - 1, 5, steps * (number > 0))
    if rules.greedy < 0:
        return
    add_group(found, GREEDY_GROUPS, 0, patch, greedy_group(rules, patch, table.crows))
    for index in range(1, 3):
        group = next_greedy_group(outlook, taken)
        add_group(found, GREEDY_GROUPS, index, patch, group)
        taken |= group
    if table.crows.scarecrow != NO_PLOT:
        add_level(found, SCARECROW_NUMBER, 0, LOWER, patch.number[table.crows.scarecrow] - 1)

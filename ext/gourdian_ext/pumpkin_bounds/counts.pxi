# Count states: the patch without its geometry, and where the crows can go in one. Only for games without
# gourds.
#
# It takes nothing from its siblings.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memset

from gourdian_ext.core cimport count_bits, lowest_bit
from gourdian_ext.enums.pumpkin cimport Crow
from gourdian_ext.pumpkin cimport CINDERELLA, HUNGRY_FINE, NO_PLOT, SEEDLING, Rules, Table, has_crow


cdef enum:
    LEVELS = 9        # numbers 1 to 8, and 0 for a crow that is off the table
    MAX_LANDINGS = 64

cdef struct Counts:
    uint8_t showing[LEVELS]  # how many plots show each number
    uint8_t compost_left
    uint8_t perch[2]         # the number under each crow
    uint8_t refresh_used
    uint8_t unused[3]

# One way for a crow phase to end.
cdef struct Landing:
    uint8_t perch[2]
    uint8_t price  # of the cheapest scarecrow that allows it
    uint8_t fine


cdef inline int crow_free(const Counts* counts, int number) noexcept nogil:
    return counts.showing[number] - (counts.perch[0] == number) - (counts.perch[1] == number)


cdef inline bint can_cover(const Counts* counts, int card) noexcept nogil:
    return card == SEEDLING or card > SEEDLING and crow_free(counts, card - 1) > 0


cdef inline void cover(Counts* counts, int card) noexcept nogil:
    counts.showing[card - 1] -= card != SEEDLING
    counts.showing[card] += 1


cdef inline void land(Counts* counts, Landing landing) noexcept nogil:
    counts.perch[0], counts.perch[1] = landing.perch[0], landing.perch[1]


cdef inline void refresh(Counts* counts) noexcept nogil:
    counts.refresh_used = True
    counts.perch[0] = counts.perch[1] = 0


cdef inline bint has_ended(const Counts* counts) noexcept nogil:
    return counts.showing[CINDERELLA] > 0


cdef void counts_of(const Table* table, Counts* counts) noexcept nogil:
    cdef int i
    memset(counts, 0, sizeof(Counts))
    for i in range(1, LEVELS):
        counts.showing[i] = count_bits(table.patch.showing[i])
    for i in range(2):
        counts.perch[i] = 0 if table.crows.perch[i] == NO_PLOT else table.patch.number[table.crows.perch[i]]
    counts.compost_left, counts.refresh_used = table.compost_left, table.refresh_used


# A crow phase whose scarecrow is chosen. Sets of numbers are bit masks, with bit 0 for off the table.
cdef struct CrowPhase:
    const Rules* rules
    Counts counts      # without the scarecrow's plot
    int played         # the number played, or 0 if the scarecrow guards that plot
    int price
    bint can_close     # one group, the other crow and a scarecrow could cover the whole patch
    uint64_t* reached  # bit 8 a + b: there is already a landing on numbers a and b
    Landing* landings


cdef int list_landings(
    const Rules* rules, const Counts* counts, int played, Landing* landings
) noexcept nogil:
    """Every end of the crow phase that a real patch with these numbers could have, after a play of
    `played`."""
    cdef uint64_t reached = 0
    cdef int number, spare, plots = 0, commonest = 0
    cdef bint chases = rules.crows[0] == Crow.AGGRESSIVE
    cdef bint picky = has_crow(rules, Crow.GREEDY) or has_crow(rules, Crow.HUNGRY)
    for number in range(1, LEVELS):
        plots += counts.showing[number]
        commonest = max(commonest, <int>counts.showing[number])
    cdef CrowPhase phase
    phase.rules, phase.counts, phase.played, phase.price = rules, counts[0], played, 0
    phase.can_close, phase.reached, phase.landings = commonest >= plots - 2, &reached, landings
    fly_first(&phase)
    for number in range(1, CINDERELLA if rules.scarecrow else 0):  # cheapest first
        phase.price = number
        phase.counts.showing[number] -= 1
        if chases and number == played:
            phase.played = 0
            fly_first(&phase)
            phase.played = played
        # With four free plots of a number, one fewer changes none of the rules below.
        spare = crow_free(counts, number) - (chases and number == played)
        if picky and 1 <= spare <= 3:
            fly_first(&phase)
        phase.counts.showing[number] += 1
    return phase.landings - landings


cdef void fly_first(CrowPhase* phase) noexcept nogil:
    cdef int start = phase.counts.perch[0], targets
    cdef bint may_stay
    if phase.rules.crows[0] == Crow.AGGRESSIVE:
        targets = 1 << phase.played if phase.played else 0
        may_stay = not phase.played or phase.rules.greedy == 1 and phase.counts.perch[1] == phase.played
    elif phase.rules.crows[0] == Crow.GREEDY:
        targets, may_stay = greedy_targets(phase), greedy_may_stay(phase)
    else:
        targets, may_stay = hungry_targets(phase, 0, 0), False
    if may_stay:
        fly_second(phase, start, 0)
    while targets:
        phase.counts.perch[0] = lowest_bit(targets)
        targets &= targets - 1
        fly_second(phase, start, start)
    phase.counts.perch[0] = start


cdef void fly_second(CrowPhase* phase, int first_start, int vacated) noexcept nogil:
    cdef int first = phase.counts.perch[0], start = phase.counts.perch[1], second, targets
    if phase.rules.crows[1] == Crow.SHY:
        targets = 1 << (vacated if vacated else start)
    elif phase.rules.crows[1] == Crow.GREEDY:
        targets = greedy_targets(phase) | greedy_may_stay(phase) << start
    else:
        targets = hungry_targets(phase, 1, 0)
        if phase.rules.greedy == 0:  # its group may or may not take in every plot of its number
            targets |= hungry_targets(phase, 1, 1 << first)
    targets &= ~(phase.reached[0] >> 8 * first)
    phase.reached[0] |= <uint64_t>targets << 8 * first
    while targets:
        second = lowest_bit(targets)
        targets &= targets - 1
        phase.landings.perch[0], phase.landings.perch[1], phase.landings.price = first, second, phase.price
        phase.landings.fine = HUNGRY_FINE * (
            phase.rules.crows[0] == Crow.HUNGRY and first_start > 0 and first == 0
            or phase.rules.crows[1] == Crow.HUNGRY and start > 0 and second == 0
        )
        phase.landings += 1


cdef int hungry_targets(const CrowPhase* phase, int index, int closed) noexcept nogil:
    cdef int number, targets = 0, start = phase.counts.perch[index]
    for number in range(start + 1, CINDERELLA):
        targets |= (crow_free(&phase.counts, number) > 0) << number
    targets &= ~closed
    if targets == 0:
        return 1
    if start == 0:
        return targets & -targets
    while phase.rules.hungry_highest and targets & (targets - 1):
        targets &= targets - 1
    return targets


cdef inline int sure_groups(const CrowPhase* phase) noexcept nogil:
    """The numbers that show and have no crow on them: whatever the geometry, Greedy could go there."""
    cdef int number, numbers = 0
    for number in range(1, CINDERELLA):
        numbers |= (phase.counts.showing[number] > 0) << number
    return numbers & ~(1 << phase.counts.perch[0]) & ~(1 << phase.counts.perch[1])


cdef inline bint greedy_may_stay(const CrowPhase* phase) noexcept nogil:
    return sure_groups(phase) == 0


cdef int greedy_targets(const CrowPhase* phase) noexcept nogil:
    """Two free plots of a number may be the largest group. One alone loses to any higher group."""
    cdef int number, free, targets = phase.can_close, rivals = sure_groups(phase)
    for number in range(1, CINDERELLA):
        free = crow_free(&phase.counts, number)
        targets |= (free >= 2 or free == 1 and rivals >> (number + 1) == 0) << number
    return targets

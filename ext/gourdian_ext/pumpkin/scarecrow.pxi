# Which scarecrows are worth a search's time.
#
# A scarecrow is dropped only when every end of the crow phase that it allows can be had for no more seeds
# without it. In solitaire more seeds are never worse, so the exact solver may rely on this.
#
# From its siblings: only what pumpkin.pxd declares.

from libc.stdint cimport uint32_t
from libc.string cimport memset

from gourdian_ext.core cimport Move
from gourdian_ext.enums.pumpkin cimport Ability, Kind


cdef int list_useful_scarecrows(const Rules* rules, const Table* table, Move* moves) noexcept nogil:
    # Bit b + 1 of reached[a + 1]: a cheaper choice already puts the crows on plots a and b.
    cdef uint32_t reached[MAX_PLOTS + 1]
    cdef Crows crows = table.crows
    cdef Plots plots
    cdef int price, count = 1
    moves[0] = plain(Kind.NO_SCARECROW)
    if not rules.scarecrow:
        return count
    memset(reached, 0, sizeof(reached))
    reaches_more(rules, table, crows, reached)
    for price in range(1, min(table.scores[0], CINDERELLA) + 1):
        plots = table.patch.showing[price] & ~under_crows(crows)
        while plots:
            crows.scarecrow = take_plot(&plots)
            if reaches_more(rules, table, crows, reached):
                moves[count] = encode(Kind.SCARECROW, 0, 0, table.patch.cell[crows.scarecrow])
                count += 1
    return count


cdef inline uint32_t landings(Flight flight, int perch) noexcept nogil:
    """Where a crow may end up, as bit plot + 1, so that bit 0 is off the table."""
    if flight.targets:
        return flight.targets << 1
    return 1 if flight.leaves else 1 << (perch + 1)


cdef bint reaches_more(const Rules* rules, const Table* table, Crows crows, uint32_t* reached) noexcept nogil:
    """Record the ends of the crow phase that follow from `crows`, and say whether any is new."""
    cdef int start = crows.perch[0], second = crows.perch[1], vacated
    cdef uint32_t seconds, firsts = landings(next_flight(rules, &table.patch, &crows, 0, NO_PLOT), start)
    cdef uint32_t* known
    cdef bint more = False
    while firsts:
        crows.perch[0], crows.perch[1] = take_plot(&firsts) - 1, second
        vacated = NO_PLOT if crows.perch[0] == start else start
        seconds = landings(next_flight(rules, &table.patch, &crows, 1, vacated), second)
        known = &reached[crows.perch[0] + 1]
        if rules.greedy < 0:
            more |= (seconds & ~known[0]) != 0
            known[0] |= seconds
            continue
        while seconds:
            crows.perch[1] = take_plot(&seconds) - 1
            if scarecrow_lingers(rules, table, crows):
                more = True
            elif not known[0] & only(crows.perch[1] + 1):
                known[0] |= only(crows.perch[1] + 1)
                more = True
    return more


cdef bint scarecrow_lingers(const Rules* rules, const Table* table, Crows crows) noexcept nogil:
    """Whether the scarecrow can matter in the next play phase, which it does only through Greedy's group."""
    if crows.scarecrow == NO_PLOT or rules.greedy < 0 or crows.perch[rules.greedy] == NO_PLOT:
        return False
    if has_gourds(rules):
        return True
    cdef int plot = crows.scarecrow
    cdef int shortfall = table.patch.number[crows.perch[rules.greedy]] - table.patch.number[plot]
    if shortfall != 0 and shortfall != 1:
        return False
    crows.scarecrow = NO_PLOT
    # Outside the group, the plot can join it only in the middle of a Gooligan's turn.
    return greedy_group(rules, &table.patch, crows) & only(plot) or gooligan_to_come(rules, table)


cdef bint gooligan_to_come(const Rules* rules, const Table* table) noexcept nogil:
    cdef int i, card
    for card in range(1, CARDS):
        if rules.cards[card].ability != Ability.MOVE:
            continue
        if table.deck.copies[card] or table.discard.copies[card] or rules.compost[table.compost_left] == card:
            return True
        for i in range(table.hands[0].size):
            if table.hands[0].cards[i] == card:
                return True
    return False

# Where the crows can go in a sketch. Every real flight is among these.
#
# From its siblings: Sketch (sketches).

from gourdian_ext.enums.pumpkin cimport Crow
from gourdian_ext.pumpkin cimport CINDERELLA, NO_PLOT, Plots, Rules, only


# What one crow may do, as the player likes.
cdef struct Flights:
    Plots targets
    bint may_stay
    bint may_leave


cdef Flights sketched_flights(
    const Rules* rules, const Sketch* sketch, int crow, int scarecrow, int played, int vacated
) noexcept nogil:
    """`vacated` is the plot that the first crow has just left. It and `scarecrow` may be NO_PLOT."""
    cdef Plots unguarded = every_plot(sketch) & ~perched_on(sketch) & ~only(scarecrow)
    cdef Plots surely_open = unguarded  # Greedy's group may take in any plot of its number
    if rules.greedy >= 0:
        surely_open &= ~sketch.showing[number_under(sketch, rules.greedy)]
    if rules.crows[crow] == Crow.AGGRESSIVE:
        return Flights(unguarded & only(played), not surely_open & only(played), False)
    if rules.crows[crow] == Crow.SHY:
        return Flights(only(vacated), vacated == NO_PLOT, False)
    if rules.crows[crow] == Crow.HUNGRY:
        return hungry_flights(
            sketch, number_under(sketch, crow), unguarded, surely_open, rules.hungry_highest
        )
    return greedy_flights(sketch, crow, scarecrow, unguarded)


cdef inline Flights hungry_flights(
    const Sketch* sketch, int start, Plots unguarded, Plots surely_open, bint highest
) noexcept nogil:
    """Where it must take the lowest or the highest, it goes no further than a plot that is surely open."""
    cdef Plots targets = 0
    cdef int step
    for step in range(1, CINDERELLA - start):
        if targets & surely_open and (start == 0 or highest):
            break
        targets |= unguarded & sketch.showing[step if start == 0 else CINDERELLA - step]
    cdef bint may_find_none = not targets & surely_open
    return Flights(targets, may_find_none and start == 0, may_find_none and start > 0)


cdef Flights greedy_flights(const Sketch* sketch, int crow, int scarecrow, Plots unguarded) noexcept nogil:
    """A number with no crow on it surely has a free group. A lower one can beat that only with two adjacent
    plots, which have different colours."""
    cdef Flights flights = Flights(0, True, False)
    cdef Plots plots, to_block = every_plot(sketch) & ~only(sketch.perch[1 - crow]) & ~only(scarecrow)
    cdef int number
    for number in range(CINDERELLA - 1, 0, -1):
        plots = unguarded & sketch.showing[number]
        if flights.may_stay or plots & sketch.dark and plots & ~sketch.dark:
            flights.targets |= plots
        if plots and not sketch.showing[number] & perched_on(sketch):
            flights.may_stay = False
        flights.may_leave |= not to_block & ~sketch.showing[number]
    return flights

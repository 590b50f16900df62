# The patch without its geometry. Only for games without gourds.

from libc.stdint cimport uint8_t

from gourdian_ext.pumpkin.rules cimport CINDERELLA, SEEDLING, Rules
from gourdian_ext.pumpkin.table cimport Table


cdef enum:
    LEVELS = 9        # numbers 1 to 8, and 0 for a crow that is off the table
    MAX_LANDINGS = 64

cdef struct Ladder:
    uint8_t showing[LEVELS]  # how many plots show each number
    uint8_t compost_left
    uint8_t perch[2]         # the number under each crow
    uint8_t refresh_used
    uint8_t unused[3]

cdef struct Play:
    int card
    bint from_compost

# One way for a crow phase to end.
cdef struct Landing:
    uint8_t perch[2]
    uint8_t price  # of the cheapest scarecrow that allows it
    uint8_t fine


cdef void ladder_of(const Table* table, Ladder* ladder) noexcept nogil
# The most that `card`, just played, and any plots that it moves can score.
cdef int credit(const Rules* rules, const Ladder* ladder, int card) noexcept nogil
# The same for the card alone.
cdef int own_credit(const Rules* rules, const Ladder* ladder, int card) noexcept nogil
# Every end of the crow phase that a real patch with these numbers could have, after a play of `played`.
cdef int list_landings(const Rules* rules, const Ladder* ladder, int played, Landing* landings) noexcept nogil


cdef inline int crow_free(const Ladder* ladder, int number) noexcept nogil:
    return ladder.showing[number] - (ladder.perch[0] == number) - (ladder.perch[1] == number)


cdef inline bint can_cover(const Ladder* ladder, int card) noexcept nogil:
    return card == SEEDLING or card > SEEDLING and crow_free(ladder, card - 1) > 0


cdef inline void cover(Ladder* ladder, int card) noexcept nogil:
    ladder.showing[card - 1] -= card != SEEDLING
    ladder.showing[card] += 1


cdef inline void land(Ladder* ladder, Landing landing) noexcept nogil:
    ladder.perch[0], ladder.perch[1] = landing.perch[0], landing.perch[1]


cdef inline void refresh(Ladder* ladder) noexcept nogil:
    ladder.refresh_used = True
    ladder.perch[0] = ladder.perch[1] = 0


cdef inline bint has_ended(const Ladder* ladder) noexcept nogil:
    return ladder.showing[CINDERELLA] > 0

# The most that a face can score on any patch with given counts of plots, whatever its layout. The bounds
# rest on it, and so do released features, which must not change.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from gourdian_ext.enums.pumpkin cimport Ability, Region


cdef enum:
    NOWHERE = CINDERELLA + 1  # the perch of a crow that may be on any plot, or on none

# What is known of a patch. The plot of the card that scores is among those counted.
cdef struct Census:
    uint8_t showing[CINDERELLA + 1]  # by number, no fewer than the plots that show it; under 256 in all
    uint8_t perch[2]                 # the number under each crow; 0 if it is off the table
    int fewest_plots
    int most_plots


cdef int most_seeds_by_census(const Rules* rules, const Census* census, int card, bint copied) noexcept nogil


cdef inline int most_seeds_among(
    const Rules* rules, const Census* census, int card, bint copied
) noexcept nogil:
    """A card that is `copied` may lie under a crow, unlike one that is played or moved."""
    if needs_census(&rules.cards[card]):
        return most_seeds_by_census(rules, census, card, copied)
    return most_plain_seeds(rules, census.showing, census.most_plots, card)


cdef inline bint needs_census(const Card* face) noexcept nogil:
    return face.each and (not face.plain or face.where == Region.APART)


cdef inline int most_plain_seeds(
    const Rules* rules, const uint8_t* showing, int most_plots, int card
) noexcept nogil:
    """For a face that needs no census, as none of the shipped ones does. The solver asks very often."""
    cdef const Card* face = &rules.cards[card]
    cdef int number = number_of(card)
    cdef uint64_t counts
    if face.each == 0:
        return face.base
    if face.ability == Ability.SEQUENCE:
        return face.base + face.each * longest_run(rules, showing, number)
    memcpy(&counts, &showing[1], CINDERELLA)
    cdef int matching = (counts & face.number_bytes) * 0x0101010101010101ULL >> 56  # the sum of the bytes
    cdef int others = min(matching - (face.numbers >> number & 1), most_plots - 1)
    return face.base + face.each * (most_within(face.where, others) + counts_itself(face, number))


cdef inline int longest_run(const Rules* rules, const uint8_t* showing, int number) noexcept nogil:
    """An 8 ends the game, so it counts only if it scores the run itself or moves its plot. The bounds add
    the case of an 8 that copies the run (`credit_among`)."""
    cdef int low = number, high = number
    cdef int top = CINDERELLA - (rules.cards[CINDERELLA].ability != Ability.MOVE)
    while showing[low - 1]:
        low -= 1
    while high < top and showing[high + 1]:
        high += 1
    return high - low + 1


cdef inline int most_within(Region where, int others) noexcept nogil:
    """How many of `others` plots can lie in the region. In a connected patch, one is adjacent."""
    if where == Region.ADJACENT or where == Region.DIAGONAL or where == Region.SURROUNDING:
        return min(others, cells_in(where))
    return others - (where == Region.APART)

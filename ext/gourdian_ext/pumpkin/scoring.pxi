# The seeds that a card's ability gives.

from gourdian_ext.core cimport count_bits
from gourdian_ext.enums.pumpkin cimport Ability, Region


cdef int seeds_for(const Rules* rules, const Patch* patch, Plots crows, int card, Site site) noexcept nogil:
    """What `card` itself scores on `site`. A plot that it goes on to move scores apart."""
    cdef const Card* face = &rules.cards[card]
    cdef int number = SEEDLING if is_gourd(card) else card
    if face.each == 0:
        return face.base
    if face.ability == Ability.SEQUENCE:
        return face.base + face.each * (
            1 + run_length(patch, site, number, -1) + run_length(patch, site, number, 1)
        )
    return face.base + face.each * plots_counted(face, patch, crows, number, site)


cdef inline int run_length(const Patch* patch, Site site, int number, int step) noexcept nogil:
    """The longest path from the site on which each plot's number is `step` more than the last."""
    cdef Plots reached = site.touches
    cdef int length = 0
    number += step
    while 1 <= number <= CINDERELLA:
        reached &= patch.showing[number] & ~only(site.plot)
        if not reached:
            break
        length += 1
        number += step
        reached = neighbours(patch, reached)
    return length


cdef inline int plots_counted(
    const Card* face, const Patch* patch, Plots crows, int number, Site site
) noexcept nogil:
    cdef Plots wanted = (crows if face.crows else showing_any(patch, face.numbers)) & ~only(site.plot)
    cdef Plots region
    if face.where == Region.ADJACENT:
        region = site.touches
    elif face.where == Region.GROUP:
        region = connected(patch, site.touches & wanted, wanted)
    elif face.where == Region.SURROUNDING:
        region = surrounding(patch, site.plot, site.cell)
    elif face.where == Region.LINES:
        region = in_line(patch, site.plot, site.cell)
    else:
        region = all_plots(patch)
    return count_bits(region & wanted) + (face.include_self & face.numbers >> number)

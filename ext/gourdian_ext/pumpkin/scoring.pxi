# The seeds that a card's ability gives.
#
# From its siblings: only what pumpkin.pxd declares.

from gourdian_ext.core cimport count_bits
from gourdian_ext.enums.pumpkin cimport Ability, Measure


cdef inline int seeds_for(
    const Rules* rules, const Patch* patch, Plots crows, int card, Site site
) noexcept nogil:
    """What `card` itself scores on `site`. A plot that it goes on to move scores apart."""
    cdef const Card* face = &rules.cards[card]
    if face.each == 0:
        return face.base
    if not face.plain:
        return seeds_of_any_face(rules, patch, crows, card, site)
    if face.ability == Ability.SEQUENCE:
        return face.base + face.each * run_through(patch, site, number_of(card))
    cdef Plots wanted = showing_any(patch, face.numbers) & ~only(site.plot)
    cdef int plots = count_bits(plots_within(face.where, patch, site, wanted))
    return face.base + face.each * (plots + counts_itself(face, number_of(card)))


cdef int seeds_of_any_face(
    const Rules* rules, const Patch* patch, Plots crows, int card, Site site
) noexcept nogil:
    """Where it could matter, the card is really laid on its site, in a copy of the patch."""
    cdef const Card* face = &rules.cards[card]
    if not reads_own_number(face) or lies_on(patch, card, site):
        return seeds_at(face, tally_on(rules, patch, crows, card, site).amount)
    cdef Patch laid = patch[0]
    if site.plot == laid.size:
        add_plot(&laid, site.cell, SEEDLING, SEEDLING)
    elif site.cell != laid.cell[site.plot]:
        move_plot(&laid, site.plot, site.cell)
    set_number(&laid, site.plot, number_of(card))
    laid.bottom[site.plot] = card
    return seeds_at(face, tally_of(rules, &laid, crows, site.plot).amount)


cdef inline bint reads_own_number(const Card* face) noexcept nogil:
    """Whether its own plot may be looked up in the patch, by its measure or by a plot that it copies."""
    return face.ability == Ability.COPY or face.include_self and face.measure != Measure.PLOTS


cdef inline bint lies_on(const Patch* patch, int card, Site site) noexcept nogil:
    cdef int plot = site.plot
    return plot < patch.size and patch.cell[plot] == site.cell and top_card(patch, plot) == card


cdef inline Tally tally_of(const Rules* rules, const Patch* patch, Plots crows, int plot) noexcept nogil:
    """What the top card of `plot` measures where it lies."""
    return tally_on(rules, patch, crows, top_card(patch, plot), site_of(patch, plot))


cdef Tally tally_on(const Rules* rules, const Patch* patch, Plots crows, int card, Site site) noexcept nogil:
    """What `card` measures on `site`. Of a run or empty cells it gives no plots."""
    cdef const Card* face = &rules.cards[card]
    cdef Plots itself = only(site.plot), wanted = all_plots(patch) & ~itself
    if face.each == 0:
        return Tally(0, 0)
    if face.ability == Ability.SEQUENCE:
        return Tally(run_through(patch, site, number_of(card)), 0)
    if face.empty:
        return Tally(cells_in(face.where) - count_bits(plots_within(face.where, patch, site, wanted)), 0)
    wanted = crows if face.crows else showing_any(patch, face.numbers)
    cdef Plots chosen = plots_within(face.where, patch, site, wanted & ~itself)
    if face.include_self:
        chosen |= crows & itself if face.crows else itself * counts_itself(face, number_of(card))
    if face.ability == Ability.COPY:
        return best_copy(rules, patch, crows, chosen)
    return measure_of(face.measure, patch, chosen)


cdef Tally best_copy(const Rules* rules, const Patch* patch, Plots crows, Plots chosen) noexcept nogil:
    cdef Tally best = Tally(0, 0)
    cdef const Card* face
    cdef int plot, seeds
    while chosen:
        plot = take_plot(&chosen)
        face = &rules.cards[top_card(patch, plot)]
        if can_be_copied(face):
            seeds = seeds_at(face, tally_of(rules, patch, crows, plot).amount)
            if seeds > best.amount:
                best = Tally(seeds, only(plot))
    return best


cdef inline int run_through(const Patch* patch, Site site, int number) noexcept nogil:
    return 1 + run_length(patch, site, number, -1) + run_length(patch, site, number, 1)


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


cdef Plots run_plots(const Patch* patch, int plot, int step) noexcept nogil:
    """`plot`, and those of one such longest path from it."""
    cdef int number = patch.number[plot], length = run_length(patch, site_of(patch, plot), number, step)
    cdef Plots onward = patch.links[plot] & patch.showing[number + step] if length else 0
    cdef int other
    while onward:
        other = take_plot(&onward)
        if run_length(patch, site_of(patch, other), number + step, step) == length - 1:
            return only(plot) | run_plots(patch, other, step)
    return only(plot)

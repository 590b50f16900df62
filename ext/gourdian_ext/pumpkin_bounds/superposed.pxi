# The most that a card can score on a plot of a superposed patch, in which every plot shows, all at once,
# every number that it could until a plot is added or moved.
#
# The plots that the card will choose lie between those that are sure to match and those that may.
#
# It takes nothing from its siblings.

from libc.string cimport memset

from gourdian_ext.core cimport count_bits
from gourdian_ext.enums.pumpkin cimport Ability, Measure
from gourdian_ext.pumpkin cimport (
    CINDERELLA, MAX_PLOTS, NOWHERE, SEEDLING, Card, Census, Patch, Plots, Rules, Site, all_plots,
    can_be_copied, counts_itself, measure_of, most_seeds_among, only, plots_within, seeds_at, seeds_for,
    showing_any, site_of, take_plot,
)


cdef inline void superpose(const Rules* rules, Patch* patch, const int* unplayed) noexcept nogil:
    """Make each plot show, all at once, every number under 8 that it could before a Gooligan is played."""
    cdef int card
    for card in range(SEEDLING + 1, CINDERELLA):
        if unplayed[card] and rules.cards[card].ability != Ability.MOVE:
            patch.showing[card] |= patch.showing[card - 1]


cdef inline int most_seeds(const Rules* rules, const Patch* patch, int card, int plot) noexcept nogil:
    cdef const Card* face = &rules.cards[card]
    if face.ability == Ability.SEQUENCE:
        if face.each < 0:
            return seeds_at(face, 1)
        return seeds_at(
            face, 1 + superposed_run(patch, plot, card, -1, 0) + superposed_run(patch, plot, card, 1, 0)
        )
    # A plain face only gains from more plots that match, and empty cells do not depend on numbers.
    if face.plain or face.empty:
        return seeds_for(rules, patch, 0, card, site_of(patch, plot))
    return most_measured_seeds(rules, patch, card, plot)


cdef int superposed_run(const Patch* patch, int plot, int number, int step, Plots used) noexcept nogil:
    """The longest on from `plot`. A superposed plot shows several numbers, but can give a run only one."""
    number += step
    used |= only(plot)
    cdef Plots onward = patch.links[plot] & patch.showing[number] & ~used if number <= CINDERELLA else 0
    cdef int length = 0
    while onward:
        length = max(length, 1 + superposed_run(patch, take_plot(&onward), number, step, used))
    return length


cdef int most_measured_seeds(const Rules* rules, const Patch* patch, int card, int plot) noexcept nogil:
    cdef const Card* face = &rules.cards[card]
    if face.crows:
        return most_seeds_on_any_patch(rules, card)
    cdef Site site = site_of(patch, plot)
    cdef Plots others = all_plots(patch) & ~only(plot), itself = only(plot) * counts_itself(face, card)
    cdef Plots possible = plots_within(face.where, patch, site, others & showing_any(patch, face.numbers))
    if face.ability == Ability.COPY:
        return seeds_at(face, most_copied_from(rules, patch, face, possible) if face.each > 0 else 0)
    cdef Plots sure = plots_within(face.where, patch, site, others & ~showing_any(patch, ~face.numbers))
    cdef Patch matching = patch[0]
    cdef int number
    for number in range(1, CINDERELLA + 1):
        matching.showing[number] &= others * (face.numbers >> number & 1)
    matching.showing[card] |= itself
    if face.each > 0:
        return seeds_at(face, largest_between(face.measure, &matching, sure | itself, possible | itself))
    return seeds_at(face, smallest_between(face.measure, &matching, sure | itself, possible | itself))


cdef int most_seeds_on_any_patch(const Rules* rules, int card) noexcept nogil:
    cdef Census census
    memset(&census.showing[1], MAX_PLOTS, CINDERELLA)
    census.showing[0], census.perch[0], census.perch[1] = 0, NOWHERE, NOWHERE
    census.fewest_plots, census.most_plots = 2, MAX_PLOTS
    return most_seeds_among(rules, &census, card, True)


cdef int most_copied_from(
    const Rules* rules, const Patch* patch, const Card* face, Plots possible
) noexcept nogil:
    cdef Plots plots
    cdef int number, best = 0
    for number in range(1, CINDERELLA):
        if face.numbers >> number & 1 and can_be_copied(&rules.cards[number]):
            plots = possible & patch.showing[number]
            while plots:
                best = max(best, most_seeds(rules, patch, number, take_plot(&plots)))
    return best


cdef int largest_between(Measure measure, Patch* patch, Plots sure, Plots possible) noexcept nogil:
    if measure == Measure.NUMBERS or measure == Measure.COMMONEST:
        return min(measure_of(measure, patch, possible).amount, count_bits(possible))
    if measure == Measure.GROUPS:  # one more plot makes at most one more group
        return measure_of(measure, patch, sure).amount + count_bits(possible & ~sure)
    collapse(patch, True)
    if measure != Measure.LOWEST:
        return measure_of(measure, patch, possible).amount
    return (measure_of(measure, patch, sure) if sure else measure_of(Measure.HIGHEST, patch, possible)).amount


cdef int smallest_between(Measure measure, Patch* patch, Plots sure, Plots possible) noexcept nogil:
    if not sure or measure == Measure.NUMBERS or measure == Measure.COMMONEST or measure == Measure.GROUPS:
        return sure != 0
    collapse(patch, False)
    return measure_of(measure, patch, possible if measure == Measure.LOWEST else sure).amount


cdef void collapse(Patch* patch, bint upwards) noexcept nogil:
    """Leave each plot only the highest of its numbers, or only the lowest."""
    cdef Plots settled = 0
    cdef int step, number
    for step in range(CINDERELLA):
        number = CINDERELLA - step if upwards else 1 + step
        patch.showing[number] &= ~settled
        settled |= patch.showing[number]

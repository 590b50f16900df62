# What a card's face is worth, measured by laying the card on made-up patches. A network that knows faces by
# these figures can judge one that it has never met.
#
# From its siblings: only what pumpkin.pxd declares.

from libc.string cimport memset

from gourdian_ext.core cimport Rng, below, seeded


# Each trait is a mean number of seeds.
cdef enum:
    ON_BEST_PLOT
    ON_ANY_PLOT
    ON_BEST_OPENING   # where a Gooligan would move it
    WHEN_SURROUNDED   # the gain over any plot
    IN_A_SMALL_PATCH  # this and the rest are gains over the best plot
    AMONG_MANY        # of each number below 8 in turn
    TRAITS = AMONG_MANY + CINDERELLA - 1

cdef enum:
    MADE_UP_PATCHES = 8
    MIDDLE = SIDE // 2 * (ROW_STRIDE + 1)

cdef struct Profile:
    float traits[TRAITS]


cdef void profile_face(const Rules* rules, int card, Profile* profile) noexcept:
    cdef Rng rng = seeded(0)
    cdef Patch patch
    cdef Plots crows, plots
    cdef int _, trait, size = rules.cards[SEEDLING].copies + 1
    cdef double best, mean
    cdef double total[TRAITS]
    memset(total, 0, sizeof(total))
    for _ in range(MADE_UP_PATCHES):
        crows = only(below(&rng, size // 2))
        crows |= only(size // 2 + below(&rng, size // 2))
        make_up_patch(&patch, size, 0, &rng)
        best = best_plot_seeds(rules, &patch, crows, card, all_plots(&patch) & ~crows)
        mean = mean_plot_seeds(rules, &patch, crows, card)
        total[ON_BEST_PLOT] += best
        total[ON_ANY_PLOT] += mean
        total[ON_BEST_OPENING] += best_opening_seeds(rules, &patch, crows, card)
        total[WHEN_SURROUNDED] += seeds_for(rules, &patch, crows & ~only(0), card, site_of(&patch, 0)) - mean
        for trait in range(IN_A_SMALL_PATCH, TRAITS):
            if trait == IN_A_SMALL_PATCH:
                make_up_patch(&patch, size // 2, 0, &rng)
            else:
                make_up_patch(&patch, size, 1 + trait - AMONG_MANY, &rng)
            plots = all_plots(&patch)
            total[trait] += best_plot_seeds(rules, &patch, crows & plots, card, plots & ~crows) - best
    for trait in range(TRAITS):
        profile.traits[trait] = total[trait] / MADE_UP_PATCHES


cdef void make_up_patch(Patch* patch, int size, int common, Rng* rng) noexcept:
    """A spiral of plots, with the numbers of a game that is well on. Most show `common`, unless it is 0."""
    cdef int _, number, cell = MIDDLE, side = 0
    cdef int[4] turned = [1, 3, 0, 2]
    memset(patch, 0, sizeof(Patch))
    for _ in range(size):
        number = 1 + below(rng, 3)
        number += below(rng, 4)
        add_plot(patch, cell, common if below(rng, 5) < 3 and common else number, SEEDLING)
        if plot_at(patch, adjacent_cell(cell, turned[side])) == NO_PLOT:
            side = turned[side]
        cell = adjacent_cell(cell, side)


cdef int best_plot_seeds(
    const Rules* rules, const Patch* patch, Plots crows, int card, Plots plots
) noexcept nogil:
    """The most that `card` would score on one of `plots`, whatever they show; 0 if there are none."""
    cdef int best = 0
    while plots:
        best = max(best, seeds_for(rules, patch, crows, card, site_of(patch, take_plot(&plots))))
    return best


cdef double mean_plot_seeds(const Rules* rules, const Patch* patch, Plots crows, int card) noexcept:
    cdef double total = 0
    cdef int plot
    for plot in range(patch.size):
        total += seeds_for(rules, patch, crows & ~only(plot), card, site_of(patch, plot))
    return total / patch.size


cdef int best_opening_seeds(const Rules* rules, const Patch* patch, Plots crows, int card) noexcept:
    cdef Openings openings
    find_openings(patch, &openings)
    return best_seeds_at(rules, patch, crows, card, &openings)


cdef int best_seeds_at(
    const Rules* rules, const Patch* patch, Plots crows, int card, const Openings* openings
) noexcept nogil:
    """As a new plot."""
    cdef int i, best = 0
    cdef Site site
    for i in range(openings.count):
        site = site_at(patch.size, openings.cell[i], openings.touches[i])
        best = max(best, seeds_for(rules, patch, crows, card, site))
    return best

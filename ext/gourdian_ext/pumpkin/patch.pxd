# The plots and their geometry. A set of plots is a bit mask, so a group is a few mask operations.

from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t

from gourdian_ext.core cimport hash_words, lowest_bit, matching_shorts


ctypedef uint32_t Plots

cdef enum:
    MAX_PLOTS = 28    # 20 Seedlings, 6 gourds and the first Baby Boo, rounded up to leave no padding
    MAX_OPENINGS = 2 * MAX_PLOTS + 2
    SIDE = 26         # rows and columns wrap round, as their names do
    ROW_STRIDE = 32   # a cell is row * ROW_STRIDE + column
    NO_PLOT = -1

# A plot keeps its index when it is covered, moved or recycled. Unused places are 0.
cdef struct Patch:
    uint16_t cell[MAX_PLOTS]
    uint8_t number[MAX_PLOTS]       # a gourd shows 1
    uint8_t bottom[MAX_PLOTS]       # the card that started the plot
    Plots links[MAX_PLOTS]          # the adjacent plots
    Plots showing[CINDERELLA + 1]   # by number; showing[0] is always empty
    int size

# The empty cells next to a plot.
cdef struct Openings:
    int count
    uint16_t cell[MAX_OPENINGS]
    Plots touches[MAX_OPENINGS]


cdef int add_plot(Patch* patch, int cell, int number, int bottom) noexcept nogil
cdef void move_plot(Patch* patch, int plot, int cell) noexcept nogil
cdef void find_openings(const Patch* patch, Openings* openings) noexcept nogil
cdef int find_destinations(const Patch* patch, const Openings* openings, int plot, int* found) noexcept nogil
cdef int adjacent_cell(int cell, int side) noexcept nogil
cdef Plots plots_touching(const Patch* patch, int cell) noexcept nogil
cdef Plots surrounding(const Patch* patch, int plot, int cell) noexcept nogil
cdef Plots in_line(const Patch* patch, int plot, int cell, bint row, bint column) noexcept nogil


cdef inline Plots only(int plot) noexcept nogil:
    """The set of `plot` alone; empty for NO_PLOT."""
    return <Plots>(<uint64_t>1 << (plot & 63))


cdef inline Plots all_plots(const Patch* patch) noexcept nogil:
    return only(patch.size) - 1


cdef inline uint64_t hash_layout(const Patch* patch) noexcept nogil:
    """Cells, numbers and bottom cards come first in a patch, and fix the rest of it."""
    return hash_words(patch, 4 * MAX_PLOTS // 8)


cdef inline int take_plot(Plots* plots) noexcept nogil:
    """Remove a plot from a set that is not empty, and return it."""
    cdef int plot = lowest_bit(plots[0])
    plots[0] &= plots[0] - 1
    return plot


cdef inline Plots plots_on(const Patch* patch, const uint16_t* cells, int count) noexcept nogil:
    """The cells come first in a patch. What is read beyond them is masked off."""
    cdef Plots found = matching_shorts(patch, cells, count)
    if patch.size > 16:
        found |= matching_shorts(<const uint16_t*>patch + 16, cells, count) << 16
    return found & all_plots(patch)


cdef inline int plot_at(const Patch* patch, uint16_t cell) noexcept nogil:
    cdef Plots found = plots_on(patch, &cell, 1)
    return lowest_bit(found) if found else NO_PLOT


cdef inline int top_card(const Patch* patch, int plot) noexcept nogil:
    return patch.bottom[plot] if patch.number[plot] == SEEDLING else patch.number[plot]


cdef inline void set_number(Patch* patch, int plot, int number) noexcept nogil:
    patch.showing[patch.number[plot]] &= ~only(plot)
    patch.showing[number] |= only(plot)
    patch.number[plot] = number


cdef inline Plots showing_any(const Patch* patch, int numbers) noexcept nogil:
    """The plots that show a number n for which `numbers` has bit n."""
    cdef Plots plots = 0
    cdef int number
    for number in range(1, CINDERELLA + 1):
        plots |= patch.showing[number] & -<Plots>(numbers >> number & 1)
    return plots


cdef inline Plots showing_at_most(const Patch* patch, int highest) noexcept nogil:
    """`highest` is from 0 to CINDERELLA."""
    cdef Plots plots[CINDERELLA + 1]
    cdef int number
    plots[0] = 0
    for number in range(1, CINDERELLA + 1):
        plots[number] = plots[number - 1] | patch.showing[number]
    return plots[highest]


cdef inline Plots neighbours(const Patch* patch, Plots plots) noexcept nogil:
    cdef Plots found = 0
    while plots:
        found |= patch.links[take_plot(&plots)]
    return found


cdef inline Plots connected(const Patch* patch, Plots start, Plots within) noexcept nogil:
    """`start`, and the plots of `within` that a path inside `within` joins to it."""
    cdef Plots group = start, fresh = start, more
    while fresh:
        more = patch.links[take_plot(&fresh)] & within & ~group
        group |= more
        fresh |= more
    return group


cdef inline Plots take_group(const Patch* patch, Plots* plots) noexcept nogil:
    """Remove one connected group from a set that is not empty, and return it."""
    cdef Plots group = connected(patch, plots[0] & -plots[0], plots[0])
    plots[0] &= ~group
    return group

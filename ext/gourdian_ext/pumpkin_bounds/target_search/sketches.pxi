# A sketch: a patch of which only some facts are known. It has every plot, with its number, its crow and its
# colour on a checkerboard. It may also have links, each of which says that two cells are adjacent, and
# ghosts, which are the cells that moved plots have left. No link says nothing.
#
# From its siblings: LEVELS (counts).

from libc.stdint cimport int8_t, uint8_t
from libc.string cimport memset

from gourdian_ext.core cimport count_bits
from gourdian_ext.enums.pumpkin cimport Sketching
from gourdian_ext.pumpkin cimport NO_PLOT, ROW_STRIDE, Plots, Table, only, take_plot


cdef enum:
    FIRST_GHOST = 21  # without gourds there are at most 20 Seedlings and the first Baby Boo
    MOST_GHOSTS = 10  # any further cell that is left is forgotten
    SITES = FIRST_GHOST + MOST_GHOSTS  # a site is a plot or a ghost
    SIDES = 4

cdef struct Sketch:
    Plots links[SITES]
    Plots showing[LEVELS]
    Plots dark
    uint8_t number[FIRST_GHOST]
    uint8_t earlier_ghosts[SITES]  # how many there were when it came to its cell, which may be one of theirs
    uint8_t plots
    uint8_t ghosts
    int8_t perch[2]


cdef void sketch_of(const Table* table, Sketch* sketch) noexcept nogil:
    """With no links, so that many real patches share it."""
    cdef int plot, cell
    memset(sketch, 0, sizeof(Sketch))
    for plot in range(table.patch.size):
        cell = table.patch.cell[plot]
        add_sketched_plot(sketch, table.patch.number[plot], (cell // ROW_STRIDE + cell) & 1)
    sketch.perch[0], sketch.perch[1] = table.crows.perch[0], table.crows.perch[1]


cdef inline void coarsen(Sketch* sketch, Sketching level) noexcept nogil:
    """Forget what `level`, which is under GHOSTS, does not record."""
    cdef Plots kept = every_plot(sketch) if level == Sketching.LINKS else 0
    cdef int site
    for site in range(SITES):
        sketch.links[site] &= kept if site < FIRST_GHOST else 0
    memset(sketch.earlier_ghosts, 0, SITES)
    sketch.ghosts = 0


cdef inline bint has_links(const Sketch* sketch) noexcept nogil:
    cdef Plots linked = 0
    cdef int plot
    for plot in range(sketch.plots):
        linked |= sketch.links[plot]
    return linked != 0


cdef inline Plots every_plot(const Sketch* sketch) noexcept nogil:
    return only(sketch.plots) - 1


cdef inline Plots first_ghosts(int count) noexcept nogil:
    return only(count) - 1 << FIRST_GHOST


cdef inline Plots perched_on(const Sketch* sketch) noexcept nogil:
    return only(sketch.perch[0]) | only(sketch.perch[1])


cdef inline int number_under(const Sketch* sketch, int crow) noexcept nogil:
    return 0 if sketch.perch[crow] == NO_PLOT else sketch.number[sketch.perch[crow]]


cdef inline Plots of_other_colour(const Sketch* sketch, int plot) noexcept nogil:
    """The plots that could be adjacent to `plot`."""
    return every_plot(sketch) & (~sketch.dark if sketch.dark & only(plot) else sketch.dark)


cdef inline Plots showing_among(const Sketch* sketch, int numbers) noexcept nogil:
    cdef Plots plots = 0
    cdef int number
    for number in range(1, LEVELS):
        plots |= sketch.showing[number] if numbers >> number & 1 else 0
    return plots


cdef inline int free_sides(const Sketch* sketch, int plot) noexcept nogil:
    return SIDES - count_bits(sketch.links[plot] & every_plot(sketch))


cdef inline int add_sketched_plot(Sketch* sketch, int number, bint is_dark) noexcept nogil:
    cdef int plot = sketch.plots
    sketch.plots += 1
    sketch.number[plot], sketch.earlier_ghosts[plot] = number, sketch.ghosts
    sketch.showing[number] |= only(plot)
    sketch.dark |= only(plot) if is_dark else 0
    return plot


cdef inline void cover_sketched_plot(Sketch* sketch, int plot) noexcept nogil:
    sketch.showing[sketch.number[plot]] ^= only(plot)
    sketch.number[plot] += 1
    sketch.showing[sketch.number[plot]] ^= only(plot)


cdef inline bint link(Sketch* sketch, int first, int second) noexcept nogil:
    """False if either plot then has too many neighbours."""
    sketch.links[first] |= only(second)
    sketch.links[second] |= only(first)
    return free_sides(sketch, first) >= 0 and free_sides(sketch, second) >= 0


cdef void pick_up(Sketch* sketch, int plot, bint leaves_ghost) noexcept nogil:
    """Its links pass to a ghost, or are forgotten."""
    cdef Plots rest = sketch.links[plot]
    cdef int other, ghost = FIRST_GHOST + sketch.ghosts, earlier = sketch.ghosts
    leaves_ghost = leaves_ghost and rest != 0 and sketch.ghosts < MOST_GHOSTS
    if leaves_ghost:
        sketch.links[ghost], sketch.earlier_ghosts[ghost] = rest, sketch.earlier_ghosts[plot]
        sketch.ghosts += 1
    while rest:
        other = take_plot(&rest)
        sketch.links[other] ^= only(plot) | (only(ghost) if leaves_ghost else 0)
    sketch.links[plot], sketch.earlier_ghosts[plot] = 0, earlier


cdef Plots unlike_plots(const Sketch* sketch, Plots plots, Plots special) noexcept nogil:
    """Leave out each of `plots` that nothing tells from an earlier one, since to choose either comes to the
    same. Plots that are `special` to the turn, or have a crow or a link, are all kept."""
    cdef Plots kinds_seen[MOST_GHOSTS + 1]
    cdef Plots kind, kept = plots & (special | perched_on(sketch)), rest = plots & ~kept
    cdef int plot
    memset(kinds_seen, 0, sizeof(kinds_seen))
    while rest:
        plot = take_plot(&rest)
        if not sketch.links[plot]:
            kind = only(2 * sketch.number[plot] + (sketch.dark >> plot & 1))
            if kinds_seen[sketch.earlier_ghosts[plot]] & kind:
                continue
            kinds_seen[sketch.earlier_ghosts[plot]] |= kind
        kept |= only(plot)
    return kept

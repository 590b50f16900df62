# Whether a sketch can be drawn on the grid: with linked sites on adjacent cells, and with no two on one cell
# unless one is a ghost that was left before the other came.
#
# From its siblings: Sketch (sketches).

from libc.stdlib cimport abs

from gourdian_ext.core cimport count_bits
from gourdian_ext.pumpkin cimport Plots, only, take_plot


cdef enum:
    GRID_SIDE = 2 * SITES + 1
    GRID_CENTRE = SITES * GRID_SIDE + SITES
    MOST_PLACINGS = 20000  # after so many, a drawing is taken to exist

cdef int STEPS[SIDES]
STEPS[:] = [1, -1, GRID_SIDE, -GRID_SIDE]

# One connected part of a sketch, as it is being drawn. The grid is empty between drawings.
cdef struct Drawing:
    Plots grid[GRID_SIDE * GRID_SIDE]  # the sites on each cell
    Plots may_share[SITES]
    int cell[SITES]
    int order[SITES]   # breadth first
    int anchor[SITES]  # by place in `order`: an earlier site that it is linked to
    int size
    int placings


cdef bint fits_grid(const Sketch* sketch, Drawing* drawing) noexcept nogil:
    cdef Plots later, rest, undrawn = every_plot(sketch) | first_ghosts(sketch.ghosts)
    cdef int site, hub
    rest = undrawn
    while rest:
        site = take_plot(&rest)
        drawing.may_share[site] = first_ghosts(sketch.earlier_ghosts[site])
    later = undrawn
    while later:
        site = take_plot(&later)
        rest = first_ghosts(sketch.earlier_ghosts[site])
        while rest:
            drawing.may_share[take_plot(&rest)] |= only(site)
    while undrawn:
        hub = most_linked(sketch, undrawn)
        if count_bits(sketch.links[hub]) <= 2:  # only paths and even cycles are left
            return True
        undrawn &= ~list_part(sketch, hub, drawing)
        drawing.placings = 0
        if not place_on(sketch, drawing, 0, GRID_CENTRE, 0, False):
            return False
    return True


cdef inline int most_linked(const Sketch* sketch, Plots sites) noexcept nogil:
    cdef int site, best = take_plot(&sites)
    while sites:
        site = take_plot(&sites)
        best = site if count_bits(sketch.links[site]) > count_bits(sketch.links[best]) else best
    return best


cdef Plots list_part(const Sketch* sketch, int hub, Drawing* drawing) noexcept nogil:
    cdef Plots fresh, part = only(hub)
    cdef int i = 0
    drawing.order[0], drawing.size = hub, 1
    while i < drawing.size:
        fresh = sketch.links[drawing.order[i]] & ~part
        part |= fresh
        while fresh:
            drawing.order[drawing.size], drawing.anchor[drawing.size] = take_plot(&fresh), drawing.order[i]
            drawing.size += 1
        i += 1
    return part


cdef bint place_on(
    const Sketch* sketch, Drawing* drawing, int index, int cell, Plots placed, bint has_bent
) noexcept nogil:
    """Whether the part can be finished with its site `index` on `cell`. A drawing may be turned and mirrored,
    so its first step goes right, and its first step off that row goes down."""
    cdef int side, distance, site = drawing.order[index]
    cdef Plots linked = sketch.links[site] & placed
    if drawing.grid[cell] & ~drawing.may_share[site]:
        return False
    while linked:
        distance = abs(drawing.cell[take_plot(&linked)] - cell)
        if distance != 1 and distance != GRID_SIDE:
            return False
    drawing.placings += 1
    cdef bint fits = index + 1 == drawing.size or drawing.placings > MOST_PLACINGS
    drawing.cell[site] = cell
    drawing.grid[cell] ^= only(site)
    for side in range(1 if index == 0 else SIDES if has_bent else SIDES - 1):
        fits = fits or place_on(
            sketch, drawing, index + 1, drawing.cell[drawing.anchor[index + 1]] + STEPS[side],
            placed | only(site), has_bent or side >= 2,
        )
    drawing.grid[cell] ^= only(site)
    return fits

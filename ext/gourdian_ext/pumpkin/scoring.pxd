from gourdian_ext.enums.pumpkin cimport Measure, Region


# Where a card lies, or would lie. Scoring a site rather than a plot lets a player weigh a move
# without making it.
cdef struct Site:
    int plot       # whatever this plot shows now is ignored; the patch's size, for a new plot
    int cell
    Plots touches  # the adjacent plots

cdef struct Tally:
    int amount
    Plots plots  # those that make the amount


cdef Tally measure_of(Measure measure, const Patch* patch, Plots chosen) noexcept nogil
cdef int seeds_for(const Rules* rules, const Patch* patch, Plots crows, int card, Site site) noexcept nogil


cdef inline Site site_at(int plot, int cell, Plots touches) noexcept nogil:
    cdef Site site
    site.plot, site.cell, site.touches = plot, cell, touches
    return site


cdef inline Site site_of(const Patch* patch, int plot) noexcept nogil:
    return site_at(plot, patch.cell[plot], patch.links[plot])


cdef inline Site site_on(const Patch* patch, int plot, int cell) noexcept nogil:
    """Where `plot`, new or moved, would lie on the empty `cell`."""
    return site_at(plot, cell, plots_touching(patch, cell) & ~only(plot))


cdef inline Plots plots_within(Region where, const Patch* patch, Site site, Plots wanted) noexcept nogil:
    """Those of `wanted`, which leaves out the site's own plot, that lie in the region."""
    if where == Region.GROUP:
        return connected(patch, site.touches & wanted, wanted)
    if where == Region.ADJACENT:
        return wanted & site.touches
    if where == Region.APART:
        return wanted & ~site.touches
    if where == Region.SURROUNDING:
        return wanted & surrounding(patch, site.plot, site.cell)
    if where == Region.DIAGONAL:
        return wanted & surrounding(patch, site.plot, site.cell) & ~site.touches
    if where == Region.LINES or where == Region.ROW or where == Region.COLUMN:
        return wanted & in_line(patch, site.plot, site.cell, where != Region.COLUMN, where != Region.ROW)
    return wanted


cdef inline int cells_in(Region where) noexcept nogil:
    """For the regions that have a fixed number of cells: adjacent, diagonal and surrounding."""
    return 8 if where == Region.SURROUNDING else 4

# Where a card lies, or would lie. Scoring a site rather than a plot lets a player weigh a move
# without making it.
cdef struct Site:
    int plot       # whatever this plot shows now is ignored; the patch's size, for a new plot
    int cell
    Plots touches  # the adjacent plots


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

# Where plots lie, and where they may go.
#
# From its siblings: only what pumpkin.pxd declares.

from libc.stdint cimport uint16_t, uint32_t

from gourdian_ext.core cimport count_bits


cdef uint16_t ADJACENT_CELLS[SIDE * ROW_STRIDE][4]


cdef void tabulate_adjacent_cells() noexcept:
    cdef int row, column
    cdef uint16_t* cells
    for row in range(SIDE):
        for column in range(SIDE):
            cells = ADJACENT_CELLS[row * ROW_STRIDE + column]
            cells[0] = (row + SIDE - 1) % SIDE * ROW_STRIDE + column
            cells[1] = row * ROW_STRIDE + (column + SIDE - 1) % SIDE
            cells[2] = row * ROW_STRIDE + (column + 1) % SIDE
            cells[3] = (row + 1) % SIDE * ROW_STRIDE + column


tabulate_adjacent_cells()


cdef inline unsigned row_of(unsigned cell) noexcept nogil:
    return cell // ROW_STRIDE


cdef inline unsigned column_of(unsigned cell) noexcept nogil:
    return cell % ROW_STRIDE


cdef int adjacent_cell(int cell, int side) noexcept nogil:
    return ADJACENT_CELLS[cell][side]


cdef Plots plots_touching(const Patch* patch, int cell) noexcept nogil:
    return plots_on(patch, ADJACENT_CELLS[cell], 4)


cdef void put_down(Patch* patch, int plot, int cell) noexcept nogil:
    """Lay a plot that has no links on an empty cell."""
    cdef Plots links = plots_touching(patch, cell) & ~only(plot)
    patch.cell[plot], patch.links[plot] = cell, links
    while links:
        patch.links[take_plot(&links)] |= only(plot)


cdef int add_plot(Patch* patch, int cell, int number, int bottom) noexcept nogil:
    cdef int plot = patch.size
    patch.size += 1
    patch.bottom[plot] = bottom
    set_number(patch, plot, number)
    put_down(patch, plot, cell)
    return plot


cdef void move_plot(Patch* patch, int plot, int cell) noexcept nogil:
    cdef Plots links = patch.links[plot]
    while links:
        patch.links[take_plot(&links)] &= ~only(plot)
    put_down(patch, plot, cell)


cdef void find_openings(const Patch* patch, Openings* openings) noexcept nogil:
    cdef Plots touching[SIDE * ROW_STRIDE]  # by cell
    cdef uint16_t cells[MAX_OPENINGS + 1]
    cdef int i, plot, side, cell, count = 0, size = patch.size
    for plot in range(size):  # far fewer than all the cells, and the only ones that are read
        for side in range(4):
            touching[ADJACENT_CELLS[patch.cell[plot]][side]] = 0
    for plot in range(size):
        touching[patch.cell[plot]] = 1  # so that it never seems new
    for plot in range(size):
        for side in range(4):
            # This has no branches, since which cells are new would often be mispredicted.
            cell = cells[count] = ADJACENT_CELLS[patch.cell[plot]][side]
            count += touching[cell] == 0
            touching[cell] |= only(plot)
    if size >= SIDE - 1:
        count = keep_those_leaving_a_gap(patch, cells, count)
    openings.count = count
    for i in range(count):
        openings.cell[i], openings.touches[i] = cells[i], touching[cells[i]]


cdef int keep_those_leaving_a_gap(const Patch* patch, uint16_t* cells, int count) noexcept nogil:
    cdef int i, kept = 0
    for i in range(count):
        cells[kept] = cells[i]
        kept += leaves_a_gap(patch, cells[i])
    return kept


cdef bint leaves_a_gap(const Patch* patch, int cell) noexcept nogil:
    """Whether a row and a column stay empty with `cell` filled. Without them the edges would meet."""
    cdef uint32_t rows = 1 << row_of(cell), columns = 1 << column_of(cell)
    cdef int plot
    for plot in range(patch.size):
        rows |= 1 << row_of(patch.cell[plot])
        columns |= 1 << column_of(patch.cell[plot])
    return count_bits(rows) < SIDE and count_bits(columns) < SIDE


cdef int find_destinations(const Patch* patch, const Openings* openings, int plot, int* found) noexcept nogil:
    """List the openings, by index, where `plot` would leave the whole patch connected."""
    cdef Plots parts[4]  # the components without the plot, padded to four with the first
    cdef Plots touches, rest = all_plots(patch) & ~only(plot)
    cdef int i, count = 0
    for i in range(4):
        parts[i] = take_group(patch, &rest) if rest else parts[0]
    for i in range(openings.count):
        touches = openings.touches[i]
        found[count] = i
        count += ((touches & parts[0] != 0) & (touches & parts[1] != 0)
                  & (touches & parts[2] != 0) & (touches & parts[3] != 0))
    return count


cdef inline bint within_one(int first, int second) noexcept nogil:
    return (first - second + SIDE + 1) % SIDE <= 2


cdef Plots surrounding(const Patch* patch, int plot, int cell) noexcept nogil:
    """The plots other than `plot` on the eight cells round `cell`."""
    cdef Plots found = 0
    cdef int other, there
    for other in range(patch.size):
        there = patch.cell[other]
        if within_one(row_of(there), row_of(cell)) and within_one(column_of(there), column_of(cell)):
            found |= only(other)
    return found & ~only(plot)


cdef Plots in_line(const Patch* patch, int plot, int cell, bint row, bint column) noexcept nogil:
    """The plots other than `plot` in the row of `cell`, in its column, or in both, across gaps too."""
    cdef Plots found = 0
    cdef int other, there
    for other in range(patch.size):
        there = patch.cell[other]
        if row and row_of(there) == row_of(cell) or column and column_of(there) == column_of(cell):
            found |= only(other)
    return found & ~only(plot)

# Full keys for the solver's table. A key leaves something out only when it provably cannot matter.
#
# From its siblings: most_spending (counting); superpose (superposed).

from libc.stdint cimport int32_t, uint16_t, uint32_t, uint8_t
from libc.stdlib cimport abs
from libc.string cimport memcpy, memset

from gourdian_ext.core cimport count_bits, lowest_bit
from gourdian_ext.enums.pumpkin cimport Ability, Detail, Measure, Phase, Pruning, Region
from gourdian_ext.pumpkin cimport (
    CARDS, CINDERELLA, MAX_PLOTS, NO_PLOT, ROW_STRIDE, SEEDLING, SIDE, Card, Crows, Hand, Patch, Plots, Rules,
    Table, all_plots, count_unplayed, has_gourds, only, scarecrow_lingers, showing_any, take_plot,
)


# All that the rest of a solitaire game depends on. Positions with equal keys gain equally from here on.
cdef struct Key:
    uint8_t deck[CARDS - 1]
    uint8_t discard[CARDS - 1]
    Hand hand
    int32_t seeds
    int32_t draws
    uint16_t turn
    uint8_t phase
    uint8_t flags
    uint32_t marks             # with LINKS, when the plots have no bits to spare for them
    uint32_t plots[MAX_PLOTS]  # last, so that the unused end need not be stored


cdef enum:
    CELL_SHIFT = 16


cdef size_t key_words(const Rules* rules, const Table* root) noexcept nogil:
    """The 8-byte words of a key that any position after `root` can use."""
    cdef int copies[CARDS]
    count_unplayed(rules, root, copies)
    cdef int plots = MAX_PLOTS if has_gourds(rules) else root.patch.size + copies[SEEDLING]
    return (sizeof(Key) - (MAX_PLOTS - plots) * sizeof(uint32_t) + 7) // 8


cdef Detail detail_needed(const Rules* rules, const Table* table) noexcept nogil:
    """How much of the patch's shape the rest of the game can depend on."""
    cdef int copies[CARDS]
    cdef int card, detail = Detail.LINKS if rules.greedy >= 0 else Detail.NO_SHAPE
    count_unplayed(rules, table, copies)
    if has_gourds(rules) or copies[SEEDLING] or table.phase == Phase.MOVE:
        return Detail.CELLS
    for card in range(SEEDLING + 1, CINDERELLA + 1):
        if not copies[card]:
            continue
        if rules.cards[card].ability == Ability.MOVE:
            return Detail.CELLS
        detail = max(detail, <int>rules.cards[card].detail)
    return <Detail>detail


cdef void make_key(const Rules* rules, const Table* table, int pruning, Key* key) noexcept nogil:
    """For any position but those between the scarecrow and the discard."""
    cdef const Patch* patch = &table.patch
    cdef Detail detail = detail_needed(rules, table) if pruning & Pruning.MERGING else Detail.CELLS
    cdef Crows crows = table.crows
    cdef int plot
    if pruning & Pruning.MERGING and (
        rules.greedy < 0 or table.phase != Phase.MOVE and not scarecrow_lingers(rules, table, crows)
    ):
        crows.scarecrow = NO_PLOT
    memset(key, 0, sizeof(Key))
    memcpy(key.deck, &table.deck.copies[1], CARDS - 1)
    memcpy(key.discard, &table.discard.copies[1], CARDS - 1)
    key.hand, key.draws, key.phase = table.hands[0], table.draws, table.phase
    key.seeds = table.scores[0]
    if pruning & Pruning.MERGING:
        key.seeds = min(key.seeds, most_spending(rules, table))
    key.turn = table.turn if rules.turn_limit else 0
    key.flags = table.compost_left | table.refresh_used << 3 | detail << 4

    if detail == Detail.LINKS:
        memcpy(&key.marks, &crows, sizeof(Crows))
        find_links_that_matter(rules, table, key.plots)
        for plot in range(patch.size):
            key.plots[plot] = (
                patch.number[plot] | (key.plots[plot] & patch.links[plot] & (only(plot) - 1)) << 4
            )
        return
    for plot in range(patch.size):
        key.plots[plot] = (
            patch.number[plot] | (plot == crows.perch[0]) << 4 | (plot == crows.perch[1]) << 5
            | (plot == crows.scarecrow) << 6 | (plot == crows.played) << 7
            | (table.activated >> plot & 1) << 8 | (patch.bottom[plot] if has_gourds(rules) else 0) << 9
        )
    if detail == Detail.CELLS and pruning & Pruning.SYMMETRY:
        add_standard_cells(patch, not rules.has_direction, key.plots)
    elif detail == Detail.CELLS:
        for plot in range(patch.size):
            key.plots[plot] |= patch.cell[plot] << CELL_SHIFT
    if pruning & Pruning.SYMMETRY:
        sort_plots(key.plots, patch.size)


cdef void find_links_that_matter(const Rules* rules, const Table* table, Plots* partners) noexcept nogil:
    """For each plot, add the others to which a link could yet change a score or Greedy's group."""
    cdef int copies[CARDS]
    cdef const Card* face
    cdef Patch patch = table.patch
    cdef Plots wanted
    cdef bint joins
    cdef int card, number
    count_unplayed(rules, table, copies)
    superpose(rules, &patch, copies)
    for number in range(1, CINDERELLA if rules.greedy >= 0 else 0):
        pair_up(partners, patch.showing[number], patch.showing[number])
    for card in range(SEEDLING + 1, CINDERELLA + 1):
        face = &rules.cards[card]
        if not copies[card] or face.detail == Detail.NO_SHAPE:
            continue
        if face.ability == Ability.COPY:
            pair_up(partners, all_plots(&patch), all_plots(&patch))
        elif face.ability == Ability.SEQUENCE:
            for number in range(1, CINDERELLA - 1):
                pair_up(partners, patch.showing[number], patch.showing[number + 1])
            if card == CINDERELLA:
                pair_up(partners, patch.showing[card - 1], patch.showing[card - 1])
        else:
            wanted = all_plots(&patch) if face.crows or face.empty else showing_any(&patch, face.numbers)
            joins = face.where == Region.GROUP or face.measure in (Measure.GROUPS, Measure.LARGEST_GROUP)
            pair_up(partners, patch.showing[card - 1] | (wanted if joins else 0), wanted)


cdef inline void pair_up(Plots* partners, Plots first, Plots second) noexcept nogil:
    cdef Plots rest = first | second
    cdef int plot
    while rest:
        plot = take_plot(&rest)
        partners[plot] |= (second if first >> plot & 1 else 0) | (first if second >> plot & 1 else 0)


cdef void add_standard_cells(const Patch* patch, bint may_turn, uint32_t* plots) noexcept nogil:
    """Shift the patch into a corner, and turn or mirror it so that its weight leans the same way.

    Any such choice is sound, as no rule tells left from right or up from down. This one merges all but evenly
    balanced patches.
    """
    cdef int rows[MAX_PLOTS]
    cdef int columns[MAX_PLOTS]
    cdef int plot
    for plot in range(patch.size):
        rows[plot], columns[plot] = patch.cell[plot] // ROW_STRIDE, patch.cell[plot] % ROW_STRIDE
    cdef bint turned = standardise(rows, plots, patch.size) < standardise(columns, plots, patch.size)
    turned &= may_turn
    for plot in range(patch.size):
        plots[plot] |= (
            columns[plot] * ROW_STRIDE + rows[plot] if turned else rows[plot] * ROW_STRIDE + columns[plot]
        ) << CELL_SHIFT


cdef int standardise(int* lines, const uint32_t* weights, int count) noexcept nogil:
    """Count rows or columns from the patch's lighter edge, and return how far it leans."""
    cdef uint32_t used = 0
    cdef int plot, lean = 0
    for plot in range(count):
        used |= 1 << lines[plot]
    cdef int first = lowest_bit(used & ~(used << 1 | used >> (SIDE - 1))), last = count_bits(used) - 1
    for plot in range(count):
        lines[plot] += (SIDE if lines[plot] < first else 0) - first
        lean += (2 * lines[plot] - last) * <int>weights[plot]
    for plot in range(count if lean < 0 else 0):
        lines[plot] = last - lines[plot]
    return abs(lean)


cdef inline void sort_plots(uint32_t* items, int count) noexcept nogil:
    cdef uint32_t item
    cdef int i, place
    for i in range(1, count):
        item, place = items[i], i
        while place > 0 and items[place - 1] > item:
            items[place] = items[place - 1]
            place -= 1
        items[place] = item

# The moves that are worth evaluating. It is a guess, so nothing proven rests on it.
#
# From its siblings: only what pumpkin.pxd declares.

from gourdian_ext.core cimport MAX_MOVES, Move, count_bits
from gourdian_ext.enums.pumpkin cimport Ability, Detail


cdef int promising_relocations(const Rules* rules, const Table* table, Move* moves, int count) noexcept nogil:
    """Among a Gooligan's hundreds of moves, keep those near the most seeds and those that pass the move on.
    Of the cells that touch the same single plot, keep one, unless the card can tell them apart."""
    cdef const Patch* patch = &table.patch
    cdef int seeds[MAX_MOVES]
    cdef int i, card, plot = NO_PLOT, best = 0, kept = 0
    cdef Plots crows = under_crows(table.crows), tried = 0
    cdef Site site
    for i in range(count):
        if plot == NO_PLOT or patch.cell[plot] != source_of(moves[i]):
            plot, tried = plot_at(patch, source_of(moves[i])), 0
        site, card = site_on(patch, plot, target_of(moves[i])), top_card(patch, plot)
        if count_bits(site.touches) == 1 and rules.cards[card].detail != Detail.CELLS:
            if tried & site.touches:
                continue
            tried |= site.touches
        moves[kept], seeds[kept] = moves[i], -1
        if rules.cards[card].ability != Ability.MOVE:
            seeds[kept] = seeds_for(rules, patch, crows, card, site)
        best = max(best, seeds[kept])
        kept += 1
    count, kept = kept, 0
    for i in range(count):
        if seeds[i] < 0 or seeds[i] >= best - 2:
            moves[kept] = moves[i]
            kept += 1
    return kept

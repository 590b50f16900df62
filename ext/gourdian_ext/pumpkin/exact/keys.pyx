"""Full keys for the solver's table. A key leaves something out only when it provably cannot matter."""

from libc.string cimport memcpy, memset

from gourdian_ext.pumpkin.exact.limits cimport count_unplayed, most_spending
from gourdian_ext.pumpkin.patch cimport NO_PLOT, only
from gourdian_ext.pumpkin.rules cimport (
    COUNT, LINES, RELOCATE, SEEDLING, SURROUNDING, WHOLE_PATCH, Card, has_gourds,
)
from gourdian_ext.pumpkin.scarecrow cimport scarecrow_lingers
from gourdian_ext.pumpkin.table cimport RELOCATING


# How much of the patch's shape the rest of the game can depend on.
cdef enum Detail:
    NO_SHAPE
    LINKS
    CELLS


cdef size_t key_words(const Rules* rules, const Table* root) noexcept nogil:
    """The 8-byte words of a key that any position after `root` can use."""
    cdef int copies[CARDS]
    count_unplayed(rules, root, copies)
    cdef int plots = MAX_PLOTS if has_gourds(rules) else root.patch.size + copies[SEEDLING]
    return (sizeof(Key) - (MAX_PLOTS - plots) * sizeof(uint32_t) + 7) // 8


cdef Detail detail_needed(const Rules* rules, const Table* table) noexcept nogil:
    cdef int copies[CARDS]
    cdef const Card* face
    cdef int card
    cdef Detail detail = LINKS if rules.greedy >= 0 else NO_SHAPE
    count_unplayed(rules, table, copies)
    if has_gourds(rules) or copies[SEEDLING] or table.phase == RELOCATING:
        return CELLS
    for card in range(1, CARDS):
        face = &rules.cards[card]
        if not copies[card]:
            continue
        if face.ability == RELOCATE or face.each and (face.where == SURROUNDING or face.where == LINES):
            return CELLS
        if face.each and (face.ability != COUNT or face.where != WHOLE_PATCH):
            detail = LINKS
    return detail


cdef void make_key(const Rules* rules, const Table* table, Key* key) noexcept nogil:
    """For a position before or at the start of a turn, or with a Gooligan about to move a plot."""
    cdef Detail detail = detail_needed(rules, table)
    cdef int plot, bottom, scarecrow = table.crows.scarecrow
    if rules.greedy < 0 or table.phase != RELOCATING and not scarecrow_lingers(rules, table, table.crows):
        scarecrow = NO_PLOT
    memset(key, 0, sizeof(Key))
    memcpy(key.deck, &table.deck.copies[1], CARDS - 1)
    memcpy(key.discard, &table.discard.copies[1], CARDS - 1)
    key.hand = table.hands[0]
    key.seeds = min(table.scores[0], most_spending(rules, table))
    key.crows = (
        (table.crows.perch[0] + 1) | (table.crows.perch[1] + 1) << 8
        | (scarecrow + 1) << 16 | (table.crows.played + 1) << 24
    )
    key.activated = table.activated
    key.turn = table.turn if has_gourds(rules) else 0
    key.phase = table.phase + 1  # never 0, so that no key equals an empty entry
    key.flags = table.compost_left | table.refresh_used << 3 | detail << 4
    for plot in range(table.patch.size):
        key.plots[plot] = table.patch.number[plot]
        if detail == CELLS:
            bottom = table.patch.bottom[plot] if has_gourds(rules) else 0
            key.plots[plot] |= bottom << 4 | table.patch.cell[plot] << 8
        elif detail == LINKS:
            key.plots[plot] |= (table.patch.links[plot] & (only(plot) - 1)) << 4

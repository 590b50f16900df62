# What the plots that are on the table could still come to show. Only for solitaire without gourds.

from gourdian_ext.enums.pumpkin cimport Ability
from gourdian_ext.pumpkin cimport CINDERELLA, SEEDLING, Patch, Rules


cdef inline void superpose(const Rules* rules, Patch* patch, const int* unplayed) noexcept nogil:
    """Make each plot show, all at once, every number under 8 that it could before a Gooligan is played."""
    cdef int card
    for card in range(SEEDLING + 1, CINDERELLA):
        if unplayed[card] and rules.cards[card].ability != Ability.MOVE:
            patch.showing[card] |= patch.showing[card - 1]

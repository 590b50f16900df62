# What the plots that are on the table could still come to show. Only for solitaire without gourds.

from gourdian_ext.pumpkin.patch cimport Patch
from gourdian_ext.pumpkin.rules cimport CINDERELLA, RELOCATE, SEEDLING, Rules


cdef inline bint superpose(const Rules* rules, Patch* patch, const int* unplayed) noexcept nogil:
    """Make each plot show, all at once, every number under 8 that it still could. Returns False, and
    leaves the patch meaningless, if a card that moves plots could yet be played."""
    cdef int card
    for card in range(SEEDLING, CINDERELLA + 1):
        if unplayed[card] and (card == SEEDLING or patch.showing[card - 1]):
            if rules.cards[card].ability == RELOCATE:
                return False
            patch.showing[card] |= patch.showing[card - 1] if card < CINDERELLA else 0
    return True

# The state of a game of Pumpkin Patch.

from libc.stdint cimport int16_t, int32_t, uint8_t


# A pile is counts, never an order, so there is nothing for a search to peek at.
cdef struct Pile:
    uint8_t copies[CARDS]
    uint8_t size

# Fields that mean nothing in the current phase are cleared, so that equal states are equal bytes.
cdef struct Table:
    Patch patch
    Pile deck            # `copies` also holds every card that is UNKNOWN elsewhere; `size` does not
    Pile discard
    Hand hands[MAX_PLAYERS]
    int32_t scores[MAX_PLAYERS]
    Crows crows
    Plots activated      # while Phase.MOVE: the Gooligans that have activated in this turn
    int16_t turn         # finished turns
    uint8_t idle_turns   # finished turns since a card was played
    uint8_t phase
    uint8_t seat
    uint8_t flying_crow  # while Phase.CROW in solitaire: 0 or 1
    uint8_t compost_left
    uint8_t refresh_used
    int32_t draws        # counted only where they are known beforehand
    int32_t unused       # keeps the size a multiple of 8


cdef inline int cards_in_play(const Table* table) noexcept nogil:
    """The cards in the mover's hand, the deck and the discard pile."""
    return table.hands[table.seat].size + table.deck.size + table.discard.size


cdef inline int gourds_in_play(const Table* table) noexcept nogil:
    """The gourds among `cards_in_play`."""
    cdef int card, count = 0
    for card in range(CROOK_NECK, CARDS):
        count += table.deck.copies[card] + table.discard.copies[card]
        count += copies_in(&table.hands[table.seat], card)
    return count


cdef inline void count_unplayed(const Rules* rules, const Table* table, int* copies) noexcept nogil:
    """In solitaire: by card, those that are neither in the patch nor set aside."""
    cdef int i
    for i in range(CARDS):
        copies[i] = table.deck.copies[i] + table.discard.copies[i]
    for i in range(table.hands[0].size):
        copies[table.hands[0].cards[i]] += 1
    for i in range(1, table.compost_left + 1):
        copies[rules.compost[i]] += 1

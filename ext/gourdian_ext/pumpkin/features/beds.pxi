# How the cards in play fit their *beds*: the free plots that show the number below theirs.
#
# From its siblings: the blocks of outlook.pxi with add_seeds, NUMBERS, and best_plot_seeds.

from libc.string cimport memset

from gourdian_ext.core cimport count_bits
from gourdian_ext.learn cimport FeatureList, add_amount, add_count


cdef void add_beds(
    const Rules* rules, const Table* table, int seat, Plots free, FeatureList* found
) noexcept nogil:
    cdef const Hand* hand = &table.hands[seat]
    cdef const Patch* patch = &table.patch
    cdef int held[CARDS]
    cdef int i, card, beds, seeds, in_play = hand.size + table.deck.size + table.discard.size
    cdef Plots sites
    memset(held, 0, sizeof(held))
    for i in range(hand.size):
        held[hand.cards[i]] += 1
    add_amount(found, HAND + number_of_hand(hand), 1)
    for card in range(2, NUMBERS + 1):
        beds = count_bits(patch.showing[card - 1] & free)
        add_count(found, FREE_BEDS, 3 * (card - 2) + min(held[card], 2), 4, beds)
        if rules.players == 1:
            add_count(found, DECK_AND_BEDS, 3 * (card - 2) + min(beds, 2), 3, table.deck.copies[card])
    for card in range(SEEDLING, BABY_BOO + 1):
        add_count(found, MANY_DISCARDED, card - 1, 4, max(0, table.discard.copies[card] - 4))
    add_count(found, ENDING, min(table.compost_left, 3), 12, max(0, 12 - in_play))
    for card in range(FIRST_ASSUMED, CINDERELLA):
        sites = patch.showing[card - 1] & free if held[card] or rules.cards[card].crows else 0
        seeds = best_plot_seeds(rules, patch, under_crows(table.crows), card, sites)
        add_seeds(found, SEEDS_NOW + 2 * (card - FIRST_ASSUMED) + (held[card] > 0), seeds)


cdef inline int number_of_hand(const Hand* hand) noexcept nogil:
    """Its rank among the combinations of three from 0 to 8, with repeats. A gourd counts as an 8."""
    cdef int[HAND_SIZE] cards = [0, 0, 0]
    cdef int i
    for i in range(hand.size):
        cards[HAND_SIZE - hand.size + i] = min(hand.cards[i], CINDERELLA)
    return cards[0] + cards[1] * (cards[1] + 1) // 2 + cards[2] * (cards[2] + 1) * (cards[2] + 2) // 6

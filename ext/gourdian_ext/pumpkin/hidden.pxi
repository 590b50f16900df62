# Hidden hands: what a seat sees, what it can deduce from a reshuffle, and determinizations that fit both.
#
# When the deck runs out, every card that a seat has not seen is in another hand. With one opponent that
# shows the hand. With two it leaves a list of possible splits, which later plays and draws whittle down.
#
# From its siblings: only what pumpkin.pxd declares.

from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memset

from gourdian_ext.core cimport Move, Rng, below, hash_words
from gourdian_ext.enums.pumpkin cimport Kind


cdef enum:
    MAX_HOLDINGS = 20  # the ways to split six cards between two hands

# Cards that each other seat holds, perhaps among others. The viewer's own entry is empty.
cdef struct Holding:
    Hand hands[MAX_PLAYERS]

# What reshuffles have shown a seat: at least one of these holdings is true. None means nothing is known.
cdef struct Holdings:
    int count
    Holding options[MAX_HOLDINGS]


cdef bint has_unknown_hand(const Rules* rules, const Table* table) noexcept nogil:
    cdef int seat
    for seat in range(rules.players):
        if copies_in(&table.hands[seat], UNKNOWN):
            return True
    return False


cdef void conceal_hands(const Rules* rules, Table* table, int viewer) noexcept nogil:
    cdef int seat, i, card
    for seat in range(rules.players):
        for i in range(table.hands[seat].size if seat != viewer else 0):
            card = table.hands[seat].cards[i]
            table.deck.copies[card] += card != UNKNOWN
            table.hands[seat].cards[i] = UNKNOWN


cdef uint64_t hash_without_piles(const Table* table) noexcept nogil:
    """A hash of the mover's view without the contents of the piles, which seldom change a choice."""
    cdef Table seen = table[0]
    memset(&seen.deck, 0, sizeof(Pile))
    memset(&seen.discard, 0, sizeof(Pile))
    memset(seen.hands, 0, sizeof(seen.hands))
    seen.hands[table.seat] = table.hands[table.seat]
    return hash_words(&seen, sizeof(Table) // 8)


cdef void update_holdings(
    const Rules* rules, const Table* table, Move move, int viewer, Holdings* holdings
) noexcept nogil:
    cdef bint reshuffles = kind_of(move) == Kind.DRAW and table.deck.size == 0
    if rules.players == 1 or holdings.count == 0 and not reshuffles:
        return
    cdef Table seen = table[0]
    cdef int i
    conceal_hands(rules, &seen, viewer)
    if reshuffles and not seen.discard.copies[UNKNOWN]:
        list_splits(rules, &seen, viewer, holdings)
    elif table.seat == viewer:
        if kind_of(move) == Kind.DRAW and not reshuffles:
            note_card(&seen, viewer, subject_of(move), True, holdings)
    elif kind_of(move) == Kind.PASS:
        for i in range(table.hands[table.seat].size):
            note_card(&seen, table.seat, table.hands[table.seat].cards[i], False, holdings)
    elif kind_of(move) == Kind.PLAY:
        note_card(&seen, table.seat, subject_of(move), False, holdings)
    elif kind_of(move) == Kind.DISCARD:
        note_card(&seen, table.seat, subject_of(move), False, holdings)
        note_card(&seen, table.seat, source_of(move), False, holdings)
        note_card(&seen, table.seat, target_of(move), False, holdings)


cdef int copies_held(const Holding* holding, int card) noexcept nogil:
    cdef int seat, copies = 0
    for seat in range(MAX_PLAYERS):
        copies += copies_in(&holding.hands[seat], card)
    return copies


cdef bint implies(const Holding* strong, const Holding* weak) noexcept nogil:
    cdef int seat, i, card
    for seat in range(MAX_PLAYERS):
        for i in range(weak.hands[seat].size):
            card = weak.hands[seat].cards[i]
            if copies_in(&strong.hands[seat], card) < copies_in(&weak.hands[seat], card):
                return False
    return True


cdef void add_option(Holdings* holdings, const Holding* holding) noexcept nogil:
    """Keep the options distinct and sorted, so that equal knowledge is equal bytes."""
    cdef int i, place = 0
    while place < holdings.count and memcmp(&holdings.options[place], holding, sizeof(Holding)) < 0:
        place += 1
    if place < holdings.count and memcmp(&holdings.options[place], holding, sizeof(Holding)) == 0:
        return
    for i in range(holdings.count, place, -1):
        holdings.options[i] = holdings.options[i - 1]
    holdings.options[place] = holding[0]
    holdings.count += 1


cdef void list_splits(const Rules* rules, const Table* seen, int viewer, Holdings* holdings) noexcept nogil:
    """With the deck empty: every way to put the unseen cards in the other hands that fits `holdings`."""
    cdef int cards[2 * HAND_SIZE]
    cdef int card, _, i, choice, count = 0
    cdef int first = (viewer + 1) % rules.players, second = (viewer + 2) % rules.players
    cdef Holdings before = holdings[0]
    cdef Holding split
    cdef Hand* hand
    for card in range(1, CARDS):
        for _ in range(seen.deck.copies[card]):
            cards[count] = card
            count += 1
    memset(holdings, 0, sizeof(Holdings))
    for choice in range(1 << count if count else 0):
        memset(&split, 0, sizeof(Holding))
        for i in range(count):
            hand = &split.hands[first if choice >> i & 1 else second]
            if hand.size < HAND_SIZE:
                add_card(hand, cards[i])
        if (
            split.hands[first].size == seen.hands[first].size
            and split.hands[first].size + split.hands[second].size == count
            and split.hands[second].size == (0 if second == viewer else seen.hands[second].size)
            and allows(&before, &split)
        ):
            add_option(holdings, &split)


cdef bint allows(const Holdings* holdings, const Holding* split) noexcept nogil:
    cdef int i
    for i in range(holdings.count):
        if implies(split, &holdings.options[i]):
            return True
    return holdings.count == 0


cdef void note_card(Table* seen, int seat, int card, bint drawn, Holdings* holdings) noexcept nogil:
    """`card` comes into sight: `drawn` by the viewer, or else out of `seat`'s hand. Updates `seen` too."""
    if card == UNKNOWN:
        return
    cdef Holdings before = holdings[0]
    cdef Holding* option
    cdef Holding nothing
    cdef int i
    memset(holdings, 0, sizeof(Holdings))
    for i in range(before.count):
        option = &before.options[i]
        if not drawn and copies_in(&option.hands[seat], card):
            remove_card(&option.hands[seat], card)
        elif copies_held(option, card) == seen.deck.copies[card]:
            continue  # this option puts every unseen copy somewhere else
        elif not drawn and option.hands[seat].size == seen.hands[seat].size:
            continue  # this option leaves no room in the hand for the card
        add_option(holdings, option)
    seen.deck.copies[card] -= 1
    seen.hands[seat].size -= not drawn
    memset(&nothing, 0, sizeof(Holding))
    if allows(holdings, &nothing):
        memset(holdings, 0, sizeof(Holdings))


cdef int arrangements(const Holding* holding) noexcept nogil:
    """The holding's weight when sampling: the ways to deal its cards, with copies told apart."""
    cdef int card, seat, copy, dealt, ways = 1
    for card in range(1, CARDS):
        dealt = 0
        for seat in range(MAX_PLAYERS):
            for copy in range(1, copies_in(&holding.hands[seat], card) + 1):
                dealt += 1
                ways = ways * dealt // copy
    return ways


cdef const Holding* pick_holding(const Holdings* holdings, Rng* rng) noexcept nogil:
    cdef int i, ways, total = 0, picked = 0
    for i in range(holdings.count):
        ways = arrangements(&holdings.options[i])
        total += ways
        if below(rng, total) < ways:
            picked = i
    return &holdings.options[picked]


cdef int take_unseen(Table* table, Rng* rng) noexcept nogil:
    cdef int card, unseen = 0
    for card in range(1, CARDS):
        unseen += table.deck.copies[card]
    cdef int index = below(rng, unseen)
    card = 1
    while index >= table.deck.copies[card]:
        index -= table.deck.copies[card]
        card += 1
    table.deck.copies[card] -= 1
    return card


cdef inline void reveal(Hand* hand, int card) noexcept nogil:
    remove_card(hand, UNKNOWN)
    add_card(hand, card)


cdef void deal_unknown_cards(
    const Rules* rules, Table* table, const Holdings* holdings, Rng* rng
) noexcept nogil:
    cdef const Holding* holding
    cdef int seat, i, card
    if holdings.count:
        holding = pick_holding(holdings, rng)
        for seat in range(rules.players):
            for i in range(holding.hands[seat].size):
                card = holding.hands[seat].cards[i]
                table.deck.copies[card] -= 1
                reveal(&table.hands[seat], card)
    for seat in range(rules.players):
        while copies_in(&table.hands[seat], UNKNOWN):
            reveal(&table.hands[seat], take_unseen(table, rng))
    while table.discard.copies[UNKNOWN]:
        table.discard.copies[UNKNOWN] -= 1
        table.discard.copies[take_unseen(table, rng)] += 1

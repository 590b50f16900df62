# Tables of losses for one pool, and the steps between them that do not depend on the count state.
#
# A table holds, for each hand, an array over the decks that the rest of the pool allows; the discard pile is
# what is left over. A play takes one card from both the hand and the pool, so it keeps a deck's place in its
# array. A loss is how far the expected gain falls short of a node's ceiling. Every rounding and every
# clipping makes a loss smaller, and so the bound higher.
#
# From its siblings: LEVELS (counts); copies_in_pool (count_graph).

from libc.stdint cimport int16_t, int32_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memmove, memset

from gourdian_ext.pumpkin cimport HAND_SIZE, Hand, add_card, copies_in


cdef extern from "gourdian_ext/pumpkin_bounds/losses.h" nogil:
    ctypedef int16_t Loss
    enum:
        MOST_LOSS
        OVERRUN
    void fill_losses(Loss* losses, Loss loss, size_t count)
    Loss least_loss(const Loss* losses, size_t count)
    void lower_losses(Loss* losses, const Loss* others, Loss extra, size_t count)
    void copy_runs(
        Loss* target, size_t target_step, const Loss* source, size_t source_step, size_t length, size_t runs
    )
    void add_products(
        int32_t* totals, uint8_t* weight_totals, const uint8_t* weights, const Loss* losses, size_t count
    )
    void divide_totals(Loss* means, const int32_t* totals, const uint8_t* weight_totals, size_t count)

cdef enum:
    ONE_CARD = 1  # hands are numbered by size, from the empty one; these are the first of each size
    TWO_CARDS = 9
    THREE_CARDS = 45
    HANDS = 165

cdef struct Layout:  # of the arrays for one pool
    size_t decks[HANDS]
    size_t start[HANDS]  # among the arrays for hands of the same size
    size_t total[HAND_SIZE + 1]

cdef struct Axis:  # an array, seen as [blocks][copies of one card in the deck][stride]
    size_t blocks
    size_t length
    size_t stride

cdef struct Workspace:
    uint64_t pool
    Layout layouts[LEVELS]  # without a copy of each card; [0] is the whole pool's
    Loss* by_size[HAND_SIZE + 1]
    Loss* slots
    Loss* spare
    int32_t* totals
    uint8_t* copies
    uint8_t* deck_sizes

cdef Hand hands[HANDS]
cdef int held[HANDS][LEVELS]  # copies of each card
cdef int larger_hand[THREE_CARDS][LEVELS]
cdef int smaller_hand[HANDS][LEVELS]  # for the cards that it holds
# Innermost first. Long inner axes are quickest, and the middle cards stay plentiful for longest.
cdef int[LEVELS - 1] AXIS_CARDS = [4, 5, 3, 6, 2, 7, 1, 8]


cdef void number_hands() noexcept nogil:
    cdef Hand larger
    cdef int smaller, card, index, count = 1
    for smaller in range(THREE_CARDS):
        for card in range(1, LEVELS):
            larger = hands[smaller]
            add_card(&larger, card)
            index = hand_number(&larger, count)
            hands[index], count = larger, max(count, index + 1)
            larger_hand[smaller][card], smaller_hand[index][card] = index, smaller
            held[index][card] = copies_in(&larger, card)


cdef int hand_number(const Hand* hand, int count) noexcept nogil:
    """Or `count`, if it is not among so many."""
    cdef int index = 0
    while index < count and memcmp(&hands[index], hand, sizeof(Hand)):
        index += 1
    return index


number_hands()


cdef inline size_t axis_length(uint64_t pool, int hand, int card) noexcept nogil:
    return max(copies_in_pool(pool, card) - held[hand][card] + 1, 0)


cdef size_t count_decks(uint64_t pool, int hand) noexcept nogil:
    cdef size_t decks = 1
    cdef int card
    for card in range(1, LEVELS):
        decks *= axis_length(pool, hand, card)
    return decks


cdef size_t deck_place(uint64_t pool, int hand, const uint8_t* copies) noexcept nogil:
    """In the hand's array, that of the deck with so many `copies` of each card."""
    cdef size_t place = 0
    cdef int i
    for i in range(LEVELS - 2, -1, -1):
        place = place * axis_length(pool, hand, AXIS_CARDS[i]) + copies[AXIS_CARDS[i]]
    return place


cdef void lay_out(Layout* layout, uint64_t pool, int first, int last) noexcept nogil:
    cdef int hand
    memset(layout.total, 0, sizeof(layout.total))
    for hand in range(first, last):
        layout.decks[hand], layout.start[hand] = count_decks(pool, hand), layout.total[hands[hand].size]
        layout.total[hands[hand].size] += layout.decks[hand]


cdef Axis axis_of(const Workspace* space, int hand, int card) noexcept nogil:
    cdef size_t stride = 1, length = axis_length(space.pool, hand, card)
    cdef int i = 0
    while AXIS_CARDS[i] != card:
        stride *= axis_length(space.pool, hand, AXIS_CARDS[i])
        i += 1
    return Axis(space.layouts[0].decks[hand] // (stride * length), length, stride)


cdef inline Loss* losses_of(const Workspace* space, int hand) noexcept nogil:
    return space.by_size[hands[hand].size] + space.layouts[0].start[hand]


cdef void set_up(Workspace* space, uint64_t pool, char* memory) noexcept nogil:
    """`_workspace_bytes` in selection.py must allow for all this."""
    cdef int card, size
    space.pool = pool
    lay_out(&space.layouts[0], pool, 0, HANDS)
    for card in range(1, LEVELS):
        if copies_in_pool(pool, card):
            lay_out(&space.layouts[card], pool - (<uint64_t>1 << 8 * (card - 1)), TWO_CARDS, THREE_CARDS)
    cdef size_t room = space.layouts[0].decks[0] + OVERRUN
    space.totals = <int32_t*>memory
    space.copies, space.deck_sizes = <uint8_t*>memory + 4 * room, <uint8_t*>memory + 5 * room
    space.spare = <Loss*>(memory + 6 * room)
    space.by_size[0] = space.spare + room
    for size in range(HAND_SIZE):
        space.by_size[size + 1] = space.by_size[size] + space.layouts[0].total[size]
    space.slots = space.by_size[HAND_SIZE]


cdef void average_draws(Workspace* space, int hand) noexcept nogil:
    """With a hand that is not full, the loss is the mean over the cards in the deck."""
    cdef size_t run, decks = space.layouts[0].decks[hand]
    cdef Loss* losses = losses_of(space, hand)
    cdef Axis axis
    cdef int card
    memset(space.totals, 0, decks * sizeof(int32_t))
    memset(space.deck_sizes, 0, decks)
    for card in range(1, LEVELS):
        if axis_length(space.pool, hand, card) > 1:
            axis = axis_of(space, hand, card)
            run = (axis.length - 1) * axis.stride
            copy_runs(
                space.spare + axis.stride, run + axis.stride, losses_of(space, larger_hand[hand][card]), run,
                run, axis.blocks,
            )
            count_copies(space.copies, axis)
            add_products(space.totals, space.deck_sizes, space.copies, space.spare, decks)
    divide_totals(losses + 1, space.totals + 1, space.deck_sizes + 1, decks - 1)
    losses[0] = losses[decks - 1]  # an empty deck is replaced by the discard pile, which is all the rest


cdef void count_copies(uint8_t* copies, Axis axis) noexcept nogil:
    cdef size_t count, done = axis.length * axis.stride, decks = done * axis.blocks
    for count in range(axis.length):
        memset(copies + count * axis.stride, count, axis.stride)
    while done < decks:
        memcpy(copies + done, copies, min(done, decks - done))
        done *= 2


cdef void allow_discard(Workspace* space, int hand, int card, int price, Loss* losses) noexcept nogil:
    """The deck stays as it is, but the smaller hand's array also has decks with one more of `card`."""
    cdef Axis axis = axis_of(space, hand, card)
    cdef size_t run = axis.length * axis.stride
    copy_runs(
        space.spare, run, losses_of(space, smaller_hand[hand][card]), run + axis.stride, run, axis.blocks
    )
    lower_losses(losses, space.spare, price, run * axis.blocks)


cdef void allow_discards(Workspace* space, int first, int last, int price, Loss* table) noexcept nogil:
    """Let each of these hands give up one card at `price`, and go on as the smaller hand does. `table` is for
    hands of their size, and holds their losses if they keep every card."""
    cdef int hand, card
    for hand in range(first, last):
        for card in range(1, LEVELS if space.layouts[0].decks[hand] else 0):
            if held[hand][card]:
                allow_discard(space, hand, card, price, table + space.layouts[0].start[hand])


cdef void redraw(Workspace* space) noexcept nogil:
    """After Refresh, every hand goes on as the empty one does."""
    cdef int hand
    for hand in range(ONE_CARD, HANDS):
        if space.layouts[0].decks[hand]:
            fill_losses(losses_of(space, hand), MOST_LOSS, space.layouts[0].decks[hand])
            allow_discard(space, hand, hands[hand].cards[0], 0, losses_of(space, hand))


cdef void discard_from(Workspace* space, int price, Loss* pairs, bint from_three) noexcept nogil:
    """The losses before the discard: for hands of two into `pairs` unless that is NULL, and in place for
    hands of three. The first card is free, and each further one costs `price`."""
    allow_discards(space, ONE_CARD, TWO_CARDS, price, space.by_size[1])
    if pairs != NULL:
        memmove(pairs, space.by_size[2], space.layouts[0].total[2] * sizeof(Loss))
        allow_discards(space, TWO_CARDS, THREE_CARDS, 0, pairs)
    if from_three:
        allow_discards(space, TWO_CARDS, THREE_CARDS, price, space.by_size[2])
        allow_discards(space, THREE_CARDS, HANDS, 0, space.by_size[3])

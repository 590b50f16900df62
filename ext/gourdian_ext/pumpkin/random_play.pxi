# Uniformly random moves, found far sooner than by listing them all, and whole games of them.
#
# From its siblings: the choices of plots and discards in moves.pxi, and make_move with its steps in turn.pxi.

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from gourdian_ext.core cimport (
    MAX_MOVES, Move, Rng, below, count_bits, eight_bytes, four_bytes, lowest_bit, random_bit,
)
from gourdian_ext.enums.pumpkin cimport Kind, Phase


cdef enum:
    FROM_COMPOST = HAND_SIZE

cdef struct Play:
    int source  # a place in the hand, or FROM_COMPOST
    int card
    int target  # a Seedling's cell, or the plot that another card covers

cdef struct Relocation:
    int plot
    int cell


cdef int play_at_random(const Rules* rules, Table* table, Rng* stream) noexcept nogil:
    """Play the very game that `pick_move`, `pick_card` and `make_move` would, and count its moves.

    Each pass is a turn with its phases in order, so the processor can foresee them, and no move is encoded.
    """
    cdef Rng rng = stream[0]  # a copy can stay in a register
    cdef Relocation relocation
    cdef Plots targets = 0
    cdef int crow, moves = 0
    while table.phase != Phase.OVER:
        if table.phase == Phase.PLAY:
            make_random_play(rules, table, &rng)
            moves += 1
        while table.phase == Phase.MOVE:
            relocation = pick_relocation(rules, table, &rng)
            relocate(rules, table, relocation.plot, relocation.cell)
            moves += 1
        if table.phase == Phase.SCARECROW:
            targets = place_scarecrow(rules, table, pick_scarecrow(rules, table, &rng))
            moves += 1
        elif table.phase == Phase.CROW:
            crow = pick_crow(rules, table, &rng)
            targets = land(rules, table, crow, random_bit(&rng, perches(rules, table)))
            moves += 1
        while targets:
            targets = land(rules, table, table.flying_crow, random_bit(&rng, targets))
            moves += 1
        if table.phase == Phase.DISCARD:
            discard(rules, table, pick_discards(rules, table, &rng))
            moves += 1
        while table.phase == Phase.DRAW or table.phase == Phase.DEAL:
            reshuffle_if_due(table)
            draw(rules, table, pick_card(&table.deck, table.deck.size, &rng))
            moves += 1
    stream[0] = rng
    return moves


cdef inline void make_random_play(const Rules* rules, Table* table, Rng* rng) noexcept nogil:
    cdef Play play
    if not pick_play(rules, table, rng, &play):
        make_move(rules, table, pick_listed(rules, table, rng))
        return
    remove_place(&table.hands[table.seat], play.source)
    table.compost_left -= play.source == FROM_COMPOST
    if play.card == SEEDLING:
        sow(rules, table, play.target)
    else:
        cover(rules, table, play.card, play.target)


cdef Move pick_move(const Rules* rules, const Table* table, Rng* rng) noexcept nogil:
    """One of `list_moves`, each as likely as any other."""
    cdef const Patch* patch = &table.patch
    cdef Play play
    cdef Relocation relocation
    cdef int plot, crow
    if table.phase == Phase.PLAY:
        if pick_play(rules, table, rng, &play):
            return encode_play(patch, play)
        return pick_listed(rules, table, rng)
    if table.phase == Phase.MOVE:
        relocation = pick_relocation(rules, table, rng)
        return encode(Kind.MOVE, 0, patch.cell[relocation.plot], relocation.cell)
    if table.phase == Phase.SCARECROW:
        plot = pick_scarecrow(rules, table, rng)
        return plain(Kind.NO_SCARECROW) if plot == NO_PLOT else encode(Kind.SCARECROW, 0, 0, patch.cell[plot])
    if table.phase == Phase.CROW:
        crow = pick_crow(rules, table, rng)
        return encode(Kind.CROW, rules.crows[crow], 0, patch.cell[random_bit(rng, perches(rules, table))])
    return discard_of(&table.hands[table.seat], pick_discards(rules, table, rng))


cdef inline Move encode_play(const Patch* patch, Play play) noexcept nogil:
    cdef int cell = play.target if play.card == SEEDLING else patch.cell[play.target]
    if play.source == FROM_COMPOST:
        return encode(Kind.COMPOST, 0, 0, cell)
    return encode(Kind.PLAY, play.card, 0, cell)


cdef inline bint pick_play(const Rules* rules, const Table* table, Rng* rng, Play* play) noexcept nogil:
    """False if no card can be played, or if the patch is so large that its edges could meet.

    The draw is among the plots that can be covered and, for a Seedling, the sides of all plots. A side
    counts only if it is empty and this is the first plot to touch it, so each opening has one chance.
    """
    cdef const Patch* patch = &table.patch
    cdef const Hand* hand = &table.hands[table.seat]
    cdef Plots free = ~blocked(rules, patch, table.crows)
    cdef int composted = rules.compost[table.compost_left]
    cdef int ends[FROM_COMPOST + 1]  # by source: its chances, and those of the sources before it
    cdef int source, card, total = 0
    for source in range(HAND_SIZE):
        total += chances_for(rules, patch, hand.cards[source], free) * (not repeats_previous(hand, source))
        ends[source] = total
    total += chances_for(rules, patch, composted, free)
    ends[FROM_COMPOST] = total
    if total == 0 or patch.size >= SIDE - 1:
        return False

    cdef uint32_t cards = four_bytes(hand) >> 8 | composted << 24  # a byte for each source
    cdef int chance, plot
    cdef uint16_t cell
    while True:
        chance = below(rng, total)
        source = (chance >= ends[0]) + (chance >= ends[1]) + (chance >= ends[2])
        card = cards >> 8 * source & 255
        if card != SEEDLING:
            play[0] = Play(source, card, random_bit(rng, suited_plots(rules, patch, card) & free))
            return True
        chance = ends[source] - 1 - chance
        plot = chance >> 2
        cell = adjacent_cell(patch.cell[plot], chance & 3)
        if (plots_on(patch, &cell, 1) == 0) & (lowest_bit(plots_touching(patch, cell)) == plot):
            play[0] = Play(source, SEEDLING, cell)
            return True


cdef inline int chances_for(const Rules* rules, const Patch* patch, int card, Plots free) noexcept nogil:
    """`card` is 0 for an empty place, which has none."""
    cdef int sides = 4 * patch.size & -<int>(card == SEEDLING)
    return sides + count_bits(suited_plots(rules, patch, card + (card == 0)) & free)


cdef inline Move pick_listed(const Rules* rules, const Table* table, Rng* rng) noexcept nogil:
    cdef Move moves[MAX_MOVES]
    cdef int count = list_moves(rules, table, moves)
    return moves[below(rng, count)]


cdef inline Relocation pick_relocation(const Rules* rules, const Table* table, Rng* rng) noexcept nogil:
    """Try a plot and an opening at random until they go together, as most do."""
    cdef Openings openings
    cdef Plots rest, movable = movable_plots(rules, table)
    cdef int plot, opening
    find_openings(&table.patch, &openings)
    while True:
        plot, opening = random_bit(rng, movable), below(rng, openings.count)
        rest = all_plots(&table.patch) & ~only(plot)
        if connected(&table.patch, openings.touches[opening] & rest, rest) == rest:
            return Relocation(plot, openings.cell[opening])


cdef inline int pick_scarecrow(const Rules* rules, const Table* table, Rng* rng) noexcept nogil:
    """A plot, or NO_PLOT."""
    return random_bit(rng, scarecrow_plots(rules, table) << 1 | 1) - 1


cdef inline int pick_crow(const Rules* rules, const Table* table, Rng* rng) noexcept nogil:
    return table.flying_crow if rules.players == 1 else table.seat if rules.players == 2 else below(rng, 2)


cdef inline int pick_discards(const Rules* rules, const Table* table, Rng* rng) noexcept nogil:
    return random_bit(rng, distinct_choices(&table.hands[table.seat], most_discards(rules, table)))


cdef inline int pick_card(const Pile* pile, int total, Rng* rng) noexcept nogil:
    """The card at a random place among the `total` copies in sorted order. Deals depend on this rule.

    A game has fewer than 128 cards, so the running totals of the eight numbers fit in a byte each, with a
    bit to spare that says whether the place lies beyond them.
    """
    cdef uint64_t ones = 0x0101010101010101ULL
    cdef int place = below(rng, total)
    cdef uint64_t beyond = ((128 + place) * ones - eight_bytes(&pile.copies[SEEDLING]) * ones) >> 7 & ones
    return SEEDLING + (beyond * ones >> 56) + (place >= total - pile.copies[CARDS - 1])

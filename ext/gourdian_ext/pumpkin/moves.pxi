# The legal moves at each decision.
#
# From its siblings: only what pumpkin.pxd declares.

from gourdian_ext.core cimport Move, count_bits, lowest_bit
from gourdian_ext.enums.pumpkin cimport Kind, Phase


# Each `add_` helper below writes moves from `end` onwards and returns the new end of the list.


cdef int list_moves(const Rules* rules, const Table* table, Move* moves) noexcept nogil:
    if table.phase == Phase.PLAY:
        return add_plays(rules, table, moves) - moves
    if table.phase == Phase.MOVE:
        return add_relocations(rules, table, moves) - moves
    if table.phase == Phase.SCARECROW:
        return add_scarecrows(rules, table, moves) - moves
    if table.phase == Phase.CROW:
        return add_flights(rules, table, moves) - moves
    return add_discards(rules, table, moves) - moves


cdef Plots movable_plots(const Rules* rules, const Table* table) noexcept nogil:
    return all_plots(&table.patch) & ~blocked(rules, &table.patch, table.crows) & ~table.activated


cdef bint can_relocate(const Rules* rules, const Table* table) noexcept nogil:
    cdef Openings openings
    cdef int destinations[MAX_OPENINGS]
    cdef Plots movable = movable_plots(rules, table)
    cdef Plots rest = movable
    while rest and table.patch.size < SIDE - 1:
        if count_bits(table.patch.links[take_plot(&rest)]) == 1:
            return True  # not a cut vertex, so it can go to any opening that touches another plot
    find_openings(&table.patch, &openings)
    while movable:
        if find_destinations(&table.patch, &openings, take_plot(&movable), destinations):
            return True
    return False


cdef inline Plots suited_plots(const Rules* rules, const Patch* patch, int card) noexcept nogil:
    return showing_any(patch, rules.cards[card].recycles) if is_gourd(card) else patch.showing[card - 1]


cdef inline Move* add_targets(const Patch* patch, Plots plots, Move stem, Move* end) noexcept nogil:
    while plots:
        end[0] = stem | patch.cell[take_plot(&plots)]
        end += 1
    return end


cdef inline Move* add_openings(const Openings* openings, Move stem, Move* end) noexcept nogil:
    cdef int i
    for i in range(openings.count):
        end[i] = stem | openings.cell[i]
    return end + openings.count


cdef Move* add_plays(const Rules* rules, const Table* table, Move* moves) noexcept nogil:
    cdef const Patch* patch = &table.patch
    cdef const Hand* hand = &table.hands[table.seat]
    cdef Plots free = ~blocked(rules, patch, table.crows)
    cdef int i, card, composted = rules.compost[table.compost_left]
    cdef Move* end = moves
    cdef Move stem
    cdef Openings openings
    openings.count = 0
    if composted == SEEDLING or hand.cards[0] == SEEDLING:
        find_openings(patch, &openings)

    for i in range(hand.size):
        card = hand.cards[i]
        if repeats_previous(hand, i):
            continue
        stem = encode(Kind.PLAY, card, 0, 0)
        if card == SEEDLING:
            end = add_openings(&openings, stem, end)
        else:
            end = add_targets(patch, suited_plots(rules, patch, card) & free, stem, end)
    if composted == SEEDLING:
        end = add_openings(&openings, plain(Kind.COMPOST), end)
    elif composted:
        end = add_targets(patch, patch.showing[composted - 1] & free, plain(Kind.COMPOST), end)
    if end > moves:
        return end

    end[0] = plain(Kind.STOP if rules.players == 1 else Kind.PASS)
    if rules.players == 1 and not table.refresh_used and affords(table, rules.refresh_price, 1):
        end += 1
        end[0] = plain(Kind.REFRESH)
    return end + 1


cdef inline bint affords(const Table* table, int price, int times) noexcept nogil:
    return price != FORBIDDEN and table.scores[0] >= price * times


cdef Move* add_relocations(const Rules* rules, const Table* table, Move* end) noexcept nogil:
    cdef Openings openings
    cdef int destinations[MAX_OPENINGS]
    cdef Plots movable = movable_plots(rules, table)
    cdef int i, plot
    find_openings(&table.patch, &openings)
    while movable:
        plot = take_plot(&movable)
        for i in range(find_destinations(&table.patch, &openings, plot, destinations)):
            end[0] = encode(Kind.MOVE, 0, table.patch.cell[plot], openings.cell[destinations[i]])
            end += 1
    return end


cdef inline Plots scarecrow_plots(const Rules* rules, const Table* table) noexcept nogil:
    cdef Plots affordable = showing_at_most(&table.patch, min(table.scores[0], CINDERELLA))
    return affordable & ~under_crows(table.crows) if rules.scarecrow else 0


cdef Move* add_scarecrows(const Rules* rules, const Table* table, Move* end) noexcept nogil:
    end[0] = plain(Kind.NO_SCARECROW)
    return add_targets(&table.patch, scarecrow_plots(rules, table), plain(Kind.SCARECROW), end + 1)


cdef inline Plots perches(const Rules* rules, const Table* table) noexcept nogil:
    if rules.players == 1:
        return next_flight(rules, &table.patch, &table.crows, table.flying_crow, NO_PLOT).targets
    return all_plots(&table.patch) & ~under_crows(table.crows)


cdef Move* add_flights(const Rules* rules, const Table* table, Move* end) noexcept nogil:
    cdef Move stem
    cdef int index
    for index in range(2):
        if rules.players == 3 or index == (table.flying_crow if rules.players == 1 else table.seat):
            stem = encode(Kind.CROW, rules.crows[index], 0, 0)
            end = add_targets(&table.patch, perches(rules, table), stem, end)
    return end


cdef inline int most_discards(const Rules* rules, const Table* table) noexcept nogil:
    if rules.players > 1:
        return HAND_SIZE
    return 1 + affords(table, rules.discard_price, 1) + affords(table, rules.discard_price, 2)


cdef inline Move discard_of(const Hand* hand, int choice) noexcept nogil:
    cdef int[HAND_SIZE + 1] cards = [0, 0, 0, 0]
    cdef int i, count = 0
    for i in range(HAND_SIZE):
        cards[count] = hand.cards[i] * (choice >> i & 1)
        count += choice >> i & 1
    return encode(Kind.DISCARD, cards[0], cards[1], cards[2]) if choice else plain(Kind.KEEP)


cdef Move* add_discards(const Rules* rules, const Table* table, Move* end) noexcept nogil:
    cdef const Hand* hand = &table.hands[table.seat]
    cdef int choices = distinct_choices(hand, most_discards(rules, table))
    while choices:
        end[0] = discard_of(hand, lowest_bit(choices))
        choices &= choices - 1
        end += 1
    return end

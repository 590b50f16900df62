# What a move does, and which phase comes next. Whatever leaves no choice of plot happens at once.
#
# From its siblings: only what pumpkin.pxd declares.

from libc.string cimport memset

from gourdian_ext.core cimport Move, count_bits, lowest_bit
from gourdian_ext.enums.pumpkin cimport Ability, Crow, Kind, Phase


cdef void make_move(const Rules* rules, Table* table, Move move) noexcept nogil:
    cdef Kind kind = kind_of(move)
    cdef Hand* hand = &table.hands[table.seat]
    cdef int plot
    if kind == Kind.PLAY:
        remove_card(hand, subject_of(move))
        play(rules, table, subject_of(move), target_of(move))
    elif kind == Kind.COMPOST:
        table.compost_left -= 1
        play(rules, table, rules.compost[table.compost_left + 1], target_of(move))
    elif kind == Kind.MOVE:
        relocate(rules, table, plot_at(&table.patch, source_of(move)), target_of(move))
    elif kind == Kind.NO_SCARECROW or kind == Kind.SCARECROW:
        plot = plot_at(&table.patch, target_of(move)) if kind == Kind.SCARECROW else NO_PLOT
        place_scarecrow(rules, table, plot)
    elif kind == Kind.CROW:
        plot = plot_at(&table.patch, target_of(move))
        land(rules, table, subject_of(move) == <int>rules.crows[1], plot)
    elif kind == Kind.KEEP:
        end_turn(rules, table)
    elif kind == Kind.DISCARD:
        discard(rules, table, choice_of(hand, subject_of(move), source_of(move), target_of(move)))
    elif kind == Kind.DRAW:
        draw(rules, table, subject_of(move))
    elif kind == Kind.REFRESH:
        refresh(rules, table)
    elif kind == Kind.PASS:
        discard_hand(table)
        table.phase = Phase.CROW
    else:
        table.phase = Phase.OVER


cdef inline void play(const Rules* rules, Table* table, int card, int cell) noexcept nogil:
    if card == SEEDLING:
        sow(rules, table, cell)
    else:
        cover(rules, table, card, plot_at(&table.patch, cell))


cdef inline void sow(const Rules* rules, Table* table, int cell) noexcept nogil:
    table.crows.played = add_plot(&table.patch, cell, SEEDLING, SEEDLING)
    activate(rules, table, table.crows.played, SEEDLING)


cdef inline void cover(const Rules* rules, Table* table, int card, int plot) noexcept nogil:
    if is_gourd(card):
        recycle(rules, table, plot, card)
    else:
        set_number(&table.patch, plot, card)
    table.crows.played = plot
    activate(rules, table, plot, card)


cdef inline void relocate(const Rules* rules, Table* table, int plot, int cell) noexcept nogil:
    move_plot(&table.patch, plot, cell)
    activate(rules, table, plot, top_card(&table.patch, plot))


cdef void recycle(const Rules* rules, Table* table, int plot, int gourd) noexcept nogil:
    cdef int card, bottom = table.patch.bottom[plot]
    if not (rules.gourds_leave and is_gourd(bottom)):
        put_on(&table.discard, bottom)
    for card in range((SEEDLING if is_gourd(bottom) else bottom) + 1, table.patch.number[plot] + 1):
        put_on(&table.discard, card)
    table.patch.bottom[plot] = gourd
    set_number(&table.patch, plot, SEEDLING)


cdef inline void activate(const Rules* rules, Table* table, int plot, int card) noexcept nogil:
    """`card` is the top card of `plot`."""
    table.scores[table.seat] += seeds_for(
        rules, &table.patch, under_crows(table.crows), card, site_of(&table.patch, plot)
    )
    if rules.cards[card].ability == Ability.MOVE:
        table.activated |= only(plot)
        if can_relocate(rules, table):
            table.phase = Phase.MOVE
            return
    table.activated = 0
    if table.patch.showing[CINDERELLA]:
        table.crows.played = NO_PLOT
        table.phase = Phase.OVER
    else:
        table.crows.scarecrow = NO_PLOT
        table.phase = Phase.SCARECROW if rules.players == 1 else Phase.CROW


# The next three functions move the solitaire crows on until Greedy or Hungry has to land. They return the
# plots that it may land on, or none once the crows are done.


cdef inline Plots place_scarecrow(const Rules* rules, Table* table, int plot) noexcept nogil:
    """`plot` may be NO_PLOT."""
    cdef int vacated = NO_PLOT
    table.crows.scarecrow = plot
    table.scores[0] -= table.patch.number[max(plot, 0)] * (plot != NO_PLOT)
    return fly_crow(rules, table, 0, &vacated) or fly_crow(rules, table, 1, &vacated)


cdef inline Plots land(const Rules* rules, Table* table, int index, int plot) noexcept nogil:
    cdef int vacated = table.crows.perch[index]
    table.crows.perch[index] = plot
    table.phase, table.flying_crow = Phase.DISCARD, 0
    return fly_crow(rules, table, 1, &vacated) if index == 0 and rules.players == 1 else 0


cdef inline Plots fly_crow(const Rules* rules, Table* table, int index, int* vacated) noexcept nogil:
    """`vacated` is as for `next_flight`, and is set if this crow moves."""
    cdef Flight flight = next_flight(rules, &table.patch, &table.crows, index, vacated[0])
    cdef Crow crow = rules.crows[index]
    if flight.targets and (crow == Crow.GREEDY or crow == Crow.HUNGRY):
        table.phase, table.flying_crow = Phase.CROW, index
        return flight.targets
    if flight.targets or flight.leaves:
        vacated[0] = table.crows.perch[index]
        table.crows.perch[index] = lowest_bit(flight.targets) if flight.targets else NO_PLOT
    if flight.leaves and crow == Crow.HUNGRY:
        table.scores[0] = max(0, table.scores[0] - HUNGRY_FINE)
    table.phase = Phase.DISCARD
    return 0


cdef inline void put_on(Pile* pile, int card) noexcept nogil:
    pile.copies[card] += 1
    pile.size += 1


cdef inline void discard(const Rules* rules, Table* table, int choice) noexcept nogil:
    """Discard a choice of the hand's cards, which may be none, and end the turn."""
    cdef Hand* hand = &table.hands[table.seat]
    if rules.players == 1:
        table.scores[0] -= rules.discard_price * count_bits(choice & choice - 1)
    while choice:
        put_on(&table.discard, hand.cards[lowest_bit(choice)])
        remove_place(hand, lowest_bit(choice))
        choice = (choice & choice - 1) >> 1
    end_turn(rules, table)


cdef void discard_hand(Table* table) noexcept nogil:
    cdef Hand* hand = &table.hands[table.seat]
    cdef int i
    for i in range(hand.size):
        put_on(&table.discard, hand.cards[i])
    memset(hand, 0, sizeof(Hand))


cdef void refresh(const Rules* rules, Table* table) noexcept nogil:
    table.scores[0] -= rules.refresh_price
    table.refresh_used = True
    table.crows.perch[0] = table.crows.perch[1] = NO_PLOT
    discard_hand(table)
    table.phase = Phase.DRAW


cdef inline void end_turn(const Rules* rules, Table* table) noexcept nogil:
    table.turn += 1
    table.idle_turns = table.idle_turns + 1 if table.crows.played == NO_PLOT else 0
    table.crows.played = NO_PLOT
    if (
        table.idle_turns >= IDLE_LIMIT
        or 0 < rules.turn_limit <= table.turn
        or rules.players == 1 and cards_in_play(table) < HAND_SIZE
    ):
        table.phase = Phase.OVER
    else:
        table.phase = Phase.DRAW
        move_on_if_drawn(rules, table)


cdef inline void reshuffle_if_due(Table* table) noexcept nogil:
    cdef int card
    if table.deck.size == 0:
        for card in range(1, CARDS):
            table.deck.copies[card] += table.discard.copies[card]
        table.deck.size = table.discard.size
        memset(&table.discard, 0, sizeof(Pile))


cdef inline void draw(const Rules* rules, Table* table, int card) noexcept nogil:
    reshuffle_if_due(table)
    table.deck.copies[card] -= 1
    table.deck.size -= 1
    add_card(&table.hands[table.seat], card)
    move_on_if_drawn(rules, table)


cdef inline void move_on_if_drawn(const Rules* rules, Table* table) noexcept nogil:
    if table.hands[table.seat].size < HAND_SIZE and table.deck.size + table.discard.size > 0:
        return
    table.seat = table.seat + 1 if table.seat + 1 < rules.players else 0
    if table.phase != Phase.DEAL or table.seat == 0:
        table.phase = Phase.PLAY

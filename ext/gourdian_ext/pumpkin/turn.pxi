# What a move does, and which phase comes next. Whatever leaves no choice of plot happens at once.

from libc.string cimport memset

from gourdian_ext.core cimport Move, lowest_bit
from gourdian_ext.enums.pumpkin cimport Ability, Crow, Kind, Phase


cdef void make_move(const Rules* rules, Table* table, Move move) noexcept nogil:
    cdef Kind kind = kind_of(move)
    cdef int plot
    if kind == Kind.PLAY:
        remove_card(&table.hands[table.seat], subject_of(move))
        play(rules, table, subject_of(move), target_of(move))
    elif kind == Kind.COMPOST:
        table.compost_left -= 1
        play(rules, table, rules.compost[table.compost_left + 1], target_of(move))
    elif kind == Kind.MOVE:
        plot = plot_at(&table.patch, source_of(move))
        move_plot(&table.patch, plot, target_of(move))
        activate(rules, table, plot)
    elif kind == Kind.NO_SCARECROW:
        fly_crows(rules, table, 0, NO_PLOT)
    elif kind == Kind.SCARECROW:
        table.crows.scarecrow = plot_at(&table.patch, target_of(move))
        table.scores[0] -= table.patch.number[table.crows.scarecrow]
        fly_crows(rules, table, 0, NO_PLOT)
    elif kind == Kind.CROW:
        plot = plot_at(&table.patch, target_of(move))
        land(rules, table, subject_of(move) == <int>rules.crows[1], plot)
    elif kind == Kind.KEEP:
        end_turn(rules, table)
    elif kind == Kind.DISCARD:
        discard_chosen(rules, table, move)
        end_turn(rules, table)
    elif kind == Kind.DRAW:
        draw(rules, table, subject_of(move))
    elif kind == Kind.REFRESH:
        refresh(rules, table)
    elif kind == Kind.PASS:
        discard_hand(table)
        table.phase = Phase.CROW
    else:
        table.phase = Phase.OVER


cdef void play(const Rules* rules, Table* table, int card, int cell) noexcept nogil:
    cdef int plot
    if card == SEEDLING:
        plot = add_plot(&table.patch, cell, SEEDLING, SEEDLING)
    else:
        plot = plot_at(&table.patch, cell)
        if is_gourd(card):
            recycle(table, plot, card)
        else:
            set_number(&table.patch, plot, card)
    table.crows.played = plot
    activate(rules, table, plot)


cdef void recycle(Table* table, int plot, int gourd) noexcept nogil:
    cdef int card, bottom = table.patch.bottom[plot]
    put_on(&table.discard, bottom)
    for card in range((SEEDLING if is_gourd(bottom) else bottom) + 1, table.patch.number[plot] + 1):
        put_on(&table.discard, card)
    table.patch.bottom[plot] = gourd
    set_number(&table.patch, plot, SEEDLING)


cdef void activate(const Rules* rules, Table* table, int plot) noexcept nogil:
    cdef int card = top_card(&table.patch, plot)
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


cdef void fly_crows(const Rules* rules, Table* table, int first, int vacated) noexcept nogil:
    """Move the solitaire crows from `first` on, stopping where Greedy or Hungry has to land."""
    cdef Flight flight
    cdef int index, perch
    for index in range(first, 2):
        flight = next_flight(rules, &table.patch, &table.crows, index, vacated)
        if flight.targets and (rules.crows[index] == Crow.GREEDY or rules.crows[index] == Crow.HUNGRY):
            table.phase, table.flying_crow = Phase.CROW, index
            return
        perch = table.crows.perch[index]
        if flight.targets or flight.leaves:
            table.crows.perch[index] = lowest_bit(flight.targets) if flight.targets else NO_PLOT
            vacated = perch
        if flight.leaves and rules.crows[index] == Crow.HUNGRY:
            table.scores[0] = max(0, table.scores[0] - HUNGRY_FINE)
    table.phase, table.flying_crow = Phase.DISCARD, 0


cdef void land(const Rules* rules, Table* table, int index, int plot) noexcept nogil:
    cdef int vacated = table.crows.perch[index]
    table.crows.perch[index] = plot
    if rules.players == 1:
        fly_crows(rules, table, index + 1, vacated)
    else:
        table.phase = Phase.DISCARD


cdef inline void put_on(Pile* pile, int card) noexcept nogil:
    pile.copies[card] += 1
    pile.size += 1


cdef void discard_chosen(const Rules* rules, Table* table, Move move) noexcept nogil:
    cdef int[HAND_SIZE] cards = [subject_of(move), source_of(move), target_of(move)]
    cdef int i
    for i in range(HAND_SIZE):
        if cards[i]:
            remove_card(&table.hands[table.seat], cards[i])
            put_on(&table.discard, cards[i])
            if i > 0 and rules.players == 1:
                table.scores[0] -= rules.discard_price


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


cdef void end_turn(const Rules* rules, Table* table) noexcept nogil:
    table.turn += 1
    table.idle_turns = table.idle_turns + 1 if table.crows.played == NO_PLOT else 0
    table.crows.played = NO_PLOT
    if (
        table.idle_turns >= IDLE_LIMIT
        or has_gourds(rules) and table.turn >= rules.turn_limit
        or rules.players == 1 and cards_in_play(table) < HAND_SIZE
    ):
        table.phase = Phase.OVER
    else:
        table.phase = Phase.DRAW
        move_on_if_drawn(rules, table)


cdef void draw(const Rules* rules, Table* table, int card) noexcept nogil:
    cdef int other
    if table.deck.size == 0:
        for other in range(1, CARDS):
            table.deck.copies[other] += table.discard.copies[other]
        table.deck.size = table.discard.size
        memset(&table.discard, 0, sizeof(Pile))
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

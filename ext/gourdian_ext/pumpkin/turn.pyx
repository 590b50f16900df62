"""What a move does, and which phase comes next. Whatever leaves no choice of plot happens at once."""

from libc.string cimport memset

from gourdian_ext.core.machine cimport lowest_bit
from gourdian_ext.pumpkin.crows cimport Flight, next_flight, under_crows
from gourdian_ext.pumpkin.hand cimport Hand, add_card, remove_card
from gourdian_ext.pumpkin.moves cimport (
    COMPOST, CROW, DISCARD, DRAW, KEEP, MOVE, NO_SCARECROW, PASS, PLAY, REFRESH, SCARECROW, Kind,
    can_relocate, kind_of, source_of, subject_of, target_of,
)
from gourdian_ext.pumpkin.patch cimport NO_PLOT, add_plot, move_plot, only, plot_at, set_number, top_card
from gourdian_ext.pumpkin.rules cimport (
    CARDS, CINDERELLA, GREEDY, HAND_SIZE, HUNGRY, HUNGRY_FINE, IDLE_LIMIT, RELOCATE, SEEDLING, has_gourds,
    is_gourd,
)
from gourdian_ext.pumpkin.scoring cimport seeds_for, site_of
from gourdian_ext.pumpkin.table cimport (
    DEALING, DISCARDING, DRAWING, FINISHED, FLYING, PLAYING, RELOCATING, SCARING, Pile, cards_in_play,
)


cdef void make_move(const Rules* rules, Table* table, Move move) noexcept nogil:
    cdef Kind kind = kind_of(move)
    cdef int plot
    if kind == PLAY:
        remove_card(&table.hands[table.seat], subject_of(move))
        play(rules, table, subject_of(move), target_of(move))
    elif kind == COMPOST:
        table.compost_left -= 1
        play(rules, table, rules.compost[table.compost_left + 1], target_of(move))
    elif kind == MOVE:
        plot = plot_at(&table.patch, source_of(move))
        move_plot(&table.patch, plot, target_of(move))
        activate(rules, table, plot)
    elif kind == NO_SCARECROW:
        fly_crows(rules, table, 0, NO_PLOT)
    elif kind == SCARECROW:
        table.crows.scarecrow = plot_at(&table.patch, target_of(move))
        table.scores[0] -= table.patch.number[table.crows.scarecrow]
        fly_crows(rules, table, 0, NO_PLOT)
    elif kind == CROW:
        plot = plot_at(&table.patch, target_of(move))
        land(rules, table, subject_of(move) == <int>rules.crows[1], plot)
    elif kind == KEEP:
        end_turn(rules, table)
    elif kind == DISCARD:
        discard_chosen(rules, table, move)
        end_turn(rules, table)
    elif kind == DRAW:
        draw(rules, table, subject_of(move))
    elif kind == REFRESH:
        refresh(rules, table)
    elif kind == PASS:
        discard_hand(table)
        table.phase = FLYING
    else:
        table.phase = FINISHED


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
    if rules.cards[card].ability == RELOCATE:
        table.activated |= only(plot)
        if can_relocate(rules, table):
            table.phase = RELOCATING
            return
    table.activated = 0
    if table.patch.showing[CINDERELLA]:
        table.crows.played = NO_PLOT
        table.phase = FINISHED
    else:
        table.crows.scarecrow = NO_PLOT
        table.phase = SCARING if rules.players == 1 else FLYING


cdef void fly_crows(const Rules* rules, Table* table, int first, int vacated) noexcept nogil:
    """Move the solitaire crows from `first` on, stopping where Greedy or Hungry has to land."""
    cdef Flight flight
    cdef int index, perch
    for index in range(first, 2):
        flight = next_flight(rules, &table.patch, &table.crows, index, vacated)
        if flight.targets and (rules.crows[index] == GREEDY or rules.crows[index] == HUNGRY):
            table.phase, table.flying_crow = FLYING, index
            return
        perch = table.crows.perch[index]
        if flight.targets or flight.leaves:
            table.crows.perch[index] = lowest_bit(flight.targets) if flight.targets else NO_PLOT
            vacated = perch
        if flight.leaves and rules.crows[index] == HUNGRY:
            table.scores[0] = max(0, table.scores[0] - HUNGRY_FINE)
    table.phase, table.flying_crow = DISCARDING, 0


cdef void land(const Rules* rules, Table* table, int index, int plot) noexcept nogil:
    cdef int vacated = table.crows.perch[index]
    table.crows.perch[index] = plot
    if rules.players == 1:
        fly_crows(rules, table, index + 1, vacated)
    else:
        table.phase = DISCARDING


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
    table.phase = DRAWING


cdef void end_turn(const Rules* rules, Table* table) noexcept nogil:
    table.turn += 1
    table.idle_turns = table.idle_turns + 1 if table.crows.played == NO_PLOT else 0
    table.crows.played = NO_PLOT
    if (
        table.idle_turns >= IDLE_LIMIT
        or has_gourds(rules) and table.turn >= rules.turn_limit
        or rules.players == 1 and cards_in_play(table) < HAND_SIZE
    ):
        table.phase = FINISHED
    else:
        table.phase = DRAWING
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
    if table.phase != DEALING or table.seat == 0:
        table.phase = PLAYING

# States and moves to and from plain Python values, with the fields of `gourdian.games.pumpkin.table.Table`.
#
# From its siblings: tally_of and run_plots from scoring.pxi, and Holdings with add_option.

from libc.string cimport memset

from gourdian_ext.core cimport Frame, Move, Timeline
from gourdian_ext.enums.pumpkin cimport Ability, Kind, Region


def encode_move(int kind, int subject, int source, int target) -> int:
    return encode(<Kind>kind, subject, source, target)


def decode_move(Move move) -> tuple[int, int, int, int]:
    return <int>kind_of(move), subject_of(move), source_of(move), target_of(move)


def build(PumpkinGame game not None, fields: dict[str, object]) -> Timeline:
    """A timeline at the position that `fields` describes, which the caller has validated."""
    cdef Timeline timeline = Timeline(game)
    cdef Frame* frame = timeline.now()
    cdef Table* table = <Table*>&frame.state
    cdef Patch* patch = &table.patch
    for cell, (number, bottom) in sorted(fields["plots"].items()):
        add_plot(patch, cell, number, bottom)
    for index, cell in enumerate(fields["perches"]):
        table.crows.perch[index] = plot_on(patch, cell)
    table.crows.scarecrow = plot_on(patch, fields["scarecrow"])
    table.crows.played = plot_on(patch, fields["played"])
    for cell in fields["activated"]:
        table.activated |= only(plot_on(patch, cell))
    for seat in range(game.seats):
        fill_hand(&table.hands[seat], fields["hands"][seat])
        table.scores[seat] = fields["scores"][seat]
        for hands in fields["holdings"][seat]:
            add_holding(<Holdings*>&frame.memories[seat], hands)
    fill_pile(&table.discard, fields["discard"])
    fill_pile(&table.deck, fields["unseen"])
    table.deck.size = fields["deck_size"]
    table.turn = fields["turn"]
    table.idle_turns = fields["idle_turns"]
    table.phase = fields["phase"]
    table.seat = fields["seat"]
    table.flying_crow = fields["flying_crow"]
    table.compost_left = fields["compost_left"]
    table.refresh_used = fields["refresh_used"]
    frame.draws = fields["draws"]
    return timeline


def describe(Timeline timeline not None) -> dict[str, object]:
    cdef PumpkinGame game = timeline.game
    cdef Frame frame = timeline.now()[0]
    cdef const Table* table = <const Table*>&frame.state
    cdef const Patch* patch = &table.patch
    return {
        "plots": {patch.cell[plot]: (patch.number[plot], patch.bottom[plot]) for plot in range(patch.size)},
        "perches": (cell_of(patch, table.crows.perch[0]), cell_of(patch, table.crows.perch[1])),
        "scarecrow": cell_of(patch, table.crows.scarecrow),
        "played": cell_of(patch, table.crows.played),
        "activated": cells_of(patch, table.activated),
        "hands": hands_of(table.hands, game.seats),
        "scores": tuple([table.scores[seat] for seat in range(game.seats)]),
        "holdings": tuple([holdings_of(<Holdings*>&frame.memories[seat], game.seats)
                           for seat in range(game.seats)]),
        "discard": cards_of(&table.discard),
        "set_aside": gourds_set_aside(&game.rules, table),
        "unseen": cards_of(&table.deck),
        "deck_size": table.deck.size,
        "turn": table.turn,
        "idle_turns": table.idle_turns,
        "phase": table.phase,
        "seat": table.seat,
        "flying_crow": table.flying_crow,
        "compost_left": table.compost_left,
        "refresh_used": table.refresh_used != 0,
        "draws": frame.draws,
    }


def phase_of(Timeline timeline not None) -> int:
    return (<const Table*>&timeline.now().state).phase


def greedy_cells(Timeline timeline not None) -> tuple[int, ...]:
    cdef PumpkinGame game = timeline.game
    cdef Table table = (<const Table*>&timeline.now().state)[0]
    return cells_of(&table.patch, greedy_group(&game.rules, &table.patch, table.crows))


def counted_cells(Timeline timeline not None, int cell) -> tuple[int, ...]:
    """The cells that the top card on `cell` counts where it lies: of a run, one longest; of a copy, the plot
    copied; of the highest or largest of something, only that."""
    cdef PumpkinGame game = timeline.game
    cdef Table table = (<const Table*>&timeline.now().state)[0]
    cdef const Patch* patch = &table.patch
    cdef int plot = plot_at(patch, cell)
    if plot == NO_PLOT:
        return ()
    cdef const Card* face = &game.rules.cards[top_card(patch, plot)]
    if face.ability == Ability.SEQUENCE:
        return cells_of(patch, run_plots(patch, plot, -1) | run_plots(patch, plot, 1))
    if face.empty:
        return empty_cells_within(face.where, patch, cell)
    return cells_of(patch, tally_of(&game.rules, patch, under_crows(table.crows), plot).plots)


cdef tuple empty_cells_within(Region where, const Patch* patch, int cell):
    cdef int side, beside, corner
    cdef int[4] turned = [1, 3, 0, 2]  # from each side of a cell, a quarter turn
    cdef list cells = []
    for side in range(4):
        beside = adjacent_cell(cell, side)
        corner = adjacent_cell(beside, turned[side])
        if where != Region.DIAGONAL and plot_at(patch, beside) == NO_PLOT:
            cells.append(beside)
        if where != Region.ADJACENT and plot_at(patch, corner) == NO_PLOT:
            cells.append(corner)
    return tuple(sorted(cells))


cdef int plot_on(const Patch* patch, object cell) except -2:
    return NO_PLOT if cell is None else plot_at(patch, cell)


cdef object cell_of(const Patch* patch, int plot):
    return None if plot == NO_PLOT else patch.cell[plot]


cdef tuple cells_of(const Patch* patch, Plots plots):
    return tuple(sorted([patch.cell[plot] for plot in range(patch.size) if plots & only(plot)]))


cdef int fill_hand(Hand* hand, object cards) except -1:
    for card in cards:
        add_card(hand, card)
    return 0


cdef int fill_pile(Pile* pile, object cards) except -1:
    for card in cards:
        pile.copies[<int>card] += 1
    pile.size = len(cards)
    return 0


cdef int add_holding(Holdings* holdings, object hands) except -1:
    cdef Holding holding
    memset(&holding, 0, sizeof(Holding))
    for seat, cards in enumerate(hands):
        fill_hand(&holding.hands[seat], cards)
    add_option(holdings, &holding)
    return 0


cdef tuple hands_of(const Hand* hands, int seats):
    return tuple([tuple([hands[seat].cards[i] for i in range(hands[seat].size)]) for seat in range(seats)])


cdef tuple holdings_of(const Holdings* holdings, int seats):
    return tuple([hands_of(holdings.options[i].hands, seats) for i in range(holdings.count)])


cdef tuple gourds_set_aside(const Rules* rules, const Table* table):
    """A state does not list them: they are the gourds that are nowhere else."""
    cdef int placed[CARDS]
    if not rules.gourds_leave:
        return ()
    count_unplayed(rules, table, placed)
    for plot in range(table.patch.size):
        placed[table.patch.bottom[plot]] += 1
    return tuple([card for card in range(CROOK_NECK, CARDS)
                  for _ in range(rules.cards[card].copies - placed[card])])


cdef tuple cards_of(const Pile* pile):
    return tuple([card for card in range(CARDS) for _ in range(pile.copies[card])])

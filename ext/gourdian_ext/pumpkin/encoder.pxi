# Action numbers and the observation tensor. Both are released, and docs/environments.md describes them.
#
# Naming cells would take 676 * 676 actions for the Gooligan alone. So an action names a plot, or an opening,
# by its rank in reading order, which is also its row in the tensor.
#
# From its siblings: row_of and column_of from patch.pxi, and Holdings.

from libc.stdint cimport uint16_t, uint32_t, uint8_t

from gourdian_ext.core cimport Memory, Move, State, lowest_bit
from gourdian_ext.enums.pumpkin cimport Kind, Phase
from gourdian_ext.learn cimport Encoder


cdef enum:
    PLOT_RANKS = 27
    OPENING_RANKS = 2 * PLOT_RANKS + 2
    FACES = CARDS - 1

    # The first action of each block. Before them come no-scarecrow, refresh, stop and pass.
    DISCARD_ACTIONS = 4
    SEEDLING_ACTIONS = DISCARD_ACTIONS + 286  # the ways to choose up to three cards of ten kinds
    COVER_ACTIONS = SEEDLING_ACTIONS + OPENING_RANKS
    COMPOST_SEEDLING_ACTIONS = COVER_ACTIONS + (FACES - 1) * PLOT_RANKS
    COMPOST_COVER_ACTIONS = COMPOST_SEEDLING_ACTIONS + OPENING_RANKS
    SCARECROW_ACTIONS = COMPOST_COVER_ACTIONS + PLOT_RANKS
    CROW_ACTIONS = SCARECROW_ACTIONS + PLOT_RANKS
    MOVE_ACTIONS = CROW_ACTIONS + 2 * PLOT_RANKS
    ALL_ACTIONS = MOVE_ACTIONS + PLOT_RANKS * OPENING_RANKS

cdef struct Observation:
    float plot_numbers[PLOT_RANKS][CINDERELLA]
    float plot_places[PLOT_RANKS][2]
    float plot_neighbours[PLOT_RANKS][CINDERELLA]
    float plot_marks[PLOT_RANKS][6]
    float plot_bottoms[PLOT_RANKS][3]
    float opening_places[OPENING_RANKS][2]
    float opening_neighbours[OPENING_RANKS][CINDERELLA]
    float phase[8]
    float mover[MAX_PLAYERS]
    float crows[2][6]
    float crow_to_move[2]
    float scores[MAX_PLAYERS]
    float hand_sizes[MAX_PLAYERS]
    float compost_left[COMPOST_SIZE + 1]
    float discard[FACES]
    float deck_left
    float turns[2]
    float refresh_used
    float viewer[MAX_PLAYERS]
    float hand[FACES]
    float unseen[FACES]
    float remembered[MAX_PLAYERS][FACES]

# Reading order starts one row above the patch and one column to its left, wherever it has drifted to.
cdef struct Ranking:
    int top, left
    uint8_t rank[SIDE * ROW_STRIDE]  # by cell; set only for those that have been ranked


cdef int line_before(uint32_t lines) noexcept:
    """The row or column just before the patch's own, which are consecutive but may wrap round."""
    cdef uint32_t followed = lines >> 1 | (lines & 1) << (SIDE - 1)
    return lowest_bit(followed & ~lines | 1 << SIDE) % SIDE


cdef inline int row_within(const Ranking* ranking, int cell) noexcept:
    return (row_of(cell) + SIDE - ranking.top) % SIDE


cdef inline int column_within(const Ranking* ranking, int cell) noexcept:
    return (column_of(cell) + SIDE - ranking.left) % SIDE


cdef void rank_cells(Ranking* ranking, const uint16_t* cells, int count) noexcept:
    cdef int places[MAX_OPENINGS]
    cdef int i, j, earlier
    for i in range(count):
        places[i] = row_within(ranking, cells[i]) * SIDE + column_within(ranking, cells[i])
    for i in range(count):
        earlier = 0
        for j in range(count):
            earlier += places[j] < places[i]
        ranking.rank[cells[i]] = earlier


cdef void rank_patch(const Patch* patch, Openings* openings, Ranking* ranking) noexcept:
    """Rank the plots, and apart from them the openings, which this finds."""
    cdef uint32_t rows = 0, columns = 0
    cdef int plot
    for plot in range(patch.size):
        rows |= 1 << row_of(patch.cell[plot])
        columns |= 1 << column_of(patch.cell[plot])
    ranking.top, ranking.left = line_before(rows), line_before(columns)
    find_openings(patch, openings)
    rank_cells(ranking, patch.cell, patch.size)
    rank_cells(ranking, openings.cell, openings.count)


cdef int discard_rank(Move move) noexcept:
    """By the highest card, then the next: the combinatorial number of three cards, 0 standing for none."""
    cdef int low = subject_of(move), middle = source_of(move), high = target_of(move)
    while high == 0 and low + middle:
        low, middle, high = 0, low, middle
    return high * (high + 1) * (high + 2) // 6 + middle * (middle + 1) // 2 + low


cdef int action_of(const Rules* rules, const Table* table, const uint8_t* rank, Move move) noexcept:
    cdef Kind kind = kind_of(move)
    cdef int subject = subject_of(move), cell = target_of(move)
    if kind == Kind.PLAY and subject == SEEDLING:
        return SEEDLING_ACTIONS + rank[cell]
    if kind == Kind.PLAY:
        return COVER_ACTIONS + (subject - 2) * PLOT_RANKS + rank[cell]
    if kind == Kind.COMPOST and rules.compost[table.compost_left] == SEEDLING:
        return COMPOST_SEEDLING_ACTIONS + rank[cell]
    if kind == Kind.COMPOST:
        return COMPOST_COVER_ACTIONS + rank[cell]
    if kind == Kind.SCARECROW:
        return SCARECROW_ACTIONS + rank[cell]
    if kind == Kind.CROW:
        return CROW_ACTIONS + (subject == <int>rules.crows[1]) * PLOT_RANKS + rank[cell]
    if kind == Kind.MOVE:
        return MOVE_ACTIONS + rank[source_of(move)] * OPENING_RANKS + rank[cell]
    if kind == Kind.KEEP or kind == Kind.DISCARD:
        return DISCARD_ACTIONS + discard_rank(move)
    return 0 if kind == Kind.NO_SCARECROW else 1 if kind == Kind.REFRESH else 2 if kind == Kind.STOP else 3


cdef void observe_cell(
    const Patch* patch, const Ranking* ranking, int cell, Plots touching, float* place, float* numbers
) noexcept:
    place[0], place[1] = row_within(ranking, cell) / 10.0, column_within(ranking, cell) / 10.0
    while touching:
        numbers[patch.number[take_plot(&touching)] - 1] += 1


cdef void observe_patch(const Rules* rules, const Table* table, Observation* seen) noexcept:
    cdef const Patch* patch = &table.patch
    cdef Plots[6] marked = [
        only(table.crows.perch[0]), only(table.crows.perch[1]), only(table.crows.scarecrow),
        blocked(rules, patch, table.crows), only(table.crows.played), table.activated,
    ]
    cdef Openings openings
    cdef Ranking ranking
    cdef int i, mark, rank, bottom
    rank_patch(patch, &openings, &ranking)
    for i in range(patch.size):
        rank, bottom = ranking.rank[patch.cell[i]], patch.bottom[i]
        seen.plot_numbers[rank][patch.number[i] - 1] = 1
        observe_cell(
            patch, &ranking, patch.cell[i], patch.links[i], seen.plot_places[rank], seen.plot_neighbours[rank]
        )
        for mark in range(6):
            seen.plot_marks[rank][mark] = marked[mark] >> i & 1
        if bottom != SEEDLING:
            seen.plot_bottoms[rank][1 + bottom - CROOK_NECK if is_gourd(bottom) else 0] = 1
    for i in range(openings.count):
        rank = ranking.rank[openings.cell[i]]
        observe_cell(
            patch, &ranking, openings.cell[i], openings.touches[i],
            seen.opening_places[rank], seen.opening_neighbours[rank],
        )


cdef int copies_for_certain(const Holdings* holdings, int seat, int card) noexcept:
    cdef int i, least = HAND_SIZE if holdings.count else 0
    for i in range(holdings.count):
        least = min(least, copies_in(&holdings.options[i].hands[seat], card))
    return least


cdef class PumpkinEncoder(Encoder):
    cdef const Rules* rules

    def __init__(self, PumpkinGame game not None) -> None:
        self.game, self.rules = game, &game.rules
        self.actions, self.size = ALL_ACTIONS, sizeof(Observation) // sizeof(float)

    cdef void number(self, const State* state, const Move* moves, int count, int* actions) noexcept:
        cdef const Table* table = <const Table*>state
        cdef Openings openings
        cdef Ranking ranking
        cdef int i
        if table.phase != Phase.DISCARD:
            rank_patch(&table.patch, &openings, &ranking)
        for i in range(count):
            actions[i] = action_of(self.rules, table, ranking.rank, moves[i])

    cdef void observe(self, const State* view, const Memory* memory, int seat, void* tensor) noexcept:
        cdef const Table* table = <const Table*>view
        cdef Observation* seen = <Observation*>tensor
        cdef int card, other
        observe_patch(self.rules, table, seen)
        seen.phase[table.phase] = seen.mover[table.seat] = seen.viewer[seat] = 1
        seen.crows[0][<int>self.rules.crows[0]] = seen.crows[1][<int>self.rules.crows[1]] = 1
        seen.crow_to_move[table.flying_crow] = table.phase == Phase.CROW and self.rules.players == 1
        seen.compost_left[table.compost_left] = 1
        seen.deck_left, seen.refresh_used = table.deck.size / 10.0, table.refresh_used
        seen.turns[0], seen.turns[1] = table.turn / 100.0, table.idle_turns / 100.0
        for card in range(1, CARDS):
            seen.hand[card - 1] = copies_in(&table.hands[seat], card)
            seen.discard[card - 1] = table.discard.copies[card] / 10.0
            seen.unseen[card - 1] = table.deck.copies[card] / 10.0
        for other in range(self.rules.players):
            seen.scores[other], seen.hand_sizes[other] = table.scores[other] / 100.0, table.hands[other].size
            for card in range(1, CARDS):
                seen.remembered[other][card - 1] = copies_for_certain(<const Holdings*>memory, other, card)

# Pumpkin Patch behind the game interface.
#
# From its siblings: make_move, the random moves of random_play.pxi, and Holdings with its functions.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from gourdian_ext.core cimport (
    CHANCE, DECISION, MAX_MOVES, OVER, Game, Memory, Move, Outcomes, Rng, State, Step,
)
from gourdian_ext.enums.pumpkin cimport Crow, Kind, Phase


assert sizeof(Table) <= sizeof(State) and sizeof(Table) % 8 == 0
assert sizeof(Holdings) <= sizeof(Memory)
assert (MAX_PLOTS - 2) * MAX_OPENINGS <= MAX_MOVES


cdef class PumpkinGame(Game):
    def __init__(self, rules: dict[str, object]) -> None:
        """`rules` has the fields of the struct `Rules`, except `greedy`."""
        self.rules = {**rules, "greedy": -1}
        for index in range(2):
            if self.rules.crows[index] == Crow.GREEDY:
                self.rules.greedy = index
        self.seats = self.rules.players
        self.state_size = sizeof(Table)

    cdef int mover(self, const State* state) noexcept nogil:
        return (<const Table*>state).seat

    cdef Step step(self, const State* state) noexcept nogil:
        cdef int phase = (<const Table*>state).phase
        return DECISION if phase < Phase.DRAW else OVER if phase == Phase.OVER else CHANCE

    cdef int legal_moves(self, const State* state, Move* moves) noexcept nogil:
        return list_moves(&self.rules, <const Table*>state, moves)

    cdef int search_moves(self, const State* state, Move* moves) noexcept nogil:
        if (<const Table*>state).phase == Phase.SCARECROW:
            return list_useful_scarecrows(&self.rules, <const Table*>state, moves)
        return list_moves(&self.rules, <const Table*>state, moves)

    cdef Move random_move(self, const State* state, Rng* rng) noexcept nogil:
        return pick_move(&self.rules, <const Table*>state, rng)

    cdef int play_at_random(self, State* state, Rng* rng) noexcept nogil:
        return play_at_random(&self.rules, <Table*>state, rng)

    cdef void outcomes(self, const State* state, Outcomes* outcomes) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef int card, ways, count = 0, total = 0
        for card in range(1, CARDS):
            ways = table.deck.copies[card] + (table.discard.copies[card] if table.deck.size == 0 else 0)
            outcomes.moves[count] = encode(Kind.DRAW, card, 0, 0)
            outcomes.ways[count] = ways
            count += ways > 0
            total += ways
        outcomes.count, outcomes.total = count, total

    cdef Move draw(self, const State* state, Rng* rng) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef int card, total = 0
        if table.deck.size == 0:
            return Game.draw(self, state, rng)
        for card in range(1, CARDS):
            total += table.deck.copies[card]
        return encode(Kind.DRAW, pick_card(&table.deck, total, rng), 0, 0)

    cdef void make(self, State* state, Move move) noexcept nogil:
        make_move(&self.rules, <Table*>state, move)

    cdef int score(self, const State* state, int seat) noexcept nogil:
        return (<const Table*>state).scores[seat]

    cdef double payoff(self, const State* state, int seat) noexcept nogil:
        cdef const Table* table = <const Table*>state
        # Cinderella breaks a tie for the lead in favour of the seat that played it.
        if self.seats > 1 and table.patch.showing[CINDERELLA] and Game.payoff(self, state, table.seat) > 0:
            return seat == table.seat
        return Game.payoff(self, state, seat)

    cdef Move observe(self, const State* state, Move move, int seat) noexcept nogil:
        return plain(Kind.DRAW) if kind_of(move) == Kind.DRAW and (<const Table*>state).seat != seat else move

    cdef uint64_t public_key(self, const State* state) noexcept nogil:
        return hash_layout(&(<const Table*>state).patch)

    cdef uint64_t choice_key(self, const State* state) noexcept nogil:
        return hash_without_piles(<const Table*>state)

    cdef void remember(self, const State* state, Move move, int seat, Memory* memory) noexcept nogil:
        update_holdings(&self.rules, <const Table*>state, move, seat, <Holdings*>memory)

    cdef void conceal(self, State* state, int seat) noexcept nogil:
        conceal_hands(&self.rules, <Table*>state, seat)
        forget_history(&self.rules, <Table*>state)

    cdef void fill_in(self, State* state, const Memory* memory, Rng* rng) noexcept nogil:
        deal_unknown_cards(&self.rules, <Table*>state, <const Holdings*>memory, rng)

    cdef bint has_unknown_cards(self, const State* state) noexcept nogil:
        cdef const Table* table = <const Table*>state
        return table.discard.copies[UNKNOWN] > 0 or has_unknown_hand(&self.rules, table)

    cdef bint can_step(self, const State* state, const Memory* memories) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef int seat
        if table.phase == Phase.PLAY or table.phase == Phase.DISCARD:
            return not copies_in(&table.hands[table.seat], UNKNOWN)
        if self.step(state) != CHANCE or not has_unknown_hand(&self.rules, table):
            return True
        # Any unseen card is as likely to be drawn as any other, until a reshuffle tells them apart.
        for seat in range(self.seats):
            if (<const Holdings*>&memories[seat]).count:
                return False
        return table.deck.size > 0


cdef void forget_history(const Rules* rules, Table* table) noexcept nogil:
    """Number the plots in cell order, so that a search does not depend on how the patch came about."""
    cdef Patch old = table.patch
    cdef Plots activated = table.activated
    cdef int _, plot, first, last_cell = -1
    memset(&table.patch, 0, sizeof(Patch))
    for _ in range(old.size):
        first = NO_PLOT
        for plot in range(old.size):
            if old.cell[plot] > last_cell and (first == NO_PLOT or old.cell[plot] < old.cell[first]):
                first = plot
        last_cell = old.cell[first]
        add_plot(&table.patch, last_cell, old.number[first],
                 old.bottom[first] if has_gourds(rules) else SEEDLING)
    table.crows.perch[0] = renumbered(&old, &table.patch, table.crows.perch[0])
    table.crows.perch[1] = renumbered(&old, &table.patch, table.crows.perch[1])
    table.crows.scarecrow = renumbered(&old, &table.patch, table.crows.scarecrow)
    table.crows.played = renumbered(&old, &table.patch, table.crows.played)
    table.activated = 0
    while activated:
        table.activated |= only(renumbered(&old, &table.patch, take_plot(&activated)))


cdef inline int renumbered(const Patch* old, const Patch* new, int plot) noexcept nogil:
    return NO_PLOT if plot == NO_PLOT else plot_at(new, old.cell[plot])

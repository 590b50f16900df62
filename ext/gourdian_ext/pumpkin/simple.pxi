# Rules of thumb: the `simple` agent, and the default rollout.
#
# From its siblings: only what pumpkin.pxd declares.

from gourdian_ext.core cimport MAX_MOVES, Move, Rng, State, count_bits
from gourdian_ext.enums.pumpkin cimport Ability, Kind, Phase
from gourdian_ext.search cimport Policy, best_of


cdef enum:
    DECISIVE = 100000000  # outweighs any card's seeds


cdef class SimplePolicy(Policy):
    """Takes the most seeds now, keeps Cinderella until it is last or wins, buys no scarecrow, keeps crows
    off the plots that its hand needs, and throws away cards that have nowhere to go."""

    cdef const Rules* rules

    def __init__(self, PumpkinGame game not None) -> None:
        self.game, self.rules = game, &game.rules

    cdef Move choose(self, const State* state, Rng* rng) noexcept nogil:
        cdef const Table* table = <const Table*>state
        if table.phase == Phase.SCARECROW:
            return plain(Kind.NO_SCARECROW)
        if table.phase == Phase.DISCARD:
            return discard_misfits(self.rules, table)
        cdef Move moves[MAX_MOVES]
        cdef double appeals[MAX_MOVES]
        cdef int i, count = list_moves(self.rules, table, moves)
        for i in range(count):
            appeals[i] = appeal(self.rules, table, moves[i])
        return best_of(moves, appeals, count, rng)


cdef int appeal(const Rules* rules, const Table* table, Move move) noexcept nogil:
    cdef const Patch* patch = &table.patch
    cdef Kind kind = kind_of(move)
    cdef int plot
    if kind == Kind.PLAY:
        return appeal_of_play(rules, table, subject_of(move), target_of(move))
    if kind == Kind.COMPOST:
        return appeal_of_play(rules, table, rules.compost[table.compost_left], target_of(move))
    if kind == Kind.MOVE:
        plot = plot_at(patch, source_of(move))
        return seeds_on(rules, table, top_card(patch, plot), site_on(patch, plot, target_of(move)))
    if kind == Kind.CROW:
        return appeal_of_perch(rules, table, plot_at(patch, target_of(move)))
    if kind == Kind.REFRESH:
        return 1 if 2 * cards_in_play(table) > rules.refresh_price + 2 * HAND_SIZE else -1
    return 0


cdef inline int seeds_on(const Rules* rules, const Table* table, int card, Site site) noexcept nogil:
    return seeds_for(rules, &table.patch, under_crows(table.crows), card, site)


cdef int appeal_of_play(const Rules* rules, const Table* table, int card, int cell) noexcept nogil:
    cdef const Patch* patch = &table.patch
    cdef int plot = NO_PLOT if card == SEEDLING else plot_at(patch, cell)
    cdef Site site = site_on(patch, patch.size, cell) if plot == NO_PLOT else site_of(patch, plot)
    cdef int seat, gain = seeds_on(rules, table, card, site)
    if rules.cards[card].ability == Ability.MOVE:
        gain += best_to_move(rules, table, plot)
    if card != CINDERELLA:
        return gain
    if rules.players == 1:
        return gain if cards_in_play(table) + table.compost_left <= HAND_SIZE else -DECISIVE
    for seat in range(rules.players):
        if table.scores[seat] > table.scores[table.seat] + gain:
            return -DECISIVE
    return DECISIVE


cdef int best_to_move(const Rules* rules, const Table* table, int own_plot) noexcept nogil:
    """A guess at a Gooligan's seeds: the most that a movable plot would score where it lies."""
    cdef const Patch* patch = &table.patch
    cdef Plots plots = movable_plots(rules, table)
    cdef int plot, best = 0
    while plots:
        plot = take_plot(&plots)
        if plot != own_plot:
            best = max(best, seeds_on(rules, table, top_card(patch, plot), site_of(patch, plot)))
    return best


cdef int appeal_of_perch(const Rules* rules, const Table* table, int plot) noexcept nogil:
    cdef int number = table.patch.number[plot]
    cdef bint needed = copies_in(&table.hands[table.seat], number + 1) > 0
    if rules.players == 1:
        # From a low plot Hungry has further to climb before it costs seeds.
        return -number - 8 * (needed and count_bits(table.patch.showing[number]) == 1)
    if needed or number >= CINDERELLA:
        return -1
    return seeds_on(rules, table, number + 1, site_of(&table.patch, plot))


cdef Move discard_misfits(const Rules* rules, const Table* table) noexcept nogil:
    cdef const Hand* hand = &table.hands[table.seat]
    cdef int[HAND_SIZE] misfits = [0, 0, 0]
    cdef int i, card, count = 0
    for i in range(hand.size):
        card = hand.cards[i]
        if card != SEEDLING and not is_gourd(card) and not table.patch.showing[card - 1]:
            misfits[count] = card
            count += 1
    if count == 0:
        return plain(Kind.KEEP)
    if rules.players == 1:
        return encode(Kind.DISCARD, misfits[count - 1], 0, 0)  # only the first is free
    return encode(Kind.DISCARD, misfits[0], misfits[1], misfits[2])

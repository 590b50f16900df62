# The agent `guide`: the rules of strategy.py, and nothing else. Change the words with the code.
#
# From its siblings: make_move, suited_plots from moves.pxi, and seeds_on from simple.pxi.

from gourdian_ext.core cimport MAX_MOVES, Move, Rng, State, below, count_bits
from gourdian_ext.enums.pumpkin cimport Ability, Kind, Phase
from gourdian_ext.enums.strategy cimport PumpkinRule
from gourdian_ext.search cimport Policy, keep_best


cdef enum:
    NO_PLAY = -1           # in place of the seeds of a card that cannot be played
    WORTH_A_REFRESH = 7    # cards in the hand, the deck and the discard pile
    WORTH_KEEPING = 3      # seeds, with several players
    GOOLIGAN_GUESS = 4     # the seeds that a card which moves a plot is taken for when discarding


cdef class GuidePolicy(Policy):
    """Each rule in turn keeps the moves that it likes best, and chance picks among those that are left."""

    cdef const Rules* rules
    cdef int followed  # bit n: rule n

    def __init__(self, PumpkinGame game not None, followed: list[int]) -> None:
        self.game, self.rules = game, &game.rules
        self.followed = sum([1 << rule for rule in set(followed)])

    cdef Move choose(self, const State* state, Rng* rng) noexcept nogil:
        cdef const Table* table = <const Table*>state
        cdef Move moves[MAX_MOVES]
        cdef double likings[MAX_MOVES]
        cdef int i, rule, count = list_moves(self.rules, table, moves)
        for rule in range(<int>PumpkinRule.DIG_FOR_SEEDS + 1):
            if self.followed >> rule & 1 and count > 1:
                for i in range(count):
                    likings[i] = liking(self.rules, table, <PumpkinRule>rule, moves[i])
                count = keep_best(moves, likings, count)
        return moves[below(rng, count)]


cdef double liking(const Rules* rules, const Table* table, PumpkinRule rule, Move move) noexcept nogil:
    """0 for a move that the rule says nothing about."""
    cdef int card = card_played(rules, table, move)
    if rule == PumpkinRule.CINDERELLA_LAST:
        return 0 if card != CINDERELLA else 1 if ends_well(rules, table, move) else -1
    if rule == PumpkinRule.ORANGE_FIRST:
        return 2 * (card == 4) + (card == 2) + (card == SEEDLING) if has_twos_to_play(rules, table) else 0
    if rule == PumpkinRule.HAND_FIRST:
        return has_twos_to_play(rules, table) and kind_of(move) == Kind.PLAY
    if rule == PumpkinRule.MOST_SEEDS:
        return seeds_of(rules, table, move)
    if rule == PumpkinRule.STAY_COMPACT:
        return compactness(&table.patch, move) if card or kind_of(move) == Kind.MOVE else 0
    if rule == PumpkinRule.CROWS_LOW:
        return liking_of_perch(rules, table, move) if kind_of(move) == Kind.CROW else 0
    if rule == PumpkinRule.SAVE_SEEDS:
        return liking_of_price(table, move)
    if kind_of(move) != Kind.DISCARD:
        return 0
    if rule == PumpkinRule.FREE_DISCARD:
        return liking_of_free_discard(rules, table, subject_of(move))
    return (
        liking_to_dig(rules, table, subject_of(move))
        + liking_to_dig(rules, table, source_of(move))
        + liking_to_dig(rules, table, target_of(move))
    )


cdef inline int card_played(const Rules* rules, const Table* table, Move move) noexcept nogil:
    """0 for a move that plays none."""
    if kind_of(move) == Kind.COMPOST:
        return rules.compost[table.compost_left]
    return subject_of(move) if kind_of(move) == Kind.PLAY else 0


cdef bint has_twos_to_play(const Rules* rules, const Table* table) noexcept nogil:
    cdef int copies[CARDS]
    count_unplayed(rules, table, copies)
    return copies[2] > 0


cdef int seeds_of(const Rules* rules, const Table* table, Move move) noexcept nogil:
    """The seeds of a moved plot, or of a play plus those of the best plot that it could then move."""
    cdef const Patch* patch = &table.patch
    cdef int plot
    if kind_of(move) == Kind.MOVE:
        plot = plot_at(patch, source_of(move))
        return seeds_on(rules, table, top_card(patch, plot), site_on(patch, plot, target_of(move)))
    if not card_played(rules, table, move):
        return 0
    cdef Table after = table[0]
    cdef Move moves[MAX_MOVES]
    cdef int i, moved = 0
    make_move(rules, &after, move)
    for i in range(list_moves(rules, &after, moves) if after.phase == Phase.MOVE else 0):
        moved = max(moved, seeds_of(rules, &after, moves[i]))
    return after.scores[table.seat] - table.scores[table.seat] + moved


cdef bint ends_well(const Rules* rules, const Table* table, Move move) noexcept nogil:
    """Whether playing an 8 now wins or, in solitaire, gives up no later turn."""
    if rules.players == 1:
        return cards_in_play(table) + table.compost_left <= HAND_SIZE
    cdef int seat, score = table.scores[table.seat] + seeds_of(rules, table, move)
    for seat in range(rules.players):
        if table.scores[seat] > score:
            return False
    return True


cdef int compactness(const Patch* patch, Move move) noexcept nogil:
    """The neighbours of the cell that is played on, or those that a moved plot gains."""
    cdef Plots neighbours = plots_touching(patch, target_of(move))
    if kind_of(move) != Kind.MOVE:
        return count_bits(neighbours)
    cdef int moved = plot_at(patch, source_of(move))
    return count_bits(neighbours & ~only(moved)) - count_bits(patch.links[moved])


cdef int liking_of_perch(const Rules* rules, const Table* table, Move move) noexcept nogil:
    cdef int plot = plot_at(&table.patch, target_of(move)), number = table.patch.number[plot]
    cdef Plots free = table.patch.showing[number] & ~blocked(rules, &table.patch, table.crows)
    cdef bint needed = copies_in(&table.hands[table.seat], number + 1) > 0 and not free & ~only(plot)
    return -number - CINDERELLA * needed


cdef int liking_of_price(const Table* table, Move move) noexcept nogil:
    cdef Kind kind = kind_of(move)
    if kind == Kind.REFRESH:
        return 1 if cards_in_play(table) >= WORTH_A_REFRESH else -1
    return -(kind == Kind.SCARECROW or kind == Kind.DISCARD and source_of(move) != 0)


cdef int seeds_if_kept(const Rules* rules, const Table* table, int card) noexcept nogil:
    """The most that `card` would score on the table as it stands, or NO_PLAY."""
    cdef Plots plots = suited_plots(rules, &table.patch, card) & ~blocked(rules, &table.patch, table.crows)
    cdef int best = rules.cards[card].base if card == SEEDLING else NO_PLAY
    if plots and rules.cards[card].ability == Ability.MOVE:
        return GOOLIGAN_GUESS
    while plots:
        best = max(best, seeds_on(rules, table, card, site_of(&table.patch, take_plot(&plots))))
    return best


cdef double liking_of_free_discard(const Rules* rules, const Table* table, int card) noexcept nogil:
    if has_twos_to_play(rules, table):
        return -1 if card == 2 else card
    cdef int seeds = NO_PLAY if card == CINDERELLA else seeds_if_kept(rules, table, card)
    return card if seeds == NO_PLAY else 1.0 / (2 + seeds)


cdef int liking_to_dig(const Rules* rules, const Table* table, int card) noexcept nogil:
    """`card` is 0 for none."""
    if card == 0:
        return 0
    return 1 if card != CINDERELLA and seeds_if_kept(rules, table, card) < WORTH_KEEPING else -1

# The relaxation's turns as data: a digest that guards stored bounds, and a list for the tests.
#
# From its siblings: Counts, Landing, crow_free and more (counts); Play, RelaxedTurn, play_turn (turns);
# count_spare (ceilings); Relaxed, relax, list_plays, MAX_PLAYS (relaxed_state); packed, perch_on
# (count_graph).

from libc.stdint cimport uint64_t

from gourdian_ext.core cimport Timeline, mix
from gourdian_ext.pumpkin cimport CINDERELLA, SEEDLING, PumpkinGame, Rules, Table


cdef uint64_t digest_of_turn(const Rules* rules, const Counts* counts, int card) noexcept nogil:
    cdef RelaxedTurn turn
    cdef Landing end
    cdef int i
    play_turn(rules, counts[0], Play(card, False), &turn)
    cdef uint64_t play = mix(mix(packed(counts) << 4 | card) + turn.seeds), digest = play
    for i in range(turn.ends):
        end = turn.landings[i]
        digest += mix(play + (end.perch[0] | end.perch[1] << 4 | end.price << 8 | end.fine << 16))
    return digest


cdef inline bint has_room(const Counts* counts, int crow) noexcept nogil:
    return counts.perch[crow] == 0 or crow_free(counts, counts.perch[crow]) >= 0


cdef uint64_t digest_from(const Rules* rules, Counts counts, int lowest_card) noexcept nogil:
    """Each set of numbers showing is met once, by playing the cards in rising order."""
    cdef int spare[LEVELS]
    cdef Counts after
    cdef uint64_t digest = 0
    cdef int perches, card
    count_spare(rules, &counts, spare)
    for perches in range(MAX_LANDINGS):
        perch_on(&counts, perches)
        for card in range(SEEDLING, LEVELS):
            if has_room(&counts, 0) and has_room(&counts, 1) and spare[card] and can_cover(&counts, card):
                digest += digest_of_turn(rules, &counts, card)
    perch_on(&counts, 0)
    for card in range(lowest_card, CINDERELLA):
        if spare[card] and can_cover(&counts, card):
            after = counts
            cover(&after, card)
            digest += digest_from(rules, after, card)
    return digest


def turns_digest(Timeline position not None) -> int:
    """Of every play, credit and landing that the relaxation allows in any count state from `position` on."""
    cdef PumpkinGame game = position.game
    cdef Counts counts
    cdef uint64_t digest
    counts_of(<const Table*>&position.now().state, &counts)
    counts.compost_left = counts.refresh_used = 0  # so the compost pile's cards are spare too
    with nogil:
        digest = digest_from(&game.rules, counts, SEEDLING)
    return digest


def relaxed_turns(Timeline position not None) -> list[tuple[int, int, tuple[int, int], int, int]]:
    """What the relaxation allows from the start of this turn, as (card, credit, the numbers under the crows
    afterwards, the scarecrow's price, Hungry's fine)."""
    cdef PumpkinGame game = position.game
    cdef Play plays[MAX_PLAYS]
    cdef RelaxedTurn turn
    cdef Relaxed relaxed
    cdef Landing end
    relax(<const Table*>&position.now().state, &relaxed)
    turns = []
    for i in range(list_plays(&game.rules, &relaxed, plays)):
        play_turn(&game.rules, relaxed.counts, plays[i], &turn)
        if not turn.ends:
            turns.append((plays[i].card, turn.seeds, (turn.counts.perch[0], turn.counts.perch[1]), 0, 0))
        for j in range(turn.ends):
            end = turn.landings[j]
            turns.append((plays[i].card, turn.seeds, (end.perch[0], end.perch[1]), end.price, end.fine))
    return turns

# Bounds on what can still happen to a solitaire score, from counts of cards alone. Each is proven for any
# solitaire position that is not finished and has no unknown cards.
#
# It takes nothing from its siblings.

from libc.string cimport memset

from gourdian_ext.core cimport Timeline, count_bits
from gourdian_ext.enums.pumpkin cimport Ability, Crow, Phase
from gourdian_ext.pumpkin cimport (
    CARDS, CINDERELLA, HAND_SIZE, HUNGRY_FINE, MAX_PLOTS, NOWHERE, SEEDLING, Card, Census, PumpkinGame,
    Rules, Table, cards_in_play, count_unplayed, gourds_in_play, has_crow, has_gourds, is_gourd, longest_run,
    most_seeds_among, most_spent, number_of, seeds_at,
)


# An overestimate of the rest of the game.
cdef struct Outlook:
    int plays[CARDS]  # how often each card can be played
    int shown[CARDS]  # how many plots can have each card on top, at any time from now on
    int plots         # how many plots there can be


cdef inline bint between_turns(const Table* table) noexcept nogil:
    return table.phase == Phase.PLAY or table.phase >= Phase.DRAW


cdef int plays_left(const Rules* rules, const Table* table) noexcept nogil:
    if rules.turn_limit:
        return rules.turn_limit - table.turn - (not between_turns(table))
    # A turn starts only with a full hand, so the last two cards are never played.
    if cards_in_play(table) < HAND_SIZE:
        return 0
    # A gourd that leaves is played once, and brings back one stack, whose top card is at most a 7.
    cdef int recycled = (CINDERELLA - 1) * gourds_in_play(table) if rules.gourds_leave else 0
    return cards_in_play(table) - (HAND_SIZE - 1) + table.compost_left + recycled


cdef int most_forced_loss(const Rules* rules, const Table* table) noexcept nogil:
    """A player who buys nothing loses only Hungry's fines, at most one a turn."""
    if not has_crow(rules, Crow.HUNGRY):
        return 0
    cdef int crow_phases = plays_left(rules, table) + (Phase.PLAY < table.phase < Phase.DISCARD)
    return min(table.scores[0], HUNGRY_FINE * crow_phases)


cdef int most_spending(const Rules* rules, const Table* table) noexcept nogil:
    """With this many seeds every power stays affordable and every fine is paid in full, so more change
    nothing about the rest of the game."""
    cdef int turns = plays_left(rules, table) + (not between_turns(table))
    return most_spent(rules, table.refresh_used, turns)


cdef void look_ahead(const Rules* rules, const Table* table, int turns, Outlook* outlook) noexcept nogil:
    cdef int card
    count_unplayed(rules, table, outlook.plays)
    if has_gourds(rules):
        outlook.plots = MAX_PLOTS
        for card in range(1, CARDS):
            outlook.shown[card] = rules.cards[card].copies
            if not rules.gourds_leave:  # any card can come round again
                outlook.plays[card] = turns if rules.cards[card].copies else 0
            elif rules.cards[card].copies and not is_gourd(card):  # a stack has at most one of each number
                outlook.plays[card] += gourds_in_play(table)
    else:
        for card in range(1, CARDS):
            if card != SEEDLING:
                outlook.plays[card] = min(outlook.plays[card], outlook.shown[card - 1])
            outlook.shown[card] = outlook.plays[card]
            outlook.shown[card] += 0 if is_gourd(card) else count_bits(table.patch.showing[card])
        outlook.plots = table.patch.size + outlook.plays[SEEDLING]
    outlook.plays[CINDERELLA] = min(outlook.plays[CINDERELLA], 1)


cdef int credit_among(const Rules* rules, const Census* census, int card) noexcept nogil:
    """The most that `card` can score when it is played or moved. An 8 that copies a run may end that run
    itself, which the census leaves out."""
    cdef const Card* face = &rules.cards[card]
    cdef int other, run, number, seeds = most_seeds_among(rules, census, card, False)
    if card != CINDERELLA or face.ability != Ability.COPY:
        return seeds
    for other in range(1, CARDS):
        number = number_of(other)
        if rules.cards[other].ability != Ability.SEQUENCE or not (face.crows or face.numbers >> number & 1):
            continue
        while number < CINDERELLA and census.showing[number]:
            number += 1
        if number == CINDERELLA:
            run = longest_run(rules, census.showing, number_of(other)) + 1
            seeds = max(seeds, seeds_at(face, seeds_at(&rules.cards[other], run)))
    return seeds


cdef int credit_each_card(
    const Rules* rules, const int* shown, int fewest_plots, int most_plots, int* credits
) noexcept nogil:
    """By card, the most that a play can score while no more than `shown` plots have each card on top.
    Returns the most that a chain of Gooligans can."""
    cdef Census census
    cdef int card, chain = 0, moved = 0
    memset(census.showing, 0, sizeof(census.showing))
    census.perch[0] = census.perch[1] = NOWHERE
    census.fewest_plots, census.most_plots = fewest_plots, most_plots
    for card in range(1, CARDS):
        census.showing[number_of(card)] += shown[card]
    for card in range(1, CARDS):
        credits[card] = credit_among(rules, &census, card) if shown[card] else 0
        if rules.cards[card].ability == Ability.MOVE:
            chain += credits[card] * shown[card]
        elif card != CINDERELLA:  # it ends the game, so it is never moved
            moved = max(moved, credits[card])
    # A chain activates each Gooligan at most once, and ends at one other card.
    for card in range(1, CARDS):
        if rules.cards[card].ability == Ability.MOVE:
            credits[card] = chain + moved
    return chain + moved


cdef int most_gain(const Rules* rules, const Table* table) noexcept nogil:
    """Credit each card that could be played with the most that it could score, and take the best cards."""
    cdef Outlook outlook
    cdef int credit[CARDS]
    cdef int card, best, count, turns = plays_left(rules, table)
    look_ahead(rules, table, turns, &outlook)
    cdef int chain = credit_each_card(rules, outlook.shown, table.patch.size, outlook.plots, credit)
    cdef int gain = chain if table.phase == Phase.MOVE else 0
    while turns > 0:
        best = 0
        for card in range(1, CARDS):
            if outlook.plays[card] and (best == 0 or credit[card] > credit[best]):
                best = card
        if best == 0:
            break
        count = min(turns, outlook.plays[best])
        gain += count * credit[best]
        turns -= count
        outlook.plays[best] = 0
    return gain


def counting_bound(Timeline position not None) -> int:
    """From counting cards alone: no game from `position`, which is not over, ends higher."""
    cdef PumpkinGame game = position.game
    cdef const Table* table = <const Table*>&position.now().state
    return table.scores[0] + most_gain(&game.rules, table)

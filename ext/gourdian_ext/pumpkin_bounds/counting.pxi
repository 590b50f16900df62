# Bounds on what can still happen to a solitaire score, from counts of cards alone.

from gourdian_ext.core cimport count_bits
from gourdian_ext.enums.pumpkin cimport Ability, Crow, Phase, Region
from gourdian_ext.pumpkin cimport (
    CARDS, CINDERELLA, HAND_SIZE, HUNGRY_FINE, MAX_PLOTS, SEEDLING, Card, Rules, Table, cards_in_play,
    count_unplayed, has_crow, has_gourds, is_gourd, most_spent,
)


# An overestimate of the rest of the game.
cdef struct Outlook:
    int plays[CARDS]  # how often each card can be played
    int shown[CARDS]  # how many plots can have each card on top, at any time from now on
    int plots         # how many plots there can be


cdef inline bint between_turns(const Table* table) noexcept nogil:
    return table.phase == Phase.PLAY or table.phase >= Phase.DRAW


cdef int plays_left(const Rules* rules, const Table* table) noexcept nogil:
    if has_gourds(rules):
        return rules.turn_limit - table.turn - (not between_turns(table))
    # A turn starts only with a full hand, so the last two cards are never played.
    if cards_in_play(table) < HAND_SIZE:
        return 0
    return cards_in_play(table) - (HAND_SIZE - 1) + table.compost_left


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


cdef int most_waived(const Rules* rules, const Table* table) noexcept nogil:
    """The fines that the score's floor at 0 could waive: one in each turn after it might be reached."""
    if not has_crow(rules, Crow.HUNGRY):
        return 0
    cdef int turns = plays_left(rules, table) + (not between_turns(table))
    cdef int safe_turns = turns
    while safe_turns > 0 and most_spent(rules, table.refresh_used, safe_turns) > table.scores[0]:
        safe_turns -= 1
    return HUNGRY_FINE * (turns - safe_turns)


cdef void look_ahead(const Rules* rules, const Table* table, int turns, Outlook* outlook) noexcept nogil:
    cdef int card
    if has_gourds(rules):  # any card can come round again
        outlook.plots = MAX_PLOTS
        for card in range(1, CARDS):
            outlook.shown[card] = rules.cards[card].copies
            outlook.plays[card] = turns if rules.cards[card].copies else 0
    else:
        count_unplayed(rules, table, outlook.plays)
        for card in range(1, CARDS):
            if card != SEEDLING:
                outlook.plays[card] = min(outlook.plays[card], outlook.shown[card - 1])
            outlook.shown[card] = outlook.plays[card]
            outlook.shown[card] += 0 if is_gourd(card) else count_bits(table.patch.showing[card])
        outlook.plots = table.patch.size + outlook.plays[SEEDLING]
    outlook.plays[CINDERELLA] = min(outlook.plays[CINDERELLA], 1)


cdef int most_plots_counted(const Rules* rules, const Outlook* outlook, int card) noexcept nogil:
    cdef const Card* face = &rules.cards[card]
    cdef int number = SEEDLING if is_gourd(card) else card
    cdef int other, length = 1, matching = 0, itself = face.numbers >> number & 1
    if face.ability == Ability.SEQUENCE:
        if has_gourds(rules):
            return CINDERELLA
        other = number - 1
        while other >= 1 and outlook.shown[other]:
            length, other = length + 1, other - 1
        other = number + 1
        while other <= CINDERELLA and outlook.shown[other] and (
            other < CINDERELLA or rules.cards[CINDERELLA].ability == Ability.MOVE
        ):
            length, other = length + 1, other + 1
        return length
    if face.crows:
        return 2
    for other in range(1, CARDS):
        matching += outlook.shown[other] * (face.numbers >> (SEEDLING if is_gourd(other) else other) & 1)
    cdef int others = min(matching - itself, outlook.plots - 1)
    if face.where == Region.ADJACENT or face.where == Region.SURROUNDING:
        others = min(others, 4 if face.where == Region.ADJACENT else 8)
    return others + (itself & face.include_self)


cdef int most_gain(const Rules* rules, const Table* table) noexcept nogil:
    """Each is proven for any solitaire position that is not finished and has no unknown cards. Credit each
    card that could be played with the most that it could score, and take the best cards."""
    cdef Outlook outlook
    cdef int credit[CARDS]
    cdef const Card* face
    cdef int card, best, count, chain = 0, moved = 0, turns = plays_left(rules, table)
    look_ahead(rules, table, turns, &outlook)
    for card in range(1, CARDS):
        face = &rules.cards[card]
        credit[card] = face.base
        if not outlook.shown[card]:
            continue
        if face.ability == Ability.MOVE:
            chain += face.base * outlook.shown[card]
            continue
        if face.each:
            credit[card] += face.each * most_plots_counted(rules, &outlook, card)
        if card != CINDERELLA:  # it ends the game, so it is never moved
            moved = max(moved, credit[card])
    # A chain activates each Gooligan at most once, and ends at one other card.
    for card in range(1, CARDS):
        if rules.cards[card].ability == Ability.MOVE:
            credit[card] = chain + moved

    cdef int gain = chain + moved if table.phase == Phase.MOVE else 0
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

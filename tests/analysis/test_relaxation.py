"""Every real turn is one that the game without geometry allows, for no fewer seeds."""

import random
from collections import defaultdict

import pytest

import gourdian
from gourdian.games.pumpkin.table import Phase, Table
from gourdian_ext.pumpkin_bounds import relaxed_turns
from tests.pumpkin.samples import PAIRS, random_rules, thrifty_move
from tests.search.made_up import made_up

MOST_STEPS = 300  # of one turn's plays and chains; past that, a random part of them
MOST_PHASES = 10  # the crow phases followed to all their ends, in one turn


def ends_of_play(timeline, rng):
    """(card, seeds, position) for each way to finish the play phase."""
    start, found, seen = Table.of(timeline), [], set()
    waiting = [(timeline, None, move) for move in timeline.legal_moves()]
    for _ in range(MOST_STEPS):
        if not waiting:
            break
        before, card, move = waiting.pop(rng.randrange(len(waiting)))
        after = before.snapshot()
        after.push(move)
        table = Table.of(after)
        if table.plots == start.plots and card is None:  # Refresh, or stopping
            continue
        card = card or table.plots[table.played].number if table.played is not None else 8
        key = card, table.scores, table.activated, table.phase, frozenset(table.plots.items())
        if key in seen:
            continue
        seen.add(key)
        if table.phase == Phase.MOVE:
            waiting += [(after, card, move) for move in after.legal_moves()]
        else:
            found.append((card, table.scores[0] - start.scores[0], after))
    return found


def ends_of_crows(timeline):
    """The tables after every scarecrow and every choice of plot."""
    for move in timeline.legal_moves():
        timeline.push(move)
        table = Table.of(timeline)
        yield from ends_of_crows(timeline) if table.phase == Phase.CROW else [table]
        timeline.pop()


def check_turn(state, rng):
    """Returns how many ends of a crow phase it checked."""
    credits, landings, checked = {}, defaultdict(dict), 0
    for card, credit, perches, price, fine in relaxed_turns(state._timeline):
        credits[card], landings[card][perches] = credit, (price, fine)
    for index, (card, seeds, after) in enumerate(ends_of_play(state._timeline, rng)):
        assert seeds <= credits.get(card, -1), (card, state.dumps())
        if after.is_over or index >= MOST_PHASES:
            continue
        score = after.scores()[0]
        for table in ends_of_crows(after):
            perches = tuple(0 if cell is None else table.plots[cell].number for cell in table.perches)
            paid = 0 if table.scarecrow is None else table.plots[table.scarecrow].number
            assert perches in landings[card], (card, perches, state.dumps())
            price, fine = landings[card][perches]
            assert price <= paid, (card, perches, state.dumps())
            assert table.scores[0] == max(score - paid - fine, 0), (card, perches, state.dumps())
            checked += 1
    return checked


@pytest.mark.parametrize("crows", PAIRS, ids="-".join)
@pytest.mark.parametrize("shipped", [True, False], ids=["shipped", "random"])
def test_turns_from_play(crows, shipped):
    rng, checked = random.Random(f"{crows} {shipped}"), 0
    while checked < 5000:
        state = gourdian.new(crows=crows, rules=None if shipped else random_rules(rng))
        while not state.is_over:
            if state.phase == "play" and rng.random() < 0.4:
                checked += check_turn(state, rng)
            state.push(thrifty_move(state, rng))


@pytest.mark.parametrize("crows", PAIRS, ids="-".join)
def test_made_up_turns(crows):
    """Small patches of large groups, where Greedy stays, leaves, or closes a number to Hungry."""
    rng, checked = random.Random(str(crows)), 0
    for _ in range(100):
        _, state = made_up(crows, rng, 6, plots=(5, 8), movers=0.05, seedlings=1)
        checked += check_turn(state, rng)
    assert checked > 1000

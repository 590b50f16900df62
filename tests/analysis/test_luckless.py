"""The luck that the high end charges for, against the real game's draws and a search of all its lines."""

import random
import re

import numpy as np
import pytest

import gourdian
from gourdian.games.pumpkin.table import Table
from gourdian_ext.pumpkin_bounds import (
    Ceilings,
    ExpectedBound,
    HandValueCache,
    PenalisedBound,
    with_known_draws,
)
from gourdian_ext.search import Budget
from tests.pumpkin.samples import PAIRS, deck_of, random_rules, thrifty_move


@pytest.mark.parametrize("crows", [pair for pair in PAIRS if "hungry" not in pair], ids="-".join)
def test_the_luck_that_the_high_end_charges_averages_nothing(crows):
    rng, spreads = random.Random(str(crows)), []
    for _ in range(6):
        state = gourdian.new(crows=crows, rules=random_rules(rng, small=True))
        menus, timeline = HandValueCache(Ceilings(state._variant.engine, 2**25), 2**16), state._timeline
        while not state.is_over:
            if state.is_chance:
                gains = {}
                for code, odds in timeline.outcomes():
                    timeline.push(code)
                    gains[code] = odds, menus.expected_gain(timeline)
                    timeline.pop()
                mean = sum(odds * gain for odds, gain in gains.values())
                assert menus.expected_gain(timeline) == pytest.approx(mean), state.dumps()
                spreads.append(max(gain for _, gain in gains.values()) - mean)
            state.push(thrifty_move(state, rng))
    assert max(spreads) > 0.1


def best_less_luck(opening, deal, menus, share):
    """Over every line of the real game. No card looks at the patch, so one cell for each will do."""
    known = {}

    def gain(state, draws):
        if state.is_over:
            return 0
        table = Table.of(state._timeline)
        numbers = {cell: plot.number for cell, plot in table.plots.items()}
        marks = [numbers.get(cell) for cell in (*table.perches, table.played)]
        piles = table.hands, table.discard, table.compost_left, table.refresh_used, draws
        key = str((sorted(numbers.values()), marks, piles, table.phase, min(table.scores[0], 8)))
        if key not in known:
            known[key] = (
                drawn(state, draws + 3 - len(table.hands[0])) if state.is_chance else chosen(state, draws)
            )
        return known[key]

    def drawn(state, draws):
        after = state.copy()
        after.draw_from(deal)
        luck = menus.expected_gain(after._timeline) - menus.expected_gain(state._timeline)
        return gain(after, draws) - share * luck

    def chosen(state, draws):
        gains = []
        for move in {re.sub(r" [a-z]\d+$", "", str(move)): move for move in state.legal_moves()}.values():
            after = state.copy()
            after.push(move)
            gains.append(after.scores[0] - state.scores[0] + gain(after, draws))
        return max(gains)

    return gain(opening, 0)


def flat_opening():
    rules = deck_of(7, 2, 2, 2, 2, 2, 2, 1) | {"powers": {"scarecrow": False, "extra_discard": False}}
    for card in range(2, 8):
        rules["cards"][str(card)] |= {"ability": "count", "base": card, "each": 0}
    return gourdian.new(crows="aggressive,shy", rules=rules)


def search_of(opening, deal, unforeseen_cards):
    ceilings = Ceilings(opening._variant.engine, 2**25)
    menus, ending = (
        HandValueCache(ceilings, 2**16),
        ExpectedBound(ceilings, None, 2**22, unforeseen_cards, False),
    )
    return PenalisedBound(with_known_draws(opening._timeline, deal, []), menus, ending, 2**20), menus


@pytest.mark.parametrize("deal", range(4))
def test_where_the_patch_does_not_matter_the_limit_is_the_best_real_line(deal):
    search, menus = search_of(flat_opening(), deal, 0)
    limit = search.search(Budget())
    assert search.finished
    assert limit != round(limit)  # so luck has a part in it
    assert limit == pytest.approx(best_less_luck(flat_opening(), deal, menus, search.share))
    assert search_of(flat_opening(), deal, 0)[0].search(Budget(work=5)) >= limit


def test_however_much_is_foreseen_the_mean_is_not_below_the_truth():
    opening = flat_opening()
    truth = search_of(opening, 0, 15)[0].search(Budget())  # with every card left to chance
    assert truth == pytest.approx(gourdian.solve(opening, nodes=10**8, memory=32).lower)
    for unforeseen_cards in (0, 9):
        limits = np.array(
            [search_of(opening, deal, unforeseen_cards)[0].search(Budget()) for deal in range(200)]
        )
        assert limits.mean() >= truth - 3 * limits.std() / np.sqrt(len(limits))

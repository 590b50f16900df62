"""The real-chance bound, against plain expectimax of the real game and of its own graph, and the solver."""

import random
from collections import defaultdict
from functools import cache
from itertools import combinations

import pytest

import gourdian
from gourdian.games.pumpkin.bounds.real_chance import count_graph
from gourdian.games.pumpkin.bounds.real_chance.run import RealChanceRun
from gourdian.games.pumpkin.table import Phase, Table
from gourdian.runtime.limits import Limits
from gourdian_ext.search import Budget
from tests.pumpkin.samples import PAIRS, deck_of, random_rules, thrifty_move
from tests.search.made_up import made_up, solved_endings

SMALL = deck_of(8, 4, 4, 2, 1, 1, 1, 1)
EXACT = 1e-8

each_pair = pytest.mark.parametrize("crows", PAIRS, ids="-".join)


def bound(state, megabytes=64, slack=None, threads=1):
    limits = Limits(None, None, threads, megabytes)
    return RealChanceRun(state._variant.rules, state._timeline, limits, None, slack).finish()


def graph_value(state):
    """The game on the graph by plain expectimax, with real hands and piles and no rounding."""
    graph = count_graph.build_graph(state._timeline, 2**26, Budget())
    ceilings, price, arcs = (
        graph.nodes["ceiling"].tolist(),
        state._variant.rules.extra_discard,
        defaultdict(list),
    )
    for source, *arc in graph.arcs.tolist():
        arcs[source].append(arc)

    def without(cards, *taken):
        rest = list(cards)
        for card in taken:
            rest.remove(card)
        return tuple(rest)

    def follow(then, target, reach, *piles):
        return reach if target < 0 else reach - ceilings[target] + then(target, *piles)

    @cache
    def draw(node, hand, deck, pile):
        if len(hand) == 3:
            return min(play(node, hand, deck, pile), ceilings[node])
        deck, pile = (deck, pile) if deck else (pile, ())
        return sum(draw(node, tuple(sorted((*hand, c))), without(deck, c), pile) for c in deck) / len(deck)

    def play(node, hand, deck, pile):
        gains = [0]
        for target, reach, card, barred in arcs[node]:
            if card == count_graph.REFRESHING and not any(barred >> held & 1 for held in hand):
                gains.append(follow(draw, target, reach, (), deck, tuple(sorted(pile + hand))))
            elif card == count_graph.FROM_COMPOST or card in hand:
                gains.append(follow(discard, target, reach, without(hand, *[card] * (card > 0)), deck, pile))
        return max(gains)

    @cache
    def discard(node, hand, deck, pile):
        return max(
            draw(node, without(hand, *cards), deck, tuple(sorted(pile + cards)))
            - (price or 0) * max(n - 1, 0)
            for n in range(2 if price is None else 4)
            for cards in combinations(hand, n)
        )

    table = Table.of(state._timeline)
    then = discard if Phase.PLAY < table.phase < Phase.DRAW else draw
    piles = table.hands[0], table.unseen, table.discard
    return state.scores[0] + max(follow(then, target, reach, *piles) for target, reach, *_ in arcs[-1])


@each_pair
def test_it_is_never_under_plain_expectimax_at_any_slack_or_memory(crows):
    for index, (state, truth) in enumerate(solved_endings(crows)):
        whole = bound(state)
        loose = bound(state, megabytes=(0.01, 0.05, 64)[index % 3], slack=index % 4 - 1)
        assert truth - EXACT <= whole.value <= whole.ceiling, state.dumps()
        assert truth - EXACT <= loose.value <= loose.ceiling, state.dumps()


@each_pair
def test_its_tables_agree_with_plain_expectimax_of_its_graph_in_every_phase(crows):
    rng, phases, tight = random.Random(str(crows)), set(), 0
    for _ in range(4):
        _, state = made_up(crows, rng, 6)
        for _ in range(6):
            if not state.is_over:
                excess = bound(state).value - graph_value(state)
                assert excess >= -EXACT, state.dumps()
                tight += excess < 0.02  # a loss that is too large for a table is clipped
                phases.add(state.phase)
                state.push(thrifty_move(state, rng))
    assert tight >= 12
    assert phases >= {"play", "scarecrow", "discard", "draw"}


@pytest.mark.parametrize("seed", range(2))
def test_with_a_compost_pile_its_tables_agree_with_plain_expectimax_of_its_graph(seed):
    rules = deck_of(7, 3, 3, 1, 1, 0, 0, 1) | {"powers": {"refresh": seed, "extra_discard": 1}}
    state = gourdian.new(crows=PAIRS[seed + 1], rules=rules)
    assert 0 <= bound(state).value - graph_value(state) + EXACT < 0.02


@each_pair
def test_it_is_never_under_the_solvers_lower_bound_from_an_opening(crows):
    state = gourdian.new(crows=crows, rules=random_rules(random.Random(f"opening {crows}"), small=True))
    lower = gourdian.solve(state, nodes=30_000, memory=8).lower
    values = [bound(state, slack=slack).value for slack in (-1, 1, 4, None)]
    assert values == sorted(values, reverse=True)
    assert lower - EXACT <= min(values[-1], bound(state, megabytes=0.3).value)


def test_where_the_patch_does_not_matter_it_is_the_true_value():
    rules = deck_of(7, 2, 2, 2, 2, 2, 1, 1) | {"powers": {"scarecrow": False, "refresh": False}}
    for card in range(2, 8):
        rules["cards"][str(card)] |= {"ability": "count", "base": card, "each": 0}
    state = gourdian.new(crows="aggressive,shy", rules=rules)
    truth, found = gourdian.solve(state, nodes=10**8, memory=32), bound(state)
    assert truth.exact
    assert truth.lower - EXACT <= found.value < truth.lower + 0.02 < found.ceiling - 1


def test_the_threads_change_nothing_even_when_the_ring_is_tight():
    state = gourdian.new(rules=SMALL)
    alone, together = (bound(state, megabytes=6, threads=threads) for threads in (1, 4))
    assert alone == together
    assert alone.value < alone.ceiling

"""What a rival's recent choices say about its hand."""

import math
from collections import Counter

import pytest

import gourdian
from gourdian.engine.agents import InstantAgent, SearchAgent
from gourdian.engine.searcher import Searcher
from gourdian.model import Record
from gourdian.runtime.limits import Limits
from gourdian.session import Session
from gourdian_ext.search import Belief

SAMPLES = 600
BESIDE_THE_TABLE = dict.fromkeys(["draws", "memory"])


def turns(deal, **options):
    """The states of a game between two `instant`, each at the start of a turn."""
    state = gourdian.new(players=2, deal=deal, **options)
    agent = InstantAgent(Searcher(state._variant).evaluator)
    while not state.is_over:
        yield state.copy()
        for code in agent.moves(state.view(state.player), None):
            state._timeline.push(code)
        state.draw_from(deal)


def agents_view(state):
    return SearchAgent(Searcher(state._variant), Limits(None, 1)).view_of(state)


def rivals_hand(state, timeline):
    return tuple(gourdian.State(state._variant, timeline).to_dict()["hands"][1 - state.player])


def worlds(state):
    view = agents_view(state)
    network = Searcher(state._variant).evaluator.network()
    return Belief(view._trail, view._timeline, network, 0).determinizations()


def hands_that_fit(state):
    return Counter(rivals_hand(state, state._timeline.sample(state.player, seed)) for seed in range(SAMPLES))


def as_data(view):
    return [(before.to_bytes(), move) for before, move in view._trail]


@pytest.mark.parametrize("rules", [None, "examples/gourds.toml"])
def test_every_world_fits_the_view(rules):
    for state in list(turns(1, rules=rules))[:40]:
        found, view = worlds(state), state.view(state.player).to_dict()
        assert sum(odds for _, odds in found) == pytest.approx(1)
        for world, _ in found[::7]:
            assert not world.has_unknown_cards
            seen = gourdian.State(state._variant, world).view(state.player).to_dict()
            assert seen | BESIDE_THE_TABLE == view | BESIDE_THE_TABLE


def test_a_hand_that_a_reshuffle_showed_is_not_forgotten():
    shown = [state for deal in range(3) for state in turns(deal) if "memory" in state.dumps()][::3]
    assert shown
    for state in shown:
        likely = {rivals_hand(state, world) for world, odds in worlds(state) if odds > 0.05}
        assert likely <= hands_that_fit(state).keys()


def test_the_true_hand_is_likelier_for_knowing_the_choices():
    gains = []
    for state in [state for deal in range(2) for state in turns(deal)][::2]:
        truth = rivals_hand(state, state._timeline)
        odds = sum(odds for world, odds in worlds(state) if rivals_hand(state, world) == truth)
        gains.append(math.log2(odds * SAMPLES / max(hands_that_fit(state)[truth], 1)))
    assert sum(gains) / len(gains) > 0.2


def test_a_trail_is_the_same_whatever_the_rival_drew():
    state = gourdian.new(players=2, deal=1)
    while state.player == 0 and not state.is_chance:
        state.push(state.legal_moves()[-1])
    ends = []
    for draw, _ in state.chance_outcomes():
        ends.append(state.copy())
        ends[-1].push(draw)
        ends[-1].draw_from(1)
    assert len({end.dumps() for end in ends}) > 1
    assert all(as_data(agents_view(end)) == as_data(agents_view(ends[0])) for end in ends)


def followed(state):
    record = Record.at(gourdian.State(state._variant, state._timeline.origin()))
    for code in state._timeline.history():
        record.push(state._variant.move_text(code))
    return Session(record.seen_by(state.player))


def test_a_game_followed_at_the_table_has_the_trail_that_an_agent_gets():
    state = list(turns(1))[8]
    assert as_data(followed(state).view()) == as_data(agents_view(state)) != []


def test_a_trail_stops_at_a_table_that_was_set_right():
    session = followed(list(turns(1))[8])
    session.set_table(session.view())
    assert not session.view()._trail


def test_only_a_game_under_way_has_a_hint_that_depends_on_its_past():
    state = list(turns(1))[8]
    positions = gourdian.loads(state.dumps()), state, state.view(state.player), followed(state).view()
    with gourdian.Engine() as engine:
        first = engine.analyse(positions[0], iterations=120, explain=False)
        in_game = engine.analyse(positions[3], iterations=120, explain=False)
    hints = [gourdian.hint(position, iterations=120, explain=False).turns for position in positions]
    assert hints[:3] == [first.turns] * 3
    assert hints[3] == in_game.turns != first.turns

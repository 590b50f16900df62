"""The Python API raises or works, whatever it is given."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import numpy as np
import pytest

import gourdian

GAMES = [{}, {"players": 3}, {"game": "farmageddon"}]


@pytest.fixture(params=GAMES, ids=["solitaire", "3-players", "farmageddon"])
def state(request):
    return gourdian.new(**request.param, deal=1)


def test_there_is_nothing_to_pop_at_the_start(state):
    start = gourdian.loads(state.dumps())
    with pytest.raises(gourdian.GourdianError, match="no move to take back"):
        start.pop()
    assert start.dumps() == state.dumps()


def test_a_stale_or_foreign_move_changes_nothing(state):
    drawn = state.copy().pop()
    foreign = gourdian.new("pumpkin" if state.game == "farmageddon" else "farmageddon", deal=1).legal_moves()
    before = state.record()
    for move in [drawn, foreign[0], None, 7, b"keep", ["keep"]]:
        with pytest.raises((gourdian.IllegalMoveError, gourdian.InvalidMoveError)):
            state.push(move)
    assert state.record() == before


@pytest.mark.parametrize(
    "call",
    [
        lambda state: gourdian.hint("opening.toml"),
        lambda state: gourdian.hint(state, time="1"),
        lambda state: gourdian.hint(state, time=10**400),
        lambda state: gourdian.hint(state, iterations=10**5000),
        lambda state: gourdian.hint(state, seed=-1),
        lambda state: gourdian.hint(state, engine=None),
        lambda state: gourdian.loads(state.dumps().encode()),
        lambda state: gourdian.load(None),
        lambda state: gourdian.load("nul\0.toml"),
        lambda state: gourdian.new(rules=3),
        lambda state: gourdian.new(rules={"cards": None}),
        lambda state: gourdian.new(players="2"),
        lambda state: gourdian.train(games=1, out="nul\0.npz"),
        lambda state: gourdian.train(games=1, out="x" * 300),
        lambda state: gourdian.match(["simple", "random"], stop=True),
        lambda state: gourdian.study(vary="powers.refresh=4", stop=True),
        lambda state: state.view(-1),
        lambda state: state.view(0).sample(Random(0)),
        lambda state: state.draw_from(None),
    ],
)
def test_a_wrong_argument_is_a_fault_in_input(call):
    with pytest.raises(gourdian.GourdianError):
        call(gourdian.new(deal=1))


@pytest.fixture
def eager_thread_switches():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.usefixtures("eager_thread_switches")
def test_threads_that_share_a_state_leave_a_legal_game(state):
    def meddle(seed):
        rng = Random(seed)
        actions = [
            *[lambda: state.push(rng.choice(state.legal_moves() or ["keep"]))] * 6,
            state.pop,
            lambda: state.draw_from(seed),
            lambda: state.view(0).sample(np.random.default_rng(seed)),
            lambda: gourdian.hint(state, engine="ismcts", iterations=2, memory=1),
        ]
        for _ in range(100):
            with suppress(gourdian.GourdianError):
                rng.choice(actions)()
        return state.dumps()

    with ThreadPoolExecutor(4) as pool:
        for text in pool.map(meddle, range(4)):
            assert gourdian.loads(text).dumps() == text
    assert gourdian.loads(state.record()).dumps() == state.dumps()

"""Faults that users of other engines report, tried on each of ours."""

import threading

import pytest

import gourdian
from tests.pumpkin.samples import position

NEVER = 10**14  # iterations or nodes; a search that ignores its other limit hangs


@pytest.fixture(params=["auto", "ismcts", "expectimax"])
def engine(request):
    return request.param


@pytest.fixture
def opening():
    return gourdian.new(deal=1)


def test_a_seed_reproduces_whatever_was_searched_in_between(engine, opening):
    first = gourdian.hint(opening, engine=engine, iterations=300, seed=5)
    gourdian.hint(opening, engine=engine, iterations=900, seed=6)
    assert gourdian.hint(opening, engine=engine, iterations=300, seed=5).turns == first.turns


def test_seeds_differ(opening):
    assert len({gourdian.hint(opening, engine="ismcts", iterations=50, seed=s).value for s in range(3)}) == 3


def test_a_finished_game_gets_its_result(engine):
    state = position("7 3 1A 1H 1", "play 8 d4", hand=[2, 7, 8])
    hint, solution = gourdian.hint(state, engine=engine), gourdian.solve(state)
    assert (hint.turns, hint.value, solution.moves, solution.lower, solution.upper) == ((), 28, (), 28, 28)


def test_a_forced_move_gets_a_value(engine):
    [turn] = gourdian.hint(position("7 3 1A 1H 1", hand=[6, 7, 8]), engine=engine, iterations=50).turns
    assert (list(map(str, turn.moves)), turn.value, turn.gap) == (["play 8 d4"], pytest.approx(28), 0)


@pytest.mark.parametrize(("iterations", "threads"), [(1, 1), (1, 2), (400, 2)])
def test_hints_are_whole_legal_turns_and_leave_the_state_alone(engine, opening, iterations, threads):
    before = opening.record()
    turns = gourdian.hint(opening, engine=engine, iterations=iterations, threads=threads).turns
    assert opening.record() == before
    assert len({turn.moves[0] for turn in turns}) == len(turns) > 0
    for turn in turns:
        state = opening.copy()
        for move in turn.moves:
            assert not state.is_chance
            state.push(move)
        assert state.phase in ("draw", "play")


def test_a_time_limit_ends_a_hint(engine, opening):
    assert 0 < gourdian.hint(opening, engine=engine, time=0.05, iterations=NEVER).iterations < NEVER


def test_a_time_limit_ends_the_solver(opening):
    before, solution = opening.record(), gourdian.solve(opening, time=0.05, nodes=NEVER)
    assert (solution.exact, solution.stopped, opening.record()) == (False, "time", before)
    assert solution.lower < solution.upper


def test_a_stop_request_still_gives_a_result(engine, opening):
    stop = threading.Event()
    stop.set()
    assert gourdian.hint(opening, engine=engine, iterations=NEVER, stop=stop).turns
    assert gourdian.solve(opening, nodes=NEVER, stop=stop).stopped == "interrupt"


def test_a_full_tree_does_not_end_the_search(opening):
    hint = gourdian.hint(opening, engine="ismcts", rollout="random", iterations=40_000, memory=1)
    assert hint.iterations == 40_000


def test_shallow_sweeps_never_pass_for_deep_ones():
    rows = "6 1 . . ./. 3 2 . ./. 5A 1 2 1/3 5 . . ./. 7H 3 . ./. 2 . . ."
    state = position(rows, hand=[3, 4, 8], discard=[6, 7])
    exact = gourdian.solve(state, nodes=10**8)
    assert exact.exact
    for nodes in (exact.nodes // 8, exact.nodes // 2, exact.nodes):
        part = gourdian.solve(state, nodes=nodes + 1, memory=1)
        assert part.lower - 1e-7 <= exact.lower <= part.upper + 1e-7


@pytest.mark.parametrize(
    "option", [{"time": 0}, {"time": float("nan")}, {"iterations": 0}, {"threads": 0}, {"engine": "best"}]
)
def test_a_senseless_option_is_refused_by_name(opening, option):
    with pytest.raises(ValueError, match=next(iter(option))):
        gourdian.hint(opening, **option)

"""Long work is advanced by its caller, with no thread."""

import dataclasses
import threading

import pytest

import gourdian
from gourdian.engine.agents import SearchAgent
from gourdian.engine.searcher import Searcher
from gourdian.review import review_in_slices
from gourdian.runtime import Limits, finish, paced, slices
from tests.engine.positions import EXAMPLES, NEVER, example


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(slices, "monotonic", lambda: now[0])
    return now


def test_small_steps_are_gathered_into_slices_and_a_report_ends_one(clock):
    def work():
        for step in range(10):
            clock[0] += 0.3 * slices.SLICE_SECONDS
            yield "nearly" if step == 8 else None

    assert list(paced(work())) == [None, None, "nearly"]


def test_the_clock_of_paced_work_stands_still_between_slices(clock):
    def work():
        start = slices.running_seconds()
        for _ in range(3):
            clock[0] += 1
            yield "step"
        return slices.running_seconds() - start

    def dawdle(_):
        clock[0] += 100

    assert finish(paced(work()), dawdle) == 3
    assert finish(work(), dawdle) == 303


def test_work_is_closed_when_its_listener_fails():
    closed = []

    def work():
        try:
            yield 0
        finally:
            closed.append(True)

    with pytest.raises(ZeroDivisionError):
        finish(paced(work()), lambda report: 1 / report)
    assert closed


def without_threads(work):
    """The result and the number of slices, with every slice as short as it can be."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(slices, "SLICE_SECONDS", 0)
        patch.setattr(threading.Thread, "start", lambda _: pytest.fail("a thread was started"))
        count = 0
        while True:
            try:
                next(work)
            except StopIteration as end:
                return end.value, count
            count += 1


def near_the_end(turns, **options):
    state, starts = gourdian.new(deal=1, **options), []
    while not state.is_over:
        starts.append(state.copy())
        for move in gourdian.hint(state, iterations=1, top=1, explain=False).turns[0].moves:
            state.push(move)
        state.draw_from(1)
    return starts[-turns]


@pytest.mark.parametrize(
    ("position", "iterations"),
    [
        (lambda: example("midgame"), 30_000),
        (lambda: example("two-players"), 200),
        (lambda: example("farmageddon"), 100),
        (lambda: near_the_end(4, players=2), 2000),  # where the search to the end has to pause
    ],
    ids=["expectimax", "two players", "farmageddon", "small endgame"],
)
def test_pauses_do_not_change_a_hint(position, iterations):
    state = position()
    options = {"iterations": iterations, "moves": [state.legal_moves()[-1]]}
    sliced, count = without_threads(gourdian.Engine().analyse_in_slices(state, updates=False, **options))
    assert count > 50
    assert sliced == dataclasses.replace(gourdian.hint(state, **options), seconds=sliced.seconds)


def test_the_solver_gets_the_same_values_in_pieces(monkeypatch):
    monkeypatch.setattr("gourdian.model.prover._NODES_IN_A_SLICE", 500)
    state, options = near_the_end(5), {"iterations": 10**6, "explain": False}
    sliced, count = without_threads(gourdian.Engine().analyse_in_slices(state, **options))
    whole = gourdian.hint(state, **options)
    assert sliced.exact and count > whole.iterations / 1000 > 10
    assert [turn.value for turn in sliced.turns] == pytest.approx([turn.value for turn in whole.turns])


@pytest.mark.parametrize("name", ["midgame", "two-players"])
def test_an_analysis_in_slices_reports_and_can_be_stopped_or_abandoned(name):
    engine, stop = gourdian.Engine(), threading.Event()
    abandoned = engine.analyse_in_slices(example(name), iterations=NEVER)
    update = next(filter(None, abandoned))
    beside = engine.analyse_in_slices(example(name), iterations=NEVER, stop=stop)
    next(beside)
    stop.set()
    assert without_threads(beside)[0].turns
    abandoned.close()
    assert finish(engine.analyse_in_slices(example(name), iterations=10)).iterations > update.iterations


def test_an_engines_turn_and_a_review_need_no_thread():
    state = example("two-players")
    one, other = (SearchAgent(Searcher(state._variant), Limits(None, 100)) for _ in range(2))
    view = one.view_of(state)
    assert without_threads(one.moves_in_slices(view, None))[0] == other.moves(view, None)
    record, options = EXAMPLES / "record.toml", {"iterations": 20, "samples": 2}
    sliced, _ = without_threads(review_in_slices(record, **options))
    assert [turn.cost for turn in sliced.turns] == [
        turn.cost for turn in gourdian.review(record, **options).turns
    ]

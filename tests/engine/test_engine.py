"""`gourdian.Engine`: what it keeps, how it reports and stops, and how it takes misuse."""

import gc
import os
import pickle
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import gourdian
from tests.engine.positions import EXAMPLES, NEVER, after, example, sample, texts
from tests.processes import PATIENCE

SEARCHES = ["midgame", "two-players"]  # by expectimax, and by ISMCTS


@pytest.fixture
def engine():
    with gourdian.Engine(memory=32) as engine:
        yield engine


@pytest.fixture(autouse=True)
def frequent_updates(monkeypatch):
    monkeypatch.setattr("gourdian.engine.analysis._FIRST_UPDATE_SECONDS", 0)
    monkeypatch.setattr("gourdian.engine.analysis._UPDATE_SECONDS", 0.05)


def search_threads():
    return {thread for thread in threading.enumerate() if thread.name == "gourdian"}


def test_two_short_analyses_are_one_long_one(engine):
    state = example("two-players")
    engine.analyse(state, iterations=200, explain=False)
    again = engine.analyse(state.view(state.player), iterations=300, explain=False)
    assert (again.iterations, again.turns) == (500, gourdian.hint(state, iterations=500, explain=False).turns)


def test_a_repeated_solitaire_analysis_goes_on_from_the_deep_values(engine):
    state = example("midgame")
    deep = engine.analyse(state, iterations=60_000, explain=False)
    again, cold = engine.analyse(state, iterations=1), gourdian.hint(state, iterations=1)
    assert again.iterations >= deep.iterations
    assert again.value == deep.value != cold.value


def test_the_next_turn_profits_from_the_table(engine):
    state = example("midgame")
    later = after(state, engine.analyse(state, iterations=150_000, explain=False).turns[0])
    while later.is_chance:
        later.push(max(later.chance_outcomes(), key=lambda outcome: outcome[1])[0])
    deep = gourdian.hint(later, iterations=150_000, explain=False).value
    warm, cold = (way(later, iterations=500, explain=False).value for way in (engine.analyse, gourdian.hint))
    assert abs(warm - deep) < abs(cold - deep)


def test_it_keeps_its_threads_until_it_is_closed():
    before = search_threads()
    with gourdian.Engine(threads=2) as engine:
        engine.analyse(example("midgame"), iterations=100)
        kept = search_threads() - before
        engine.analyse(example("two-players"), iterations=100)
        assert search_threads() - before == kept
        assert len(kept) == 2
    assert not search_threads() & kept
    with pytest.raises(gourdian.GourdianError, match="closed"):
        engine.analyse(example("midgame"), iterations=1)


def test_a_forgotten_engine_lets_its_threads_go():
    before, engine = search_threads(), gourdian.Engine()
    engine.analyse(example("midgame"), iterations=10)
    [thread] = search_threads() - before
    del engine
    gc.collect()
    thread.join(PATIENCE)
    assert not thread.is_alive()


def test_one_engine_serves_any_game_and_rules(engine):
    other_cards = gourdian.new(deal=1, rules={"cards": {"7": {"copies": 3}}})
    for state in (gourdian.new(deal=1), other_cards, example("farmageddon")):
        assert (
            engine.analyse(state, iterations=100).turns
            == gourdian.hint(state, iterations=100, memory=32).turns
        )
    assert pickle.loads(pickle.dumps(engine)).analyse(state, iterations=1).turns


@pytest.mark.parametrize("name", SEARCHES)
def test_with_no_limit_it_reports_until_it_is_stopped(engine, name, monkeypatch):
    monkeypatch.setattr("gourdian.runtime.limits._FIRST_ROUND_SECONDS", 0.01)
    updates = []

    def listen(hint):
        updates.append((threading.current_thread(), hint))
        if len(updates) > 1 and hint.iterations > updates[0][1].iterations:
            engine.stop()

    last = engine.analyse(example(name), moves=example(name).legal_moves()[-1:], on_update=listen)
    assert all(thread is threading.current_thread() and hint.turns for thread, hint in updates)
    assert last.iterations >= updates[-1][1].iterations


def test_with_no_limit_it_ends_when_it_is_exact(engine):
    assert engine.analyse(example("endgame")).exact


@pytest.mark.parametrize("name", SEARCHES)
def test_updates_do_not_change_the_result(engine, name):
    state, updates = example(name), []
    options = {"iterations": 400, "moves": [state.legal_moves()[0]]}
    hint, unwatched = (
        engine.analyse(state, **options, on_update=updates.append),
        gourdian.hint(state, **options),
    )
    assert updates
    assert replace(hint, seconds=0) == replace(unwatched, seconds=0)


def test_a_forced_move_is_answered_at_once(engine):
    [turn] = (hint := engine.analyse(sample("forced-move"))).turns
    assert (texts(turn), hint.iterations) == (["decline"], 200)


def test_a_stop_before_the_start_reaches_only_its_own_call(engine):
    state, stop = example("two-players"), threading.Event()
    stop.set()
    first = engine.analyse(state, stop=stop)
    engine.stop()
    assert first.turns[0].why
    assert engine.analyse(state, iterations=100).iterations == first.iterations + 100


@pytest.mark.parametrize("name", SEARCHES)
def test_a_listener_that_raises_ends_the_search_and_not_the_engine(engine, name):
    with pytest.raises(ZeroDivisionError):
        engine.analyse(example(name), on_update=lambda _: 1 / 0)
    assert engine.analyse(example(name), iterations=10).turns


def test_a_listener_may_close_its_engine_but_not_analyse_on_it(engine):
    state = example("midgame")
    with pytest.raises(gourdian.GourdianError, match="on_update"):
        engine.analyse(state, on_update=lambda _: engine.analyse(state))
    assert engine.analyse(
        state, on_update=lambda _: (gourdian.solve(example("endgame")), engine.close())
    ).turns


def test_a_second_thread_waits_and_can_be_stopped_meanwhile(engine):
    running, impatient = threading.Event(), threading.Event()
    with ThreadPoolExecutor(2) as pool:
        try:
            first = pool.submit(engine.analyse, example("midgame"), on_update=lambda _: running.set())
            assert running.wait(PATIENCE)
            second = pool.submit(engine.analyse, example("two-players"), iterations=NEVER, stop=impatient)
            impatient.set()
            assert second.result(PATIENCE).value_kind == "win_chance"
            assert not first.done()
        finally:
            engine.stop()
    assert first.result().value_kind == "score"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_forked_child_can_use_an_engine_that_was_busy(engine):
    running = threading.Event()
    with ThreadPoolExecutor(1) as pool, warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        pool.submit(engine.analyse, example("midgame"), on_update=lambda _: running.set())
        running.wait(PATIENCE)
        if (child := os.fork()) == 0:
            try:
                os._exit(engine.analyse(example("two-players"), iterations=7).iterations)
            finally:
                os._exit(1)
        engine.stop()
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7


SMALL_STACKS = """
import sys, threading, gourdian, numpy
threading.stack_size(128 * 1024)
load = lambda name: gourdian.load(f"{sys.argv[1]}/{name}.toml")
running = threading.Event()

def work():
    for name in ("midgame", "endgame", "two-players", "farmageddon"):
        gourdian.hint(load(name), iterations=200)
    state = gourdian.loads(load("farmageddon").dumps() + 'moves = "compost wheat c, end"')
    gourdian.review(state, iterations=20, samples=2)
    gourdian.solve(load("midgame"), nodes=20_000)
    gourdian.match(["instant", "simple"], game="farmageddon", deals=1, jobs=1)
    gourdian.train(games=2, threads=1)
    print(threading.stack_size(128 * 1024))
    gourdian.Engine().analyse(load("midgame"), on_update=lambda _: running.set())

worker = threading.Thread(target=work, daemon=True)
worker.start()
while worker.is_alive() and not running.wait(0.01):
    pass
"""


def test_small_stacks_do_and_a_running_analysis_does_not_hold_up_the_exit():
    command = [sys.executable, "-c", SMALL_STACKS, EXAMPLES]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{128 * 1024}\n", "")


def test_a_thread_that_cannot_start_is_one_clear_error(monkeypatch):
    before, start = search_threads(), threading.Thread.start

    def start_only_one(thread):
        if search_threads() - before:
            raise RuntimeError("can't start new thread")
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_only_one)
    for search in (gourdian.hint, gourdian.solve):
        with pytest.raises(gourdian.GourdianError, match="fewer threads"):
            search(example("two-players" if search is gourdian.hint else "midgame"), threads=3)
    assert search_threads() == before


@pytest.mark.parametrize(
    "option", [{"on_update": 3}, {"stop": True}, {"moves": "play 3 f6"}, {"top": 0}], ids=str
)
def test_a_senseless_argument_is_refused_by_name(engine, option):
    with pytest.raises(gourdian.GourdianError, match=next(iter(option))):
        engine.analyse(example("midgame"), **option)

"""Learning while a game waits."""

from itertools import count, pairwise
from pathlib import Path
from threading import Event

import pytest

import gourdian
from gourdian.games import choose_variant
from gourdian.model import can_learn, variant_of
from gourdian.model.evaluators import cache_path, read_fit
from gourdian.training import Gain, cache, comparison, learn_in_slices, learning
from gourdian.training.comparison import Comparison
from gourdian.training.starts import started
from gourdian_cli.terminal import fitting
from gourdian_cli.terminal.console import Console
from gourdian_cli.terminal.learning import LearningConsole

NURSERY = Path(__file__).parents[2] / "benchmarks" / "decks" / "nursery.toml"
RULES = {"cards": {"7": {"base": 1}}}
VARIANT = choose_variant("pumpkin", RULES, crows="greedy,shy")


@pytest.fixture
def poor_fit(cache_folder):
    cache_folder.mkdir(parents=True)
    started([VARIANT], "nothing", (32, 32), {}, 0).finished().write(cache_path(VARIANT), VARIANT)


def gains(variant=VARIANT):
    return (gain for gain in learn_in_slices(variant) if gain is not None)


def test_a_stage_plays_a_strange_deck_better_and_an_open_engine_takes_it_up(monkeypatch):
    monkeypatch.setattr(learning, "_STAGE_GAMES", 600)
    monkeypatch.setattr(learning, "_SOLITAIRE_RATE", 2e-3)  # which suits so short a stage
    monkeypatch.setattr(comparison, "_FEWEST_DEALS", 32)
    position = gourdian.new(crows="greedy,shy", rules=NURSERY, deal=1)
    with gourdian.Engine() as engine:
        before = engine.analyse(position, iterations=9, explain=False).value
        gain = next(gains(variant_of(position)))
        assert gain.kept and gain.total.lead > 0
        assert "seeds a game, over 32 paired deals" in gain.sentence
        assert engine.analyse(position, iterations=9, explain=False).value != before


def test_it_keeps_only_what_plays_better_and_stops_when_it_gains_no_more(monkeypatch, poor_fit):
    leads, fits = iter([-1, 3, 0, 0.5, -1]), [read_fit(VARIANT).checksum]

    def compare(*_):
        yield
        return Comparison(next(leads), 1, 10, 1)

    monkeypatch.setattr(cache, "compare", compare)
    monkeypatch.setattr(learning, "_STAGE_GAMES", 8)
    assert can_learn(VARIANT)
    reports = [(gain, fits.append(read_fit(VARIANT).checksum))[0] for gain in gains()]
    kept = [False, True, False, True, False]
    assert [gain.kept for gain in reports] == [old != new for old, new in pairwise(fits)] == kept
    assert "has stopped learning" in reports[-1].sentence and "3.5 ± 1.4 seeds" in reports[-1].sentence
    assert not can_learn(VARIANT)


def test_it_goes_on_from_a_fit_that_arrives_meanwhile(monkeypatch, poor_fit):
    tested = []

    def compare(_variant, challenger, *_):
        tested.append(challenger.about.layers)
        yield
        return Comparison(-1, 1, 10, 1)

    monkeypatch.setattr(cache, "compare", compare)
    monkeypatch.setattr(learning, "_STAGE_GAMES", 8)
    next(stages := gains())
    started([VARIANT], "nothing", (64, 32), {}, 0).finished().write(cache_path(VARIANT), VARIANT)
    next(stages)
    assert tested == [(32, 32), (64, 32)]


def test_the_terminal_learns_only_while_it_waits_and_tells_the_gain(monkeypatch, capsys):
    slices, worked = [], Event()

    def work():
        yield Gain(True, Comparison(2, 0.5, 100, 1))
        for number in count():
            slices.append(number)
            worked.set()
            yield None

    monkeypatch.setattr(Console, "ask", lambda *_: worked.wait() and "hint")
    console = LearningConsole(learner := work())
    assert console.ask("> ") == "hint"
    assert slices and not learner.gi_running
    learner.close()
    console.ask("> ")
    assert "gained an estimated 2.0 ± 0.5 seeds" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("is_attended", "answer", "learns"), [(True, "yes", True), (True, "", False), (False, "yes", False)]
)
def test_a_game_learns_only_with_a_persons_consent(run, monkeypatch, poor_fit, is_attended, answer, learns):
    began = []
    monkeypatch.setattr(fitting, "_is_attended", lambda: is_attended)
    monkeypatch.setattr(learning, "prepare_cache", began.append)
    Path("mine.toml").write_text("[cards.7]\nbase = 1\n")
    shown = run("play --crows greedy,shy --rules mine.toml", stdin=f"{answer}\n").stdout
    assert ("Let it learn" in shown, bool(began)) == (is_attended, learns)

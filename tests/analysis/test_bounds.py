"""`gourdian.bounds`, on decks small enough for the solver to check it."""

import json
import random
from pathlib import Path
from threading import Event

import numpy as np
import pytest

import gourdian
from gourdian.games.pumpkin.bounds.intervals import summarise
from gourdian.games.pumpkin.bounds.sampling import CEILING, HIGH, LOW, MOST_LUCK, Sample, Study, Task
from gourdian.model.evaluators import find_evaluator
from gourdian_ext.pumpkin_bounds import counting_bound
from gourdian_ext.search import Planner
from tests.pumpkin.samples import PAIRS, deck_of, random_rules, thrifty_move

TINY = deck_of(7, 3, 3, 1, 0, 0, 1, 1)
SMALL = deck_of(8, 4, 4, 2, 1, 1, 1, 1)
SAMPLE = Path(__file__).with_name("samples") / "bounds-1.jsonl"

each_pair = pytest.mark.parametrize("crows", PAIRS, ids="-".join)


def bounds(**options):
    return gourdian.bounds(**{"crows": "aggressive,hungry", "rules": SMALL, "iterations": 10} | options)


def facts(result):
    return [
        (p.ceiling, p.interval, p.statement, *(a.tolist() for a in (p.scores, p.luck, p.limits, p.finished)))
        for p in result.results
    ]


@pytest.mark.parametrize("crows", [("aggressive", "greedy"), ("aggressive", "shy")], ids="-".join)
def test_the_interval_holds_the_true_value(crows):
    truth = gourdian.solve(gourdian.new(crows=crows, rules=TINY), nodes=10**7, memory=32)
    [pair] = bounds(crows=crows, rules=TINY, deals=50).results
    assert truth.exact
    assert truth.lower / 3 < pair.interval.low <= truth.lower <= pair.interval.high + 1e-7
    assert pair.interval.high <= pair.ceiling


@each_pair
@pytest.mark.parametrize("memory", [1, 64])
def test_no_line_passes_the_ceiling_or_its_deals_limit(crows, memory):
    rules = random_rules(random.Random(f"{crows} {memory}"), small=True)
    [pair] = bounds(crows=crows, rules=rules, deals=4, first_deal=5, memory=memory).results
    opening = gourdian.new(crows=crows, rules=rules)
    for deal, (score, limit) in enumerate(zip(pair.scores, pair.limits, strict=True), start=5):
        line = gourdian.solve(opening, deal=deal, nodes=5000, memory=8)
        assert max(score, line.lower) <= min(pair.ceiling if pair.limits_less_luck else limit, line.upper)
        assert limit <= pair.ceiling <= counting_bound(opening._timeline)


@each_pair
def test_the_luck_of_a_draw_averages_nothing(crows):
    state, rng = gourdian.new(crows=crows, rules=SMALL), random.Random(0)
    planner, spreads = Planner(find_evaluator(state._variant, None).network()), []
    while not state.is_over:
        if state.is_chance:
            lucks = planner.lucks(state._timeline)
            mean = sum(odds * lucks[code] for code, odds in state._timeline.outcomes())
            assert mean == pytest.approx(0, abs=1e-9)
            spreads.append(max(lucks.values()))
        state.push(thrifty_move(state, rng))
    assert max(spreads) > 0.01


def test_no_game_has_more_luck_than_the_low_end_allows_for():
    rules = deck_of(8, 4, 4, 2, 1, 1, 1, 1)
    rules["cards"]["2"]["base"] = rules["cards"]["4"]["base"] = 99
    [pair] = bounds(rules=rules, deals=20).results
    assert 0 < pair.luck.max() <= MOST_LUCK


def test_unfinished_and_missing_deals_count_at_their_limits():
    def sample(end, deal, value, finished=True):
        return {Task(end, deal): Sample(end, deal, value, 0.0, finished, True, 0.1)}

    samples = sample(CEILING, 0, 40) | sample(HIGH, 0, 30) | sample(HIGH, 1, 38, finished=False)
    samples |= sample(HIGH, 3, 55, finished=False) | sample(LOW, 0, 20) | sample(LOW, 2, 25)
    pair = summarise(Study(PAIRS[1], SMALL, 10, 2**20), samples, 0, 0.9)
    assert (pair.limits.tolist(), pair.finished.tolist()) == ([30, 38, 40, 40], [True, False, False, False])
    assert pair.scores.tolist() == [20]  # deal 1 may be missing because its game is long
    assert (pair.interval.low_samples, pair.interval.high_samples, pair.relaxation_mean) == (1, 4, 37)


def test_too_little_memory_gives_looser_limits_and_says_so():
    rules = deck_of(9, 5, 5, 3, 2, 1, 1, 1)
    starved, fed = (bounds(rules=rules, deals=1, memory=memory) for memory in (1, 128))
    assert starved.results[0].limits >= fed.results[0].limits
    assert starved.results[0].ceiling >= fed.results[0].ceiling
    assert ["valid but loose" in " ".join(result.notes) for result in (starved, fed)] == [True, False]


def test_the_result_does_not_depend_on_the_jobs():
    assert facts(bounds(deals=12, jobs=1)) == facts(bounds(deals=12, jobs=2))


def test_a_stopped_run_resumes_to_the_result_of_a_whole_one(tmp_path):
    stop, out = Event(), tmp_path / "run.jsonl"
    stopped = bounds(deals=10, out=out, stop=stop, progress=lambda done: done > 0.4 and stop.set())
    assert stopped.interrupted
    assert 0 < stopped.results[0].interval.samples < 20
    out.write_bytes(out.read_bytes()[:-30])
    assert facts(bounds(deals=10, out=out, resume=True)) == facts(bounds(deals=10))
    lines = map(json.loads, out.read_text().splitlines())
    assert sorted((line["end"], line["deal"]) for line in lines) == [
        (CEILING, 0),
        *((end, deal) for end in (HIGH, LOW) for deal in range(10)),
    ]


def test_a_run_stopped_before_it_starts_claims_only_what_counting_shows():
    stop = Event()
    stop.set()
    [pair] = bounds(deals=10, stop=stop).results
    assert (pair.interval.low, pair.interval.high, pair.interval.samples) == (0, pair.ceiling, 0)
    assert pair.ceiling >= bounds(deals=1).results[0].ceiling


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rules": TINY}, "rules"),
        ({"crows": "greedy,shy"}, "crows"),
        ({"first_deal": 1}, "first_deal"),
        ({"iterations": 11}, "iterations"),
        ({"resume": False}, "not empty"),
    ],
)
def test_runs_are_never_mixed(tmp_path, change, cause):
    bounds(deals=1, out=tmp_path / "run.jsonl")
    with pytest.raises(ValueError, match=cause):
        bounds(**{"deals": 2, "out": tmp_path / "run.jsonl", "resume": True} | change)


def test_a_file_of_format_1_resumes(tmp_path):
    """Only its weights are brought up to date, as a run with others is rightly refused."""
    fresh, out = tmp_path / "fresh.jsonl", tmp_path / "old.jsonl"
    bounds(deals=1, out=fresh)
    now, then = (json.loads(p.read_text().splitlines()[0])["bounds"]["weights"] for p in (fresh, SAMPLE))
    out.write_text(old := SAMPLE.read_text().replace(then, now))
    [pair] = bounds(deals=3, out=out, resume=True).results
    kept = [json.loads(line) for line in old.splitlines()]
    assert pair.luck[:2].tolist() == [line["luck"] for line in kept if line["end"] == LOW]
    assert pair.limits[:2].tolist() == [line["value"] for line in kept if line["end"] == HIGH]
    assert out.read_text().startswith(old)
    assert len(out.read_text().splitlines()) == len(kept) + 2


def test_gourds_get_the_ceiling_as_their_high_end_and_a_note():
    rules = deck_of(7, 3, 3, 1, 0, 0, 1, 1, 2, 1) | {"turn_limit": 12}
    result = bounds(rules=rules, deals=10)
    [pair] = result.results
    line = gourdian.solve(gourdian.new(rules=rules), deal=0, nodes=5000, memory=8)
    assert pair.interval.high == pair.ceiling >= np.max([line.lower, *pair.scores])
    assert pair.interval.high_samples == 0
    assert all(words in " ".join(result.notes) for words in ("looser", "12 turns"))


@pytest.mark.parametrize(
    "options", [{"confidence": 99}, {"confidence": 1}, {"deals": 0}, {"time": -1}, {"resume": True}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        bounds(**options)

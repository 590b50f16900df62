"""`gourdian.bounds`, on decks small enough for the solver to check it."""

import json
import random
import re
from pathlib import Path
from threading import Event

import numpy as np
import pytest

import gourdian
from gourdian.errors import InternalError
from gourdian.games.pumpkin.bounds.study import (
    BEAM,
    CEILING,
    HIGH,
    LOW,
    MOST_LUCK,
    REAL_CHANCE,
    SOLVER,
    Sample,
    Study,
    Task,
)
from gourdian.games.pumpkin.bounds.summary import summarise
from gourdian.model.evaluators import find_evaluator
from gourdian_ext.pumpkin_bounds import counting_bound
from gourdian_ext.search import Planner
from tests.pumpkin.samples import PAIRS, deck_of, random_rules, thrifty_move

TINY = deck_of(7, 3, 3, 1, 0, 0, 1, 1)
SMALL = deck_of(8, 4, 4, 2, 1, 1, 1, 1)
SAMPLES = Path(__file__).with_name("samples")

each_pair = pytest.mark.parametrize("crows", PAIRS, ids="-".join)


def bounds(**options):
    return gourdian.bounds(**{"crows": "aggressive,hungry", "rules": SMALL, "iterations": 10} | options)


def sample(end, deal, value, **fields):
    return {Task(end, deal): Sample(end, deal, value, **fields)}


def summary(samples):
    return summarise(Study(PAIRS[1], SMALL, 10, 2**20), samples, None, 0, 0.9)


def facts(result):
    return [
        (
            *(p.ceiling, p.interval, p.statement, p.best_play_by_width),
            *(a.tolist() for a in (p.scores, p.luck, p.limits, p.finished)),
        )
        for p in result.results
    ]


@pytest.mark.parametrize("crows", [("aggressive", "greedy"), ("aggressive", "shy")], ids="-".join)
def test_the_interval_holds_the_true_value(crows):
    truth = gourdian.solve(gourdian.new(crows=crows, rules=TINY), nodes=10**7, memory=32)
    [pair] = bounds(crows=crows, rules=TINY, deals=50).results
    assert truth.exact
    assert truth.lower / 3 < pair.interval.low <= truth.lower <= pair.interval.high + 1e-7
    assert pair.interval.high <= pair.ceiling
    assert pair.high_is_proven
    assert not pair.high_is_stored


@each_pair
@pytest.mark.parametrize("memory", [1, 64])
def test_no_line_passes_the_ceiling_or_its_deals_bound(crows, memory):
    rules = random_rules(random.Random(f"{crows} {memory}"), small=True)
    [pair] = bounds(crows=crows, rules=rules, deals=4, first_deal=5, memory=memory).results
    opening = gourdian.new(crows=crows, rules=rules)
    for deal, (score, limit) in enumerate(zip(pair.scores, pair.limits, strict=True), start=5):
        line = gourdian.solve(opening, deal=deal, nodes=5000, memory=8)
        assert max(score, line.lower) <= min(limit, line.upper)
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


def test_unfinished_and_missing_deals_count_at_their_bounds():
    samples = sample(CEILING, 0, 40) | sample(HIGH, 0, 30) | sample(HIGH, 1, 38, finished=False)
    samples |= sample(HIGH, 3, 55, finished=False) | sample(LOW, 0, 20) | sample(LOW, 2, 25)
    pair = summary(samples)
    assert (pair.limits.tolist(), pair.finished.tolist()) == ([30, 38, 40, 40], [True, False, False, False])
    assert pair.scores.tolist() == [20]  # deal 1 may be missing because its game is long
    assert (pair.interval.low_samples, pair.interval.high_samples, pair.relaxation_mean) == (1, 4, 37)


def test_no_estimate_is_outside_what_is_proven():
    samples = sample(CEILING, 0, 40) | sample(REAL_CHANCE, 0, 30.5) | sample(LOW, 0, 35)
    pair = summary(samples | sample(BEAM, 0, 39, lesser=(-3,)))
    assert (pair.interval.high, pair.policy_mean, pair.best_play_estimate) == (30.5, 30.5, 30.5)
    assert pair.best_play_by_width == ((1, 0, None), (4, 30.5, None))


def repeated(end, value, deals):
    return {Task(end, deal): Sample(end, deal, value + deal % 2) for deal in range(deals)}


def test_samples_that_pass_a_proof_by_a_little_are_set_aside_and_shown_as_they_are():
    pair = summary(sample(SOLVER, 0, 21, lesser=(20,)) | repeated(LOW, 23, 100))
    assert (pair.interval.low, pair.interval.high, pair.policy_mean) == (20, 21, 23.5)


@pytest.mark.parametrize(
    ("samples", "words"),
    [
        (sample(SOLVER, 0, 21, lesser=(22,)), "22 is above a proven upper bound of 21"),
        (sample(SOLVER, 0, 30, lesser=(30,)) | sample(REAL_CHANCE, 0, 29.9), "30 is above"),
        (sample(CEILING, 0, 40) | sample(LOW, 0, 41), "deal 0 scored 41"),
        (sample(HIGH, 0, 30) | sample(LOW, 0, 31), "deal 0 scored 31"),
        (sample(REAL_CHANCE, 0, 21) | repeated(LOW, 40, 100), "100 games averaged 40.50"),
        (sample(CEILING, 0, 40) | sample(SOLVER, 0, 35, lesser=(30,)) | repeated(HIGH, 20, 100), "100 deals"),
    ],
)
def test_a_contradiction_is_an_internal_error(samples, words):
    with pytest.raises(InternalError, match=words):
        summary(samples)


def test_too_little_memory_gives_looser_bounds_and_says_so():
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
        *((BEAM, deal) for deal in range(2)),
        (CEILING, 0),
        *((end, deal) for end in (HIGH, LOW) for deal in range(10)),
        (REAL_CHANCE, 0),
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


def saved_run(name, tmp_path, same_weights, **options):
    """A copy of a frozen file, as if its weights were today's or were others; and its lines."""
    fresh, out, text = tmp_path / "fresh.jsonl", tmp_path / "old.jsonl", (SAMPLES / name).read_text()
    bounds(deals=1, out=fresh, **options)
    now = json.loads(fresh.read_text().splitlines()[0])["played"]["the weights"]
    out.write_text(re.sub(r'(weights": ")\w+', rf"\g<1>{now if same_weights else 0}", text))
    return out, [json.loads(line) for line in text.splitlines()]


SAVED_RUNS = {
    "bounds-1.jsonl": "aggressive,hungry",
    "bounds-1-penalised.jsonl": "aggressive,shy",
    "bounds-2.jsonl": "aggressive,hungry",
    "bounds-3.jsonl": "aggressive,hungry",
}


@pytest.mark.parametrize("same_weights", [True, False])
@pytest.mark.parametrize("name", SAVED_RUNS)
def test_a_saved_run_opens_whole_and_is_extended_only_with_its_weights(tmp_path, name, same_weights):
    out, kept = saved_run(name, tmp_path, same_weights, crows=SAVED_RUNS[name])
    old = out.read_text()
    result = bounds(crows=SAVED_RUNS[name], deals=3, out=out, resume=True)
    [pair] = result.results
    assert pair.luck[:2].tolist() == [line["luck"] for line in kept if line["end"] == LOW]
    assert pair.limits[:2].tolist() == [line["value"] for line in kept if line["end"] == HIGH]
    assert pair.limits_less_luck == ("penalised" in name)
    assert pair.interval.samples == (6 if same_weights else 4)
    assert out.read_text().startswith(old)
    assert (out.read_text() == old) == ("the weights changed" in " ".join(result.notes)) == (not same_weights)


def test_a_line_that_has_lost_a_digit_is_done_again(tmp_path):
    whole = bounds(deals=2, out=(out := tmp_path / "run.jsonl"))
    out.write_text(re.sub(r'"value": \d', '"value": ', out.read_text()))
    mended = bounds(deals=2, out=out, resume=True)
    assert facts(mended) == facts(whole)
    assert "8 lines, damaged" in mended.notes[0]


def test_a_proof_by_the_first_solver_is_made_again_and_the_games_beside_it_stay(tmp_path):
    """That solver called this position's value exactly 1."""
    start = {"position": gourdian.load(SAMPLES / "fine-forgiven.toml"), "crows": None, "rules": None}
    out, kept = saved_run("bounds-2-solver.jsonl", tmp_path, True, **start)
    result = bounds(deals=2, out=out, resume=True, **start)
    assert (result.results[0].interval.low, result.results[0].interval.high) == (2, 2)
    assert "1 line, proven by a method that has changed" in result.notes[0]
    assert [json.loads(line)["end"] for line in out.read_text().splitlines()[len(kept) :]] == [SOLVER]


def test_old_proofs_are_made_again_where_the_8_copies_and_the_games_beside_them_stay(tmp_path):
    rules = deck_of(7, 3, 3, 1, 1, 1, 1, 1)
    rules["cards"]["8"] |= {"ability": "copy", "each": 1}
    whole = bounds(rules=rules, deals=2, out=(out := tmp_path / "run.jsonl"))
    lines = [json.loads(line) | {"format": 2} for line in out.read_text().splitlines()]
    old = [{key: value for key, value in line.items() if key not in ("checksum", "method")} for line in lines]
    out.write_text("".join(json.dumps(line) + "\n" for line in old))
    assert facts(bounds(rules=rules, deals=2, out=out, resume=True)) == facts(whole)
    added = {json.loads(line)["end"] for line in out.read_text().splitlines()[len(old) :]}
    assert added == {line["end"] for line in lines if "method" in line} >= {HIGH}


def test_gourds_get_the_ceiling_as_their_high_end_and_a_note():
    rules = deck_of(7, 3, 3, 1, 0, 0, 1, 1, 2, 1) | {"spent_gourds": "return", "turn_limit": 12}
    result = bounds(rules=rules, deals=10)
    [pair] = result.results
    line = gourdian.solve(gourdian.new(rules=rules), deal=0, nodes=5000, memory=8)
    assert pair.interval.high == pair.ceiling >= np.max([line.lower, *pair.scores])
    assert pair.interval.high_samples == 0
    assert all(words in " ".join(result.notes) for words in ("looser", "12 turns"))
    assert "12 turns" in pair.statement


@pytest.mark.parametrize(
    "options", [{"confidence": 99}, {"confidence": 1}, {"deals": 0}, {"time": -1}, {"resume": True}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        bounds(**options)

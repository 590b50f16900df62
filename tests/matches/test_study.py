"""A study's figures, recomputed from the games of a match."""

import re
import threading
from collections import Counter
from importlib import import_module
from pathlib import Path
from statistics import mean, stdev

import numpy as np
import pytest

import gourdian
from gourdian.games import choose_variant
from gourdian.model.statistics import quantile_and_interval, ratio_and_error
from gourdian.studies import fitting
from gourdian.studies.variation import Variation
from tests.matches.samples import games_in, mean_and_error
from tests.processes import lines_in, running, wait_until

GOURDS = {"cards": {"crook": {"copies": 3}, "ghost": {"copies": 1}}, "turn_limit": 20}


def test_the_figures_are_those_of_the_games_of_a_match(tmp_path, games_played):
    study = gourdian.study("farmageddon", players=3, agent="simple", deals=5, first_deal=7)
    assert len(games_played) == study.deals == 5
    gourdian.match(["simple"] * 3, game="farmageddon", deals=5, first_deal=7, out=tmp_path / "games")
    games = games_in(tmp_path / "games")[::3]
    moves = [game["moves"].split(", ") for game in games]

    for at, seat in enumerate(study.seats):
        assert (seat.mean_score, seat.stderr) == mean_and_error([game["scores"][at] for game in games])
        assert (seat.win_rate, seat.win_stderr) == mean_and_error([game["payoffs"][at] for game in games])
    scores = [score for game in games for score in game["scores"]]
    assert dict(study.scores.counts) == Counter(scores)
    assert study.scores.quantiles[2].value == sorted(scores)[7]
    assert (study.scores.mean, study.scores.stderr) == mean_and_error([mean(one["scores"]) for one in games])
    assert (study.lengths.mean, study.lengths.stderr) == mean_and_error([one.count("end") for one in moves])
    assert len(study.cards) == 12
    for card in study.cards:
        plays = [sum(move.startswith((card.card, f"plant {card.card}")) for move in one) for one in moves]
        assert (card.plays, card.plays_stderr) == mean_and_error(plays)


@pytest.mark.parametrize("agent", ["random", "simple"])
@pytest.mark.parametrize(
    "options",
    [
        {"crows": "greedy,hungry"},
        {"crows": "aggressive,shy", "rules": GOURDS},
        {"players": 3},
        {"game": "farmageddon", "players": 2},
    ],
)
def test_every_point_is_put_down_to_something(agent, options):
    study = gourdian.study(agent=agent, deals=3, **options)
    total = sum(source.score for source in study.cards + study.others)
    assert total == pytest.approx(study.scores.mean * len(study.seats))


def test_cards_score_what_their_faces_say():
    cards = {card.card: card for card in gourdian.study(agent="simple", deals=4).cards}
    assert list(cards) == list(range(1, 9))
    assert [(cards[n].score_per_play, cards[n].score_per_play_stderr) for n in (1, 7)] == [
        (2, None),
        (7, None),
    ]
    assert cards[5].score > 0  # by the plots that it moves
    farm = {card.card: card for card in gourdian.study("farmageddon", agent="simple", deals=2).cards}
    assert (2 * farm["squash"].score % 15, 2 * farm["bumper"].score % 3) == (0, 0)
    assert farm["subsidizer"].score < 0 == farm["thresher"].score < farm["bumper"].score


def test_differences_are_paired_by_deal(games_played):
    study = gourdian.study(agent="simple", deals=4, vary="cards.7.base=7,17,7")
    assert len(games_played) == 8 and "play the same" in study.notes[0]
    usual, richer = (
        gourdian.match(["simple"], crows="aggressive,hungry", deals=4, rules={"cards": {7: {"base": base}}})
        .agents[0]
        .scores
        for base in (7, 17)
    )
    first, second, third = (variant.difference for variant in study.variants)
    assert (first, second.against, study.scores.mean) == (None, "cards.7.base=7", usual.mean())
    assert (second.mean_score, second.stderr) == mean_and_error(richer - usual)
    assert (third.mean_score, third.stderr) == (0, None)


def test_every_two_variants_are_compared_with_the_luck_taken_out():
    study = gourdian.study(agent="simple", deals=4, vary="cards.7.base=7,12,17", out="games")
    games = games_in("games")
    first, second, third = (
        np.array([game["scores"][0] - game["luck"][0] for game in games if game["variant"] == place])
        for place in range(3)
    )
    assert (study.adjusted, study.adjusted_stderr) == mean_and_error(first)
    assert [(gap.name[-2:], gap.against[-2:]) for gap in study.differences] == [
        ("12", "=7"),
        ("17", "=7"),
        ("17", "12"),
    ]
    last = study.differences[-1]
    assert (last.adjusted, last.adjusted_stderr) == mean_and_error(third - second)
    assert gourdian.study(agent="simple", deals=1, luck=False).adjusted is None


@pytest.mark.parametrize(
    ("key", "values", "word"),
    [
        ("extra_discard", "0,false", r"discard \w+ \w"),
        ("scarecrow", "true,false", " scarecrow"),
        ("refresh", "0,false", "refresh"),
    ],
)
def test_the_uses_of_a_varied_power_are_counted_free_ones_too(key, values, word):
    study = gourdian.study(agent="random", deals=6, vary=f"powers.{key}={values}", out="games")
    uses = [len(re.findall(word, game["moves"])) for game in games_in("games") if game["variant"] == 0]
    assert [variant.uses for variant in study.variants] == [pytest.approx(mean(uses)), 0]
    assert any(uses) and not study.differences[0].unused and study.notes == ()


def test_the_noise_between_two_fits_is_not_passed_off_as_a_powers_worth(run):
    result = run("study --vary powers.refresh=99,false --players 2 --fit-games 2 --deals 2 --csv study.csv")
    assert "power never used" in result.stdout and "is noise between their fits" in result.stderr
    assert '"differences","","unused"' in Path("study.csv").read_text()


def test_a_power_that_is_seldom_used_gets_a_note(monkeypatch):
    monkeypatch.setattr(import_module("gourdian.studies.study"), "_SELDOM", 2)
    study = gourdian.study(vary="powers.extra_discard=false,0", fit_games=1, deals=2, out="x" * 255)
    assert study.notes[0].startswith("The power was used in only 2 of 2 deals with powers.extra_discard=0")


def test_a_killed_study_resumes_with_its_fits_and_its_games(monkeypatch, games_played):
    settings = {"vary": "powers.refresh=8,4", "fit_games": 2, "out": "games"}
    with running(
        *["study", "--vary", "powers.refresh=8,4", "--fit-games", "2", "--deals", "99999", "--out", "games"]
    ) as child:
        wait_until(lambda: lines_in(Path("games")) >= 1, child)
    child.wait()
    held = lines_in(Path("games"))
    deals = held // 2 + 1
    whole = gourdian.study(**settings | {"out": None}, deals=deals)
    games_played.clear()
    monkeypatch.setattr(fitting, "train", lambda *game, **run: pytest.fail("it fitted again"))
    for other in ({}, {"resume": True, "vary": "powers.refresh=8,5"}, {"resume": True, "fit_games": 3}):
        with pytest.raises(gourdian.GourdianError, match=r"not empty|a run with (variants|fit_games)"):
            gourdian.study(**settings | other)
    resumed = gourdian.study(**settings, deals=deals, resume=True)
    assert (resumed.variants, len(games_played)) == (whole.variants, 2 * deals - held)


def test_each_pair_of_crows_is_compared_with_itself():
    study = gourdian.study(crows="all", agent="random", deals=2, vary="powers.scarecrow=true,false")
    before, after = study.variants[:6], study.variants[6:]
    assert len({tuple(variant.options["crows"]) for variant in after}) == 6
    assert [variant.difference.against for variant in after] == [variant.name for variant in before]
    assert study.scores.mean == pytest.approx(mean(variant.scores.mean for variant in before))


@pytest.mark.parametrize(
    ("game", "text", "keys"),
    [
        ("pumpkin", "powers.refresh=False", {"powers": {"refresh": False}}),
        ("pumpkin", " Hungry-Crow = 'highest' ", {"hungry_crow": "highest"}),
        ("pumpkin", "cards.2.each=2", {"cards": {2: {"each": 2, "where": "group", "which": "orange"}}}),
        ("pumpkin", "cards.warty goblin.where=group", {"cards": {6: {"each": 2, "where": "group"}}}),
        ("farmageddon", "farmers.dust-bowl=0", {"farmers": {"dust_bowl": 0}}),
    ],
)
def test_a_value_changes_its_key_and_nothing_else(game, text, keys):
    own = {"powers": {"extra_discard": 5}} if game == "pumpkin" else {"hand_limit": 5}
    [table] = Variation.parse(text).treatments([choose_variant(game, own)])
    merged = own | keys | ({"powers": own["powers"] | keys["powers"]} if "powers" in keys else {})
    assert table.variant == choose_variant(game, merged)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vary": "powers.refresh"}, "KEY=A,B,C"),
        ({"vary": "powers.refresh=1,,2"}, "KEY=A,B,C"),
        ({"vary": "powers.refrash=1,2"}, "did you mean 'refresh'"),
        ({"vary": "powers.refresh=1,2,dear"}, "refresh=dear.*whole number"),
        ({"vary": "cards.9.base=1"}, "not a card"),
        ({"vary": "cards=1"}, "table of keys"),
        ({"vary": "a." * 490 + "a=1"}, "unknown key"),
        ({"vary": "turn_limit=" + "1," * 20 + "1"}, "limit of 20"),
        ({"vary": "farmers.worms=5,200", "game": "farmageddon"}, "limit of 200"),
        ({"vary": "turn_limit=5", "agent": "auto:iterations=0"}, "iterations"),
        ({"vary": "turn_limit=5", "agent": "instant:rules=mine.toml"}, "--rules"),
        ({"vary": "turn_limit=5", "jobs": 0}, "jobs"),
        ({"vary": "turn_limit=5", "fit_games": -1}, "games to fit on"),
        ({"fit_games": 5}, "--vary"),
    ],
)
def test_bad_input_is_refused_before_any_work(options, message):
    with pytest.raises(gourdian.GourdianError, match=message):
        gourdian.study(**options, progress=lambda *status: pytest.fail("it began"))


def test_variants_are_fitted_alike_and_leave_trained_weights_alone(cache_folder, monkeypatch):
    trained = gourdian.train(rules={"powers": {"refresh": 4}}, games=1, threads=1).path
    before, runs = trained.read_bytes(), []
    monkeypatch.setattr(
        fitting, "train", lambda *game, **run: runs.append(run) or gourdian.train(*game, **run)
    )
    stages = {}
    study = gourdian.study(
        vary="powers.refresh=8,4",
        fit_games=3,
        deals=1,
        progress=lambda stage, done, total: stages.update({stage: (done, total)}),
    )
    assert [run["rules"] for run in runs] == [{}, {"powers": {"refresh": 4}}]
    assert {(run["games"], run["start"]) for run in runs} == {(3, choose_variant("pumpkin").shipped_weights)}
    assert (stages, study.fit_games) == ({"fitting": (6, 6), "playing": (2, 2)}, 3)
    assert "other rules" not in " ".join(study.notes)
    assert (list(cache_folder.iterdir()), trained.read_bytes()) == ([trained], before)


@pytest.mark.parametrize(("stage", "games", "deals"), [("fitting", 0, 0), ("playing", 5, 2)])
def test_a_stopped_study_has_the_deals_that_every_variant_finished(stage, games, deals):
    stop = threading.Event()
    study = gourdian.study(
        vary="powers.refresh=8,4",
        fit_games=10**6 if stage == "fitting" else 0,
        progress=lambda *status: status[:2] == (stage, games) and stop.set(),
        stop=stop,
    )
    assert study.interrupted and [variant.deals for variant in study.variants] == [deals, deals]


def test_the_figures_do_not_depend_on_jobs():
    alone, shared = (
        gourdian.study(vary="powers.refresh=4", fit_games=1, deals=2, jobs=jobs) for jobs in (1, 2)
    )
    assert alone.variants == shared.variants


def test_a_quantiles_interval_holds_though_a_deals_values_are_alike():
    rng, held = np.random.default_rng(0), 0
    for _ in range(300):
        _, low, high = quantile_and_interval(np.repeat(rng.random((40, 1)), 4, axis=1), 0.25)
        held += low <= 0.25 <= high
    assert 0.93 < held / 300 < 1
    assert quantile_and_interval(np.arange(5.0), 0.5)[1:] == (None, None)


def test_a_ratios_error_is_its_spread_between_samples():
    rng = np.random.default_rng(0)
    counts = rng.poisson(2, (400, 50)).astype(float)
    ratios, errors = zip(*map(ratio_and_error, counts * rng.normal(5, 2, counts.shape), counts), strict=True)
    assert mean(errors) == pytest.approx(stdev(ratios), rel=0.12)

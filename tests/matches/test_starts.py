"""Matches from a position, and against every pair of crows."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

import gourdian
from gourdian.matches import read_games
from tests.matches.bots import Dice
from tests.matches.samples import games_in, mean_and_error
from tests.pumpkin.samples import PAIRS


def midgame(game="pumpkin", **options):
    state, rng = gourdian.new(game, deal=3, **options), np.random.default_rng(0)
    for _ in range(30):
        state.push(gourdian.agent("simple").choose(state.view(state.player), rng))
        state.draw_from(3)
    return state


@pytest.mark.parametrize(
    "options", [{"crows": "greedy,shy"}, {"players": 3}, {"game": "farmageddon", "players": 2}]
)
def test_every_game_goes_on_from_the_position_and_comes_out_as_a_record(options):
    state = midgame(**options)
    agents = ["simple", "random", "simple"][: max(2, len(state.scores))]
    gourdian.match(agents, start=state, deals=3, out="games")
    assert {game["start"] for game in games_in("games")} == {state.dumps()}
    assert len({game["moves"] for game in games_in("games")}) >= 4
    for game in read_games("games"):
        end = game.record().state()
        assert (end.is_over, end.scores) == (True, game.result.scores)


@pytest.mark.parametrize("game", ["pumpkin", "farmageddon"])
def test_each_deal_fills_in_the_cards_that_a_position_leaves_unknown(game):
    view = midgame(game, players=2).view(1)
    Path("seen.toml").write_text(view.dumps())
    gourdian.tournament(["simple", "random"], start="seen.toml", deals=6, out="games")
    starts = {(game["deal"], game["start"]) for game in games_in("games")}
    assert len(starts) == 6 and len({start for _, start in starts}) > 2
    assert {gourdian.loads(start).view(1).dumps() for _, start in starts} == {view.dumps()}


def test_games_from_a_position_do_not_depend_on_jobs_nor_mix_with_others():
    settings = {"agents": ["simple", "random"] * 2, "deals": 1}
    alone = gourdian.match(**settings, start="farm.toml", out="games")
    shared = gourdian.match(**settings, start=gourdian.load("farm.toml"), jobs=2)
    assert (alone.game, alone.agents[0].scores.tolist()) == ("farmageddon", shared.agents[0].scores.tolist())
    with pytest.raises(gourdian.GourdianError, match="starts from another position"):
        gourdian.match(**settings, game="farmageddon", out="games", resume=True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("match simple --start over.toml", "the game is over"),
        ("match simple --start two.toml", "needs 2 agents, not 1"),
        ("match simple --start opening.toml --crows all", "leave out --crows"),
        ("match simple simple --start farm.toml --game pumpkin", "leave out --game"),
        ("tournament simple simple simple --start two.toml --players 3", "leave out --players"),
        ("match simple --start opening.toml --out opening.toml", "both name"),
        ("match simple --start missing.toml", "cannot read it"),
        ("match simple simple --csv opening.toml", "is not a CSV saved by match"),
        ("match simple --game farmageddon --crows all", "crows"),
    ],
)
def test_bad_input_is_one_message_before_any_game(run, games_played, line, cause):
    assert (cause in run(line, status=2).stderr, games_played) == (True, [])


def test_all_the_crows_give_the_games_of_six_matches():
    agents = ["simple", Dice()]
    whole = gourdian.match(agents, crows="all", deals=3, out="games")
    assert len(whole.variants) == len(PAIRS)
    for place, variant in enumerate(whole.variants):
        alone = gourdian.match(agents, crows=variant.options["crows"], deals=3)
        assert variant.differences == alone.differences
        assert whole.agents[1].scores[:, place].tolist() == alone.agents[1].scores.tolist()
    first = whole.agents[0]
    assert (first.mean_score, first.stderr) == mean_and_error(first.scores.mean(axis=1).tolist())
    assert all(game.record().state().scores == game.result.scores for game in read_games("games"))
    assert (
        gourdian.match(agents, crows="all", deals=3, out="games", resume=True).differences
        == whole.differences
    )


def test_with_all_the_crows_a_score_is_compared_only_with_those_against_the_same_pair():
    result = gourdian.tournament(
        ["simple", "simple", "python:target=tests.matches.bots.Dice"], crows="all", deals=1
    )
    assert result.cross_table[0] == (None, 0.5, 1)


def rows_in(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def test_a_matchs_csv_has_the_figures_of_its_json(run):
    fields = json.loads(run("match simple random --crows all --deals 2 --csv table.csv --json").stdout)
    rows = rows_in("table.csv")
    assert [row["variant"] for row in rows[::3]] == ["all", *(one["name"] for one in fields["variants"])]
    for place, table in enumerate([fields, *fields["variants"]]):
        means = [*(agent["mean_score"] for agent in table["agents"]), table["differences"][0]["mean"]]
        assert [float(row["mean_score"]) for row in rows[3 * place :][:3]] == means
    assert [row["less"] for row in rows[:3]] == ["", "", "random"] and "Assumed" in rows[0]["caveat"]


def test_a_csv_gives_each_agent_the_hash_of_its_own_rules(run):
    Path("free.toml").write_text("powers.extra_discard = 0")
    usual, own = (
        json.loads(run(f"rules --json --rules {one}").stdout)["rules"]["hash"]
        for one in ("default", "free.toml")
    )
    agents = "simple simple:rules=free.toml --crows greedy,shy --deals 2"
    run(f"match {agents} --csv match.csv")
    assert [row["rules_hash"] for row in rows_in("match.csv")] == [usual, own, f"{usual} {own}"]
    run(f"tournament {agents} --csv ratings.csv")
    assert {row["name"]: row["rules_hash"] for row in rows_in("ratings.csv")} == {
        "simple": usual,
        "simple:rules=free.toml": own,
    }


def test_a_tournaments_csv_has_the_ratings_and_the_cross_table(run):
    fields = json.loads(run("tournament random:name==A1 simple --deals 2 --csv table.csv --json").stdout)
    rows = rows_in("table.csv")
    assert [(row["name"], row["v_1"]) for row in rows] == [("simple", ""), ("'=A1", "0.0")]
    assert [float(row["elo"]) for row in rows] == [rating["elo"] for rating in fields["ratings"]]


@pytest.mark.parametrize("line", ["match random {}", "tournament random {}", "study --agent {}"])
def test_a_csv_with_accents_is_marked_as_utf_8_and_either_kind_is_replaced(run, line):
    for name in ("plain", "Kürbis", "plain"):
        run(f"{line.format(f'random:name={name}')} --deals 1 --csv table.csv")
        text = Path("table.csv").read_text(encoding="utf-8")
        assert (name in text, text.startswith("\ufeff")) == (True, name != "plain")

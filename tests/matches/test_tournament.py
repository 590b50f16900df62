import json
import sys
from collections import Counter
from pathlib import Path

import pytest

import gourdian
from tests.matches.bots import Cheat, Crasher, Dice
from tests.matches.samples import CROWS, SAMPLES, games_in


@pytest.mark.parametrize("settings", [{}, {"crows": CROWS}, {"players": 3}])
def test_ratings_are_in_order_of_strength_and_finite(settings):
    result = gourdian.tournament(["random", "simple", Dice()], deals=4, **settings)
    best, second, third = result.ratings
    assert best.name == "simple" and best.elo > second.elo >= third.elo
    assert all(-2000 < rating.low < rating.elo < rating.high < 2000 for rating in result.ratings)
    assert sum(rating.elo for rating in result.ratings) == pytest.approx(0, abs=1e-6)
    shares = result.cross_table
    assert shares[0][0] is None and shares[2][0] < 0.1 and shares[1][2] >= 0.5
    assert shares[0][2] == 1 or "players" in settings  # a clean sweep


def test_the_cross_table_is_that_of_the_games():
    result = gourdian.tournament(["random", Dice(), "simple"], deals=5, out="games")
    shares = Counter()
    for game in games_in("games"):
        shares[tuple(game["seats"])] += game["payoffs"][0] / 10
        shares[tuple(game["seats"][::-1])] += game["payoffs"][1] / 10
    for rating, row in zip(result.ratings, result.cross_table, strict=True):
        assert list(row) == [
            None if other is rating else pytest.approx(shares[rating.name, other.name])
            for other in result.ratings
        ]


def test_at_four_seats_every_table_sits_in_every_order_equally_often():
    gourdian.tournament(["random"] * 5, game="farmageddon", players=4, deals=6, out="games")
    seatings = [tuple(game["seating"]) for game in games_in("games")]
    assert len(seatings) == len(set(seatings)) == 5 * 4 * 3 * 2


@pytest.mark.parametrize(("settings", "games"), [({}, 4), ({"crows": CROWS}, 1), ({"players": 3}, 3)])
def test_forfeits_are_counted_and_lost(settings, games):
    result = gourdian.tournament([Crasher(), "random", "simple"], deals=2, first_deal=5, **settings)
    assert [(rating.name, rating.forfeits) for rating in result.ratings][-1] == ("Crasher", 2 * games)
    assert result.cross_table[-1] == (0, 0, None)
    assert result.agents[0].mean_score is None
    for forfeit in result.forfeits:
        assert forfeit.name == "Crasher" and forfeit.deal in (5, 6) and "out of ideas" in forfeit.reason
        assert gourdian.loads(forfeit.position).player + 1 == forfeit.seat
    if "players" in settings:
        assert result.cross_table[0][1] is None


def test_a_program_that_failed_is_started_again():
    Path("bot.py").write_text(
        "import json\nprint(file=open('starts', 'a'), flush=True)\ninput()\nquestion = json.loads(input())\n"
        "print(json.dumps({'id': question['id'], 'move': question['moves'][0]}))"
    )
    agent = f"exec:command='{sys.executable}' -S bot.py"
    assert len(gourdian.tournament([agent, "random"], deals=2).forfeits) == 4
    assert Path("starts").read_text() == "\n" * 4


def test_a_resumed_tournament_ends_as_a_whole_one():
    agents = ["simple", "random", Cheat()]
    whole = gourdian.tournament(agents, deals=3, out="games")
    Path("games").write_text("".join(Path("games").read_text().splitlines(keepends=True)[8::-1]))
    resumed = gourdian.tournament(agents, deals=3, out="games", resume=True)
    assert (resumed.ratings, resumed.forfeits) == (whole.ratings, whole.forfeits)
    with pytest.raises(gourdian.GourdianError, match="not a line of a match file"):
        gourdian.match(agents, out="games", resume=True)


@pytest.mark.parametrize("settings", [{}, {"crows": "all"}, {"players": 3}])
def test_an_agent_that_is_added_plays_only_its_own_games(games_played, settings):
    agents = ["simple", Dice(), "random"]
    gourdian.tournament(agents, deals=2, out="games", **settings)
    for place, agent in ((3, "instant"), (0, "simple:name=twin")):
        held, _ = Path("games").read_text(), games_played.clear()
        agents.insert(place, agent)
        resumed = gourdian.tournament(agents, deals=2, out="games", resume=True, **settings)
        assert games_played and all(place in fixture.seating for fixture in games_played)
        assert Path("games").read_text().startswith(held)
    whole = gourdian.tournament(agents, deals=2, out="whole", **settings)
    assert (resumed.ratings, resumed.cross_table) == (whole.ratings, whole.cross_table)
    assert len({sum(not game["copy_of"] for game in games_in(name)) for name in ("games", "whole")}) == 1


def test_agents_in_another_order_would_sit_otherwise_at_a_table_of_three():
    gourdian.tournament(["simple", "random", "guide"], players=3, deals=1, out="games")
    with pytest.raises(gourdian.GourdianError, match="in their earlier order"):
        gourdian.tournament(["random", "simple", "guide"], players=3, deals=1, out="games", resume=True)


def test_adding_an_agent_hides_no_change_to_the_others():
    (bot := Dice()).depth = 2
    gourdian.tournament(["simple", bot], deals=1, out="games")
    with pytest.raises(gourdian.GourdianError, match="played by 'simple'; name all the file's agents"):
        gourdian.tournament(["random", bot], deals=1, out="games", resume=True)
    bot.depth = 3
    with pytest.raises(gourdian.GourdianError, match="the attribute depth of agent 3 changed"):
        gourdian.tournament(["random", "simple", bot], deals=1, out="games", resume=True)


def test_the_command_reports_forfeits_and_draws_a_plot(run):
    line = "tournament simple random:name=$x^$ python:target=tests.matches.bots.Cheat --deals 1"
    text = run(f"{line} --plot ratings.svg").stdout
    assert "Agent 3 forfeited 4 games" in text and "The position was:" in text
    assert "$x^$" in Path("ratings.svg").read_text()
    fields = json.loads(run(f"{line} --json").stdout)
    assert fields["ratings"][0].keys() >= {"name", "elo", "low", "high"}
    assert gourdian.loads(fields["forfeits"][0]["position"]).game == "pumpkin"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tournament simple", "from 2 to 100 agents"),
        ("tournament simple random --players 3", "cannot fill 3 seats"),
        ("tournament simple random --out a.svg --plot a.svg", "both name"),
        (f"tournament {'random ' * 30} --players 3", "over 10,000 games"),
        ("games opening.toml", "line 1: this is not a line of a match file"),
        ("games missing.jsonl", "cannot read it"),
        (f"games {SAMPLES / 'match-1.jsonl'} 5", "only 4 games"),
    ],
)
def test_bad_input_is_one_message(run, line, cause):
    assert cause in run(line, status=2).stderr


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.glob("*.jsonl")))
def test_every_game_of_a_file_comes_out_as_a_record(run, name):
    games = games_in(SAMPLES / name)
    assert len(run(["games", str(SAMPLES / name)]).stdout.split("\n\n")[0].splitlines()) == 1 + len(games)
    for number, game in enumerate(games, 1):
        state = gourdian.loads(run(["games", str(SAMPLES / name), str(number)]).stdout)
        assert (list(state.scores), state.is_over) == (game["scores"], "forfeit" not in game)


def test_a_game_taken_out_can_be_reviewed(run):
    run("tournament simple random --deals 1 --out games.jsonl")
    record = run("games games.jsonl 2").stdout
    review = run("review - --seat 1 --iterations 1 --samples 2 --json", stdin=record)
    assert json.loads(review.stdout)["turns"]

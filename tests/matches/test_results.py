"""A match's figures, recomputed from its file."""

import json
import re
from statistics import mean, stdev

import pytest

import gourdian
from gourdian.games import choose_variant
from gourdian.matches.agents import AgentSpec
from gourdian.matches.setup import Setup, agent_specs
from tests.matches.bots import Dice
from tests.matches.samples import CROWS, games_in, mean_and_error


def play(tmp_path, agents, **options):
    result = gourdian.match(agents, out=tmp_path / "games.jsonl", **options)
    return result, games_in(tmp_path / "games.jsonl")


def by_deal(games, agent, key):
    def own(deal):
        played = [game for game in games if game["deal"] == deal and agent in game["seats"]]
        return mean(game[key][game["seats"].index(agent)] for game in played)

    return [own(deal) for deal in sorted({game["deal"] for game in games})]


@pytest.mark.parametrize("crows", [CROWS, None])
def test_means_and_errors_are_by_deal(tmp_path, crows):
    result, games = play(tmp_path, ["simple", "random"], crows=crows, deals=12, first_deal=40)
    assert (result.deals, list(result.deal_numbers), len(games)) == (12, list(range(40, 52)), 24)
    for agent in result.agents:
        assert (agent.mean_score, agent.stderr) == mean_and_error(by_deal(games, agent.name, "scores"))
        if crows:
            assert agent.win_rate is None
        else:
            assert (agent.win_rate, agent.win_stderr) == mean_and_error(by_deal(games, agent.name, "payoffs"))
    [gap] = result.differences
    pairs = zip(by_deal(games, gap.a, "scores"), by_deal(games, gap.b, "scores"), strict=True)
    assert (gap.mean, gap.stderr) == mean_and_error([a - b for a, b in pairs])


def test_every_agent_sits_in_every_seat_and_wins_add_up(tmp_path):
    agents = ["simple", "random", "ismcts:iterations=5,memory=1"]
    result, games = play(tmp_path, agents, deals=2)
    seatings = [(game["deal"], *seating) for game in games for seating in enumerate(game["seats"])]
    assert sorted(seatings) == sorted((d, seat, a) for d in range(2) for seat in range(3) for a in agents)
    assert sum(agent.win_rate for agent in result.agents) == pytest.approx(1)


def test_every_game_replays_on_its_deal(tmp_path):
    _, games = play(tmp_path, ["simple", "random"], crows=CROWS, deals=3)
    for game in games:
        state = gourdian.new(crows=CROWS, deal=game["deal"])
        for move in game["moves"].split(", "):
            if not move.startswith("draw"):
                state.push(move)
                state.draw_from(game["deal"])
        assert (state.is_over, list(state.scores)) == (True, game["scores"])


def test_one_deal_has_no_error():
    assert gourdian.match(["simple"], crows=CROWS, deals=1).agents[0].stderr is None


def test_results_do_not_depend_on_jobs():
    class Sampler(Dice):  # which other processes cannot import
        def choose(self, view, rng):
            return super().choose(view.sample(rng), rng)

    agents = ["random", "ismcts:iterations=10,memory=1", Sampler()]
    alone, shared = (gourdian.match(agents, crows=CROWS, deals=4, jobs=jobs) for jobs in (1, 2))
    assert [list(a.scores) for a in alone.agents] == [list(a.scores) for a in shared.agents]


@pytest.mark.parametrize("player", ["simple", "instant"])
def test_luck_averages_to_nothing(tmp_path, player):
    result, games = play(tmp_path, [player], crows=CROWS, deals=150, luck=True)
    luck, [agent] = [game["luck"][0] for game in games], result.agents
    assert abs(mean(luck)) < 4 * stdev(luck) / len(luck) ** 0.5
    assert agent.adjusted == pytest.approx(agent.mean_score - mean(luck))


def test_a_sweep_of_five_deals_is_not_called_certain(run):
    line = "match simple random --deals 5 --luck"
    fields, text = json.loads(run(f"{line} --json").stdout), run(line).stdout
    winner, loser = fields["agents"]
    assert (winner["win_rate"], winner["win_interval"][1], loser["win_interval"][0]) == (1, 1, 0)
    assert winner["win_interval"][0] < 0.6 and fields["differences"][0]["win_interval"][0] < 0.2
    assert winner["adjusted"] <= 1 and winner["win_stderr"] is loser["win_stderr"] is None
    assert "51.0 to 100.0" in text and "Luck-adjusted" in text


@pytest.mark.parametrize(
    "line", ["simple simple simple simple --game farmageddon", f"simple simple --crows {CROWS}"]
)
def test_identical_agents_are_given_no_error_of_zero(run, line):
    assert not re.search(r"± 0\.0+\b", run(f"match {line} --deals 3 --luck").stdout)


def test_a_spread_that_is_only_rounding_gives_no_error():
    result = gourdian.match(["simple"] * 3, deals=20)
    assert {agent.win_stderr for agent in result.agents} == {None}
    assert {gap.stderr for gap in result.differences} == {None}
    assert result.agents[0].stderr > 0


@pytest.mark.parametrize(
    ("run_them", "agents", "games"),
    [
        (gourdian.match, ["instant", "instant:name=twin", "instant"], 1),
        (gourdian.match, ["ismcts:iterations=2,memory=1", "ismcts:memory=1,iterations=2"], 1),
        (gourdian.match, ["simple", "simple", "random"], 3),
        (gourdian.tournament, ["random", "random", "simple"], 3),
    ],
)
def test_identical_games_are_played_once(tmp_path, monkeypatch, games_played, run_them, agents, games):
    run_them(agents, deals=2, out=tmp_path / "shared")
    assert len(games_played) == 2 * games
    monkeypatch.setattr(AgentSpec, "policy_key", None)
    run_them(agents, deals=2, out=tmp_path / "replayed")
    shared, replayed = (
        {(game["deal"], *game["seating"]): game for game in games_in(tmp_path / name)}
        for name in ("shared", "replayed")
    )
    assert {key: game | {"copy_of": None} for key, game in shared.items()} == replayed
    copies = [game for game in shared.values() if game["copy_of"]]
    assert len(shared) - len(copies) == 2 * games
    for game in copies:
        original = shared[game["deal"], *game["copy_of"]["seating"]]
        assert (original["moves"], original["copy_of"]) == (game["moves"], None)


@pytest.mark.parametrize(
    "agent",
    [
        "auto",
        "auto:iterations=5,time=1",
        "auto:iterations=5,threads=2",
        "exec:command=bot",
        "python:target=my.Bot,iterations=5",
    ],
)
def test_a_game_that_might_differ_is_played_again(agent):
    setup = Setup.checked(
        "match", agent_specs([agent, "simple", "simple"]), [choose_variant("pumpkin", players=2)]
    )
    assert list(map(len, setup.distinct_games(0))) == [1, 1, 1, 1, 2]


def test_a_file_that_ends_among_identical_games_is_completed(tmp_path):
    _, games = play(tmp_path, ["random"] * 3, deals=2)
    (tmp_path / "games.jsonl").write_text(json.dumps(games[0]) + "\n")
    assert play(tmp_path, ["random"] * 3, deals=2, resume=True)[1] == games


def test_an_agents_name_cannot_drive_the_terminal(run):
    name = "\x1b]0;title\x07"
    for command in ("match", "tournament"):
        result = run([command, f"random:name={name}", "random", "--deals", "1", "--out", command])
        assert "title" in result.output and "\x1b" not in result.output
    assert "\x1b" not in run("games match").output
    assert "\x1b" not in run("match random random --out match --resume", status=2).output


def test_saved_rules_are_not_ignored_in_silence(run, config_folder):
    config_folder.mkdir(parents=True)
    (config_folder / "pumpkin-rules.toml").write_text("[cards.7]\nbase = 9\n")
    for command in ("match", "tournament"):
        assert "--rules saved" in run(f"{command} random random --deals 1").stderr
        assert run(f"{command} random random --deals 1 --rules saved").stderr == ""


@pytest.mark.parametrize("agents", ["simple:rules=gourds.toml", "random --rules gourds.toml"])
def test_scores_with_gourds_say_what_they_rest_on(run, tmp_path, agents):
    (tmp_path / "gourds.toml").write_text("cards.crook.copies = 1")
    for command in ("match", "tournament"):
        line = f"{command} simple {agents} --crows greedy,shy --deals 1"
        assert "spent_gourds" in json.loads(run(f"{line} --json").stdout)["notes"][0]
        for text in (run(f"{line} --out {command}").output, run(f"games {command}").stdout):
            assert "the crook" in text and "spent_gourds" in text

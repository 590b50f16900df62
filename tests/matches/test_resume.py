import json
import shutil
import sys
from functools import reduce
from itertools import permutations
from operator import getitem
from pathlib import Path

import pytest

import gourdian
from gourdian import _version
from tests.matches.bots import Dice
from tests.matches.samples import CROWS, SAMPLES, games_in, train_into_the_cache
from tests.processes import lines_in, running, wait_until

AGENTS = ["simple", "ismcts:iterations=20,memory=1"]


def play(path, deals=3, **options):
    result = gourdian.match(AGENTS, crows=CROWS, deals=deals, out=path, **options)
    return [list(agent.scores) for agent in result.agents], sorted(path.read_text().splitlines())


@pytest.mark.parametrize("bytes_of_last_line", [0, 4, 200, -1])
def test_resuming_after_a_torn_line(tmp_path, bytes_of_last_line):
    path = tmp_path / "games.jsonl"
    whole, lines = play(path), path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[:3]) + lines[3][:bytes_of_last_line])
    assert play(path, resume=True) == whole


def test_a_running_matchs_file_is_refused_and_resumes_after_a_kill(tmp_path):
    path = tmp_path / "killed.jsonl"
    with running("match", *AGENTS, "--crows", CROWS, "--deals", 100_000, "--out", path) as child:
        wait_until(lambda: lines_in(path) >= 3, child)
        with pytest.raises(gourdian.GourdianError, match="another run is writing it"):
            play(path, resume=True)
        child.kill()
    deals = lines_in(path) // 2 + 2
    assert play(path, deals, resume=True) == play(tmp_path / "whole.jsonl", deals)


@pytest.mark.parametrize(("options", "cause"), [({}, "not empty"), ({"resume": True, "seed": 1}, "seed")])
def test_another_matchs_file_is_left_alone(tmp_path, options, cause):
    path = tmp_path / "games.jsonl"
    _, lines = play(path, deals=1)
    with pytest.raises(ValueError, match=cause):
        play(path, **options)
    assert sorted(path.read_text().splitlines()) == lines


def test_a_file_of_something_else_is_left_alone(tmp_path):
    (path := tmp_path / "notes.txt").write_text("buy pumpkins")
    with pytest.raises(ValueError, match="line 1"):
        play(path, resume=True)
    assert path.read_text() == "buy pumpkins"


def begin(agent, **options):
    """Plays one deal, and gives the function that resumes the match."""
    settings = {"crows": CROWS, "out": "games.jsonl", "resume": True, **options}
    gourdian.match([agent], deals=1, **settings)
    return lambda deals: gourdian.match([agent], deals=deals, **settings)


def assert_only_readable(resume, change):
    held = Path("games.jsonl").read_bytes()
    with pytest.raises(gourdian.GourdianError, match=f"because {change} changed.*--deals 1"):
        resume(9)
    result = resume(1)
    assert (result.deals, change in result.notes[-1]) == (1, True)
    assert Path("games.jsonl").read_bytes() == held


@pytest.mark.parametrize(
    ("agent", "luck", "change"),
    [
        ("instant", False, "the weights of agent 1"),
        ("simple", True, "the weights that measure the luck of agent 1"),
    ],
)
def test_games_from_before_and_after_training_are_not_pooled(agent, luck, change):
    rules = {"cards": {"7": {"base": 1}}}
    resume = begin(agent, rules=rules, luck=luck)
    train_into_the_cache(rules)
    assert_only_readable(resume, change)


def test_games_of_two_releases_are_not_pooled(monkeypatch):
    resume = begin("simple")
    monkeypatch.setattr(_version, "__version__", "99")
    assert_only_readable(resume, "the release")


def test_an_edit_to_a_module_that_a_bot_imports_is_noticed():
    Path("team").mkdir()
    Path("team/taste.py").write_text("CHOICE = 0")
    Path("team/bot.py").write_text(
        "class Bot:\n"
        "    def choose(self, view, rng):\n"
        "        from . import taste\n"
        "        return view.legal_moves()[taste.CHOICE]\n"
    )
    resume = begin("python:target=team.bot.Bot")
    Path("team/taste.py").write_text("CHOICE = -1")
    assert_only_readable(resume, "the file team/taste.py of agent 1")


def test_an_object_with_other_attributes_is_another_agent():
    (bot := Dice()).depth = 2
    resume = begin(bot)
    assert resume(2).deals == 2
    Path("games.jsonl").write_text(Path("games.jsonl").read_text().splitlines()[0])
    bot.depth = 3
    assert_only_readable(resume, "the attribute depth of agent 1")


def test_an_edited_program_is_noticed_but_not_the_log_that_it_writes():
    Path("bot.py").write_text(
        "import json, sys\n"
        "for line in sys.stdin:\n"
        "    with open(sys.argv[1], 'a') as log:\n"
        "        log.write(line)\n"
        "    if 'moves' in (asked := json.loads(line)):\n"
        "        print(json.dumps({'id': asked['id'], 'move': asked['moves'][0]}), flush=True)\n"
    )
    resume = begin(f"exec:command='{sys.executable}' -S bot.py log.txt")
    assert [resume(deals).deals for deals in (2, 3)] == [2, 3]
    Path("bot.py").write_text("pass")
    with pytest.raises(gourdian.GourdianError, match=r"because the file bot\.py of agent 1 changed"):
        resume(4)


def test_a_first_release_file_of_fixed_agents_can_be_extended():
    shutil.copy(SAMPLES / "match-1.jsonl", "games.jsonl")
    for deals in (3, 4):
        assert (
            gourdian.match(["simple", "random"], deals=deals, out="games.jsonl", resume=True).deals == deals
        )
    formats = [game["format"] for game in games_in("games.jsonl")]
    assert formats == [1] * 4 + [3] * 4


def test_a_first_release_file_of_a_learned_agent_reports_but_is_not_extended():
    held = (SAMPLES / "match-1.jsonl").read_text().replace('"simple"', '"instant"')
    Path("games.jsonl").write_text(held)
    settings = {"out": "games.jsonl", "resume": True}
    assert gourdian.match(["instant", "random"], deals=2, **settings).agents[0].mean_score == 69.25
    with pytest.raises(gourdian.GourdianError, match=r"does not record what played.*--deals 2"):
        gourdian.match(["instant", "random"], deals=3, **settings)
    assert Path("games.jsonl").read_text() == held


def test_the_frozen_samples_of_format_2_report_what_they_hold():
    for name in ("match-2.jsonl", "tournament-2.jsonl"):
        shutil.copy(SAMPLES / name, name)
    settings = {"crows": CROWS, "rules": {"cards": {"7": {"base": 1}}}, "luck": True}
    match = gourdian.match(["instant"], deals=2, out="match-2.jsonl", resume=True, **settings)
    assert (match.agents[0].mean_score, match.agents[0].adjusted) == pytest.approx((157.5, 156.45), abs=0.01)
    agents = ["simple", "random", "python:target=tests.matches.bots.Cheat"]
    rated = gourdian.tournament(agents, deals=1, out="tournament-2.jsonl", resume=True)
    assert [(rating.agent, rating.forfeits) for rating in rated.ratings] == [(0, 0), (1, 0), (2, 4)]


@pytest.mark.parametrize(
    ("name", "line", "scores"),
    [
        ("farmageddon-match-2.jsonl", "match simple random --game farmageddon", [58.5, 34.5]),
        ("gourds-match-2.jsonl", "match simple:rules=gourds.toml simple --crows greedy,shy", [24, 115]),
    ],
)
def test_a_released_file_is_resumed_under_the_rulings_that_it_was_played_under(run, name, line, scores):
    shutil.copy(SAMPLES / name, name)
    Path("gourds.toml").write_text("turn_limit = 12\ncards.crook.copies = 2\n")
    fields = json.loads(run(f"{line} --deals 1 --out {name} --resume --json").stdout)
    assert [agent["mean_score"] for agent in fields["agents"]] == scores
    assert fields["rules"]["hash"] == games_in(name)[0]["match"]["rules"][-1]
    assert "keeps that release's rulings" in fields["notes"][0]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("farmageddon-match-2.jsonl", "match simple random --game farmageddon"),
        ("gourds-match-2.jsonl", "match simple:rules=gourds.toml simple --crows greedy,shy"),
        ("instant-match-2.jsonl", "match instant:weights=pumpkin-2-weights-2.npz simple --crows greedy,shy"),
    ],
)
def test_an_unfinished_released_file_is_finished_as_its_release_would_have(run, name, line):
    shutil.copy(SAMPLES / "pumpkin-2-weights-2.npz", ".")
    Path("gourds.toml").write_text("turn_limit = 12\ncards.crook.copies = 2\n")
    for kept, missing in permutations((SAMPLES / name).read_text().splitlines(keepends=True)):
        Path(name).write_text(kept)
        run(f"{line} --deals 1 --out {name} --resume")
        assert games_in(name)[1]["moves"] == json.loads(missing)["moves"]
    run(f"{line} --deals 2 --out {name} --resume")
    assert [game["played"]["the release"] for game in games_in(name)] == [
        "0.4.0",
        *[gourdian.__version__] * 3,
    ]


def test_a_released_file_in_which_instant_would_now_trade_is_not_added_to(monkeypatch, tmp_path):
    def play_on(deals):
        agents = ["instant", "simple", "random"]
        gourdian.match(agents, game="farmageddon", deals=deals, out=tmp_path / "games", resume=deals > 1)

    with monkeypatch.context() as patch:
        patch.setattr(_version, "__version__", "0.4.0")
        play_on(1)
    with pytest.raises(gourdian.GourdianError, match="the release"):
        play_on(2)


def test_a_released_file_of_a_search_is_not_added_to(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(_version, "__version__", "0.4.0")
        resume = begin("ismcts:iterations=2")
    assert_only_readable(resume, "the release")


@pytest.mark.parametrize(
    ("name", "line", "keys", "figure"),
    [
        ("match-3.jsonl", "match simple --crows all", ("agents", 0, "mean_score"), 118.5),
        (
            "tournament-3.jsonl",
            "tournament simple simple:name=twin random --start end.toml",
            ("agents", 2, "mean_score"),
            100,
        ),
        (
            "study-3.jsonl",
            "study --agent random --vary powers.scarecrow=true,false",
            ("variants", 0, "uses"),
            27,
        ),
    ],
)
def test_the_frozen_samples_of_format_3_report_what_they_hold(run, games_played, name, line, keys, figure):
    shutil.copy(SAMPLES / name, name)
    Path("end.toml").write_text(games_in(name)[0]["start"] or "")
    fields = json.loads(run(f"{line} --deals 1 --out {name} --resume --json").stdout)
    assert (reduce(getitem, keys, fields), games_played) == (pytest.approx(figure, abs=0.01), [])


def test_games_with_other_line_ends_are_not_taken_for_a_torn_line(tmp_path):
    play(path := tmp_path / "games.jsonl")
    path.write_bytes(saved := path.read_bytes().replace(b"\n", b"\r"))
    with pytest.raises(gourdian.GourdianError, match="line 1"):
        play(path, resume=True)
    assert path.read_bytes() == saved

"""Runs on a cluster give what local runs give, and its faults give one message."""

import json
import socket
import sys
import threading
from pathlib import Path

import pytest
from click.testing import CliRunner
from distributed import Client

import gourdian
from benchmarks.suite.__main__ import suite
from gourdian import _version
from gourdian.runtime import cluster as cluster_module
from gourdian_cli.main import cli
from tests.matches.samples import train_into_the_cache
from tests.processes import PATIENCE, lines_in, running, wait_until

CROWS = "aggressive,hungry"
MY_CARDS = Path(__file__).parents[2] / "examples" / "my-cards.toml"


def games_in(path):
    return sorted(path.read_text().splitlines())


def scores(result):
    return [agent.scores.tolist() for agent in result.agents]


@pytest.mark.parametrize("game", ["pumpkin", "farmageddon"])
def test_a_match_plays_the_same_games_as_here(cluster, tmp_path, game):
    line = f"match auto:iterations=30 simple --game {game} --deals 2 --luck --out"
    for name, where in (("here", []), ("there", ["--scheduler", cluster.address])):
        assert CliRunner().invoke(cli, [*line.split(), str(tmp_path / name), *where]).exit_code == 0
    assert len(games_in(tmp_path / "here")) == 4
    assert games_in(tmp_path / "there") == games_in(tmp_path / "here")


def test_rules_and_weights_reach_workers_that_cannot_see_their_files(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cards.toml").write_text(MY_CARDS.read_text())
    settings = {"crows": CROWS, "rules": "cards.toml", "deals": 4}
    untrained = scores(gourdian.match(["instant"], **settings))
    train_into_the_cache("cards.toml")
    gourdian.train(rules="cards.toml", games=5, threads=1, start="nothing", seed=1, out="mine.npz")

    agents = ["instant", "instant:weights=mine.npz"]
    here = scores(gourdian.match(agents, **settings))
    assert here[:1] != untrained
    assert scores(gourdian.match(agents, scheduler=cluster.address, **settings)) == here


def test_bounds_are_the_same_as_here_with_trained_weights(cluster):
    rules = {"cards": {str(card): {"copies": n} for card, n in enumerate((7, 4, 4, 2, 1, 1, 0, 1), 1)}}
    train_into_the_cache(rules)
    here, there = (
        gourdian.bounds(crows=CROWS, rules=rules, deals=4, iterations=20, scheduler=scheduler).results[0]
        for scheduler in (None, cluster.address)
    )
    assert (there.interval, there.ceiling) == (here.interval, here.ceiling)
    assert (there.scores.tolist(), there.luck.tolist()) == (here.scores.tolist(), here.luck.tolist())


def test_stopping_ends_a_long_search_on_the_workers(cluster):
    stop = threading.Event()
    timer = threading.Timer(0.5, stop.set)
    timer.start()
    stopped = gourdian.match(["ismcts:time=1000"], crows=CROWS, scheduler=cluster.address, stop=stop)
    timer.join()
    assert (stopped.interrupted, stopped.deals) == (True, 0)
    assert gourdian.match(["simple"], crows=CROWS, deals=4, scheduler=cluster.address).deals == 4


def test_an_agent_that_the_workers_lack_is_named(cluster):
    with pytest.raises(gourdian.AgentError, match=r"on a worker.*cannot load tests.matches.bots.Dice"):
        gourdian.match(["python:target=tests.matches.bots.Dice"], crows=CROWS, scheduler=cluster.address)


def test_another_release_on_the_workers_is_refused(cluster, monkeypatch):
    theirs = gourdian.__version__
    monkeypatch.setattr(_version, "__version__", "0.0.0")
    with pytest.raises(gourdian.GourdianError, match=f"has Gourdian {theirs}, and this is 0.0.0"):
        gourdian.match(["simple"], crows=CROWS, scheduler=cluster.address)


def test_a_worker_that_cannot_import_gourdian_is_refused(cluster):
    def hide():
        sys.modules["gourdian.hidden"], sys.modules["gourdian"] = sys.modules.get("gourdian"), None

    def restore():
        if module := sys.modules.pop("gourdian.hidden"):
            sys.modules["gourdian"] = module
        else:
            del sys.modules["gourdian"]

    with Client(cluster.address, set_as_default=False) as client:
        client.run(hide)
        try:
            with pytest.raises(gourdian.GourdianError, match="has no usable Gourdian"):
                gourdian.match(["simple"], crows=CROWS, scheduler=cluster.address)
        finally:
            client.run(restore)


def test_another_python_on_the_cluster_is_refused(cluster, monkeypatch):
    def versions_with_an_old_scheduler(client, real=Client.get_versions):
        versions = real(client)
        versions["scheduler"]["packages"]["python"] = "3.8.1.final.0"
        return versions

    monkeypatch.setattr(Client, "get_versions", versions_with_an_old_scheduler)
    with pytest.raises(gourdian.GourdianError, match=r"the scheduler has Python 3\.8 "):
        gourdian.match(["simple"], crows=CROWS, scheduler=cluster.address)


def test_a_worker_that_joins_late_is_checked(empty_cluster, monkeypatch):
    def versions_with_old_workers(client, real=Client.get_versions):
        versions = real(client)
        for report in versions["workers"].values():
            report["packages"]["distributed"] = "2020.1"
        return versions

    def submit_then_hire(pool, tasks, real=cluster_module._Cluster.submit):
        real(pool, tasks)
        empty_cluster.add_workers(1 - len(empty_cluster.workers))

    monkeypatch.setattr(Client, "get_versions", versions_with_old_workers)
    monkeypatch.setattr(cluster_module._Cluster, "submit", submit_then_hire)
    out = empty_cluster.folder / "games"
    with pytest.raises(gourdian.GourdianError, match=r"the worker at .* with Dask 2020\.1"):
        gourdian.match(["simple"], crows=CROWS, deals=1, out=out, scheduler=empty_cluster.address)
    assert lines_in(out) == 0


def test_a_tournament_is_the_same_as_here_with_an_object_that_forfeits(cluster):
    class Quitter:
        def choose(self, view, rng):
            return "resign"

    here, there = (
        gourdian.tournament(["simple", "random", Quitter()], deals=2, scheduler=scheduler)
        for scheduler in (None, cluster.address)
    )
    assert len(here.forfeits) == 8
    assert (there.ratings, there.forfeits) == (here.ratings, here.forfeits)


def test_a_bot_that_differs_on_the_workers_is_refused(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bot.sh").write_text("exit 1")
    (cluster.folder / "bot.sh").write_text("exit 2")
    with pytest.raises(gourdian.AgentError, match=r"on a worker.*the file bot\.sh of agent 1 differs"):
        gourdian.tournament(["exec:command=sh bot.sh", "simple"], scheduler=cluster.address)


def test_a_killed_worker_loses_and_repeats_no_deal(cluster, tmp_path):
    victim = cluster.workers[0]

    def kill_part_way(done, total):
        if done == total // 5:
            victim.kill()
            victim.wait()

    agents, settings = ["instant"], {"crows": CROWS, "deals": 200}
    gourdian.match(agents, out=tmp_path / "here", **settings)
    gourdian.match(
        agents, out=tmp_path / "there", scheduler=cluster.address, progress=kill_part_way, **settings
    )
    assert victim.poll() is not None
    assert sorted(json.loads(game)["deal"] for game in games_in(tmp_path / "there")) == list(range(200))
    assert games_in(tmp_path / "there") == games_in(tmp_path / "here")


def test_a_scheduler_with_no_workers_is_given_up(empty_cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "SECONDS_WITHOUT_WORKERS", 0)
    with pytest.raises(gourdian.GourdianError, match="has had no workers"):
        gourdian.match(["simple"], crows=CROWS, scheduler=empty_cluster.address)


def test_a_scheduler_that_dies_is_one_message_and_the_games_are_kept(empty_cluster, tmp_path):
    empty_cluster.add_workers(1)
    out, address = tmp_path / "games", empty_cluster.address
    with running(
        "match", "simple", "simple", "--deals", 10**6, "--out", out, "--scheduler", address
    ) as child:
        wait_until(lambda: lines_in(out) >= 2, child)
        empty_cluster.scheduler.kill()
        _, errors = child.communicate(timeout=PATIENCE)
    assert child.returncode == 2
    assert errors.decode() == f"Error: the scheduler at {address} stopped answering; the run can be resumed\n"
    kept = games_in(out)
    gourdian.match(["simple", "simple"], deals=1, out=out, resume=True)
    assert set(games_in(out)) >= set(kept)


@pytest.mark.parametrize(
    ("command", "line"), [(cli, "match simple simple"), (cli, "bounds"), (suite, "run --only strength")]
)
def test_an_address_with_no_scheduler_is_one_message(command, line, monkeypatch):
    monkeypatch.setattr(cluster_module, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = CliRunner().invoke(command, f"{line} --scheduler {address}")
    assert result.exit_code == 2
    assert result.stderr.endswith(f"Error: no Dask scheduler answers at {address}\n")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"scheduler": ""}, "a scheduler is an address"),
        ({"scheduler": "pigeon://127.0.0.1"}, "cannot use the scheduler"),
        ({"scheduler": "pigeon://127.0.0.1", "jobs": 2}, "not both"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(gourdian.GourdianError, match=message):
        gourdian.match(["simple"], crows=CROWS, **settings)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "gourdian.runtime.cluster")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(gourdian.GourdianError, match=r"pip install 'gourdian\[cluster\]'"):
        gourdian.match(["simple"], crows=CROWS, scheduler="pigeon://127.0.0.1")

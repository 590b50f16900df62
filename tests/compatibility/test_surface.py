"""What has been released stays. Additions pass; once released, they belong in samples/surface.toml too."""

import csv
import dataclasses
import inspect
import json
import tomllib
from functools import reduce
from pathlib import Path

import pytest

import gourdian
from gourdian.matches.agents import AgentSpec
from gourdian_cli.main import cli

SAMPLES = Path(__file__).with_name("samples")
RELEASED, DATA_KEYS = (
    tomllib.loads((SAMPLES / name).read_text(encoding="utf-8")) for name in ("surface.toml", "data-keys.toml")
)
SEARCH_OPTIONS = "time iterations threads memory weights"
AGENT_OPTIONS = {
    "random": "",
    "simple": "",
    "instant": "weights",
    "auto": SEARCH_OPTIONS,
    "expectimax": SEARCH_OPTIONS,
    "ismcts": f"{SEARCH_OPTIONS} rollout",
    "openspiel": "time iterations",
    "python": "target timeout",
    "exec": "command timeout",
}


def members(kind):
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    return {name for name in [*dir(kind), *fields] if not name.startswith("_")}


def parameters(name):
    """Like "path", "game=" with a default, and "*rules=" if it is only taken by keyword."""
    return [
        "*" * (one.kind == one.KEYWORD_ONLY) + one.name + "=" * (one.default is not one.empty)
        for one in inspect.signature(reduce(getattr, name.split("."), gourdian)).parameters.values()
    ]


def flags(command):
    return {flag for one in cli.commands[command].params for flag in one.opts if flag.startswith("-")}


def key_paths(value, start=""):
    if isinstance(value, list):
        return {path for item in value for path in key_paths(item, start)}
    items = value.items() if isinstance(value, dict) else ()
    return {path for key, item in items for path in (start + key, *key_paths(item, f"{start}{key}."))}


def test_names():
    assert set(gourdian.__all__) >= set(RELEASED["names"])
    assert [name for name in gourdian.__all__ if not hasattr(gourdian, name)] == []


def test_every_error_but_our_own_fault_is_a_value_error():
    errors = [getattr(gourdian, name) for name in gourdian.__all__ if name.endswith("Error")]
    assert [error for error in errors if not issubclass(error, ValueError)] == [gourdian.InternalError]


@pytest.mark.parametrize("name", RELEASED["classes"])
def test_members(name):
    assert members(getattr(gourdian, name)) >= set(RELEASED["classes"][name].split())


@pytest.mark.parametrize("name", RELEASED["functions"])
def test_old_calls_still_fit(name):
    then, now = RELEASED["functions"][name].split(), parameters(name)
    in_order = [one for one in then if not one.startswith("*")]
    assert [one.rstrip("=") for one in now[: len(in_order)]] == [one.rstrip("=") for one in in_order]
    assert {one.strip("*=") for one in now} >= {one.strip("*=") for one in then}
    assert {one for one in now if not one.endswith("=")} <= set(then)


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_flags(command):
    assert flags(command) >= set(RELEASED["flags"][command].split())


@pytest.mark.parametrize("line", RELEASED["json"])
def test_json_keys(run, line):
    assert key_paths(json.loads(run(f"{line} --json").stdout)) >= set(RELEASED["json"][line].split())


@pytest.mark.parametrize("name", DATA_KEYS)
def test_the_keys_of_tables_moves_and_effects(name):
    state, found = gourdian.load(SAMPLES / f"{name}-record-1.toml"), set()
    while state.phase != "deal":
        table, move = state.view(state.player).to_dict(), state.pop()
        found |= key_paths(table, "table: ") | key_paths(move.to_dict(), f"move {move.to_dict()['kind']}: ")
        for effect in state.effects([move]):
            found |= key_paths(effect, f"effect {effect['kind']}: ")
    assert found >= {f"{what}: {key}" for what, keys in DATA_KEYS[name].items() for key in keys.split()}


def test_the_keys_of_the_engines_answers(run):
    request = {"id": 1, "position": Path("ending.toml").read_text(), "iterations": 5, "moves": ["play 8 d4"]}
    answer, refusal = map(json.loads, run("engine", stdin=f"{json.dumps(request)}\n?\n").stdout.splitlines())
    of_a_hint = RELEASED["json"]["hint ending.toml --iterations 5 --move 'play 8 d4'"].split()
    assert key_paths(answer) >= {"id", "final", "cancelled", *of_a_hint}
    assert refusal.keys() >= {"id", "error"}


@pytest.mark.parametrize("kind", AGENT_OPTIONS)
def test_an_agents_options(kind):
    options = dict.fromkeys([*AGENT_OPTIONS[kind].split(), "name", "rules"], "a.b")
    assert AgentSpec.parse(f"{kind}:{','.join(map('='.join, options.items()))}").options == options


def test_the_keys_of_a_file_of_games(run):
    run("tournament simple random python:target=tests.matches.bots.Cheat --deals 1 --out new.jsonl")
    now, then = (
        key_paths([json.loads(line) for line in path.read_text().splitlines()])
        for path in (Path("new.jsonl"), SAMPLES / "tournament-2.jsonl")
    )
    assert now >= {key for key in then if not key.startswith("played.")}


def test_the_columns_of_a_studys_csv(run):
    run("study --agent simple --deals 1 --csv study.csv")
    columns = "variant table item figure value stderr low high name deals agent rules_hash caveat"
    assert " ".join(next(csv.reader(Path("study.csv").read_text("utf-8").splitlines()))).startswith(columns)


def test_the_fields_of_a_reviews_totals():
    [totals] = gourdian.review(gourdian.load("over.toml"), iterations=5, samples=2).totals
    assert totals._fields == ("player", "turns", "mistakes", "cost", "luck")


def test_a_hint_is_plain_data():
    hint = gourdian.hint(gourdian.new(deal=1), iterations=5)
    assert json.loads(json.dumps(dataclasses.asdict(hint)))["value"] == hint.value

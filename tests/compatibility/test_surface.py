"""What has been released stays. Additions pass; once released, they belong in samples/surface.toml too."""

import dataclasses
import inspect
import json
import tomllib
from functools import reduce
from pathlib import Path

import pytest

import gourdian
from gourdian_cli.main import cli

RELEASED = tomllib.loads((Path(__file__).with_name("samples") / "surface.toml").read_text(encoding="utf-8"))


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


def test_every_error_is_a_value_error():
    errors = [getattr(gourdian, name) for name in gourdian.__all__ if name.endswith("Error")]
    assert {issubclass(error, ValueError) for error in errors} == {True}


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


def test_a_hint_is_plain_data():
    hint = gourdian.hint(gourdian.new(deal=1), iterations=5)
    assert json.loads(json.dumps(dataclasses.asdict(hint)))["value"] == hint.value

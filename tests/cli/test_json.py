"""The keys that scripts rely on."""

import json

import pytest

import gourdian

COMMON = {"format", "version", "rules", "seed", "threads", "seconds"}


@pytest.fixture
def report(run):
    def report(line):
        fields = json.loads(run(f"{line} --json").stdout)
        assert set(fields) >= COMMON
        assert set(fields["rules"]) >= {"hash", "assumed"}
        assert (fields["format"], fields["version"]) == (1, gourdian.__version__)
        return fields

    return report


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("new --deal 7", "deal", 7),
        ("show over.toml", "phase", "over"),
        ("moves ending.toml", "moves", ["play 8 d4"]),
        ("rules", "game", "pumpkin"),
        ("train --games 2 --start nothing --threads 1", "games", 2),
        ("hint over.toml", "turns", []),
    ],
)
def test_commands_print_one_object(report, line, key, value):
    assert report(line)[key] == value


@pytest.mark.parametrize(("path", "kind"), [("opening.toml", "score"), ("two.toml", "win_chance")])
def test_hint_is_the_same_as_in_python(report, path, kind):
    fields = report(f"hint {path} --engine ismcts --iterations 200 --seed 4 --top 3")
    hint = gourdian.hint(gourdian.load(path), engine="ismcts", iterations=200, seed=4, top=3)
    summary = [fields[key] for key in ("value_kind", "engine", "exact", "iterations", "seed")]
    assert summary == [kind, "ismcts", False, 200, 4]
    assert [(t["moves"], t["value"], t["gap"], t["stderr"]) for t in fields["turns"]] == [
        (list(map(str, t.moves)), t.value, t.gap, t.stderr) for t in hint.turns
    ]
    gaps = [turn["gap"] for turn in fields["turns"]]
    assert (gaps[0], len(gaps), gaps) == (0, 3, sorted(gaps))


def test_solve_when_exact(report):
    expected = {"objective": "expected", "exact": True, "stopped": None, "moves": ["play 8 d4"]}
    assert (
        report("solve ending.toml").items() >= (expected | {"lower": 28, "upper": 28, "estimate": 28}).items()
    )


def test_solve_when_stopped(report):
    fields = report("solve opening.toml --nodes 100")
    assert (fields["exact"], fields["stopped"]) == (False, "nodes")
    assert fields["lower"] <= fields["estimate"] <= fields["upper"]
    assert fields["nodes"] >= 100


def test_match(report):
    fields = report("match simple random --crows aggressive,hungry --deals 3")
    [simple, random], [gap] = fields["agents"], fields["differences"]
    assert (fields["deals"], simple["name"], simple["win_rate"]) == (3, "simple", None)
    assert (gap["a"], gap["b"]) == ("simple", "random")
    assert gap["mean"] == pytest.approx(simple["mean_score"] - random["mean_score"])
    assert min(simple["stderr"], gap["stderr"]) > 0


def test_bench_signature_does_not_depend_on_the_time(report):
    short, long = report("bench --time 0.01"), report("bench --time 0.05")
    assert short["signature"] == long["signature"]
    assert set(short) >= {"playouts_per_second", "ismcts_iterations_per_second"}

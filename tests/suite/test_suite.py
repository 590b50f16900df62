"""The benchmark suite, at a scale where its figures mean nothing but its workings show."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

import gourdian
from benchmarks.suite import endgames, play, scaling
from benchmarks.suite.__main__ import suite
from benchmarks.suite.figures import Figure, averaged, verdict
from benchmarks.suite.results import Results
from benchmarks.suite.workload import Workload, subject, variants_for

TINY = Workload(variants_for(), None, True, 1, 0.002, 0.001, 1, None)


def run(*words, status=0):
    result = CliRunner().invoke(suite, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Every part is run once, with matches far shorter than any scale gives."""
    folder = tmp_path_factory.mktemp("suite")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Workload, "scaled", lambda *_: TINY)
        patch.setattr(play, "_DEALS_BY_SECONDS", {0.0001: 2, 0.0002: 2})
        patch.setattr(scaling, "_JOB_AGENT", "simple")
        patch.setattr(play, "_DUEL_SECONDS", 0.0001)
        patch.setattr(play, "_DUEL_DEALS", {"pumpkin": 2})
        printed = run("run", "--out", folder / "all.json", "--plots", folder / "plots").stdout
    (folder / "printed").write_text(printed)
    return folder


def test_the_file_says_what_was_measured_with(folder):
    fields = json.loads((folder / "all.json").read_text())
    assert (fields["format"], fields["version"]) == (1, gourdian.__version__)
    assert fields["machine"]["cores"] >= 1
    assert fields["seeds"]["timings"] == [0]
    assert {game: rules["hash"] for game, rules in fields["rules"].items()} == {
        variant.game: variant.rules.hash for variant in TINY.variants
    }


def test_both_games_get_every_figure_and_each_is_printed(folder):
    figures = Results.read(folder / "all.json").figures
    assert len({figure.key for figure in figures}) == len(figures)
    assert all(figure.name in (folder / "printed").read_text() for figure in figures)
    for variant in TINY.timed:
        names = " ".join(f.name for f in figures if f.subject == subject(variant) and f.value > 0)
        for words in (
            "copy",
            "undo",
            "random games",
            "evaluations",
            "2 threads",
            "2 jobs",
            "memory",
            "hearts",
        ):
            assert words in names


def test_the_plots_are_drawn(folder):
    for name in ("strength.png", "threads.png"):
        assert (folder / "plots" / name).read_bytes().startswith(b"\x89PNG")


def test_compare_finds_the_one_figure_that_changed(tmp_path):
    run("run", "--quick", "--only", "state", "--scale", 0.001, "--out", tmp_path / "a.json")
    before = Results.read(tmp_path / "a.json")
    assert [(figure.samples, figure.stderr is None) for figure in before.figures] == [(3, False)] * 6
    first, _, *rest = before.figures
    slower = replace(first, value=first.value + 100 * first.stderr + 1)
    replace(before, figures=(slower, *rest), version="0.0.0").write(tmp_path / "b.json")
    printed = run("compare", tmp_path / "a.json", tmp_path / "b.json").stdout
    assert "0 better and 1 worse, of 5." in printed
    assert "left out: 1.\nThe runs differ in: version." in printed


def test_it_measures_a_given_agent_by_given_rules(tmp_path):
    (rules := tmp_path / "rich.toml").write_text("cards.1.base = 99")
    agent = "python:target=tests.matches.bots.Dice,name=mine"
    line = "run --only strength,state --quick --scale 0.001 --agent"
    result = run(*line.split(), agent, "--rules", rules, "--out", tmp_path / "mine.json")
    assert "trained for other rules" in result.stderr
    results = Results.read(tmp_path / "mine.json")
    alone, duel, *timings = results.figures
    assert (alone.name, duel.name) == ("mine, luck-adjusted", "mine against instant, luck-adjusted")
    assert alone.value > 250 and {figure.subject for figure in timings} == {alone.subject}
    assert results.rules["pumpkin"]["hash"] != TINY.variants[0].rules.hash and len(results.rules) == 1


def test_the_first_releases_results_still_open():
    results = Results.read(Path(__file__).parents[1] / "compatibility" / "samples" / "suite-1.json")
    assert (results.version, len(results.figures)) == ("0.1.0", 6)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ([9, 10, 11], [12, 13, 14], "noise"),  # t is 3.7, with 4 degrees of freedom
        ([9, 10, 11], [13, 14, 15], "better"),
        ([9, 10, 11] * 5, [8, 9, 10] * 5, "worse"),
        ([5, 5], [5, 5], "noise"),
        ([5, 5], [6, 6], "better"),
        ([5], [50, 51], "unknown"),
    ],
)
def test_a_verdict_allows_for_how_few_the_repeats_are(before, after, expected):
    figures = [averaged([Figure("game", "speed", value, "/s") for value in run]) for run in (before, after)]
    assert verdict(*figures) == expected


def test_a_wrong_answer_to_an_endgame_ends_the_run(tmp_path, monkeypatch):
    case = json.loads(endgames.ENDGAMES.read_text().splitlines()[0])
    monkeypatch.setattr(endgames, "ENDGAMES", tmp_path / "cases.jsonl")
    endgames.ENDGAMES.write_text(json.dumps(case | {"value": -1}))
    assert "not -1" in run("run", "--only", "endgames", status=2).stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run --only stat", "did you mean 'state'?"),
        ("run --only endgames --game farmageddon", "only for Pumpkin Patch with the shipped rules"),
        ("run --scale nan", "scale must be"),
        ("run --out nowhere/results.json", "nowhere/results.json: cannot write it"),
        ("run --out list.json", "is not a results file"),
        ("run --rules missing.toml", "missing.toml: cannot read it"),
        ("run --game farmagedon", "did you mean"),
        ("compare missing.json list.json", "missing.json: cannot read it"),
        ("compare list.json list.json", "list.json: this is not a results file"),
    ],
)
def test_bad_input_is_one_message(line, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.json").write_text("[]")
    [error] = run(*line.split(), status=2).stderr.splitlines()
    assert message in error

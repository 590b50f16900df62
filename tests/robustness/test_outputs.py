"""An output replaces only our own earlier output of its kind, and has one writer at a time."""

import os
import threading
import zipfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import gourdian
from gourdian.formats.outputs import check_distinct, sole_writer
from gourdian_cli.reports.plots import PlotFile
from gourdian_cli.terminal import output

TRAIN = "train --games 2 --threads 1 --out"


def word_document(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("word/document.xml", "<thesis/>")


@pytest.mark.parametrize(
    "make",
    [word_document, lambda path: np.savez(path, x=[1]), lambda path: np.savez(path, about=np.array("me"))],
    ids=["docx", "npz", "npz-with-about"],
)
def test_training_spares_other_archives(run, make):
    make("theirs.npz")
    before = Path("theirs.npz").read_bytes()
    assert "is not a weights file" in run(f"{TRAIN} theirs.npz", status=2).stderr
    assert Path("theirs.npz").read_bytes() == before


def test_training_replaces_weights_and_leaves_nothing_else(run):
    before = set(Path().iterdir())
    run(f"{TRAIN} mine.npz")
    first = Path("mine.npz").read_bytes()
    run(f"{TRAIN} mine.npz --seed 1")
    assert Path("mine.npz").read_bytes() != first
    assert set(Path().iterdir()) - before == {Path("mine.npz")}


def test_a_file_that_takes_the_name_during_the_work_is_spared():
    with pytest.raises(gourdian.GourdianError, match="is not a weights file"):
        gourdian.train(games=2, threads=1, out="late.npz", progress=lambda _: word_document("late.npz"))
    assert zipfile.ZipFile("late.npz").namelist() == ["word/document.xml"]
    assert Path("late.npz.checkpoint").exists()


@pytest.mark.parametrize("name", ["plot.pdf", "plot.png", "plot.svg"])
def test_a_plot_replaces_only_one_of_its_own_kind(name):
    figure = pytest.importorskip("matplotlib.figure").Figure(figsize=(0.2, 0.2))
    figure.savefig(name)
    with pytest.raises(gourdian.GourdianError, match="is not a plot saved by bounds"):
        PlotFile(name, "bounds").check()
    Path(name).unlink()
    PlotFile(name, "bounds").save(figure)
    PlotFile(name, "bounds").save(figure)
    with pytest.raises(gourdian.GourdianError, match="is not a plot saved by tournament"):
        PlotFile(name, "tournament").save(figure)


def test_two_names_for_one_file_are_seen_through():
    Path("link.toml").hardlink_to("two.toml")
    check_distinct({"--out": "two.toml", "--csv": "new.csv", "--plot": None})
    for first, second in [("two.toml", "link.toml"), ("new.csv", "./new.csv")]:
        with pytest.raises(gourdian.GourdianError, match="--out and --csv both name"):
            check_distinct({"--out": first, "--csv": second})


def test_a_file_has_one_writer_at_a_time(run):
    with sole_writer("mine.npz"):
        assert "another run is writing it" in run(f"{TRAIN} ./mine.npz", status=2).stderr
    run(f"{TRAIN} mine.npz")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("review over.toml --iterations 5 --html", "r.html"),
        ("tournament simple random --deals 2 --plot", "t.svg"),
    ],
)
def test_a_run_that_is_stopped_at_once_keeps_the_earlier_output(run, monkeypatch, line, name):
    run(f"{line} {name}")
    earlier, stopped = Path(name).read_bytes(), threading.Event()
    stopped.set()
    monkeypatch.setattr(output, "threading", SimpleNamespace(**vars(threading) | {"Event": lambda: stopped}))
    run(f"{line} {name}")
    assert Path(name).read_bytes() == earlier


@pytest.mark.parametrize(
    "line",
    [
        "train --time 9999 --out {}/w.npz",
        "match simple --crows greedy,shy --deals 999999 --out {}/m.jsonl",
        "tournament simple random --deals 999999 --plot {}/t.svg",
        "study --deals 999999 --csv {}/s.csv",
        "bounds --time 9999 --csv {}/b.csv",
        "solve --deal 1 --time 9999 --save-record {}/r.toml",
        "review over.toml --time 9999 --html {}/r.html",
        "rules edit --out {}/rules.toml",
    ],
)
def test_a_read_only_folder_is_refused_before_the_work(run, line):
    Path("closed").mkdir(0o555)
    folder = "/proc" if os.access("closed", os.W_OK) else "closed"  # root may write in any ordinary folder
    if not Path(folder).is_dir():
        pytest.skip("no folder is read-only here")
    refusal = run(line.format(folder), status=2)
    assert (refusal.stdout, "cannot write it" in refusal.stderr) == ("", True)


@pytest.mark.parametrize("line", [TRAIN, "match simple --crows greedy,shy --deals 1 --out"])
def test_a_name_may_be_as_long_as_the_system_allows(run, line):
    before = set(Path().iterdir())
    for name in ("n" * 255, "é" * 127):
        run(f"{line} {name}")
    assert len(set(Path().iterdir()) - before) == 2
    assert "too long" in run(f"{line} {'n' * 256}", status=2).stderr


@pytest.mark.parametrize(
    "line",
    [TRAIN, "match simple random --csv", "play --save-record", "solve --deal 1 --save-record", "rules share"],
)
def test_a_dash_is_not_taken_for_a_files_name(run, line):
    assert "name a file" in run(f"{line} -", status=2).stderr
    assert not Path("-").exists()

"""A full disk, a folder that cannot be written, a damaged cache and a closed pipe."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import gourdian
from gourdian.formats.files import write_atomically
from gourdian_cli.terminal.asking.rules_interview import RulesInterview
from tests.processes import PATIENCE, running
from tests.table.answers import EDITS, lines

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and RLIMIT_FSIZE")


def outcome(line, **options):
    with running(*line.split(), stdin=subprocess.DEVNULL, **options) as child:
        _, notes = child.communicate(timeout=PATIENCE)
    return child.returncode, notes.decode().splitlines()


def on_a_disk_with_room_for(size, line):
    """The child writes no bytecode: Python would keep a file that is cut short, and fail on it ever after."""
    import resource

    return outcome(
        line,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )


def files_here():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("line", ["--help", "new --deal 1"])
def test_output_to_a_full_disk_gets_a_message(line):
    with Path("/dev/full").open("wb") as full:
        status, notes = outcome(line, stdout=full)
    assert (status, notes[-1]) == (1, "Error: output: No space left on device")


@pytest.mark.parametrize("line", ["--help", "moves opening.toml"])
def test_a_closed_pipe_is_a_quiet_exit(line):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        assert outcome(line, stdout=pipe) == (1, [])


@pytest.mark.parametrize("line", ["train --games 1 --threads 1 --out mine.npz", "play game.toml"])
def test_a_full_disk_leaves_earlier_files_whole(run, line):
    run("train --games 1 --threads 1 --out mine.npz")
    run("play --deal 1 --save-record game.toml", stdin="")
    before = files_here()
    status, [message] = on_a_disk_with_room_for(100, line)
    assert (status, "cannot write it" in message, files_here()) == (2, True, before)


def test_a_match_cut_short_by_a_full_disk_resumes(run):
    line = "match simple --crows aggressive,hungry --deals 5 --out"
    run(f"{line} whole.jsonl")
    whole = Path("whole.jsonl").read_bytes()
    status, [message] = on_a_disk_with_room_for(len(whole) // 2, f"{line} cut.jsonl")
    assert (status, "cut.jsonl: cannot write it" in message) == (2, True)
    run(f"{line} cut.jsonl --resume")
    assert Path("cut.jsonl").read_bytes() == whole


def test_a_configuration_folder_that_cannot_be_written_is_refused_before_the_questions(run, config_folder):
    config_folder.parent.write_text("a file in the way, since permissions do not stop root")
    refusal = run("rules edit", status=2)
    assert (refusal.stdout, "--out FILE" in refusal.stderr) == ("", True)


def test_answers_outlive_a_configuration_folder_that_fails_during_the_questions(
    run, config_folder, monkeypatch
):
    def spoil_the_folder(_interview):
        config_folder.rmdir()
        config_folder.write_text("a file in the way")

    monkeypatch.setattr(RulesInterview, "ask_rulings", spoil_the_folder)
    result = run("rules edit", stdin=lines(*EDITS[:-2], "yes", "elsewhere.toml"))
    assert "cannot make this folder" in " ".join(result.stdout.split())
    assert "copies = 13" in Path("elsewhere.toml").read_text()


def test_a_damaged_cache_is_passed_over_and_training_mends_it(run):
    Path("mine.toml").write_text("cards.7.base = 1")
    path = gourdian.train(rules="mine.toml", games=1, threads=1).path
    path.write_bytes(path.read_bytes()[:1000])
    hint = "hint opening.toml --rules mine.toml --iterations 5"
    assert "passed over" in " ".join(run(hint).output.split())
    run("train --rules mine.toml --games 1 --threads 1")
    assert "passed over" not in " ".join(run(hint).output.split())


def test_a_replaced_file_keeps_its_permissions_and_its_links():
    (private := Path("x" * 250)).touch(0o600)
    (link := Path("link")).symlink_to(private)
    write_atomically(link, b"new")
    assert (private.read_bytes(), private.stat().st_mode & 0o777, link.is_symlink()) == (b"new", 0o600, True)

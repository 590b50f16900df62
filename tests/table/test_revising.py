"""The commands of `gourdian play` that look back: history, undo, redo, correct and set."""

import signal
from pathlib import Path

import pytest

import gourdian
from gourdian.engine.agents import SearchAgent
from gourdian_cli.terminal import game_help
from gourdian_cli.terminal.console import Console
from tests.session.test_correcting import FARM, PATCH
from tests.table.answers import TURN
from tests.table.games import moves_in


@pytest.fixture
def follow(run):
    """Follows six real turns, and returns what is shown for some more lines."""

    def follow(*lines):
        typed = "\n".join([", ".join(PATCH), "help", *lines, ""])
        shown = run("play --table --iterations 10", stdin=typed).stdout
        assert max(map(len, shown.partition("> help")[2].splitlines())) <= 80
        return shown.partition("at the prompt, it leaves.")[2]

    return follow


def test_history_numbers_the_turns(follow):
    assert f"   0  {PATCH[0]}\n   1  {PATCH[1]} (+2)\n" in follow("history")


@pytest.mark.parametrize(
    "lines",
    [["correct 3 draw 6"], ["Correct turn 3: draw 6"], ["correct 3", "6 2"], ["correct", "3", "draw 6"]],
)
def test_a_slip_three_turns_back_is_corrected(follow, lines):
    assert "This drops" not in follow(*lines)
    assert ", ".join(moves_in("pumpkin-1.toml")) == ", ".join(PATCH).replace("draw 7", "draw 6")


def test_it_says_what_a_correction_lost_and_undo_brings_that_back(follow):
    shown = follow("correct 3 draw 7, draw 6", "undo")
    assert "This drops 14 later moves:\n   4  play 2 e4 (the hand has no 2" in shown
    assert "Taken back: the correction." in shown
    assert ", ".join(moves_in("pumpkin-1.toml")) == ", ".join(PATCH)


def test_moves_are_inserted_and_deleted_by_their_words(run):
    lines = [
        *FARM,
        "insert 2 offer 1 $1 for corn, decline before compost",
        "insert 4 compost c",
        "delete 4 compost b",
    ]
    shown = run("play farmageddon --table --players 2 --iterations 10", stdin="\n".join(lines)).stdout
    assert "Taken out:\n   4  Seat 2  compost ? b\n" in shown
    assert "This drops" not in shown
    moves = ", ".join(moves_in("farmageddon-1.toml"))
    assert "plant melons b, offer 1 $1 for corn, decline, compost ? b, end" in moves
    assert moves.endswith("draw ?, plant wheat c, compost ? c, end")


def test_what_a_correction_dropped_is_restored_in_a_later_sitting(run, follow):
    assert "A correction cut off 2 turns. Finish turn 4" in follow("correct 3 draw 7, draw 6", "compost g5")
    shown = run("play pumpkin-1.toml --iterations 10", stdin="restore\n1\n").stdout
    assert f"which the game now lacks:\n   3  draw 2\n   4  {PATCH[4]}" in shown
    assert "   4  compost g5" in shown
    assert ", ".join(moves_in("pumpkin-1.toml")) == ", ".join(PATCH)


def test_several_turns_are_undone_and_redone(follow):
    assert f"Made again:\n   4  {PATCH[4]}" in follow("undo 3", "redo")
    assert ", ".join(moves_in("pumpkin-1.toml")) == ", ".join(PATCH[:5])


def test_a_command_that_is_misused_or_abandoned_changes_nothing(follow):
    shown = follow(
        "correct it", "correct 99", "correct", "", "correct 3", "", "redo", "history now", "histroy"
    )
    for words in ("'correct N MOVES'", "0 to 7", "nothing to redo", "like 'history'", "mean 'history'?"):
        assert words in shown
    assert ", ".join(moves_in("pumpkin-1.toml")) == ", ".join(PATCH)


def test_the_table_is_set_right_from_what_it_is(follow):
    shown = follow("set", "no", "set", "score", "12", "hand", "", "no", "history")
    assert "The table is left as it was." in shown
    assert "Your hand [1 4 7]" in shown
    assert shown.count("The table was set right.") == 2
    state = gourdian.load("pumpkin-1.toml")
    assert (state.scores, state.to_dict()["hands"]) == ((12,), [[1, 4, 7]])


def test_leaving_in_the_middle_of_setting_the_table_changes_nothing(follow):
    assert "The table is left as it was." in follow("set", "score", "12")
    assert "set_right" not in Path("pumpkin-1.toml").read_text()


def test_a_hint_answers_about_ones_own_move(run):
    shown = run("play --deal 3 --iterations 200", stdin="hint play 3 e4\nhint compost e3\n").stdout
    assert "a 3 goes on a 2" in shown
    best, _, own = shown.partition("Your turn")
    assert "on the empty cell e3" in (best if own.startswith(" is the best") else own)
    assert len(moves_in("pumpkin-1.toml")) == 3


def test_help_and_the_manual_have_every_command(run):
    shown = run("play", stdin="help\n").stdout
    manual = (Path(__file__).parents[2] / "docs" / "at-the-table.md").read_text()
    for command in game_help.COMMANDS:
        assert f"\n  {command} " in shown
        assert f"`{command}`" in manual


@pytest.mark.parametrize("own_line", ["quit", "compost d6"])
def test_another_plays_moves_in_the_same_record_are_kept(run, monkeypatch, own_line):
    run("play --deal 3", stdin="")
    ask = Console.ask

    def ask_while_another_plays(console, *arguments):
        monkeypatch.setattr(Console, "ask", ask)
        run("play pumpkin-1.toml", stdin=TURN)
        return own_line

    monkeypatch.setattr(Console, "ask", ask_while_another_plays)
    shown = run("play pumpkin-1.toml", stdin="").stdout
    assert moves_in("pumpkin-1.toml")[-1] == "keep"
    assert Path("pumpkin-2.toml").exists() == (own_line != "quit")
    if own_line != "quit":
        assert moves_in("pumpkin-2.toml")[-1] == own_line
        assert "Something else has written pumpkin-1.toml" in shown
        assert "gourdian play pumpkin-2.toml" in shown


def test_a_game_ends_with_what_its_score_is_worth(run):
    shown = " ".join(run("play ending.toml", stdin="play 8 d4\n").stdout.split())
    [score] = gourdian.load("pumpkin-1.toml").scores
    assert "on the same deal, the engine scores" in shown
    assert f"Your {score} is above" in shown


def with_ctrl_c(method):
    def interrupted(*arguments, **settings):
        signal.raise_signal(signal.SIGINT)
        return method(*arguments, **settings)

    return interrupted


def test_ctrl_c_stops_an_engines_turn_and_not_the_game(run, monkeypatch):
    monkeypatch.setattr(SearchAgent, "moves_in_slices", with_ctrl_c(SearchAgent.moves_in_slices))
    shown = run("play two.toml --level hard", stdin="compost e3, crow X e5, keep\n\nundo\nredo\n").stdout
    assert shown.count("Stopped (Enter: let seat 2 play)>") == 3
    assert moves_in("pumpkin-1.toml") == ["compost e3", "crow X e5", "keep"]


def test_ctrl_c_ends_a_hint_with_the_best_so_far(run, monkeypatch):
    monkeypatch.setattr(gourdian.Engine, "analyse", with_ctrl_c(gourdian.Engine.analyse))
    assert "1. Best" in run("play --deal 3 --time 100000", stdin="hint\n\n").stdout
    assert len(moves_in("pumpkin-1.toml")) > 3

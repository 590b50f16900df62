"""Endgames against a plain list of every turn, past mistakes, and both ways of asking."""

import json
import threading
from pathlib import Path

import pytest

import gourdian
from gourdian.puzzles import judge_in_slices, puzzles_in_slices
from gourdian.runtime import finish
from gourdian_cli.terminal import quiz
from gourdian_cli.terminal.console import Console
from tests.cli.conftest import position_files, run
from tests.pumpkin.oracle import Expectimax, Oracle
from tests.session.sessions import dealt, play_turns

__all__ = ["position_files", "run"]


def whole_turns(state, start=()):
    """Each with the exact value of the position after it."""
    for move in state.legal_moves():
        state.push(move)
        if state.is_over or state.is_chance or str(move).startswith(("keep", "discard")):
            solution = gourdian.solve(state, memory=4)
            assert solution.exact
            yield (*start, move), solution.lower
        else:
            yield from whole_turns(state, (*start, move))
        state.pop()


def test_an_endgames_value_and_gap_are_those_of_all_its_turns():
    found = gourdian.puzzles(count=12, cards=5, rules={"powers": {"scarecrow": False}})
    puzzle = next(one for one in found if one.theme == "play" and 5 not in one.position.to_dict()["hands"][0])
    table, values = puzzle.position.to_dict(), dict(whole_turns(puzzle.position.copy()))
    assert len(table["hands"][0] + table["discard"] + table["compost"]) + table["deck_left"] == 5
    best = max(values.values())
    worse = {turn: value for turn, value in values.items() if value < best - 1e-6}
    assert (puzzle.value, values[puzzle.moves]) == pytest.approx((best, best))
    assert puzzle.gap == pytest.approx(best - max(worse.values())) and puzzle.gap >= 1
    assert puzzle.tempting in worse
    equal = [turn for turn in values if turn not in worse]
    assert len(equal) > 1
    for turn in (*equal[:4], *list(worse)[:2]):
        judgement = finish(judge_in_slices(puzzle.position, turn))
        assert (judgement.is_right, judgement.exact) == (turn in equal, True)
        assert judgement.cost == pytest.approx(best - values[turn])
    with pytest.raises(gourdian.GourdianError, match="not finished"):
        finish(judge_in_slices(puzzle.position, puzzle.moves[:1]))


def test_an_independent_model_finds_the_same_value_and_gap():
    [puzzle] = gourdian.puzzles(count=1, cards=3, seed=5)
    oracle = Oracle(["aggressive", "hungry"])
    search, table = Expectimax(oracle, 8000), oracle.read(puzzle.position.dumps())
    values = {round(search.value_after(table, turn), 6) for turn, _ in whole_turns(puzzle.position.copy())}
    *_, second, best = sorted(values)
    assert (puzzle.value, puzzle.gap) == pytest.approx((best, best - second))
    assert search.value_after(table, puzzle.moves) == pytest.approx(best)


def test_slices_find_the_same_puzzles_with_no_thread(monkeypatch):
    expected = [puzzle.position.dumps() for puzzle in gourdian.puzzles(count=2, crows="greedy,shy", seed=3)]
    monkeypatch.setattr(threading.Thread, "start", None)
    reports = puzzles_in_slices(count=2, crows="greedy,shy", seed=3)
    assert [puzzle.position.dumps() for puzzle in reports if puzzle] == expected
    assert "greedy" in expected[0]


def test_a_stopped_search_says_so():
    stop = threading.Event()
    found = gourdian.puzzles(count=3, cards=5, progress=lambda _: stop.set(), stop=stop)
    assert (len(found), found.complete) == (1, False)


def test_a_mistake_comes_back_as_a_puzzle(run):
    [endgame] = gourdian.puzzles(count=1, cards=5)
    game = endgame.position.copy()
    for move in endgame.tempting:
        game.push(move)
    Path("game.toml").write_text(game.record())
    [puzzle] = json.loads(run("puzzles game.toml --json").stdout)["puzzles"]
    assert (puzzle["position"], puzzle["exact"]) == (endgame.position.dumps(), True)
    assert (puzzle["value"], puzzle["gap"]) == pytest.approx((endgame.value, endgame.gap))


def test_only_a_persons_own_mistakes_are_set_and_with_no_hidden_card():
    record = play_turns(dealt(players=2, level="random"), 6).record
    [puzzle] = gourdian.puzzles(record, count=1)
    assert (puzzle.position.player, puzzle.exact) == (0, False)
    assert puzzle.position.to_dict()["hands"][1] == [None] * 3
    assert not finish(judge_in_slices(puzzle.position, puzzle.tempting)).is_right
    assert finish(judge_in_slices(puzzle.position, puzzle.moves)).is_right


def test_a_wrong_turn_is_judged_at_its_end_and_can_be_tried_again(monkeypatch, capsys):
    [puzzle] = gourdian.puzzles(count=1, cards=5)
    answers = ["plya", *map(str, puzzle.tempting), "", ", ".join(map(str, puzzle.moves))]
    monkeypatch.setattr(Console, "ask", lambda *_: answers.pop(0))
    quiz.ask_all(Console(), [puzzle])
    shown = capsys.readouterr().out
    assert (
        shown.index("Not the best") < shown.index("Right: no turn does better") < shown.index("solved 0 of 1")
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [("--cards 40", "from 3 to 10"), ("--count 0", "count"), ("over.toml --cards 5", "their own cards")],
)
def test_bad_input_is_refused(run, line, words):
    assert words in run(f"puzzles {line}", status=2).stderr

"""Setting the table right, and the records that say so."""

import json
import re
import shutil
from pathlib import Path

import pytest

import gourdian
from gourdian.runtime import finish
from gourdian.session import score_worth
from tests.cli.conftest import position_files, run
from tests.pumpkin.samples import GOURDS
from tests.session.sessions import correct, dealt, followed, play_turns, reloaded, texts
from tests.session.test_correcting import FARM, PATCH, real_game
from tests.table.games import record_of

__all__ = ["position_files", "run"]

SAMPLES = Path(__file__).parents[1] / "table" / "samples"


def with_score(session, score):
    """The watcher's table, with another score for seat 1."""
    text = re.sub(r"((?:money|scores?) = \[?)\d+", rf"\g<1>{score}", session.view().dumps(), count=1)
    return gourdian.loads(text)


@pytest.mark.parametrize("turns", [PATCH, FARM], ids=["pumpkin", "farmageddon"])
def test_the_record_says_so_and_it_can_be_undone(turns):
    session = real_game(turns)
    before = session.record.dumps()
    session.set_table(with_score(session, 77))
    after = session.record.dumps()
    assert "[[set_right]]" in after and "[[set_right]]" not in before
    assert gourdian.loads(after).scores[0] == 77
    assert reloaded(session).history()[-1].kind == "table"
    assert reloaded(session).record.dumps() == after
    resumed = reloaded(session)
    resumed.undo()
    assert resumed.record.dumps() == before


@pytest.mark.parametrize(
    "settings",
    [{}, {"rules": GOURDS | {"turn_limit": 12}}, {"players": 2}, {"game": "farmageddon", "players": 2}],
    ids=str,
)
def test_a_dealt_game_goes_on_from_each_table_set_right(settings):
    session = dealt(**settings)
    for score in (40, 50):
        play_turns(session, 2).set_table(with_score(session, score))
    play_turns(session, 2)
    assert reloaded(session).record.dumps() == session.record.dumps()
    assert gourdian.loads(session.record.dumps()).dumps() == session.record.state().dumps()
    assert followed(session.record).view().dumps() == session.view().dumps()
    assert play_turns(reloaded(session), 2).history() == play_turns(session, 2).history()


def test_a_score_from_a_table_set_right_is_not_compared_with_its_deal():
    session = play_turns(dealt(), 2)
    session.set_table(with_score(session, 300))
    assert finish(score_worth(play_turns(session, 1000).record, games=1)).seats[0].same_deal is None


def test_the_turns_after_a_table_set_right_survive_any_correction_before_it():
    session = real_game(PATCH)
    session.undo()
    session.set_table(with_score(session, 77))
    session.enter(PATCH[6])
    session.enter("compost d6")
    end = session.view().dumps()
    assert "stays as it was set" in session.propose_turn(3, "draw 6").sentences()[0]
    assert {move.turn for move in correct(session, 3, "draw 7, draw 6").dropped} == {4, 5}
    assert texts(session)[-3:] == ["", PATCH[6], "compost d6"]
    assert session.view().dumps() == end
    assert not session.can_redo


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (lambda: gourdian.new(crows="greedy,shy", deal=1), "same game, players and rules"),
        (lambda: gourdian.new("farmageddon", players=3, deal=1), "same game, players and rules"),
        (lambda: gourdian.new("farmageddon", players=2, deal=1).view(1), "hand of seat 1"),
        (lambda: "table.toml", "expected a state"),
    ],
)
def test_a_table_of_another_game_is_refused(table, words):
    session = real_game(FARM)
    before = session.record.dumps()
    with pytest.raises(gourdian.GourdianError, match=words):
        session.set_table(table())
    assert session.record.dumps() == before


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 2", "format = 4", "upgrade Gourdian"),
        ("[[set_right]]\n", "[[set_right]]\nviewer = 1\n", "set_right.1.viewer: it belongs at the top"),
        ("scores = [77]", "scores = [-1]", r"line \d+: set_right.1.score"),
        ("play 3 f5", "play 8 f5", r"line \d+: set_right.1.moves: 'play 8 f5' is not legal"),
        ('[[set_right]]\ncrows = ["aggressive"', '[[set_right]]\ncrows = ["aggressive", "x"', "crows"),
    ],
)
def test_a_fault_in_a_table_set_right_is_placed(old, new, words):
    text = (SAMPLES / "set-right-pumpkin-2.toml").read_text()
    assert old in text
    with pytest.raises(gourdian.PositionError, match=words):
        record_of(text.replace(old, new))


@pytest.mark.parametrize(
    ("name", "scores", "turns"),
    [
        ("set-right-pumpkin-2.toml", (79,), [1, 2, 3, 4, 5, 6]),
        ("set-right-farmageddon-2.toml", (23, 10), [1, 4]),
    ],
)
def test_records_of_format_2_work_in_every_command(run, name, scores, turns):
    shutil.copy(SAMPLES / name, name)
    assert gourdian.load(name).scores == scores
    assert str(scores[0]) in run(f"show {name}").stdout
    assert "Best" in run(f"hint {name} --iterations 20").stdout
    review = json.loads(run(f"review {name} --iterations 10 --samples 2 --json").stdout)
    assert sorted({turn["turn"] for turn in review["turns"]}) == turns
    shown = run(f"play {name} --iterations 10", stdin="history\n").stdout
    assert "The table was set right." in shown
    assert f"gourdian play {name}" in shown
    assert Path(name).read_text() == (SAMPLES / name).read_text()

"""Several sessions on one file, and long records."""

import cProfile
import pstats
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from gourdian.formats.outputs import sole_writer
from gourdian.session import RecordFile, SaveError, Session, record_file
from gourdian.session.history import by_turn
from tests.session.sessions import dealt
from tests.table.games import random_game, record_of


@pytest.fixture
def path(tmp_path):
    return RecordFile.create(dealt().record, tmp_path).path


def resumed(path):
    file, record = RecordFile.open(path)
    return file, Session(record, save=file.save)


def last_move(path):
    return RecordFile.open(path)[1].steps[-1].text


def test_an_idle_session_rolls_nothing_back(path):
    (idle_file, idle), (_, busy) = resumed(path), resumed(path)
    busy.enter("compost e3")
    idle_file.save(idle.record)
    assert idle_file.is_stale
    assert last_move(path) == "compost e3"
    assert list(path.parent.iterdir()) == [path]


def test_when_both_move_both_games_are_kept(path):
    (first_file, first), (second_file, second) = resumed(path), resumed(path)
    first.enter("compost e3")
    second.enter("compost d6")
    first.enter("no-scarecrow")
    assert (first_file.path, second_file.path.name) == (path, "pumpkin-2.toml")
    assert [last_move(file.path) for file in (first_file, second_file)] == ["no-scarecrow", "compost d6"]
    assert not first_file.is_stale
    assert not second_file.is_stale


@pytest.mark.parametrize("written", [b"# my notes\n", b"\0\1\2"])
def test_whatever_else_is_written_there_is_left(path, written):
    file, session = resumed(path)
    path.write_bytes(written)
    session.enter("compost e3")
    assert (path.read_bytes(), last_move(file.path)) == (written, "compost e3")


def test_a_save_under_way_elsewhere_is_not_written_over(path):
    file, session = resumed(path)
    with sole_writer(path):
        session.enter("compost e3")
    assert (last_move(path), last_move(file.path)) == ("draw 3", "compost e3")


def test_whether_a_record_has_changed_is_a_question_about_its_bytes(tmp_path):
    record = dealt(rules={"cards": {"6": {"name": "Goblin\u00e2\u201e\u00a2"}}}).record
    file = RecordFile.create(record, tmp_path)
    session = Session(record, save=file.save)
    for line in ("compost e3", "no-scarecrow"):
        session.enter(line)
    assert (file.take_notice(), list(tmp_path.iterdir())) == (None, [file.path])
    file.path.write_bytes(b"\xef\xbb\xbf" + file.path.read_bytes())
    assert file.is_stale


def test_a_record_that_was_edited_by_hand_says_once_where_the_game_goes_on(path):
    path.write_text(notes := path.read_text() + "# my notes\n")
    file, session = resumed(path)
    session.enter("compost e3")
    assert f"edited by hand, so it is left as it is. This game goes on in {file.path}." in file.take_notice()
    session.enter("no-scarecrow")
    assert (file.take_notice(), path.read_text(), last_move(file.path)) == (None, notes, "no-scarecrow")


@pytest.mark.parametrize(
    "name", ["dealt-1", "dealt-gourds-1", "followed-1", "set-right-pumpkin-2", "set-right-farmageddon-2"]
)
def test_a_record_of_an_earlier_release_goes_on_in_its_own_file(name):
    assert RecordFile.open(Path(__file__).parents[1] / "table" / "samples" / f"{name}.toml")[0].is_replaceable


@pytest.mark.parametrize("company", [{}, {"players": 3}, {"game": "farmageddon", "players": 3}], ids=str)
def test_each_turn_is_on_its_own_line(company):
    record = random_game(1, **company)
    turns = [", ".join(step.text for step in turn) for turn in by_turn(record.steps) if turn[0].turn > 1]
    for text in (record.dumps(), record.state().record()):
        assert text.split('moves = """')[1].partition('"""')[0].splitlines()[-len(turns) :] == turns


def test_a_deleted_record_is_written_again(path):
    _, session = resumed(path)
    path.unlink()
    session.enter("compost e3")
    assert last_move(path) == "compost e3"


def test_games_started_at_once_get_different_files(tmp_path):
    gate = Barrier(8)

    def start(deal):
        record = dealt(deal=deal).record
        gate.wait()
        return RecordFile.create(record, tmp_path).path

    with ThreadPoolExecutor(8) as pool:
        paths = list(pool.map(start, range(8)))
    assert [RecordFile.open(path)[1].deal for path in paths] == list(range(8))


def test_a_record_too_long_to_be_read_again_is_not_saved(path, monkeypatch):
    _, session = resumed(path)
    monkeypatch.setattr(record_file, "MAX_TEXT_BYTES", path.stat().st_size)
    with pytest.raises(SaveError, match="over the limit"):
        session.enter("compost e3")
    assert last_move(path) == "draw 3"


def calls(work, *arguments):
    profile = cProfile.Profile()
    profile.runcall(work, *arguments)
    return pstats.Stats(profile).total_calls


def haggling(moves):
    """Seat 1's record of a Farmageddon game that is drawn out to at least so many moves."""
    crops = {crop: {"copies": 50} for crop in ("wheat", "corn", "melons", "squash")}
    session = dealt("farmageddon", 2, {"crops": crops, "offers_per_turn": 9, "crops_drawn": 1}, humans=2)
    record = session.record
    while len(session) < moves:
        turn = session.turn_number
        for text in [f"offer {2 - session.mover} $1 for nothing", "decline"] * 9:
            record.push(text)
        while session.turn_number == turn:
            choices = session.choices()
            session.enter("end" if "end" in choices else choices[0])
    return record.seen_by(0)


def test_following_a_long_record_takes_work_in_proportion_to_its_length():
    short, long = haggling(600), haggling(3000)
    work = [calls(record_of, record.dumps()) / len(record.steps) for record in (short, long)]
    assert work[1] < 1.1 * work[0]


def test_one_seats_record_loads_with_about_the_work_of_the_whole():
    whole = random_game(0, "farmageddon", players=4)
    work = [calls(record_of, one.dumps()) for one in (whole, whole.seen_by(0))]
    assert work[1] < 4 * work[0]


def test_saving_a_move_does_not_make_the_game_again(tmp_path):
    record = haggling(1000)
    file = RecordFile.create(record, tmp_path)
    session = Session(record, save=file.save)
    line = session.choices()[0]
    assert calls(session.enter, line) < calls(record_of, record.dumps()) / 10
    assert Path(file.path).read_text() == record.dumps()

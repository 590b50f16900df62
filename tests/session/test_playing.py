"""Entering moves, the engines' turns, the history, and undo and redo."""

from threading import Event

import pytest

import gourdian
from gourdian.model import Record
from gourdian.session import HandShownError, Seating, Session, UnusedSettingError, Waiting, new_record
from tests.pumpkin.samples import position_text
from tests.session.sessions import SHORT_FARM, advance, correct, dealt, followed, play_turns, reloaded, texts
from tests.table.games import random_game, record_of

FARM_HAND = "corn corn wheat wheat melons thresher dust-bowl"
KINDS = {
    "solitaire": lambda: play_turns(dealt(), 5),
    "against an engine": lambda: play_turns(dealt(players=2, level="easy"), 6),
    "between people": lambda: play_turns(dealt("farmageddon", 3, humans=2, level="random"), 5),
    "real patch": lambda: followed(random_game(1, most_moves=25, players=3)),
    "real farm": lambda: followed(random_game(1, "farmageddon", most_moves=40, players=2), seat=2),
}


@pytest.mark.parametrize("whole_turn", [True, False])
@pytest.mark.parametrize("kind", KINDS)
def test_all_can_be_undone_and_redone(kind, whole_turn):
    session, versions = reloaded(KINDS[kind]()), []
    while session.can_undo:
        versions.append(session.record.dumps())
        assert session.undo(whole_turn).removed
        assert session.waiting in (Waiting.MOVE, Waiting.DRAW)
    assert len(versions) >= 3
    while versions:
        session.redo()
        assert session.record.dumps() == versions.pop()
    with pytest.raises(gourdian.GourdianError, match="nothing to redo"):
        session.redo()


def test_undo_takes_back_a_whole_turn_and_the_engines_reply():
    session = play_turns(dealt(players=2, level="easy"), 2)
    before = session.record.dumps()
    removed = play_turns(session, 2).undo().removed
    assert [(turn.number, turn.player) for turn in removed] == [(3, 0), (4, 1)]
    assert session.record.dumps() == before
    session.enter(session.choices()[0])
    assert not session.can_redo


def test_undo_keeps_the_real_cards_drawn_before_the_turn():
    session = followed(new_record("farmageddon", players=2))
    session.enter(FARM_HAND)
    session.enter("corn wheat")
    before = session.record.dumps()
    session.enter("plant corn a, compost wheat a")
    session.undo()
    assert session.record.dumps() == before


@pytest.mark.parametrize("game", ["pumpkin", "farmageddon"])
def test_the_history_has_only_what_the_seat_saw(game):
    session = play_turns(dealt(game, 3, level="easy", seat=2), 7)
    real = followed(session.record, seat=2)
    assert [turn.moves for turn in session.history()] == [turn.moves for turn in real.history()]
    assert session.effects(0) == real.effects(0) != []
    draws = [move for turn in session.history() for move in turn.moves if move.is_draw]
    assert {(move.player == 1, move.text == "draw ?") for move in draws} == {(True, False), (False, True)}
    for turn in session.history():
        assert session.view_at(turn.start).dumps() == real.view_at(turn.start).dumps()
    with pytest.raises(gourdian.GourdianError, match="only what seat 2 saw"):
        real.history(0)


def test_another_seats_face_down_compost_has_an_effect_without_its_card():
    session = two_farmers("wheat")
    session.enter("plant corn a, end")
    session.enter("compost wheat a")
    effects = session.effects(0, 0)
    assert effects[-1] == {"index": 2, "kind": "compost", "seat": 2, "space": "a", "move": "compost ? a"}
    picture = session.record.variant.presenter.svg(session.view_at(0, 0).to_dict(), [effects])
    assert "3. Compost" in picture and "plant corn a, end, compost ? a" in picture


@pytest.mark.parametrize("company", [{}, {"players": 3}], ids=str)
def test_each_turn_of_the_patch_is_one_players_and_has_one_play(company):
    for turn in followed(random_game(2, **company)).history()[1:]:
        assert {move.player for move in turn.moves} == {turn.player}
        assert sum(move.text.startswith(("play", "compost", "pass")) for move in turn.moves) <= 1


class StopsDuringTheSearch:
    looks = 0

    def is_set(self):
        self.looks += 1
        return self.looks > 1


def test_a_stopped_engine_makes_no_move_and_can_go_on():
    session, unstopped = (dealt(players=2, seat=2, level="medium") for _ in range(2))
    before, stop = session.record.dumps(), Event()
    stop.set()
    assert not advance(session, stop)
    assert not advance(session, StopsDuringTheSearch())
    assert (session.waiting, session.record.dumps(), session.choices()) == (Waiting.ENGINE, before, [])
    with pytest.raises(gourdian.GourdianError, match="seat 1 is to move"):
        session.enter("compost e3")
    resumed = reloaded(session)
    assert advance(resumed)
    assert advance(unstopped)
    assert texts(resumed) == texts(unstopped)


def test_a_searching_engine_is_stopped_too():
    session = dealt(players=2, seat=2, level="hard")
    assert not advance(session, StopsDuringTheSearch())
    assert len(session.history()) == 1


@pytest.mark.parametrize(
    ("line", "made"),
    [
        ("buy, buy", "buy, draw ?, buy, draw ?"),
        ("buy, draw ?, buy", "buy, draw ?, buy, draw ?"),
        ("buy, end, corn wheat, plant corn b", "buy, draw ?, end, draw wheat, draw corn, plant corn b"),
        ("end, draw corn, draw corn, dust-bowl", "end, draw corn, draw corn, dust-bowl"),
    ],
)
def test_a_line_may_have_draws_between_its_moves(line, made):
    session = followed(new_record("farmageddon", players=2), seat=2)
    session.enter(f"{FARM_HAND}, plant melons a, plant melons c, compost a, compost a")
    start = len(session)
    session.enter(line)
    assert ", ".join(step.text for step in session.record.steps[start:]) == made


def test_two_other_seats_turns_can_share_a_line():
    whole = followed(random_game(4, most_moves=12, players=3), seat=3)
    session = followed(new_record("pumpkin", players=3), seat=3)
    session.enter(", ".join(texts(whole)[:3]))
    assert [turn.moves for turn in session.history()] == [turn.moves for turn in whole.history()[:3]]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("3 5 6 7", "that is 4 cards, but you draw 3"),
        ("compost e3", "first name the 3 cards drawn"),
        ("3 5 6, compost e3, scarecrow z9", "z9"),
        ("draw", "that is 0 cards"),
        (" , ", "no move"),
    ],
)
def test_a_refused_line_changes_nothing(line, words):
    session = followed(new_record("pumpkin"))
    with pytest.raises(gourdian.GourdianError, match=words):
        session.enter(line)
    assert len(session) == 0


def test_one_person_cannot_move_for_the_next():
    with pytest.raises(gourdian.GourdianError, match="your moves end before 'buy'"):
        two_farmers("wheat").enter("plant corn a, end, buy")


def two_farmers(second_hand, first_card="corn"):
    players = f'[{{money = 9, hand = "{first_card}"}}, {{money = 9, hand = "{second_hand}"}}]'
    start = f'game = "farmageddon"\nseat = 1\ngone = []\nface_down = 0\nplayers = {players}\n'
    return Session(Seating().apply(record_of(f'{start}deal = 1\nplayed_by = ["human", "human"]\n')))


@pytest.mark.parametrize("hand", ["squash squash", "wheat wheat"])
def test_one_person_cannot_answer_for_another(hand):
    with pytest.raises(gourdian.GourdianError, match="your moves end before 'accept': seat 2 is to move"):
        two_farmers(hand).enter("offer 2 $1 for squash squash, accept")


@pytest.mark.parametrize("crop", ["wheat", "corn", "melons", "squash"])
def test_a_line_cannot_guess_at_the_next_seats_draw(crop):
    with pytest.raises(gourdian.GourdianError, match="the deal makes the draws"):
        two_farmers("wheat").enter(f"plant corn a, end, draw {crop}")


@pytest.mark.parametrize("hand", ["squash squash", "squash wheat"])
def test_a_corrected_offer_is_answered_afresh(hand):
    session = two_farmers(hand)
    for line in ("offer 2 $1 for squash", "accept", "plant corn a"):
        session.enter(line)
    correct(session, 1, "offer 2 $1 for squash, accept, plant corn b")
    assert texts(session)[-1] == "offer 2 $1 for squash, accept, plant corn b"
    with pytest.raises(gourdian.GourdianError, match="your moves end before 'accept'"):
        correct(session, 1, "offer 2 $1 for squash squash, accept")
    correct(session, 1, "offer 2 $1 for squash squash")
    assert (texts(session)[-1], session.mover) == ("offer 2 $1 for squash squash", 1)


def test_another_seats_move_is_offered_only_if_it_can_be_entered():
    whole = followed(random_game(3, "farmageddon", most_moves=120, players=2, rules=SHORT_FARM), seat=2)
    whole.record.splice(64)
    with pytest.raises(gourdian.GourdianError, match="seen every copy"):
        whole.enter("plant wheat c")
    assert "plant wheat c" not in whole.choices() != []


def test_a_shown_hand_must_be_given():
    session = followed(record_of(position_text("3 1X 1Y 1 1", players=2, hands=[["?"] * 3, [1, 2, 3]])), 2)
    with pytest.raises(HandShownError):
        session.enter("pass")
    session.enter("pass", lambda: "7, 7, 6")
    assert session.history()[0].moves[0].text == "pass showing 6 7 7"


def test_seating_is_checked():
    saved = dealt().record
    assert Seating().apply(saved) is saved
    with pytest.raises(UnusedSettingError, match="deal has no use"):
        Seating(deal=1).apply(saved)
    with pytest.raises(gourdian.GourdianError, match="did you mean 'hard'"):
        Seating(level="hrad").apply(new_record("farmageddon"))
    with pytest.raises(gourdian.GourdianError, match="who plays"):
        Session(Record.at(gourdian.new()))
    hidden = gourdian.new(players=2, deal=1).view(0).dumps()
    with pytest.raises(gourdian.GourdianError, match="must give every card"):
        Seating().apply(record_of(f'deal = 1\nplayed_by = ["human", "easy"]\n{hidden}'))

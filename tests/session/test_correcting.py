"""Correcting an earlier turn in place."""

import random
from pathlib import Path

import pytest

import gourdian
from gourdian.session import Session, Waiting, new_record
from tests.session.sessions import correct, dealt, followed, play_turns, reloaded, texts
from tests.table.games import random_game, record_of

PATCH = [
    "draw 5, draw 2, draw 3",
    "compost d6, no-scarecrow, crow H e5, keep",
    "compost f6, scarecrow d5, keep",
    "play 2 f5, scarecrow e4, crow H d5, discard 5, draw 7, draw 2",
    "play 2 e4, scarecrow f6, crow H e5, discard 3, draw 4, draw 3",
    "compost c5, no-scarecrow, keep",
    "play 3 f5, no-scarecrow, crow H c5, keep, draw 1",
]
FARM = [
    "draw melons, draw corn, draw corn, draw squash, draw wheat, draw worms, draw subsidizer, "
    "draw wheat, draw corn",
    "plant squash a, compost corn a, end",
    "plant melons b, compost ? b, end",
    "draw corn, draw wheat, compost corn a, worms b, end",
    "compost ? b, plant wheat c, end",
]


def real_game(turns):
    session = followed(new_record("pumpkin") if turns is PATCH else new_record("farmageddon", players=2))
    for turn in turns:
        session.enter(turn)
    return session


@pytest.mark.parametrize(
    ("turns", "number", "line", "slip", "meant"),
    [
        (PATCH, 3, PATCH[3].replace("draw 7", "draw 6"), "draw 7", "draw 6"),
        (PATCH, 3, "draw 6", "draw 7", "draw 6"),
        (PATCH, 3, "6 2", "draw 7", "draw 6"),
        (PATCH, 4, "discard 7", "discard 3", "discard 7"),
        (PATCH, 5, "compost c5, scarecrow d6", "no-scarecrow", "scarecrow d6"),
        (FARM, 1, "plant squash a, compost wheat a", "compost corn", "compost wheat"),
        (FARM, 2, "plant squash b", "melons", "squash"),
        (FARM, 2, "plant melons b, compost b, compost a, buy", "end", "compost ? a, buy, end"),
        (FARM, 3, "compost corn a, compost wheat a, end", "worms b", "compost wheat a"),
        (FARM, 3, "melons", "draw corn", "draw melons"),
        (FARM, 0, FARM[0].replace("subsidizer", "thresher"), "subsidizer", "thresher"),
    ],
)
def test_a_slip_is_corrected_in_place_and_can_be_undone(turns, number, line, slip, meant):
    session = real_game(turns)
    before = session.record.dumps()
    assert correct(session, number, line).dropped == ()
    assert texts(session)[: len(turns)] == [
        text.replace(slip, meant) if n == number else text for n, text in enumerate(turns)
    ]
    after = reloaded(session).record.dumps()
    session.undo()
    assert session.record.dumps() == before
    session.redo()
    assert session.record.dumps() == after


def test_a_move_that_is_no_longer_legal_is_named_and_the_rest_are_kept():
    session = real_game(FARM)
    correct(session, 3, "compost corn a, compost wheat a, worms b, end")
    [lost] = correct(session, 0, FARM[0].replace("worms", "thresher")).dropped
    assert (lost.turn, lost.player, lost.text) == (3, 0, "worms b")
    assert "Worms" in lost.reason
    assert texts(session)[3:5] == [FARM[3].replace("worms b", "compost wheat a"), FARM[4]]


def test_turns_after_a_broken_one_wait_until_it_is_entered_again():
    session = real_game(PATCH)
    dropped = correct(session, 3, "draw 7, draw 6").dropped
    assert (dropped[0].turn, dropped[0].text) == (4, "play 2 e4")
    assert {move.turn for move in dropped if move.reason is None} == {5, 6}
    assert (session.turn_number, session.can_redo) == (4, False)
    correct(session, 3, "draw 7, draw 2")
    session.undo()
    session.enter("compost g5")
    session.undo()
    session.undo()
    assert texts(session) == PATCH


def test_redo_tries_the_later_turns_again():
    session = real_game(FARM)
    dropped = correct(session, 3, "compost corn a, compost corn a, worms b, buy").dropped
    assert (session.waiting, dropped[-1].turn, dropped[-1].reason) == (Waiting.DRAW, 4, None)
    session.enter("thresher")
    assert not session.can_redo
    session.enter("end")
    assert session.redo().dropped == ()
    assert texts(session)[4] == FARM[4]


@pytest.mark.parametrize(
    ("number", "line", "words"),
    [
        (7, "keep", "no turn 7"),
        (3, "play 8 f5", "'play 8 f5' is not legal: .*hand"),
        (3, "scarecrow a1", "'scarecrow a1' is not legal: .*a1"),
        (3, "plya 2 f5", "did you mean 'play'"),
        (2, f"{PATCH[2]}, play 2 f5", "turn 2 ends before 'play 2 f5'"),
        (3, "", "give the moves"),
    ],
)
def test_a_refused_correction_changes_nothing(number, line, words):
    session = real_game(PATCH)
    with pytest.raises(gourdian.GourdianError, match=words):
        correct(session, number, line)
    assert texts(session) == PATCH
    assert session.undo().removed[0].number == 6


def test_only_ones_own_turns_of_a_dealt_game_are_corrected():
    session = play_turns(dealt(players=2, level="easy"), 4)
    with pytest.raises(gourdian.GourdianError, match="no move that you entered"):
        correct(session, 2, "compost e3")
    session = play_turns(dealt(), 3)
    turn = next(turn for turn in session.history()[1:] if turn.moves[-1].is_draw)
    with pytest.raises(gourdian.GourdianError, match="the deal makes the draws"):
        correct(session, turn.number, turn.text.rpartition(" ")[0] + " 8")


GAMES = {
    "dealt solitaire": lambda: play_turns(dealt(), 8),
    "dealt patch": lambda: play_turns(dealt(players=3, level="easy"), 12),
    "dealt farm": lambda: play_turns(dealt("farmageddon", 2, level="random"), 10, seed=1),
    "real patch": lambda: followed(random_game(3, most_moves=30, players=2)),
    "real farm": lambda: followed(random_game(1, "farmageddon", most_moves=45, players=3), seat=2),
}


@pytest.mark.parametrize("kind", GAMES)
def test_a_turn_given_as_it_was_leaves_the_game_as_it_was(kind):
    session = GAMES[kind]()
    before, turns = session.record.dumps(), [turn for turn in session.history() if turn.correctable]
    assert len(turns) > 3
    for turn in turns:
        assert correct(session, turn.number, turn.text).dropped == ()
        assert session.record.dumps() == before


@pytest.mark.parametrize("kind", GAMES)
def test_any_correction_leaves_a_sound_record_and_accounts_for_every_later_decision(kind):
    session, rng = GAMES[kind](), random.Random(0)
    before, turns = session.record.dumps(), session.history()
    for turn in (turn for turn in turns[1:] if turn.correctable):
        first = next((move for move in turn.moves if not move.is_draw), None)
        choices = session.choices(first.index) if first else []
        if not (choices := [text for text in choices if not text.startswith(("futures", "pass"))]):
            continue
        revision = correct(session, turn.number, rng.choice(choices))
        kept = [move for one in session.history() if one.number > turn.number for move in one.moves]
        lost = [move for move in revision.dropped if move.turn > turn.number]
        later = [move for one in turns if one.number > turn.number for move in one.moves]
        assert decisions(kept + lost) == decisions(later)
        assert texts(reloaded(session)) == texts(session)
        if revision.removed or revision.added:
            session.undo()
        assert session.record.dumps() == before


def decisions(moves):
    return sorted(move.text.partition(" showing")[0] for move in moves if not move.text.startswith("draw"))


def test_a_proposal_changes_nothing_and_names_every_move_that_it_would_drop():
    session = real_game(FARM)
    before, played = session.record.dumps(), [move for turn in session.history() for move in turn.moves]
    proposal = session.propose(index_of(session, 0, "draw squash"), "melons")
    assert session.record.dumps() == before
    assert [move.text for move in proposal.replaced] == ["draw squash"]
    kept = [move for turn in session.apply(proposal).added for move in turn.moves]
    assert decisions([*kept, *proposal.dropped]) == decisions(played)
    assert proposal.stops_in == session.turn_number == 1
    told = " ".join(proposal.sentences())
    assert "Turn 1: You planted Uber Squash on space a. (the hand has no Uber Squash)" in told
    assert "Turn 4: Seat 2 planted Hyper Wheat on space c." in told
    with pytest.raises(gourdian.GourdianError, match="has changed since"):
        session.apply(proposal)


def index_of(session, turn, text):
    return next(move.index for move in session.history()[turn].moves if move.text == text)


@pytest.mark.parametrize(
    ("turn", "at", "line", "remove", "meant"),
    [
        (4, "end", "compost c", 0, "compost ? b, plant wheat c, compost ? c, end"),
        (
            2,
            "compost ? b",
            "offer 1 $1 for corn, decline",
            0,
            "plant melons b, offer 1 $1 for corn, decline, compost ? b, end",
        ),
        (3, "worms b", "worms a", 1, "draw corn, draw wheat, compost corn a, worms a, end"),
    ],
)
def test_a_move_is_inserted_or_replaced_and_can_be_deleted(turn, at, line, remove, meant):
    session = real_game(FARM)
    index = index_of(session, turn, at)
    proposal = session.propose(index, line, remove)
    assert ([move.text for move in proposal.replaced], proposal.dropped) == ([at] * remove, ())
    session.apply(proposal)
    assert texts(session)[:5] == [meant if number == turn else text for number, text in enumerate(FARM)]
    if not remove:
        assert session.apply(session.propose(index, remove=line.count(",") + 1)).dropped == ()
        assert texts(session)[:5] == FARM


def test_a_whole_turn_is_deleted_and_inserted():
    turns = [PATCH[0], "compost d6, no-scarecrow, keep", "compost f6, no-scarecrow, keep"]
    session = followed(new_record("pumpkin", crows="aggressive,shy"))
    session.enter(", ".join(turns))
    start = session.history()[1].start
    assert session.apply(session.propose(start, remove=3)).dropped == ()
    assert texts(session) == [turns[0], turns[2]]
    assert session.apply(session.propose(start, turns[1], remove=0)).dropped == ()
    assert texts(session) == turns


def test_what_a_correction_cut_off_comes_back_after_a_restart():
    session = real_game(FARM)
    correct(session, 3, "compost corn a, compost corn a, worms b, buy")
    undone, resumed, restored = (reloaded(session) for _ in range(3))
    undone.undo()
    assert texts(undone)[:5] == FARM
    assert (resumed.waiting_turns, resumed.can_redo) == (1, False)
    resumed.enter("thresher, end")
    resumed = reloaded(resumed)
    resumed.redo()
    assert (texts(resumed)[4], resumed.waiting_turns) == (FARM[4], 0)
    restored.enter("thresher, end, compost b")
    [version] = restored.earlier_versions()
    assert [move.text for move in version.missing][-2:] == ["plant wheat c", "end"]
    assert "buy" in [move.text for move in restored.apply(restored.propose_restoring(1)).dropped]
    assert texts(restored)[:5] == FARM


@pytest.mark.parametrize(("game", "turns", "waiting"), [("pumpkin", PATCH, 2), ("farmageddon", FARM, 0)])
def test_a_record_of_format_3_keeps_its_earlier_version(game, turns, waiting):
    text = (Path(__file__).parents[1] / "table" / "samples" / f"corrected-{game}-3.toml").read_text()
    session = Session(record_of(text))
    assert session.waiting_turns == waiting
    assert texts(session)[: len(turns)] != turns
    session.undo()
    assert texts(session)[: len(turns)] == turns

"""Tables that are being entered: drafts, and amending at the prompts."""

import io
import sys
from dataclasses import replace

import numpy as np
import pytest

import gourdian
from gourdian.games import amend_draft, read_draft, state_from_keys
from gourdian.model import Record, variant_of
from gourdian.session import Session
from gourdian_cli.terminal.asking import FORMS
from gourdian_cli.terminal.console import Console
from tests.tables.games import KINDS, steps

PUMPKIN, FARM = gourdian.new(deal=1), gourdian.new("farmageddon", players=2, deal=1)


def draft_of(state, **changes):
    return read_draft(state.to_dict() | changes, variant_of(state).rules)


def plots(*extra):
    return [*PUMPKIN.to_dict()["plots"], *extra]


@pytest.mark.parametrize("kind", KINDS)
def test_the_data_holds_the_whole_table(kind):
    for state, _ in steps(kind)[::5]:
        for position in (state, state.view(0), state.view(state.player)):
            draft = draft_of(position)
            assert draft.fault is None
            assert (draft.state.dumps(), draft.table) == (position.dumps(), position.to_dict())


@pytest.mark.parametrize(
    ("state", "changes", "key", "places"),
    [
        (PUMPKIN, {"plots": plots({"cell": "h9", "number": 1})}, ("patch",), {"cell:h9"}),
        (
            PUMPKIN,
            {"plots": plots({"cell": "d4", "number": 1, "crow": "hungry"})},
            ("patch",),
            {"cell:d4", "cell:f5"},
        ),
        (PUMPKIN, {"plots": []}, ("patch",), set()),
        (PUMPKIN, {"hands": [[1, 8, 8]], "deck_left": None}, (), {"hand:8"}),
        (PUMPKIN, {"deck_left": 40}, ("deck_left",), {"deck"}),
        (FARM, {"spaces": [{"space": "b", "crop": "corn"}]}, ("spaces", "b", "owner"), {"space:b"}),
        (FARM, {"hands": [[], ["rotation"] * 4]}, (), {"seat:2"}),
    ],
)
def test_an_impossible_draft_is_drawn_with_its_fault_in_place(state, changes, key, places):
    draft = draft_of(state, **changes)
    assert (draft.state, draft.fault.key, set(draft.fault.places)) == (None, key, places)
    assert str(draft.fault).endswith(draft.fault.cause)
    picture = draft.variant.presenter.svg(draft.table, lit=places, tappable=True)
    assert all(f'class="place lit" data-place="{place}"' in picture for place in places)


@pytest.mark.parametrize(
    ("state", "changes", "words"),
    [
        (FARM, {"players": [{"money": -3}, {"money": 1}]}, "Seat 1's money: expected a whole number"),
        (FARM, {"players": [{"money": 1}, {"money": 2.5}]}, "Seat 2's money: expected a whole number"),
        (
            PUMPKIN,
            {"scores": [9], "discard": None, "deck_left": None},
            "The discard pile, or the size of the deck:",
        ),
    ],
)
def test_a_fault_is_put_in_words_with_no_keys(state, changes, words):
    try:
        problem = draft_of(state, **changes).problem
    except gourdian.PositionError as fault:
        problem = str(fault)
    assert problem.startswith(words)
    assert not set(problem) & set("`_=")


@pytest.mark.parametrize("kind", KINDS)
def test_setting_a_score_right_changes_nothing_else(kind):
    """Whoever is to move, in whatever phase, and with the hidden hands of a dealt game too."""
    for state, _ in steps(kind)[3::9]:
        meant, view = state.to_dict(), state.view(0)
        seen = view.to_dict()
        for table in (meant, seen):
            table["scores"][0] += 5
            for player in table.get("players", [])[:1]:
                player["money"] += 5
        draft = amend_draft(view, seen)
        assert (draft.table, draft.notes) == (seen, ())
        if not state.is_chance and state.player == 0:
            session = Session(replace(Record.at(state), deal=1, played_by=("human",) * len(state.scores)))
            session.set_table(draft.state)
            assert (session.record.state().to_dict(), session.turn_number) == (meant, 1)


def test_only_a_memory_that_no_longer_fits_is_forgotten():
    memory = [{"seat": 1, "of": 2, "holds": ["worms"]}, {"seat": 1, "of": 3, "holds": ["corn"]}]
    view = draft_of(gourdian.new("farmageddon", players=3, deal=1).view(0), memory=memory).state.view(0)
    players = view.to_dict()["players"]
    players[1]["unseen_farmers"] = 0
    draft = amend_draft(view, {"players": players})
    assert (draft.table["memory"], len(draft.notes)) == (memory[1:], 1)


def test_another_seat_starts_its_turn():
    state = gourdian.new("farmageddon", players=2, deal=1)
    state.push(next(move for move in state.legal_moves() if str(move).startswith("plant")))
    table = amend_draft(state.view(0), {"seat": 2}).table
    assert (table["seat"], table["phase"], table["busy"]) == (2, "play", False)


def test_forgotten_farmer_cards_come_back_in_a_reshuffle():
    table = {"game": "farmageddon", "hands": [[], []], "crop_deck": 30, "farmer_deck": 0}
    table["players"] = [{"money": 20}, {"money": 4, "unseen_farmers": 2}]
    state = read_draft(table, variant_of(FARM).rules).state
    spent = len(state.to_dict()["forgotten"])
    assert spent == FARM.to_dict()["farmer_deck"] + 2
    for position in (state, state.view(0).sample(np.random.default_rng(0))):
        game = gourdian.loads(position.dumps())
        game.push("buy")
        assert (game.to_dict()["farmer_deck"], game.to_dict()["forgotten"], game.to_dict()["memory"]) == (
            spent,
            [],
            [],
        )
    assert sum(odds for _, odds in game.chance_outcomes()) == pytest.approx(1)


def test_a_draft_needs_only_what_cannot_be_inferred():
    table = {
        "game": "farmageddon",
        "hands": [["corn"], []],
        "players": [{"money": 3}, {"money": 4, "unseen_crops": 2}],
        "spaces": [{"space": "c", "crop": "corn", "owner": 2, "worms": True}],
        "crop_deck": 50,
    }
    table = read_draft(table, variant_of(FARM).rules).state.to_dict()
    assert (table["gone"], table["face_down"], table["hands"][1]) == (["worms"], [None] * 6, [None, None])


@pytest.mark.parametrize("state", [PUMPKIN, FARM], ids=["pumpkin", "farmageddon"])
@pytest.mark.parametrize("junk", [None, 7.5, "x", [[]], [{"cell": []}, {}], {"a": 1}])
def test_a_malformed_draft_is_never_a_crash(state, junk):
    refused = 0
    for key in state.to_dict():
        try:
            draft = draft_of(state, **{key: junk})
        except gourdian.GourdianError:
            refused += 1
        else:
            assert draft.variant.presenter.svg(draft.table).startswith("<svg")
    assert refused


def test_keys_need_the_rules_of_their_own_game():
    with pytest.raises(gourdian.PositionError, match="not for farmageddon"):
        state_from_keys({"game": "farmageddon"}, variant_of(PUMPKIN).rules)


def amended(monkeypatch, view, *answers):
    typed = "".join(f"{answer}\n" for answer in (*answers, "no"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
    return FORMS[view.game](Console(), variant_of(view).rules).amend(view)


@pytest.mark.parametrize("kind", KINDS)
def test_amending_keeps_whatever_is_not_changed(monkeypatch, kind):
    for state, _ in steps(kind)[10::23]:
        view = state.view(len(state.scores) - 1)
        parts = (
            ["seat 1", "seat 2", "space a", "gone", "decks"] if view.game == "farmageddon" else ["compost"]
        )
        answers = [answer for part in ["hand", *parts] for answer in (part, "")]
        assert amended(monkeypatch, view, *answers).dumps() == view.dumps()


def test_amending_changes_a_part_and_whose_turn_it_is(monkeypatch):
    view = gourdian.new(players=2, deal=1).view(1)
    table = amended(monkeypatch, view, "row 4", ". 2 .", "hand", "123", "score", "", 5, "turn", 2).to_dict()
    assert (table["seat"], table["scores"], table["hands"]) == (2, [0, 5], [[None] * 3, [1, 2, 3]])
    assert (table["plots"][0]["cell"], table["plots"][0]["number"]) == ("e4", 2)

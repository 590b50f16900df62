"""Tables that are being entered: drafts, and amending at the prompts."""

import io
import sys

import pytest

import gourdian
from gourdian.games import read_draft, state_from_keys
from gourdian.model import variant_of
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
    for state, _ in steps(kind)[::7]:
        for position in (state, state.view(0)):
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

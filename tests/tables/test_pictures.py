"""The SVG pictures."""

from xml.etree import ElementTree

import pytest

import gourdian
from gourdian.model import variant_of
from tests.engine.positions import example
from tests.tables.games import KINDS, steps
from tests.tables.test_data import solitaire

SVG = "{http://www.w3.org/2000/svg}"


def parsed(text):
    root = ElementTree.fromstring(text)
    assert root.find(f"{SVG}title").text
    for element in root.iter():
        assert not {"id", "style", "href"} & set(element.attrib)
        assert element.tag not in (f"{SVG}style", f"{SVG}script")
    return root


def places(root):
    return {g.get("data-place"): g for g in root.iterfind(".//*[@data-place]")}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_move_is_drawn_and_moves_nothing_that_is_tapped(kind):
    lasts = {str(move).split()[0]: (state, move) for state, move in steps(kind)}  # one of them ends the game
    for state, move in lasts.values():
        presenter, table, effects = variant_of(state).presenter, state.to_dict(), state.effects([move])
        plain, marked = (parsed(presenter.svg(table, turns, tappable=True)) for turns in ([], [effects] * 2))
        assert (f"Marked with dashes: {move}." in marked.find(f"{SVG}desc").text) == bool(effects)
        assert [g.attrib for g in places(plain).values()] == [g.attrib for g in places(marked).values()]
        parts = move.to_dict()
        assert {f"{key}:{parts[key]}" for key in ("cell", "space") if key in parts} <= set(places(plain))


@pytest.mark.parametrize("kind", ["two-players", "farm-for-four"])
def test_a_view_draws_itself_without_the_hidden_cards(kind):
    state = gourdian.new(**KINDS[kind], deal=1)
    seats = [
        {g.get("data-seat") for g in parsed(position._repr_svg_()).iterfind(".//*[@data-card]")}
        for position in (state, state.view(1))
    ]
    assert seats == [{str(seat + 1) for seat in range(len(state.scores))}, {"2"}]


def test_a_turn_shows_its_seeds_and_its_price():
    state = solitaire("2 2 1\n1A 3 2H", "2 4 1")
    root = parsed(state.to_svg(["play 2 f4", "scarecrow e5"]))
    marks = {text.text for turn in root.iterfind(".//*[@data-turn]") for text in turn.iter(f"{SVG}text")}
    assert {f"+{state.effects(['play 2 f4'])[0]['seeds']}", "\N{MINUS SIGN}3"} <= marks
    assert places(root)["cell:d5"].get("aria-label") == "d5: 1 (Seedling), under Aggressive"
    assert {crow.get("data-crow") for crow in root.iterfind(".//*[@data-crow]")} == {"aggressive", "hungry"}


def test_a_repeated_move_is_described_twice():
    assert "Marked: draw 3, draw 3." in gourdian.new().to_svg(["draw 3", "draw 3"])


def test_a_cards_name_stays_text():
    name = '"><script>&{{7*7}}'
    state = gourdian.new(deal=1, rules={"cards": {"3": {"name": name}}})
    assert name in places(parsed(state.to_svg()))["cell:e5"].get("aria-label")
    assert name in parsed(variant_of(state).presenter.piece_svg(3)).find(f"{SVG}title").text


@pytest.mark.parametrize(
    ("game", "names"),
    [
        ("pumpkin", "1 2 3 4 5 6 7 8 crook ghost aggressive greedy hungry shy x y scarecrow"),
        (
            "farmageddon",
            "wheat corn melons squash thresher manure dust-bowl subsidizer worms bumper rotation futures",
        ),
    ],
)
def test_each_piece_has_a_drawing_of_its_own(game, names):
    presenter = variant_of(gourdian.new(game)).presenter
    pieces = [None, *(int(name) if name.isdigit() else name for name in names.split())]
    shapes = {
        str([shape.attrib for shape in parsed(presenter.piece_svg(piece)).iter() if "text" not in shape.tag])
        for piece in pieces
    }
    assert len(shapes) == len(pieces)


@pytest.mark.parametrize(("name", "pile"), [("midgame", "discard"), ("farmageddon", "gone")])
def test_a_pile_whose_order_is_not_kept_shows_no_card_on_top(name, pile):
    table = example(name)
    [drawn] = (part for part in parsed(table.to_svg()).iter() if part.get("data-place") == pile)
    label, size = (text.text for text in drawn.iter(f"{SVG}text"))
    assert (label, int(size) > 0) == (pile.title(), True)

"""Positions, records and rules files as people type and save them."""

import re
from pathlib import Path

import pytest

import gourdian

EXAMPLES = Path(__file__).parents[2] / "examples"
SAMPLES = Path(__file__).with_name("samples")
MIDGAME, FARM, CARDS = (EXAMPLES / f"{name}.toml" for name in ("midgame", "farmageddon", "my-cards"))

SAVED_AS = {
    "capitals": lambda text: text.upper().encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "odd spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "curly quotes": lambda text: (
        re.sub(r'(?<=[ \[])"', "\u201c", text).replace('"', "\u201d").encode("cp1252")
    ),
    "code fence": lambda text: f"```toml\n{text}```\n".encode(),
}


def read(path, like):
    return (gourdian.new(rules=path) if like == CARDS else gourdian.load(path)).dumps()


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize(
    "clean", [MIDGAME, FARM, CARDS, *sorted(SAMPLES.iterdir())], ids=lambda path: path.name
)
def test_a_file_means_the_same_however_it_is_saved(clean, form):
    Path("typed.toml").write_bytes(SAVED_AS[form](clean.read_text()))
    assert read("typed.toml", clean) == read(clean, clean)


@pytest.mark.parametrize(
    ("clean", "old", "new"),
    [
        (MIDGAME, "[3, 5, 6]", '"3 5 6"'),
        (MIDGAME, "[3, 5, 6]", '"Baby Boo gooligan, Warty Goblin"'),
        (MIDGAME, ".   1   .   .", ". 1"),
        (MIDGAME, "crows =", 'game = "Pumpkin Patch: Bad Seeds"\ncrows ='),
        (FARM, '["dust-bowl"]', '"Dust Bowl"'),
        (
            FARM,
            '["wheat", "wheat", "corn", "squash", "subsidizer", "worms"]',
            '"2 wheat Sluggo Corn squash subsidizer worms"',
        ),
        (FARM, "face_down = 7", 'face_down = "7"'),
        (FARM, '"melons"', '"\uff4d\uff45\uff4c\uff4f\uff4e\uff53"'),
        (CARDS, "[cards.6]", '[cards."Warty Goblin"]'),
        (SAMPLES / "dealt-1.toml", "play 4 e5", "play Blaze e5"),
    ],
)
def test_other_ways_to_say_it(clean, old, new):
    assert old in clean.read_text()
    Path("typed.toml").write_text(clean.read_text().replace(old, new), encoding="utf-8")
    assert read("typed.toml", clean) == read(clean, clean)


def test_either_spelling_of_colour():
    british, american = ({"cards": {"6": {"which": word}}} for word in ("Colourless", "colorless"))
    assert gourdian.new(rules=british).dumps() == gourdian.new(rules=american).dumps()


def test_moves_may_be_a_list_and_name_their_cards():
    moves = ["play baby boo f6", "no scarecrow", "crow hungry f5", "discard gooligan warty goblin"]
    assert "discard = [5, 6, 7]" in gourdian.loads(f"{MIDGAME.read_text()}moves = {moves}").dumps()


@pytest.mark.parametrize(
    ("clean", "old", "new", "words"),
    [
        (MIDGAME, "[3, 5, 6]", "3 5 6", "line 10.*write a list like"),
        (MIDGAME, "discard =", "discrad =", "line 13.*did you mean 'discard'"),
        (FARM, 'game = "farmageddon"', "", 'add game = "farmageddon"'),
        (SAMPLES / "followed-1.toml", "viewer", "veiwer", "did you mean 'viewer'"),
    ],
)
def test_what_is_unclear_is_named(clean, old, new, words):
    with pytest.raises(gourdian.PositionError, match=words):
        gourdian.loads(clean.read_text().replace(old, new))


def test_an_empty_rules_file_gets_a_warning():
    Path("rules.toml").touch()
    with pytest.warns(gourdian.GourdianWarning, match="empty"):
        gourdian.new(rules="rules.toml")

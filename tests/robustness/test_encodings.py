"""Text is read as it was saved, whatever its letters look like."""

from io import BytesIO

import pytest

from gourdian import RulesError
from gourdian.formats import read_stream
from gourdian.games import GAMES, load_rules


def read(data):
    return read_stream(BytesIO(data), "mine.toml", RulesError)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_names_come_back_unchanged(encoding, caplog):
    texts = ["", *(f'name = "{name}"\n' for name in ("Goblin™", "Kürbis", "Œil de “chat”", "½ € …"))]
    if encoding != "cp1252":
        texts += [f'name = "{name}"\n' for name in ("南瓜", "Тыква", "🎃")]
    if encoding == "utf-16":
        texts.remove("")  # a byte order mark alone is also two letters of Windows-1252
    assert [read(text.encode(encoding)) for text in texts] == texts
    assert not caplog.records


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0", b"caf\xe9 \x81", "a = 1".encode("utf-16-le")])
def test_anything_else_is_refused_and_not_guessed_at(data):
    with pytest.raises(RulesError, match=r"mine\.toml: this is not a text file.*save it as UTF-8"):
        read(data)


def test_an_accent_typed_as_its_own_character_is_the_same_name():
    rules = load_rules(GAMES["pumpkin"], {"cards": {"7": {"name": "Ku\u0308rbis"}}})
    assert rules.cards[7].name == "Kürbis"

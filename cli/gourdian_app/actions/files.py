"""Files passed in and out: a record, all the games as one archive, and shared cards."""

import re
import zlib
from base64 import b64decode, b64encode
from io import BytesIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

from gourdian import GourdianError, PositionError
from gourdian.errors import counted
from gourdian.formats import MAX_TEXT_BYTES, decode_text
from gourdian.games import read_record
from gourdian.model import LEVELS, Record
from gourdian.runtime import Slices, paced, with_reports
from gourdian.session import DEFAULT_LEVEL, Seating
from gourdian_app.actions.game_list import MAX_NAME_LETTERS, NOT_IN_A_NAME, stored_games
from gourdian_app.actions.starting import chosen_seating
from gourdian_app.cursor import Cursor
from gourdian_app.open_games import is_game, stem_of
from gourdian_app.rendering import render
from gourdian_app.request import MAX_REQUEST_BYTES, Action, Answer, Request

MAX_FILE_BYTES = 32_000_000
MAX_UNPACKED_BYTES = 100_000_000

_SUFFIX = ".toml"
# An archive with a password, or with an unknown method, raises RuntimeError.
_UNREADABLE = (BadZipFile, zlib.error, EOFError, RuntimeError)


def download(name: str, data: bytes) -> Answer:
    return {"file": name, "data": b64encode(data).decode()}


def _record(request: Request) -> Answer:
    """The whole record opens again as the same game. One seat's view of it gives no hidden card away."""
    with request.game() as game:
        cursor, record = Cursor.read(request, game.session), game.session.record
        cursor.require_holder()
        if request.keys.boolean("whole", False):
            return download(game.name + _SUFFIX, record.dumps().encode())
        return download(
            f"{game.name}-seat-{cursor.viewer + 1}{_SUFFIX}", record.seen_by(cursor.viewer).dumps().encode()
        )


def _pack_all(request: Request) -> Slices[Answer]:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for entry, text in stored_games(request.games):
            archive.writestr(entry.name + _SUFFIX, text)
            yield None
    return download("gourdian-games.zip", packed.getvalue())


def _open(request: Request) -> Slices[Answer]:
    """A record that does not say who plays is answered with a question, and sent again with the reply."""
    name = request.keys.text("file", "")
    try:
        data = b64decode(request.keys.text("data"), validate=True)
    except ValueError:
        raise GourdianError("the file did not arrive whole") from None
    source = name or "that file"
    if is_zipfile(BytesIO(data)):
        return (yield from _open_archive(request, data, source))
    record = read_record(decode_text(data, source, PositionError), source, None)
    if record.says_who_plays:
        seating = Seating()
    elif "follow" in request.keys:
        seating = chosen_seating(request)
    elif len(seats := _seats_with_hands(record)) > 1:
        values = {
            "seats": seats,
            "seat": record.now.mover + 1,
            "levels": LEVELS,
            "usual_level": DEFAULT_LEVEL,
        }
        return {"question": render("seating.html", **values)}
    else:
        seating = Seating(table=True, seat=next(iter(seats), None))
    return {"name": request.games.add(seating.apply(record), _game_name(name))}


def _open_archive(request: Request, data: bytes, source: str) -> Slices[Answer]:
    """It holds games, or else someone's cards with their fits."""
    from gourdian.training import is_shared_deck, use_deck_in_slices  # it brings in NumPy

    if not is_shared_deck(data):
        return (yield from paced(_unpack(request, data)))
    taken = yield from with_reports(use_deck_in_slices(data, source), lambda fraction: {"fraction": fraction})
    return {"dialog": render("cards/taken.html", taken=taken)}


def _seats_with_hands(record: Record) -> list[int]:
    variant = record.variant
    return [player + 1 for player in range(variant.seats) if variant.knows_hand(record.start, player)]


def _game_name(file: str) -> str:
    stem = re.sub(r".*[/\\]|\.\w+$", "", file)
    return " ".join(NOT_IN_A_NAME.sub(" ", stem).split())[:MAX_NAME_LETTERS].strip()


def _unpack(request: Request, data: bytes) -> Slices[Answer]:
    """Nothing is stored until all has been read. A game that is here already, unchanged, is left out."""
    games, texts = request.games, []
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if member.filename.endswith(_SUFFIX)]
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise GourdianError(f"the archive unpacks to over the limit of {MAX_UNPACKED_BYTES:,} bytes")
            for member in members:
                with archive.open(member) as stream:
                    text = decode_text(stream.read(MAX_TEXT_BYTES + 1), member.filename, PositionError)
                if is_game(text):
                    texts.append((_game_name(member.filename) or "game", text))
                yield None
    except _UNREADABLE:
        raise GourdianError("that archive cannot be read; it may be damaged") from None
    if not texts:
        raise GourdianError("that archive has no games in it")
    here = {(stem_of(entry.name), text) for entry, text in stored_games(games)}
    new = [(name, text) for name, text in texts if (stem_of(name), text) not in here]
    if not new:
        return {"said": "All the games in that file are here already."}
    for name, text in reversed(new):  # which keeps their order in the list
        games.add_text(text, name)
        yield None
    others = len(texts) - len(new)
    already = (
        f" {counted(others, 'other')} {'was' if others == 1 else 'were'} here already." if others else ""
    )
    return {"said": f"Added {counted(len(new), 'game')}.{already}"}


ACTIONS = {
    "game.record": Action(_record),
    "files.all": Action(lambda request: paced(_pack_all(request)), "files"),
    "files.open": Action(_open, "files", MAX_FILE_BYTES * 4 // 3 + MAX_REQUEST_BYTES),
}

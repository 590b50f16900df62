"""A position packed into a few letters, for a link or for a puzzle's address."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from gourdian import GourdianError, PositionError, View
from gourdian.formats import MAX_TEXT_BYTES, decode_text
from gourdian.games import read_record
from gourdian.model import Record, seen_by
from gourdian.session import Seating


def packed(view: View) -> str:
    """With its rules, and nothing that the viewer has not seen."""
    text = Record.at(seen_by(view, view.viewer)).seen_by(view.viewer).dumps()
    return urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpacked(letters: str) -> Record:
    """It is checked like any file, and followed from one seat."""
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(urlsafe_b64decode(letters + "=="), MAX_TEXT_BYTES + 1)
    except (ValueError, zlib.error):
        data = b""
    if not unpacker.eof:
        raise GourdianError("this link is damaged or cut short; ask for it to be sent again")
    record = read_record(decode_text(data, "this link", PositionError), "this link", None)
    return Seating(table=True).apply(record)

"""Files: text, TOML and run logs, and writing them safely."""

from gourdian.formats.document import Section
from gourdian.formats.files import (
    MAX_TEXT_BYTES,
    check_writable,
    create_if_free,
    decode_text,
    read_stream,
    read_text,
    write_atomically,
)
from gourdian.formats.outputs import BusyFileError, OutputKind, check_distinct, sole_writer
from gourdian.formats.words import plain_word, typed_text

__all__ = [
    "MAX_TEXT_BYTES",
    "BusyFileError",
    "OutputKind",
    "Section",
    "check_distinct",
    "check_writable",
    "create_if_free",
    "decode_text",
    "plain_word",
    "read_stream",
    "read_text",
    "sole_writer",
    "typed_text",
    "write_atomically",
]

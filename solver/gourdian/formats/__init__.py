"""Files: text, TOML and run logs, and writing them safely."""

from gourdian.formats.document import Section
from gourdian.formats.files import MAX_TEXT_BYTES, check_writable, read_stream, read_text, write_atomically
from gourdian.formats.outputs import OutputKind, check_distinct
from gourdian.formats.words import plain_word, typed_text

__all__ = [
    "MAX_TEXT_BYTES",
    "OutputKind",
    "Section",
    "check_distinct",
    "check_writable",
    "plain_word",
    "read_stream",
    "read_text",
    "typed_text",
    "write_atomically",
]

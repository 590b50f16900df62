"""Files: text, TOML and run logs, and writing them safely."""

from gourdian.formats.document import FORMAT, Section, plain_word, typed_text
from gourdian.formats.files import MAX_TEXT_BYTES, read_stream, read_text, write_atomically
from gourdian.formats.outputs import OutputKind, check_distinct

__all__ = [
    "FORMAT",
    "MAX_TEXT_BYTES",
    "OutputKind",
    "Section",
    "check_distinct",
    "plain_word",
    "read_stream",
    "read_text",
    "typed_text",
    "write_atomically",
]

"""Files: text, TOML and run logs, and writing them safely."""

from gourdian.formats.document import FORMAT, Section, plain_word, typed_text
from gourdian.formats.files import MAX_TEXT_BYTES, check_output, read_stream, read_text, write_atomically

__all__ = [
    "FORMAT",
    "MAX_TEXT_BYTES",
    "Section",
    "check_output",
    "plain_word",
    "read_stream",
    "read_text",
    "typed_text",
    "write_atomically",
]

"""The one way in for rules, so that no command uses or ignores an owner's saved rules in silence."""

import sys

from gourdian import PositionError
from gourdian.formats import read_stream, read_text
from gourdian.games import (
    GAMES,
    SAVED,
    game_named,
    has_saved_rules,
    load_rules,
    read_record,
    saved_rules_path,
)
from gourdian.model import Record, Rules
from gourdian_cli.terminal.output import note

_PASSED_OVER = "Using the shipped rules, not your saved rules; --rules saved uses those."


class RulesOption:
    """The value of --rules. When none is `given`, a file means the same to every command. With no file, a
    command for people at a table `uses_saved` rules, and the others keep to the shipped ones, so that their
    figures are the same on every machine."""

    def __init__(self, given: str | None, *, uses_saved: bool) -> None:
        self.given, self._uses_saved = given, uses_saved
        self._mentioned: set[str] = set()

    def load(self, game: str) -> Rules:
        """For a command that is given no position."""
        kind = game_named(game)
        if self.given is None and self._uses_saved:
            return load_rules(kind, self.usual(kind.game))
        self._mention(kind.game, _PASSED_OVER)
        return load_rules(kind, self.given)

    def record_from_file(self, path: str) -> Record:
        """A position or a record; "-" is standard input."""
        if path != "-":
            return self.record(read_text(path, PositionError), path)
        if sys.stdin is None:
            raise PositionError("standard input is closed")
        return self.record(read_stream(sys.stdin.buffer, "standard input", PositionError), "standard input")

    def record(self, text: str, source: str) -> Record:
        record = read_record(text, source, self.given, self.usual)
        if not record.variant.rules.overlay():
            self._mention(record.variant.game, _PASSED_OVER)
        return record

    def usual(self, game: str) -> str | None:
        """The saved rules, if there are any."""
        self._mention(
            game, f"Using your saved rules, {saved_rules_path(game)}; --rules default leaves them out."
        )
        return SAVED if has_saved_rules(GAMES[game]) else None

    def _mention(self, game: str, sentence: str) -> None:
        """Say once whether saved rules are used, if there are any and the command line does not say."""
        if self.given is None and game not in self._mentioned and has_saved_rules(GAMES[game]):
            self._mentioned.add(game)
            note(sentence)

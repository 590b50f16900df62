"""Rules while their owner is correcting them."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, ClassVar

from gourdian.errors import GourdianError, RulesError, shown, suggestion
from gourdian.formats.document import FORMAT, Section
from gourdian.formats.files import (
    StrPath,
    check_writable,
    checked_path,
    make_folder,
    read_stream,
    write_atomically,
)
from gourdian.formats.outputs import OutputKind, keep_earlier
from gourdian.model.blanks import Blank
from gourdian.model.rules_files import saved_rules_path
from gourdian.model.variant import Rules, Variant


class RulesDraft:
    """A change that is refused raises, and leaves the rules as they were."""

    kind: ClassVar[type[Variant]]
    file_keys: ClassVar[tuple[str, ...]]  # those at the top of the game's rules file

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def rulings(self) -> list[Blank]:
        """What the rulebook leaves open and owners may read otherwise, each with today's answer."""
        return []

    def set_ruling(self, key: str, answer: object) -> None:
        rulings = {ruling.key: ruling for ruling in self.rulings()}
        if key not in rulings:
            raise RulesError(f"there is no ruling {shown(key)}; {suggestion(key, rulings)}")
        self.set_keys({key: rulings[key].read(answer)})

    def set_keys(self, keys: Mapping[str, Any]) -> None:
        """`keys` are shaped like a rules file. One whose value is None goes back to the shipped rules."""
        merged = _merged(self.rules.overlay(), keys)
        try:
            self.rules = self.kind.read_rules(Section(merged, "these rules", RulesError))
        except RulesError as fault:
            raise RulesError(_in_plain_words(fault)) from None

    def text(self) -> str:
        import tomli_w

        return tomli_w.dumps({"format": FORMAT, "game": self.kind.game, **self.rules.overlay()})

    def check_path(self, path: StrPath) -> None:
        """Refuses a file that `save` would not replace. For before the questions are asked."""
        folder = checked_path(path).parent
        if folder.exists():
            self._output().check(path)
        else:
            check_writable(next(one for one in (folder, *folder.parents) if one.parent.exists()))

    def save(self, path: StrPath) -> None:
        """It makes the folder if need be, and replaces only a rules file for the same game. That file is
        then the rules' `origin`."""
        with suppress(OSError):  # writing then says what is wrong
            checked_path(path).parent.mkdir(parents=True, exist_ok=True)
        self._output().write(path, self.text().encode())
        self._take_origin(path)

    def check_own_path(self) -> None:
        """Refuses now what `save_as_own` would refuse later."""
        make_folder((path := saved_rules_path(self.kind.game)).parent)
        check_writable(path)

    def save_as_own(self) -> Path | None:
        """Make these the saved rules. Whatever other file was there is kept, under the name returned."""
        self.check_own_path()
        path, data = saved_rules_path(self.kind.game), self.text().encode()
        earlier = keep_earlier(path, unless=data)
        write_atomically(path, data)
        self._take_origin(path)
        return earlier

    def _take_origin(self, path: StrPath) -> None:
        self.rules = self.kind.read_rules(Section(self.rules.overlay(), str(path), RulesError))

    def _output(self) -> OutputKind:
        return OutputKind(f"a rules file for {self.kind.game}", self._is_rules_file)

    def _is_rules_file(self, stream: BinaryIO) -> bool:
        """A rules file with a wrong value still counts, since its owner may be correcting it."""
        try:
            keys = Section.parse(read_stream(stream, "", RulesError), "", RulesError)
            keys.check_format()
            keys.choice("game", [self.kind.game], self.kind.game)
            keys.allow_only(("format", "game", *self.file_keys))
        except GourdianError:
            return False
        return bool(keys.names())  # a file of nothing but comments could be anything


def _in_plain_words(fault: RulesError) -> str:
    """Word a fault for someone who sees no file, by naming the card instead of the key."""
    return f"the {fault.key[1].replace('_', ' ')}: {fault.cause}" if fault.key[1:] else fault.cause


def _merged(keys: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(keys)
    for key, value in changes.items():
        old = merged.get(key, {})
        are_tables = isinstance(old, Mapping) and isinstance(value, Mapping)
        merged[key] = _merged(old, value) if are_tables else value
    return {key: value for key, value in merged.items() if value is not None}

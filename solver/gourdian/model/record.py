"""A record: a start, the moves since, and how `gourdian play` goes on from them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple, Self

from gourdian.errors import GourdianError, InvalidMoveError, counted, shown, suggestion
from gourdian.formats.document import FORMAT, Section
from gourdian.formats.toml_writing import toml_lines
from gourdian.formats.words import plain_word
from gourdian.model.observer import UNSEEN
from gourdian.model.state import MAX_DEAL, State, document, moves_key
from gourdian.model.trails import Trail, trail_of
from gourdian.model.variant import COMMON_KEYS, Variant
from gourdian_ext.core import Timeline

HUMAN = "human"
LEVELS = ("random", "easy", "medium", "hard")

SET_RIGHT = "set_right"  # the key of the tables that were set right, each with the moves made from it
SET_RIGHT_FORMAT = 2  # any other record is written in format 1, which every release reads


class Step(NamedTuple):
    """A move, or with `sets_table` a jump to a table that no move led to."""

    before: Timeline
    text: str
    code: int  # where the text has an unseen card, this has a stand-in for it
    after: Timeline
    turn: int  # from 1, and 0 for the deal; a table set right has the number of the turn before it
    sets_table: bool = False


@dataclass
class Record:
    """With a `viewer` it holds only what that player saw, and each of its positions is that player's view.
    With a `deal`, that deal makes the draws and `played_by` gives each seat's level, or HUMAN."""

    variant: Variant
    now: Timeline
    viewer: int | None = None
    deal: int | None = None
    played_by: tuple[str, ...] = ()
    steps: list[Step] = field(default_factory=list)

    @classmethod
    def at(cls, state: State) -> Self:
        """With no moves yet."""
        return cls(state._variant, state._timeline.snapshot())

    @classmethod
    def read(cls, file: Section, variant: Variant, start: Timeline) -> Self:
        record = cls(variant, start)
        if "viewer" in file:
            file.refuse(["deal", "played_by"], "a record with a `viewer` follows real cards")
            viewer = file.integer("viewer", 1, variant.seats) - 1
            record = file.parsed("viewer", record.seen_by, viewer)
        elif "deal" in file or "played_by" in file:
            record.deal = file.integer("deal", 0, MAX_DEAL)
            record.played_by = _read_seats(file, variant.seats)
        record._read_moves(file)
        for table in file.sections(SET_RIGHT) if SET_RIGHT in file else ():
            table.refuse([key for key in COMMON_KEYS if key != "moves"], "it belongs at the top of the file")
            try:
                record.set_table(*variant.read_position(table, variant.rules))
            except _WrongTableError as cause:
                table.fail(None, str(cause))
            record._read_moves(table)
        return record

    @property
    def start(self) -> Timeline:
        return self.steps[0].before if self.steps else self.now

    @property
    def was_set_right(self) -> bool:
        return any(step.sets_table for step in self.steps)

    @property
    def has_decisions(self) -> bool:
        return not all(step.before.is_chance or step.sets_table for step in self.steps)

    @property
    def turn(self) -> int:
        """The number of the turn that the next move belongs to. The cards that a player draws after the last
        decision of a turn are part of that turn."""
        number = self.steps[-1].turn if self.steps else 0
        for step in reversed(self.steps):
            if step.sets_table:
                return number + 1
            if step.turn != number:
                break
            if not step.before.is_chance:
                draws_on = self.now.is_chance and self.now.mover == step.before.mover
                return number + (self.variant.ends_turn(step.code) and not draws_on)
        return number or int(not self.now.is_chance)

    def copy(self) -> Self:
        return replace(self, steps=list(self.steps))

    def seen_by(self, viewer: int) -> Self:
        """The same game, with only what that player saw of it."""
        seen = type(self)(self.variant, _view_with_hand(self.variant, self.start, viewer), viewer)
        observer = self.variant.observer(viewer)
        for step in self.steps:
            if step.sets_table:
                seen.set_table(self.variant, step.after)
            else:
                seen.push(observer.seen(step.before, step.code))
        return seen

    def trail(self, index: int, seat: int) -> Trail:
        """Up to that step. It does not go back past a table that was set right."""
        recent = self.steps[max(index - self.variant.trail_length, 0) : index]
        since = list(takewhile(lambda step: not step.sets_table, reversed(recent)))
        return trail_of(((step.before, step.code) for step in reversed(since)), seat)

    def push(self, text: str) -> None:
        if self.viewer is not None:
            text, code, after, _ = self.variant.observer(self.viewer).follow(self.now, text)
        elif UNSEEN in text:
            raise InvalidMoveError(
                f"{shown(text.strip())} has an unseen card, which only one seat's record can have, "
                "such as one with viewer = 1"
            )
        else:
            timeline = self.now.snapshot()
            State(self.variant, timeline).push(text)
            [code] = timeline.history()
            text, after = self.variant.move_text(code), timeline.snapshot()
        self._add(Step(self.now, text, code, after, self.turn))

    def set_table(self, variant: Variant, table: Timeline) -> None:
        """Go on from another position of the same variant, whatever led to it."""
        if variant != self.variant:
            raise _WrongTableError("a table set right must have the same game, players and rules as before")
        if self.viewer is not None:
            table = _view_with_hand(variant, table, self.viewer)
        turn = self.steps[-1].turn if self.steps else 0
        self._add(Step(self.now, "", 0, table.snapshot(), turn, sets_table=True))

    def splice(self, length: int, steps: list[Step]) -> list[Step]:
        """Keep so many steps, and put `steps`, which once followed those, in place of the rest. Returns the
        steps that are taken out."""
        removed = self.steps[length:]
        self.now = steps[-1].after if steps else removed[0].before if removed else self.now
        self.steps[length:] = steps
        return removed

    @contextmanager
    def rewriting(self, length: int) -> Iterator[list[Step]]:
        """Take out all but so many steps, and put the record back if the block fails or is interrupted."""
        removed = self.splice(length, [])
        try:
            yield removed
        except BaseException:
            self.splice(length, removed)
            raise

    def state(self) -> State:
        """The last position. Unless some may be unseen, it has behind it the moves since the start, or since
        the table was last set right."""
        if self.viewer is not None:
            return State(self.variant, self.now.snapshot())
        table, steps = self._stretches()[-1]
        timeline = table.snapshot()
        for step in steps:
            timeline.push(step.code)
        return State(self.variant, timeline)

    def dumps(self) -> str:
        keys: dict[str, object] = {} if self.viewer is None else {"viewer": self.viewer + 1}
        if self.deal is not None:
            keys |= {"deal": self.deal, "played_by": self.played_by}
        if not self.variant.rules_tables:
            keys["rules"] = {}  # so that rules which the player saves later do not apply to this game
        (start, first_steps), *later = self._stretches()
        text = toml_lines(keys) + _moves_text(first_steps)
        for table, steps in later:
            text += f"\n[[{SET_RIGHT}]]\n{self.variant.write_position(table)}{_moves_text(steps)}"
        return document(self.variant, start, text, SET_RIGHT_FORMAT if later else FORMAT)

    def _add(self, step: Step) -> None:
        self.steps.append(step)
        self.now = step.after

    def _stretches(self) -> list[tuple[Timeline, list[Step]]]:
        """The start and each table set right, with the moves made from it."""
        stretches = [(self.start, list[Step]())]
        for step in self.steps:
            if step.sets_table:
                stretches.append((step.after, []))
            else:
                stretches[-1][1].append(step)
        return stretches

    def _read_moves(self, file: Section) -> None:
        for row, text in _listed_moves(file):
            try:
                self.push(text)
            except GourdianError as cause:
                file.fail("moves", str(cause), file.first_row_offset("moves") + row)


class _WrongTableError(GourdianError):
    """A position that is possible, but not one that this record can go on from."""


def newest_format(file: Section) -> int:
    """The highest format that this release reads a file with these keys in."""
    return SET_RIGHT_FORMAT if SET_RIGHT in file else FORMAT


def split_moves(line: str) -> list[str]:
    return [text.strip() for text in re.split("[,;]", line.partition("#")[0]) if text.strip()]


def _view_with_hand(variant: Variant, table: Timeline, viewer: int) -> Timeline:
    if not variant.knows_hand(table, viewer):
        raise _WrongTableError(f"the position does not give the hand of seat {viewer + 1}")
    return table.view(viewer)


def _moves_text(steps: list[Step]) -> str:
    return moves_key((step.before, step.text) for step in steps)


def _listed_moves(file: Section) -> Iterator[tuple[int, str]]:
    """Each with its row."""
    if isinstance(listed := file.value("moves", ""), list):
        yield from ((0, text) for item in listed for text in split_moves(str(item)))
        return
    for row, line in enumerate(file.text("moves", "").split("\n")):
        yield from ((row, text) for text in split_moves(line))


def _read_seats(file: Section, seats: int) -> tuple[str, ...]:
    names = tuple(plain_word(str(item)) for item in file.items("played_by"))
    for name in names:
        if name != HUMAN and name not in LEVELS:
            file.fail("played_by", f"{shown(name)} is not known; {suggestion(name, (HUMAN, *LEVELS))}")
    if len(names) != seats or HUMAN not in names:
        file.fail("played_by", f'expected one for each of {counted(seats, "seat")}, and a "human" among them')
    return names

"""A record: a start, the moves since, and how `gourdian play` goes on from them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from gourdian.errors import GourdianError, InvalidMoveError, counted, shown, suggestion
from gourdian.formats.document import Section, plain_word, toml_lines
from gourdian.model.observer import UNSEEN
from gourdian.model.state import MAX_DEAL, State, document, moves_key
from gourdian.model.variant import Variant
from gourdian_ext.core import Timeline

HUMAN = "human"
LEVELS = ("random", "easy", "medium", "hard")


class Step(NamedTuple):
    before: Timeline
    text: str
    code: int  # where the text has an unseen card, this has a stand-in for it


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
    def read(cls, file: Section, variant: Variant, start: Timeline) -> Self:
        record = cls(variant, start)
        if "viewer" in file:
            file.refuse(["deal", "played_by"], "a record with a `viewer` follows real cards")
            viewer = file.integer("viewer", 1, variant.seats) - 1
            record = file.parsed("viewer", record.seen_by, viewer)
        elif "deal" in file or "played_by" in file:
            record.deal, record.played_by = (
                file.integer("deal", 0, MAX_DEAL),
                _read_seats(file, variant.seats),
            )
        for row, text in _listed_moves(file):
            try:
                record.push(text)
            except GourdianError as cause:
                file.fail("moves", str(cause), file.first_row_offset("moves") + row)
        return record

    @property
    def start(self) -> Timeline:
        return self.steps[0].before if self.steps else self.now

    def seen_by(self, viewer: int) -> Self:
        """The same game, with only what that player saw of it."""
        if not self.variant.knows_hand(self.start, viewer):
            raise GourdianError(f"the position does not give the hand of seat {viewer + 1}")
        seen, observer = (
            type(self)(self.variant, self.start.view(viewer), viewer),
            self.variant.observer(viewer),
        )
        for step in self.steps:
            seen.push(observer.seen(step.before, step.code))
        return seen

    def push(self, text: str) -> None:
        if self.viewer is not None:
            text, code, after = self.variant.observer(self.viewer).follow(self.now, text)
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
        self.steps.append(Step(self.now, text, code))
        self.now = after

    def rewind(self, length: int) -> None:
        """Keep only so many moves."""
        if length < len(self.steps):
            self.now = self.steps[length].before
            del self.steps[length:]

    def state(self) -> State:
        """The last position. It has the moves behind it, unless some may be unseen."""
        if self.viewer is not None:
            return State(self.variant, self.now.snapshot())
        timeline = self.start.snapshot()
        for step in self.steps:
            timeline.push(step.code)
        return State(self.variant, timeline)

    def dumps(self) -> str:
        keys: dict[str, object] = {} if self.viewer is None else {"viewer": self.viewer + 1}
        if self.deal is not None:
            keys |= {"deal": self.deal, "played_by": self.played_by}
        if not self.variant.rules.overlay():
            keys["rules"] = {}  # so that rules which the player saves later do not apply to this game
        moves = moves_key((step.before, step.text) for step in self.steps)
        return document(self.variant, self.start, toml_lines(keys) + moves)


def split_moves(line: str) -> list[str]:
    return [text for text in re.split("[,;]", line.partition("#")[0]) if text.strip()]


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

"""A record: a start, the moves since, and how `gourdian play` goes on from them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, takewhile
from typing import NamedTuple, Self

from gourdian.errors import GourdianError, InvalidMoveError, counted, shown, suggestion
from gourdian.formats.document import Section
from gourdian.formats.toml_writing import toml_lines
from gourdian.formats.words import plain_word
from gourdian.model.observer import UNSEEN
from gourdian.model.state import MAX_DEAL, State, document, moves_key
from gourdian.model.trails import Trail, trail_of
from gourdian.model.variant import COMMON_KEYS, Variant
from gourdian_ext.core import Timeline

HUMAN = "human"
LEVELS = ("random", "easy", "guide", "medium", "hard")

SET_RIGHT = "set_right"  # the key of the tables that were set right, each with the moves made from it
BEFORE_CORRECTION = "before_correction"  # the key of the earlier versions
MAX_VERSIONS = 20
_OWN_KEYS = ("moves", "same_turn")  # of a table set right, besides those of a position
_MAX_COUNT = 10**6


class Step(NamedTuple):
    """A move, or with `sets_table` a jump to a table that no move led to."""

    before: Timeline
    text: str
    code: int  # where the text has an unseen card, this has a stand-in for it
    after: Timeline
    turn: int  # from 1, and 0 for the deal; a table set right has the number of the turn before it
    sets_table: bool = False
    same_turn: bool = False  # whether the turn under way goes on from the table set right


class Interruption(NamedTuple):
    """A correction left a turn unfinished, so the turns after it could not be made again."""

    turn: int  # the unfinished one
    resumes_from: int  # the turn of the earlier version that comes after it


class Version(NamedTuple):
    """The game as it was before a correction."""

    steps: tuple[Step, ...]
    corrected_length: int  # the number of steps that the game had just after the correction
    interruption: Interruption | None = None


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
    earlier: tuple[Version, ...] = ()  # the oldest first

    @classmethod
    def at(cls, state: State) -> Self:
        """A record that starts at this state, and has no moves yet."""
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
        unplayed = record.copy()
        record._read_steps(file)
        versions = file.sections(BEFORE_CORRECTION) if BEFORE_CORRECTION in file else []
        if len(versions) > MAX_VERSIONS:
            file.fail(BEFORE_CORRECTION, f"a record keeps at most {MAX_VERSIONS} earlier versions")
        record.earlier = tuple(unplayed._read_version(version, record.steps) for version in versions)
        return record

    @property
    def says_who_plays(self) -> bool:
        return self.viewer is not None or self.deal is not None

    @property
    def people(self) -> tuple[int, ...]:
        """The players who use Gourdian. There are none unless the record says who plays."""
        if self.viewer is not None:
            return (self.viewer,)
        return tuple(player for player, who in enumerate(self.played_by) if who == HUMAN)

    @property
    def watcher(self) -> int:
        """The person at the device: the one who is to move, or else the last who had a decision."""
        if len(people := self.people) == 1:
            return people[0]
        positions = chain([self.now], (step.before for step in reversed(self.steps)))
        return next((position.mover for position in positions if self.asks_person(position)), people[0])

    def asks_person(self, position: Timeline) -> bool:
        """Whether a person enters the next move there. With real cards, that includes other seats' moves."""
        if position.is_over:
            return False
        if self.viewer is not None:
            return not position.is_chance or position.mover == self.viewer
        return not position.is_chance and self.played_by[position.mover] == HUMAN

    @property
    def has_secrets(self) -> bool:
        """Whether it has cards that someone who is still playing must not see."""
        return self.deal is not None and self.variant.seats > 1 and not self.now.is_over

    def without_secrets(self, player: int | None = None) -> Self:
        """If the record has secrets, reduce it to what one person has seen, by default the watcher."""
        if not self.has_secrets:
            return self
        if player is not None and player not in self.people:
            raise GourdianError(f"seat {player + 1}'s cards are hidden until the game is over")
        return self.seen_by(self.watcher if player is None else player)

    def state_to_advise(self) -> State:
        """The last position, for a search that speaks of the mover's cards. Those must not be a secret."""
        if self.has_secrets and not self.asks_person(self.now):
            raise GourdianError(
                f"it is waiting for seat {self.now.mover + 1}, whose cards are hidden until the game is over"
            )
        return self.state()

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
            if step.same_turn:
                continue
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
                seen.set_table(self.variant, step.after, same_turn=step.same_turn)
            else:
                seen.push(observer.seen(step.before, step.code))
        return seen

    def trail(self, index: int, seat: int) -> Trail:
        """The trail up to that step. It does not go back past a table that was set right."""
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

    def set_table(self, variant: Variant, table: Timeline, *, same_turn: bool = False) -> None:
        """Go on from another position of the same variant, whatever led to it."""
        if variant != self.variant:
            raise _WrongTableError("a table set right must have the same game, players and rules as before")
        if self.viewer is not None:
            table = _view_with_hand(variant, table, self.viewer)
        turn = self.steps[-1].turn if self.steps else 0
        self._add(Step(self.now, "", 0, table.snapshot(), turn, sets_table=True, same_turn=same_turn))

    def splice(self, length: int, steps: Sequence[Step] = ()) -> list[Step]:
        """Keep so many steps, and put `steps`, which once followed those, in place of the rest. Returns the
        steps that are taken out."""
        removed = self.steps[length:]
        self.now = steps[-1].after if steps else removed[0].before if removed else self.now
        self.steps[length:] = steps
        return removed

    def become(self, other: Self) -> None:
        """Take on the moves and the earlier versions of a copy."""
        self.now, self.steps, self.earlier = other.now, list(other.steps), other.earlier

    def state(self) -> State:
        """The last position. Unless some may be unseen, it has behind it the moves since the start, or since
        the table was last set right."""
        if self.viewer is not None:
            return State(self.variant, self.now.snapshot())
        table, steps = _stretches(self.steps)[-1]
        timeline = (self.start if table is None else table.after).snapshot()
        for step in steps:
            timeline.push(step.code)
        return State(self.variant, timeline)

    def dumps(self) -> str:
        keys: dict[str, object] = {} if self.viewer is None else {"viewer": self.viewer + 1}
        if self.deal is not None:
            keys |= {"deal": self.deal, "played_by": self.played_by}
        if not self.variant.rules_tables:
            keys["rules"] = {}  # so that rules which the player saves later do not apply to this game
        text = toml_lines(keys) + self._steps_text(self.steps, SET_RIGHT)
        for version in self.earlier:
            keys = {"corrected_length": version.corrected_length}
            if version.interruption is not None:
                keys["interruption"] = version.interruption._asdict()
            steps = self._steps_text(version.steps, f"{BEFORE_CORRECTION}.{SET_RIGHT}")
            text += f"\n[[{BEFORE_CORRECTION}]]\n{toml_lines(keys)}{steps}"
        return document(self.variant, self.start, text)

    def _add(self, step: Step) -> None:
        self.steps.append(step)
        self.now = step.after

    def _steps_text(self, steps: Sequence[Step], tables_key: str) -> str:
        text = ""
        for table, moves in _stretches(steps):
            if table is not None:
                text += f"\n[[{tables_key}]]\n" + "same_turn = true\n" * table.same_turn
                text += self.variant.write_position(table.after)
            text += moves_key(self.variant, ((step.before, step.code, step.text) for step in moves))
        return text

    def _read_version(self, file: Section, latest: Sequence[Step]) -> Version:
        file.allow_only(("corrected_length", "interruption", "moves", SET_RIGHT))
        game, interruption = self.copy(), None
        game._read_steps(file, latest)
        if "interruption" in file:
            turns = file.section("interruption")
            interruption = Interruption(*(turns.integer(key, 0, _MAX_COUNT) for key in Interruption._fields))
        return Version(tuple(game.steps), file.integer("corrected_length", 0, _MAX_COUNT), interruption)

    def _read_steps(self, file: Section, known: Sequence[Step] = ()) -> None:
        """For as long as the moves are those of `known`, its steps are used instead of being made again."""
        self._read_moves(file, known)
        for table in file.sections(SET_RIGHT) if SET_RIGHT in file else ():
            table.refuse(
                [key for key in COMMON_KEYS if key not in _OWN_KEYS], "it belongs at the top of the file"
            )
            same_turn = table.boolean("same_turn", False)
            try:
                self.set_table(*self.variant.read_position(table, self.variant.rules), same_turn=same_turn)
            except _WrongTableError as cause:
                table.fail(None, str(cause))
            self._read_moves(table, ())

    def _read_moves(self, file: Section, known: Sequence[Step]) -> None:
        for row, text in _listed_moves(file):
            step = known[len(self.steps)] if len(self.steps) < len(known) else None
            if step is not None and step.before is self.now and step.text == text:
                self._add(step)
                continue
            try:
                self.push(text)
            except GourdianError as cause:
                file.fail("moves", str(cause), file.first_row_offset("moves") + row)


class _WrongTableError(GourdianError):
    """A position that is possible, but not one that this record can go on from."""


def split_moves(line: str) -> list[str]:
    return [text.strip() for text in re.split("[,;]", line.partition("#")[0]) if text.strip()]


def _view_with_hand(variant: Variant, table: Timeline, viewer: int) -> Timeline:
    if not variant.knows_hand(table, viewer):
        raise _WrongTableError(f"the position does not give the hand of seat {viewer + 1}")
    return table.view(viewer)


def _stretches(steps: Sequence[Step]) -> list[tuple[Step | None, list[Step]]]:
    """The moves made from the start, and then each table set right with the moves made from it."""
    stretches: list[tuple[Step | None, list[Step]]] = [(None, [])]
    for step in steps:
        if step.sets_table:
            stretches.append((step, []))
        else:
            stretches[-1][1].append(step)
    return stretches


def _listed_moves(file: Section) -> Iterator[tuple[int, str]]:
    """The file's moves, each with the number of its row."""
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

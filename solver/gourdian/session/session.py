"""A game in progress with people in it: what happens by itself, what is asked of them, and undo."""

import re
from collections.abc import Callable

from gourdian.engine.agents import agent_at_level
from gourdian.errors import GourdianError, whole_number
from gourdian.model.observer import SHOWING, UNSEEN, HandShownError
from gourdian.model.record import HUMAN, Record, split_moves
from gourdian.model.state import MAX_DEAL, State, View
from gourdian.runtime.limits import derived_seed
from gourdian_ext.core import Timeline


def dealt_game(record: Record, deal: int, level: str, seat: int, humans: int) -> Record:
    """A game that goes on from `record`. People sit at `seat` and the seats after it, engines at the rest.
    Cards that its position leaves unknown are dealt at random."""
    variant, deal = record.variant, whole_number("deal", deal, 0, MAX_DEAL)
    humans = whole_number("the number of humans", humans, 1, variant.seats)
    played_by = tuple(
        HUMAN if (one - seat) % variant.seats < humans else level for one in range(variant.seats)
    )
    if record.now.has_unknown_cards or record.viewer is not None:
        seer = record.now.mover if record.viewer is None else record.viewer
        if not variant.knows_hand(record.now, seer):
            raise GourdianError(f"the position does not give the hand of seat {seer + 1}, who is to move")
        return Record(variant, record.now.sample(seer, deal), None, deal, played_by)
    return Record(variant, record.now, None, deal, played_by, record.steps)


class Session:
    """`record` has a viewer or a deal. `save` is called before every wait, for a person or for an engine."""

    def __init__(self, record: Record, seed: int, save: Callable[[Record], None]) -> None:
        self.record, self._seed, self._save = record, seed, save
        self._entries: list[int] = []  # the record's length before each thing entered
        self._engines = {
            level: agent_at_level(level, record.variant) for level in set(record.played_by) - {HUMAN}
        }

    @property
    def notes(self) -> list[str]:
        """What people should know about the engines."""
        return [note for engine in self._engines.values() for note in engine.notes]

    @property
    def watcher(self) -> int:
        """The player at the keyboard: the last person to have had a decision, this one included."""
        record = self.record
        if record.viewer is not None:
            return record.viewer
        positions = [record.now, *(step.before for step in reversed(record.steps))]
        return next((at.mover for at in positions if self._asks_person(at)), record.played_by.index(HUMAN))

    @property
    def can_undo(self) -> bool:
        return any(self._asks_person(step.before) for step in self.record.steps)

    def view(self) -> View:
        return State(self.record.variant, self.record.now).view(self.watcher)

    def choices(self) -> list[str]:
        return self.record.variant.observer(self.watcher).possible_moves(self.record.now)

    def draws_due(self) -> int:
        """How many cards the watcher is to draw in a row."""
        world, count = self.record.now.sample(self.watcher, 0), 0
        while world.is_chance and world.mover == self.watcher:
            count += world.push(world.legal_moves()[0])
        return count

    def advance(self) -> None:
        """Make the draws and the engines' moves, until a person is needed or the game is over."""
        record = self.record
        while not (record.now.is_over or self._asks_person(record.now)):
            if record.deal is None:
                record.push(f"draw {UNSEEN}")
                continue
            draw = record.now.dealt_move(record.deal)
            for code in self._engine_moves(record.deal) if draw is None else [draw]:
                record.push(record.variant.move_text(code))
        self._save(record)

    def enter(self, line: str, ask_for_hand: Callable[[], str]) -> None:
        """Make all of a line's moves or none. At a draw, the line may be just the cards, in any order."""
        length = len(self.record.steps)
        try:
            if self.record.now.is_chance:
                self._draw(line)
            else:
                for text in split_moves(line):
                    self._move(text, ask_for_hand)
        except BaseException:
            self.record.rewind(length)
            raise
        if len(self.record.steps) > length:
            self._entries.append(length)
        self.advance()

    def undo(self) -> list[str]:
        """Take back the last thing entered, or after a resume one move, with all that followed from it.
        Returns the people's moves that are taken back, as the watcher saw them."""
        if not self.can_undo:
            raise GourdianError("there is nothing to take back")
        asked = [index for index, step in enumerate(self.record.steps) if self._asks_person(step.before)]
        length = self._entries.pop() if self._entries else asked[-1]
        undone = [self.seen(index) for index in asked if index >= length]
        self.record.rewind(length)
        self._save(self.record)
        return undone

    def seen(self, index: int) -> str:
        """One of the record's moves, as the watcher saw it."""
        step = self.record.steps[index]
        if self.record.viewer is not None:
            return step.text
        return self.record.variant.observer(self.watcher).seen(step.before, step.code)

    def _asks_person(self, position: Timeline) -> bool:
        if position.is_over:
            return False
        if self.record.viewer is not None:
            return not position.is_chance or position.mover == self.record.viewer
        return not position.is_chance and self.record.played_by[position.mover] == HUMAN

    def _engine_moves(self, deal: int) -> list[int]:
        record, seat = self.record, self.record.now.mover
        self._save(record)
        engine = self._engines[record.played_by[seat]]
        engine.start_game(derived_seed(self._seed, deal, len(record.steps)))
        return engine.moves(State(record.variant, record.now).view(seat), None)

    def _move(self, text: str, ask_for_hand: Callable[[], str]) -> None:
        now = self.record.now
        if self.record.deal is not None and not now.is_over and not self._asks_person(now):
            raise GourdianError(f"your moves end before {text.strip()!r}")
        try:
            self.record.push(text)
        except HandShownError:
            self.record.push(f"{text} {SHOWING} {ask_for_hand().replace(',', ' ')}")

    def _draw(self, line: str) -> None:
        cards = re.sub(r"(?i)\bdraw\b", "", ",".join(split_moves(line)))
        pending, due = self.record.variant.observer(self.watcher).draws_of(cards), self.draws_due()
        if len(pending) > due:
            raise GourdianError(f"that is {len(pending)} cards, but you draw {due}")
        while pending:
            possible = self.choices()
            text = next((text for text in pending if text in possible), pending[0])
            self.record.push(text)
            pending.remove(text)

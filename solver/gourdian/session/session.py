"""One class for every kind of game with people in it: dealt here or with real cards, with engines or not."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from gourdian.engine.agents import agent_at_level
from gourdian.errors import GourdianError, shown, whole_number
from gourdian.model.record import HUMAN, Record, Step, split_moves
from gourdian.model.state import State, View, checked_position
from gourdian.runtime.limits import MAX_SEED, Stop, derived_seed, is_set
from gourdian.session import entering
from gourdian.session.correcting import Replay
from gourdian.session.entering import AskForHand, Waiting, asks_person, make_automatic_draws, was_entered
from gourdian.session.history import PlayedTurn, Revision, is_correctable, played_turns, seen_effects
from gourdian_ext.core import Timeline


@dataclass(frozen=True)
class _Correction:
    start: int  # the index of the first step that it changed
    replaced: list[Step]
    length: int  # of the record afterwards
    set_aside: list[Step]


@dataclass(frozen=True)
class _Undone:
    start: int
    steps: list[Step]
    corrections: list[_Correction]  # as they were before the undo


class Session:
    """Runs a record that `Seating` has prepared, and calls `save` after every change to it. A method that
    raises for a fault in its input has changed nothing. It is for one thread at a time."""

    def __init__(self, record: Record, seed: int = 0, save: Callable[[Record], object] | None = None) -> None:
        if record.viewer is None and record.deal is None:
            raise GourdianError("the record does not say who plays; `Seating.apply` gives one that does")
        self.record, self._seed, self._save = record, whole_number("seed", seed, 0, MAX_SEED), save
        self._corrections: list[_Correction] = []
        self._undone: list[_Undone] = []
        self._engines = {
            level: agent_at_level(level, record.variant) for level in sorted(set(record.played_by) - {HUMAN})
        }
        self.resumed_at = len(self)  # the number of moves that the record came with
        make_automatic_draws(record)
        self._changed()

    def __len__(self) -> int:
        """The number of moves so far, with the draws and the tables set right."""
        return len(self.record.steps)

    def __bool__(self) -> bool:
        return True

    @property
    def notes(self) -> list[str]:
        """What people should know about the engines."""
        return list(dict.fromkeys(note for engine in self._engines.values() for note in engine.notes))

    @property
    def is_followed(self) -> bool:
        """Whether the cards are real."""
        return self.record.viewer is not None

    @property
    def people(self) -> tuple[int, ...]:
        """The players who use this session."""
        if self.record.viewer is not None:
            return (self.record.viewer,)
        return tuple(player for player, who in enumerate(self.record.played_by) if who == HUMAN)

    @property
    def waiting(self) -> Waiting:
        return entering.waiting_for(self.record)

    @property
    def mover(self) -> int:
        return self.record.now.mover

    @property
    def turn_number(self) -> int:
        """Of the turn that the next move belongs to."""
        return self.record.turn

    @property
    def watcher(self) -> int:
        """The player at the device: the last person to have had a decision, this one included."""
        record, people = self.record, self.people
        if len(people) == 1:
            return people[0]
        if asks_person(record, record.now):
            return record.now.mover
        earlier = (step.before for step in reversed(record.steps))
        return next((position.mover for position in earlier if asks_person(record, position)), people[0])

    def view(self, player: int | None = None) -> View:
        return self.view_at(len(self), player)

    def view_at(self, index: int, player: int | None = None) -> View:
        """The table before that move, as the player saw it; by default, as the watcher did."""
        return State(self.record.variant, self._position(index)).view(self._onlooker(player))

    def choices(self, index: int | None = None) -> list[str]:
        """What the watcher may enter next, or could have in place of that move. Another seat's moves that
        take several unseen cards are not listed."""
        position, watcher = self._position(len(self) if index is None else index), self.watcher
        if not asks_person(self.record, position) or not (self.is_followed or position.mover == watcher):
            return []
        return self.record.variant.observer(watcher).possible_moves(position)

    def draws_due(self) -> int:
        """How many real cards are to be named."""
        return entering.draws_due(self.record) if self.waiting is Waiting.DRAW else 0

    def history(self, player: int | None = None, since: int = 0) -> list[PlayedTurn]:
        """The turns from move `since` on, as the player saw them; by default, as the watcher did."""
        since = whole_number("since", since, 0, len(self))
        return list(played_turns(self.record, self.record.steps[since:], since, self._onlooker(player)))

    def effects(
        self, since: int, player: int | None = None, until: int | None = None
    ) -> list[dict[str, Any]]:
        """What the decisions between two indexes caused, as `State.effects` has it, but for hidden ones."""
        steps, player = self.record.steps[since:until], self._onlooker(player)
        return [effect for step in steps for effect in seen_effects(self.record, step, player)]

    def enter(self, line: str, ask_for_hand: AskForHand = None) -> None:
        """Make a line's moves, and the draws that nobody is asked for. At a real draw, the line may be just
        the cards, in any order. Engines wait for `advance`."""
        record, texts = self.record, deque(split_moves(line))
        if not texts:
            raise GourdianError("there is no move to make")
        with self._rewriting(len(self)):
            while texts:
                entering.enter_next(record, texts, ask_for_hand)
            make_automatic_draws(record)
        self._undone.clear()
        self._changed()

    def advance(self, stop: Stop | None = None) -> bool:
        """Let the engines play until a person is needed or the game is over. False if they were stopped."""
        while self.step_engine(stop):
            pass
        return self.waiting is not Waiting.ENGINE

    def step_engine(self, stop: Stop | None = None) -> bool:
        """Let an engine make as many moves as it plans at once, and say whether it did. A search that is
        stopped makes none, so stopping never weakens an opponent."""
        if self.waiting is not Waiting.ENGINE or is_set(stop):
            return False
        record, engine = self.record, self._engines[self.record.played_by[self.mover]]
        engine.start_game(derived_seed(self._seed, record.deal or 0, len(self)))
        codes = engine.moves(State(record.variant, record.now).view(self.mover), stop)
        if is_set(stop):
            return False
        with self._rewriting(len(self)):
            for code in codes:
                record.push(record.variant.move_text(code))
            make_automatic_draws(record)
        self._changed()
        return True

    @property
    def can_undo(self) -> bool:
        return bool(self._corrections) or self._undo_point(whole_turn=False) is not None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone or self._turns_to_retry())

    def undo(self, whole_turn: bool = True) -> Revision:
        """Take back the last turn, or move, that a person entered, with all that followed from it. A
        correction with nothing entered since is taken back as a whole."""
        watcher, corrections = self.watcher, list(self._corrections)
        start, restored = self._undo_point(whole_turn), list[Step]()
        if start is None and not corrections:
            raise GourdianError("there is nothing to take back")
        if start is None:
            start, restored = corrections[-1].start, self._corrections.pop().replaced
        removed = self.record.splice(start, restored)
        self._undone.append(_Undone(start, removed, corrections))
        return self._revised(start, removed, watcher)

    def redo(self) -> Revision:
        """Put back what `undo` took. Or, once a turn that a correction left unfinished has been entered
        again, make the turns after it where they are legal."""
        watcher = self.watcher
        if self._undone:
            undone = self._undone.pop()
            self._corrections = undone.corrections
            return self._revised(undone.start, self.record.splice(undone.start, undone.steps), watcher)
        if not (steps := self._turns_to_retry()):
            raise GourdianError("there is nothing to redo")
        return self._replay(len(self), lambda replay: replay.add_turns(steps))

    def correct(self, turn: int, line: str, ask_for_hand: AskForHand = None) -> Revision:
        """Put the line's moves in place of those of an earlier turn; 0 is the deal. What the line leaves out
        of that turn stays as it was, and so do the later moves, wherever they are still legal."""
        steps = self.record.steps
        indexes = [index for index, step in enumerate(steps) if step.turn == turn and not step.sets_table]
        if not indexes:
            raise GourdianError(f"there is no turn {shown(turn)} to correct")
        old, later = steps[indexes[0] : indexes[-1] + 1], steps[indexes[-1] + 1 :]
        if not is_correctable(self.record, old, self.watcher):
            raise GourdianError(f"turn {turn} has no move that you entered")

        def make_again(replay: Replay) -> None:
            replay.amend_turn(old, line, ask_for_hand)
            replay.add_turns(later)

        return self._replay(indexes[0], make_again)

    def set_table(self, position: State | View) -> None:
        """Go on from this table, as the watcher sees it. In a dealt game, unknown cards are dealt afresh."""
        position, record, watcher = checked_position(position), self.record, self.watcher
        variant, table = position._variant, position._timeline
        if record.deal is not None and table.has_unknown_cards and variant == record.variant:
            table = table.sample(watcher, derived_seed(record.deal, len(self)))
        record.set_table(variant, table)
        make_automatic_draws(record)
        self._undone.clear()
        self._changed()

    def _position(self, index: int) -> Timeline:
        index = whole_number("the move's index", index, 0, len(self))
        return self.record.now if index == len(self) else self.record.steps[index].before

    def _onlooker(self, player: int | None) -> int:
        if player is None:
            return self.watcher
        player = whole_number("player", player, 0, self.record.variant.seats - 1)
        if self.is_followed and player != self.watcher:
            raise GourdianError(f"the record has only what seat {self.watcher + 1} saw")
        return player

    def _undo_point(self, whole_turn: bool) -> int | None:
        """The index of the step to go back to, if one has been entered since the last correction. Real cards
        drawn before a turn's first decision are taken back by themselves."""
        steps, point = self.record.steps, None
        for index in reversed(range(self._corrections[-1].length if self._corrections else 0, len(self))):
            step = steps[index]
            if point is not None and (
                not whole_turn or steps[point].sets_table or step.turn != steps[point].turn
            ):
                break
            is_early_draw = point is not None and step.before.is_chance and not steps[point].before.is_chance
            if was_entered(self.record, step) and not is_early_draw:
                point = index
        return point

    def _turns_to_retry(self) -> list[Step]:
        """Those that the last correction set aside, if the game has just come up to them."""
        record, steps = self.record, self._corrections[-1].set_aside if self._corrections else []
        point = self._undo_point(whole_turn=False)
        has_begun = bool(steps) and point is not None and record.steps[point].turn >= steps[0].turn
        return steps if steps and record.turn == steps[0].turn and not has_begun else []

    def _replay(self, start: int, make_again: Callable[[Replay], None]) -> Revision:
        watcher = self.watcher
        replay = Replay(self.record, watcher)
        with self._rewriting(start) as replaced:
            make_again(replay)
        self._corrections.append(_Correction(start, replaced, len(self), replay.set_aside))
        self._undone.clear()
        revision = self._revised(start, replaced, watcher)
        return Revision(revision.removed, revision.added, tuple(replay.dropped))

    @contextmanager
    def _rewriting(self, start: int) -> Iterator[list[Step]]:
        """Take out the steps from `start` on, and put them back if the block fails or is interrupted."""
        removed = self.record.splice(start, [])
        try:
            yield removed
        except BaseException:
            self.record.splice(start, removed)
            raise

    def _revised(self, start: int, removed: list[Step], watcher: int) -> Revision:
        self._changed()
        record = self.record
        return Revision(
            played_turns(record, removed, start, watcher),
            played_turns(record, record.steps[start:], start, watcher),
        )

    def _changed(self) -> None:
        if self._save is not None:
            self._save(self.record)

"""Undo, redo and corrections, and the earlier versions of a record that they need."""

from collections.abc import Callable
from typing import NamedTuple

from gourdian.errors import GourdianError, shown
from gourdian.model.record import Record, Step
from gourdian.session.correcting import Replay
from gourdian.session.entering import AskForHand, was_entered
from gourdian.session.history import DroppedMove, Revision, is_correctable, played_turns


class _Correction(NamedTuple):
    start: int  # the index of the first step that it changed
    replaced: list[Step]
    length: int  # of the record afterwards
    set_aside: list[Step]
    last_turn: int  # the turn that it left the game in, which those set aside come after


class _Undone(NamedTuple):
    start: int
    steps: list[Step]
    corrections: list[_Correction]  # as they were before the undo


class Reviser:
    """`Session` says what each method does. A revision is reported as the `watcher` saw its moves."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._corrections: list[_Correction] = []
        self._undone: list[_Undone] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._corrections) or self._undo_point(whole_turn=False) is not None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone or self._turns_to_retry())

    def forget_undone(self) -> None:
        """For when a person has taken the game another way."""
        self._undone.clear()

    def undo(self, whole_turn: bool, watcher: int) -> Revision:
        corrections, start, restored = list(self._corrections), self._undo_point(whole_turn), list[Step]()
        if start is None:
            if not corrections:
                raise GourdianError("there is nothing to take back")
            start, restored, *_ = self._corrections.pop()
        removed = self._record.splice(start, restored)
        self._undone.append(_Undone(start, removed, corrections))
        return self._report(start, removed, watcher)

    def redo(self, watcher: int) -> Revision:
        if self._undone:
            start, steps, self._corrections = self._undone.pop()
            return self._report(start, self._record.splice(start, steps), watcher)
        if not (steps := self._turns_to_retry()):
            raise GourdianError("there is nothing to redo")
        return self._replay(len(self._record.steps), lambda replay: replay.add_turns(steps), watcher)

    def correct(self, turn: int, line: str, ask_for_hand: AskForHand, watcher: int) -> Revision:
        steps = self._record.steps
        indexes = [index for index, step in enumerate(steps) if step.turn == turn and not step.sets_table]
        if not indexes:
            raise GourdianError(f"there is no turn {shown(turn)} to correct")
        old, later = steps[indexes[0] : indexes[-1] + 1], steps[indexes[-1] + 1 :]
        if not is_correctable(self._record, old, watcher):
            raise GourdianError(f"turn {turn} has no move that you entered")

        def make_again(replay: Replay) -> None:
            replay.amend_turn(old, line, ask_for_hand)
            replay.add_turns(later)

        return self._replay(indexes[0], make_again, watcher)

    def _undo_point(self, whole_turn: bool) -> int | None:
        """The index of the step to go back to, if one has been entered since the last correction. Real cards
        drawn before a turn's first decision are taken back by themselves."""
        steps, floor = self._record.steps, self._corrections[-1].length if self._corrections else 0
        entered = (at for at in reversed(range(floor, len(steps))) if was_entered(self._record, steps[at]))
        point = next(entered, None)
        if point is None or not whole_turn or steps[point].sets_table:
            return point
        for index in entered:
            if steps[index].turn != steps[point].turn:
                break
            if steps[point].before.is_chance or not steps[index].before.is_chance:
                point = index
        return point

    def _turns_to_retry(self) -> list[Step]:
        """Those that the last correction set aside, if the game has just come up to them."""
        if not self._corrections or self._record.turn != self._corrections[-1].last_turn + 1:
            return []
        last = self._undo_point(whole_turn=False)
        has_begun = last is not None and self._record.steps[last].turn == self._record.turn
        return [] if has_begun else self._corrections[-1].set_aside

    def _replay(self, start: int, make_again: Callable[[Replay], None], watcher: int) -> Revision:
        replay = Replay(self._record, watcher)
        with self._record.rewriting(start) as replaced:
            make_again(replay)
        length, turn = len(self._record.steps), self._record.turn
        self._corrections.append(_Correction(start, replaced, length, replay.set_aside, turn))
        self.forget_undone()
        return self._report(start, replaced, watcher, tuple(replay.dropped))

    def _report(
        self, start: int, removed: list[Step], watcher: int, dropped: tuple[DroppedMove, ...] = ()
    ) -> Revision:
        record = self._record
        added = played_turns(record, record.steps[start:], start, watcher)
        return Revision(played_turns(record, removed, start, watcher), added, dropped)

"""Making an earlier turn differently, and the later moves again where they are still legal."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise

from gourdian.errors import GourdianError, IllegalMoveError, shown
from gourdian.model.observer import HandShownError
from gourdian.model.record import Record, Step, split_moves
from gourdian.session.entering import (
    AskForHand,
    asks_person,
    automatic_draw,
    enter_next,
    make_automatic_draws,
    speaks_for,
)
from gourdian.session.history import DroppedMove, by_turn, seen_text


class Replay:
    """Adds steps from an earlier version of a game to its record, and notes those that no longer fit."""

    def __init__(self, record: Record, watcher: int) -> None:
        self._record, self._watcher = record, watcher
        self.dropped: list[DroppedMove] = []
        self.set_aside: list[Step] = []  # the whole turns that come after an unfinished one
        self._turn_made: int | None = None  # the number of the last turn that was made again
        self._questions: dict[int, int] = {}  # for the id of another seat's answer, the move that it answered

    def amend_turn(self, old: Sequence[Step], line: str, ask_for_hand: AskForHand) -> None:
        """Make the turn that was `old`, with the line's moves in place of the old ones at the same point of
        it. Old moves fill in whatever the line leaves out: at the start, the draws, and the end."""
        record, texts, first = self._record, deque(split_moves(line)), len(self._record.steps)
        if not texts:
            raise GourdianError("give the moves that were really made")
        self._questions = {
            id(answer): question.code
            for question, answer in pairwise(old)
            if not (answer.before.is_chance or speaks_for(record, self._watcher, answer.before))
            and question.before.mover == old[0].before.mover == self._watcher
        }
        while texts:
            if record.turn != old[0].turn:
                raise GourdianError(f"turn {old[0].turn} ends before {shown(texts[0])}")
            texts = self._enter_where_it_fits(texts, old, first, ask_for_hand)
        self._finish_turn(self._left_of(old, record.steps[first:]), old[0].turn)

    def add_turns(self, steps: Sequence[Step]) -> None:
        """A move that is not legal is left out. If that leaves its turn unfinished, the next turns cannot be
        placed, and are set aside; a table set right puts the game back on its course."""
        record = self._record
        for turn in by_turn(steps):
            if turn[0].sets_table:
                record.set_table(record.variant, turn[0].after)
                self.set_aside, self._turn_made = [], None
            elif record.now.is_over:
                self._drop(turn, "the game is over")
            elif record.turn == self._turn_made:
                self._drop(turn, None)
                self.set_aside += turn
            else:
                self._finish_turn(turn, record.turn)
        make_automatic_draws(record)

    def _enter_where_it_fits(
        self, texts: deque[str], old: Sequence[Step], first: int, ask_for_hand: AskForHand
    ) -> deque[str]:
        """Enter the first of `texts`, and return the rest. While it is for another phase of the turn, the
        old moves are kept."""
        record, phases = self._record, set[str]()
        faults: dict[GourdianError, tuple[bool, ...]] = {}  # with how likely each is to be the real trouble
        while record.now.is_chance or record.variant.phase(record.now) not in phases:
            length, rest = len(record.steps), texts.copy()
            phases.add(record.variant.phase(record.now))
            kept = self._next_of(self._left_of(old, record.steps[first:]))
            kept_words = seen_text(record, kept, self._watcher).lower().split() if kept else []
            try:
                enter_next(record, rest, ask_for_hand, self._watcher)
            except HandShownError:
                raise
            except GourdianError as fault:
                record.splice(length, [])
                is_alike = kept_words[:1] == texts[0].lower().split()[:1]
                faults[fault] = is_alike, isinstance(fault, IllegalMoveError), not record.now.is_chance
            else:
                return rest
            if kept is None or self._make(kept):
                break
            if not self._may_enter(kept) and kept_words == texts[0].lower().split():
                texts.popleft()  # an engine's or another person's move, which the line repeats
                return texts
            if record.turn != old[0].turn:
                break
        raise max(faults, key=faults.__getitem__)

    def _may_enter(self, step: Step) -> bool:
        return asks_person(self._record, step.before) and speaks_for(self._record, self._watcher, step.before)

    def _left_of(self, old: Sequence[Step], made: Sequence[Step]) -> list[Step]:
        """The old steps that `made` has not replaced, draw for draw and decision for decision. The decision
        that ended the old turn is there for as long as the new turn has not ended."""
        ends_turn = self._record.variant.ends_turn
        has_ended = any(ends_turn(step.code) for step in made)
        replaced = {
            is_draw: sum(step.before.is_chance == is_draw for step in made) for is_draw in (True, False)
        }
        left = []
        for step in old:
            replaced[step.before.is_chance] -= 1
            is_spare = replaced[step.before.is_chance] < 0
            if is_spare if step.before.is_chance else not has_ended and (is_spare or ends_turn(step.code)):
                left.append(step)
        return left

    def _next_of(self, steps: Sequence[Step]) -> Step | None:
        """The first draw or the first decision, whichever is due."""
        return next((step for step in steps if step.before.is_chance == self._record.now.is_chance), None)

    def _finish_turn(self, steps: Sequence[Step], number: int) -> None:
        record, self._turn_made = self._record, number
        for step in steps:
            if step.before.is_chance and not asks_person(record, step.before):
                continue
            self._draw_within(number)
            if fault := "its turn has ended" if record.turn != number else self._make(step):
                self._drop([step], fault)
        self._draw_within(number)

    def _draw_within(self, turn: int) -> None:
        while self._record.turn == turn and (text := automatic_draw(self._record)):
            self._record.push(text)

    def _make(self, step: Step) -> str | None:
        """Make the move again, or say why not, in words that give away no hidden card."""
        record = self._record
        if not record.now.is_over and record.now.mover != step.before.mover:
            return f"seat {record.now.mover + 1} is to move"
        if id(step) in self._questions and self._questions[id(step)] != record.steps[-1].code:
            return "it answered another move"
        try:
            record.push(automatic_draw(record) or step.text)
        except GourdianError as fault:
            if record.viewer is None and step.before.mover != self._watcher:
                return "it is no longer legal"
            return str(fault).split(" is not legal: ", 1)[-1]
        return None

    def _drop(self, steps: Sequence[Step], reason: str | None) -> None:
        record = self._record
        self.dropped += [
            DroppedMove(step.turn, step.before.mover, seen_text(record, step, self._watcher), reason)
            for step in steps
            if not step.before.is_chance or asks_person(record, step.before)
        ]

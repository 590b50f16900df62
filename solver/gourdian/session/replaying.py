"""Making an earlier turn differently, and the later moves again where they are still legal."""

from collections import Counter, deque
from collections.abc import Sequence
from itertools import pairwise

from gourdian.errors import GourdianError, IllegalMoveError, shown
from gourdian.model.observer import HandShownError
from gourdian.model.record import Interruption, Record, Step, split_moves
from gourdian.session.entering import (
    AskForHand,
    automatic_draw,
    brings_card_to_light,
    enter_next,
    make_automatic_draws,
    reason_for,
    speaks_for,
    was_entered,
)
from gourdian.session.history import by_turn, is_correctable
from gourdian.session.revisions import DroppedMove, dropped_moves
from gourdian.session.story import seen_text


class Replay:
    """Builds a new `record` on the first steps of another, and notes each old step that it leaves out."""

    def __init__(self, original: Record, start: int, watcher: int, ask_for_hand: AskForHand = None) -> None:
        self.record, self._start, self._watcher = original.copy(), start, watcher
        self._old, self._ask_for_hand = self.record.splice(start), ask_for_hand
        self.replaced: list[DroppedMove] = []
        self.dropped: list[DroppedMove] = []
        self.unmade: tuple[str, ...] = ()
        self.interruption: Interruption | None = None
        self._turn_made: int | None = None  # the number of the last turn that was made again
        self._dropped_steps: set[int] = set()  # their ids
        self._questions = {  # for the id of another seat's answer, the move that it answered
            id(answer): question.code
            for question, answer in pairwise(self._old)
            if not (answer.before.is_chance or speaks_for(original, watcher, answer.before))
            and question.before.mover == watcher
            and question.turn == answer.turn
        }

    def edit(self, count: int, line: str) -> None:
        """Put the line's moves in place of the first `count` that were entered, and make the rest again."""
        record, old, texts = self.record, self._old, deque(split_moves(line))
        entered = [at for at, step in enumerate(old) if step.sets_table or self._may_enter(step)]
        if not entered or entered[0]:
            raise GourdianError("only a move that you entered can be corrected")
        if count > len(entered):
            raise GourdianError("there are not so many moves to take out")
        if not (count or texts):
            raise GourdianError("give the moves that were really made")
        end, turn, is_mid_turn = entered[count - 1] + 1 if count else 0, record.turn, has_turn_begun(record)
        while texts and not self._stops_before(texts):
            enter_next(record, texts, self._ask_for_hand, self._watcher)
        self._note_replaced(old[:end])
        rest = next(by_turn(old[end:]), [])
        if (
            not rest
            or rest[0].sets_table
            or rest[0].turn != old[max(end - 1, 0)].turn
            or not (count or is_mid_turn or record.turn == turn)
        ):
            rest = []
        else:
            self._finish_turn(rest, turn if rest[0].turn == old[0].turn else record.turn)
        self.add_turns(old[end + len(rest) :])

    def amend_turn(self, line: str) -> None:
        """Make the first old turn with the line's moves in place of its own, each at the first point where a
        move of its kind can come. Old moves fill in what the line leaves out. Then make the rest again."""
        record, texts, old = self.record, deque(split_moves(line)), next(by_turn(self._old))
        if not texts:
            raise GourdianError("give the moves that were really made")
        while texts and not self._stops_before(texts):
            if record.turn != old[0].turn:
                raise GourdianError(f"turn {old[0].turn} ends before {shown(texts[0])}")
            texts = self._enter_where_it_fits(texts, old)
        self._finish_turn(self._left_of(old), old[0].turn)
        self._note_replaced(old)
        self.add_turns(self._old[len(old) :])

    def add_turns(self, steps: Sequence[Step]) -> None:
        """A move that is not legal is dropped. If its turn is then unfinished, or the next is another seat's,
        the later turns cannot be placed, and are dropped too, up to any table that was set right."""
        record = self.record
        for turn in by_turn(steps):
            make_automatic_draws(record)
            if turn[0].sets_table:
                same_turn = turn[0].same_turn and self.interruption is None
                record.set_table(record.variant, turn[0].after, same_turn=same_turn)
                self.interruption = self._turn_made = None
            elif record.now.is_over:
                self._drop(turn, "the game is over")
            elif self.interruption is None and self._can_place(turn):
                self._finish_turn(turn, record.turn)
            else:
                self.interruption = self.interruption or Interruption(record.turn, turn[0].turn)
                self._drop(turn, None)
        make_automatic_draws(record)

    def _can_place(self, turn: Sequence[Step]) -> bool:
        record = self.record
        if all(step.before.is_chance and not was_entered(record, step) for step in turn):
            return True  # there is nothing in it to lose
        follows_table = next(
            (step.sets_table for step in reversed(record.steps) if was_entered(record, step)), False
        )
        is_unfinished = record.turn == self._turn_made or (has_turn_begun(record) and not follows_table)
        return record.now.mover == turn[0].before.mover and not is_unfinished

    def _stops_before(self, texts: deque[str]) -> bool:
        """Whether the line has brought cards to light that the old game had not shown by this point."""
        made = [step.code for step in self.record.steps[self._start :]]
        is_news = made != [step.code for step in self._old[: len(made)]]
        if is_news and brings_card_to_light(self.record, self._watcher):
            self.unmade = tuple(texts)
        return bool(self.unmade)

    def _note_replaced(self, old: Sequence[Step]) -> None:
        made = Counter(step.text for step in self.record.steps[self._start :])
        for step in old:
            if made[step.text] and id(step) not in self._dropped_steps:
                made[step.text] -= 1
            elif id(step) not in self._dropped_steps:
                self.replaced += dropped_moves(self.record, [step], self._watcher)

    def _enter_where_it_fits(self, texts: deque[str], old: Sequence[Step]) -> deque[str]:
        """Enter the first of `texts`, and return the rest. While it is for another phase of the turn, the
        old moves are kept."""
        record, phases = self.record, set[str]()
        faults: dict[GourdianError, tuple[bool, ...]] = {}  # each with its rank, so the likeliest is raised
        while record.now.is_chance or record.variant.phase(record.now) not in phases:
            length, rest = len(record.steps), texts.copy()
            phases.add(record.variant.phase(record.now))
            kept = self._next_of(self._left_of(old))
            kept_words = seen_text(record, kept, self._watcher).lower().split() if kept else []
            try:
                enter_next(record, rest, self._ask_for_hand, self._watcher)
            except HandShownError:
                raise
            except GourdianError as fault:
                record.splice(length)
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
        return is_correctable(self.record, step, self._watcher)

    def _left_of(self, old: Sequence[Step]) -> list[Step]:
        """The old steps that the new ones have not replaced, draw for draw and decision for decision. The
        decision that ended the old turn is there for as long as the new turn has not ended."""
        made, ends_turn = self.record.steps[self._start :], self.record.variant.ends_turn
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
        return next((step for step in steps if step.before.is_chance == self.record.now.is_chance), None)

    def _finish_turn(self, steps: Sequence[Step], number: int) -> None:
        record, self._turn_made = self.record, number
        for step in steps:
            if step.before.is_chance and not was_entered(record, step):
                continue
            self._draw_within(number)
            if fault := "its turn has ended" if record.turn != number else self._make(step):
                self._drop([step], fault)
        self._draw_within(number)

    def _draw_within(self, turn: int) -> None:
        while self.record.turn == turn and (text := automatic_draw(self.record)):
            self.record.push(text)

    def _make(self, step: Step) -> str | None:
        """Make the move again, or say why not, in words that give away no hidden card."""
        record = self.record
        if not record.now.is_over and record.now.mover != step.before.mover:
            return f"seat {record.now.mover + 1} is to move"
        if id(step) in self._questions and self._questions[id(step)] != record.steps[-1].code:
            return "it answered another move"
        try:
            record.push(automatic_draw(record) or step.text)
        except GourdianError as fault:
            return (
                reason_for(fault)
                if speaks_for(record, self._watcher, step.before)
                else "it is no longer legal"
            )
        return None

    def _drop(self, steps: Sequence[Step], reason: str | None) -> None:
        self._dropped_steps.update(map(id, steps))
        self.dropped += dropped_moves(self.record, steps, self._watcher, reason)


def has_turn_begun(record: Record) -> bool:
    """Whether a decision has been made, or a draw entered, in the turn that the next move belongs to."""
    turn = record.turn
    for step in reversed(record.steps):
        if step.turn != turn:
            break
        if not step.before.is_chance or was_entered(record, step):
            return True
    return False

"""Working out an undo, a correction or the end of an interruption, on a copy of the record."""

from collections.abc import Sequence
from typing import Literal

from gourdian.errors import GourdianError, shown, whole_number
from gourdian.model.record import MAX_VERSIONS, Interruption, Record, Step, Version
from gourdian.session.entering import AskForHand, was_entered
from gourdian.session.history import played_turns
from gourdian.session.replaying import Replay, has_turn_begun
from gourdian.session.revisions import Correction, DroppedMove, EarlierVersion, Revision, dropped_moves


def undone(record: Record, whole_turn: bool) -> tuple[Record, Revision] | None:
    """The record without what was last entered, if anything was."""
    outcome, point = record.copy(), _undo_point(record, whole_turn)
    if point is not None:
        movers = [step.before.mover for step in outcome.splice(point) if was_entered(record, step)]
        others = [mover for mover in movers if mover != record.watcher and mover in record.people]
        author = None if record.steps[point].sets_table else [*others, record.watcher][0]
        return outcome, revision(record, outcome, "undo", author)
    if not record.earlier:
        return None
    outcome.splice(0, record.earlier[-1].steps)
    outcome.earlier = record.earlier[:-1]
    return outcome, revision(record, outcome, "undo correction")


def can_undo(record: Record) -> bool:
    return bool(record.earlier) or _undo_point(record, whole_turn=False) is not None


def edited(record: Record, index: int, count: int, line: str, ask_for_hand: AskForHand) -> Correction:
    index = whole_number("the move's index", index, 0, len(record.steps))
    replay = Replay(record, index, record.watcher, ask_for_hand)
    replay.edit(whole_number("the number of moves to take out", count, 0, len(record.steps)), line)
    return _correction(record, replay)


def amended(record: Record, number: int, line: str, ask_for_hand: AskForHand) -> Correction:
    """Of a turn in which the table was set right, the last part is the one that can be amended."""
    turns = played_turns(record, record.steps, 0, record.watcher)
    parts = [turn for turn in turns if turn.number == number and turn.kind != "table"]
    if not parts:
        raise GourdianError(f"there is no turn {shown(number)} to correct")
    if not (starts := [part.start for part in parts if part.correctable]):
        raise GourdianError(f"turn {number} has no move that you entered")
    replay = Replay(record, starts[-1], record.watcher, ask_for_hand)
    replay.amend_turn(line)
    return _correction(record, replay)


def earlier_versions(record: Record) -> list[EarlierVersion]:
    return [
        EarlierVersion(number, _missing(record, version.steps, record.steps))
        for number, version in enumerate(record.earlier, 1)
    ]


def restored(record: Record, number: int) -> Correction:
    if not record.earlier:
        raise GourdianError("this game has had no correction, so it has no earlier version")
    steps = record.earlier[whole_number("the version", number, 1, len(record.earlier)) - 1].steps
    outcome = record.copy()
    outcome.splice(0, steps)
    _keep_version(record, outcome, None)
    return Correction(
        record.watcher, (), _missing(record, record.steps, steps), None, (), False, record.copy(), outcome
    )


def waiting_steps(record: Record) -> list[Step]:
    """The steps of the turns that a correction cut off. There are none once the game has gone past them."""
    found = _interrupted(record)
    if found is None:
        return []
    index, interruption = found
    return [step for step in record.earlier[index].steps if step.turn >= interruption.resumes_from]


def can_resume(record: Record) -> bool:
    """Whether the turn that a correction left unfinished has just been finished."""
    found = _interrupted(record)
    return found is not None and record.turn > found[1].turn


def resumed(record: Record) -> tuple[Record, Revision]:
    """With the waiting turns made again, as far as they are legal."""
    found = _interrupted(record)
    assert found is not None
    replay = Replay(record, len(record.steps), record.watcher)
    replay.add_turns(waiting_steps(record))
    outcome, versions = replay.record, list(record.earlier)
    if replay.interruption is not None:
        versions[found[0]] = versions[found[0]]._replace(interruption=replay.interruption)
    outcome.earlier = tuple(versions)
    return outcome, revision(record, outcome, "redo", dropped=tuple(replay.dropped))


def revision(
    before: Record,
    after: Record,
    kind: Literal["undo", "undo correction", "redo", "correction"],
    author: int | None = None,
    dropped: tuple[DroppedMove, ...] = (),
) -> Revision:
    start, watcher = _shared_length(before, before.steps, after.steps), before.watcher
    removed, added = (played_turns(one, one.steps[start:], start, watcher) for one in (before, after))
    return Revision(watcher, kind, author, removed, added, dropped)


def _undo_point(record: Record, whole_turn: bool) -> int | None:
    """The index of the step to go back to, if one has been entered since the last correction. Real cards
    drawn before a turn's first decision are taken back by themselves."""
    steps, floor = record.steps, record.earlier[-1].corrected_length if record.earlier else 0
    entered = (at for at in reversed(range(floor, len(steps))) if was_entered(record, steps[at]))
    point = next(entered, None)
    if point is None or not whole_turn or steps[point].sets_table:
        return point
    for index in entered:
        if steps[index].turn != steps[point].turn or steps[index].sets_table:
            break
        if steps[point].before.is_chance or not steps[index].before.is_chance:
            point = index
    return point


def _correction(record: Record, replay: Replay) -> Correction:
    outcome, interruption = replay.record, replay.interruption
    engine_goes_on = not outcome.asks_person(outcome.now)
    _keep_version(record, outcome, None if engine_goes_on else interruption)
    if outcome.earlier == record.earlier:  # as when a move is inserted before its own copy
        return Correction(record.watcher, (), (), None, replay.unmade, False, record.copy(), outcome)
    return Correction(
        record.watcher,
        tuple(replay.replaced),
        tuple(replay.dropped),
        interruption and interruption.turn,
        replay.unmade,
        any(step.sets_table for step in outcome.steps[_shared_length(record, record.steps, outcome.steps) :]),
        record.copy(),
        outcome,
    )


def _keep_version(record: Record, outcome: Record, interruption: Interruption | None) -> None:
    """Unless the correction changes nothing."""
    if _shared_length(record, record.steps, outcome.steps) < max(len(record.steps), len(outcome.steps)):
        version = Version(tuple(record.steps), len(outcome.steps), interruption)
        outcome.earlier = (*record.earlier, version)[-MAX_VERSIONS:]


def _interrupted(record: Record) -> tuple[int, Interruption] | None:
    """The latest version whose later turns are still waiting, by its index."""
    for index, version in reversed(list(enumerate(record.earlier))):
        if version.interruption is not None and not record.now.is_over:
            next_turn = version.interruption.turn + 1
            if record.turn < next_turn or (record.turn == next_turn and not has_turn_begun(record)):
                return index, version.interruption
    return None


def _missing(record: Record, steps: Sequence[Step], others: Sequence[Step]) -> tuple[DroppedMove, ...]:
    return tuple(dropped_moves(record, steps[_shared_length(record, steps, others) :], record.watcher))


def _shared_length(record: Record, ours: Sequence[Step], theirs: Sequence[Step]) -> int:
    """How many steps two versions of the record begin with in common."""
    write = record.variant.write_position
    for index, (one, other) in enumerate(zip(ours, theirs, strict=False)):
        if one.text != other.text or (one.sets_table and write(one.after) != write(other.after)):
            return index
    return min(len(ours), len(theirs))

"""`gourdian.review`: a record, turn by turn, with what was played, what was best, and what the cards did."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gourdian.errors import GourdianError, PositionError, shown, whole_number
from gourdian.formats.files import StrPath, read_text
from gourdian.games.positions import read_record
from gourdian.model.presenter import Data
from gourdian.model.record import Record, Step
from gourdian.model.state import State, as_moves
from gourdian.review.appraisal import CLAMPED, Appraiser
from gourdian.review.results import JudgedTurn, Review, Totals, review_fields, turn_from_fields
from gourdian.runtime.limits import DEFAULT_MEMORY, MAX_SEED, Limits, Stop, checked_stop, is_set
from gourdian.runtime.slices import Slices, gather, pacing
from gourdian.runtime.threads import finish_on_workers
from gourdian_ext.core import Timeline

DEFAULT_SAMPLES = 64
MAX_SAMPLES = 1_000_000


class Progress(NamedTuple):
    done: int  # of the record's moves
    total: int
    review: Review  # of the turns judged so far


class _Run(NamedTuple):
    """A draw, or the moves of one turn that a player could plan at once."""

    start: int  # the index of its first step
    steps: list[Step]
    cut_short: str | None = None  # a note that says by what


def review(
    record: Record | State | StrPath,
    *,
    seat: int | None = None,
    all_hands: bool = False,
    time: float | None = None,
    iterations: int | None = None,
    samples: int = DEFAULT_SAMPLES,
    threads: int = 1,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
    stop: Stop | None = None,
) -> Review:
    """Judge each turn of a game by what its player could see: a record's path, or a state with its moves.

    `seat` counts from 1; without it, every player whose cards the record has is judged. `time` and
    `iterations` are for each turn's search. With neither, it does a fixed amount of work, so the same game
    gets the same verdicts. A mistake's reasons come from play-outs on `samples` deals.
    `progress` is given the number of moves dealt with and their total. If `stop` is set, it returns the turns
    judged so far. Of a game that people are still playing, it has only what one of them has seen, unless
    `all_hands` is true.
    """
    work = _review(record, seat, all_hands, time, iterations, samples, threads, seed, stop=stop)
    return finish_on_workers(work, progress and (lambda step: progress(step.done, step.total)))


def _review(
    source: Record | State | StrPath,
    seat: int | None = None,
    all_hands: bool = False,
    time: float | None = None,
    iterations: int | None = None,
    samples: int = DEFAULT_SAMPLES,
    threads: int = 1,
    seed: int = 0,
    resume: Review | Data | None = None,
    least: float = 0,
    stop: Stop | None = None,
) -> Slices[Review]:
    """As `review`, in slices that report a `Progress` after each turn.

    `resume` is an earlier review with the same options and weights, or its `review_fields`. Its verdicts are
    kept wherever the record still has the same turn in the same position, so it may be of a game that has
    since gone on or been corrected.

    `least` makes it quick, for a caller that wants only the mistakes that cost so much. A turn whose first
    look is under half of that keeps that rough verdict, with no reasons.
    """
    limits = Limits.checked(time, ("iterations", iterations), threads, DEFAULT_MEMORY, None)
    record, stop = record_of(source), checked_stop(stop)
    variant, players = record.variant, _players(record, seat)
    if record.has_secrets and not all_hands:
        record = record.without_secrets(None if seat is None else players[0])
        players = list(record.people)
    samples, seed = whole_number("samples", samples, 2, MAX_SAMPLES), whole_number("seed", seed, 0, MAX_SEED)
    if not record.has_decisions:
        raise PositionError("it has no turns to review; give a record, such as `gourdian play` saves")
    yield None
    appraiser, end = Appraiser(variant, limits, samples, seed, stop), record.state()
    earlier = review_fields(resume) if isinstance(resume, Review) else resume or {"turns": [], "notes": []}
    known = {(turn["position"], *turn["drawn"], *turn["moves"]): turn for turn in earlier["turns"]}
    appraiser.notes += [CLAMPED] * (CLAMPED in earlier["notes"])
    draws: dict[int, list[Step]] = {player: [] for player in players}  # since the last decision
    luck, turns = dict.fromkeys(players, 0.0), list[JudgedTurn]()

    def luck_of(steps: list[Step]) -> Slices[float]:
        lucks = (appraiser.luck(step.before.view(step.before.mover), step.code) for step in steps)
        return sum((yield from gather(lucks)), 0.0)

    def judged(run: _Run, view: Timeline, since: list[Step]) -> Slices[JudgedTurn]:
        position, codes = State(variant, view), [step.code for step in run.steps]
        drawn = tuple(as_moves(variant, (step.code for step in since)))
        if fields := known.get((position.dumps(), *map(str, drawn), *map(variant.move_text, codes))):
            turn = turn_from_fields(fields, position)
        else:
            turn = replace(
                (yield from appraiser.judged(view, codes, least)),
                drawn=drawn,
                luck=(yield from luck_of(since)),
            )
        return replace(turn, number=run.steps[0].turn, index=run.start)

    def so_far(complete: bool) -> Review:
        totals = tuple(_totals(player, turns, luck[player]) for player in players)
        return Review(end, tuple(turns), totals, complete, tuple(dict.fromkeys(appraiser.notes)))

    for run in _runs(record):
        before = run.steps[0].before
        if (player := before.mover) in players and before.is_chance:
            draws[player] += run.steps
        elif player in players and run.cut_short:
            appraiser.notes.append(run.cut_short)
        elif player in players:
            turn = yield from judged(run, before.view(player), draws[player])
            if is_set(stop):
                return so_far(False)
            turns.append(turn)
            draws[player], luck[player] = [], luck[player] + turn.luck
        yield Progress(run.start + len(run.steps), len(record.steps), so_far(False))
    for player, last_draws in draws.items():
        luck[player] += yield from luck_of(last_draws)
    return so_far(True)


review_in_slices = pacing(_review)


def record_of(source: object) -> Record:
    """As it is now: later moves on `source` do not reach the result."""
    if isinstance(source, Record):
        return source.copy()
    if isinstance(source, State):
        timeline = source._timeline.copy()
        record = Record(source._variant, timeline.origin())
        for code in timeline.history():
            record.push(record.variant.move_text(code))
        return record
    if not isinstance(source, str | os.PathLike):
        raise GourdianError(f"expected a record's path, or a state with its moves, not {shown(source)}")
    if isinstance(source, str) and "\n" in source:
        raise GourdianError("expected a record's path, not its text; `loads` makes a state of a text")
    return read_record(read_text(source, PositionError), str(source), None)


def _players(record: Record, seat: int | None) -> list[int]:
    variant = record.variant
    known = [
        player
        for player in range(variant.seats)
        if record.viewer in (None, player) and variant.knows_hand(record.start, player)
    ]
    if seat is None:
        return known
    if whole_number("seat", seat, 1, variant.seats) - 1 not in known:
        raise GourdianError(f"the record does not have the cards of seat {seat}, so it cannot be judged")
    return [seat - 1]


def _runs(record: Record) -> Iterator[_Run]:
    variant, first = record.variant, 0
    for index, step in enumerate(record.steps):
        if step.sets_table:
            if first < index:
                note = f"The table was set right in the middle of turn {step.turn}, which is not judged."
                yield _Run(first, record.steps[first:index], note)
            first = index + 1
            continue
        goes_on = step.after.mover == step.before.mover and not (step.after.is_chance or step.after.is_over)
        pauses = (
            step.before.is_chance or variant.ends_turn(step.code) or variant.engine.shows_cards(step.code)
        )
        if pauses or not goes_on:
            yield _Run(first, record.steps[first : index + 1])
            first = index + 1
    if first < len(record.steps):
        yield _Run(
            first, record.steps[first:], "The record ends in the middle of a turn, which is not judged."
        )


def _totals(player: int, turns: Sequence[JudgedTurn], luck: float) -> Totals:
    own = [turn for turn in turns if turn.player == player]
    mistakes, cost = sum(turn.is_mistake for turn in own), sum((turn.cost for turn in own), 0.0)
    return Totals(player, len({turn.number for turn in own}), mistakes, cost, luck)

"""Plays a setup's games here, in processes or on a cluster, and keeps their file."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from time import monotonic

from gourdian.errors import AgentError, GourdianError
from gourdian.formats.files import StrPath
from gourdian.formats.run_log import Played
from gourdian.matches.match_file import game_fields, open_match_file, with_rulings_of
from gourdian.matches.referee import Referee
from gourdian.matches.setup import Setup
from gourdian.matches.tally import Deal, Tally
from gourdian.model.evaluators import Library
from gourdian.model.state import FIRST_TRAINING_DEAL
from gourdian.runtime.dispatch import checked_jobs, run_tasks
from gourdian.runtime.limits import Stop, checked_stop, is_set


@dataclass(frozen=True)
class Run:
    setup: Setup  # as it was played
    deals: list[Deal]  # in order; a deal with a game missing is left out
    interrupted: bool
    seconds: float
    notes: tuple[str, ...]


def check_file(setup: Setup, out: StrPath | None, resume: bool) -> None:
    """Refuse now a file that `play_deals` would refuse, for a caller with long work to do first."""
    if out is not None:
        open_match_file(out, setup, {}, resume).close()
    elif resume:
        raise GourdianError("to resume, name the file of the games (--out)")


def play_deals(
    setup: Setup,
    deals: range,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    out: StrPath | None = None,
    resume: bool = False,
    progress: Callable[[int, int], None] | None = None,
    stop: Stop | None = None,
    settles: Callable[[Deal], bool] | None = None,
) -> Run:
    """The games are returned without their moves, which go only to the file `out`.

    `settles` is a stopping rule. It is called with each finished deal, in the order of the deals' numbers,
    and the run ends at the first for which it returns True.
    """
    started, jobs, stop = monotonic(), checked_jobs(jobs, scheduler), checked_stop(stop)
    if out is None:
        check_file(setup, out, resume)
    notes: tuple[str, ...] = ()
    if resume and out is not None and (earlier := with_rulings_of(out, setup)) != setup:
        setup, notes = earlier, (f"{out} is from an earlier release, and keeps that release's rulings.",)
    library, tally = Library(), Tally(setup, deals, settles)
    portable = setup.portable() if jobs > 1 or scheduler is not None else None
    with ExitStack() as stack:
        # Build the agents first, so that a faulty one is refused before a file is touched.
        referee = stack.enter_context(closing(Referee(setup, library)))
        notes += referee.notes
        if deals[-1] >= FIRST_TRAINING_DEAL:
            notes += (
                f"Deals from {FIRST_TRAINING_DEAL:,} up are for training and tuning, not for reporting.",
            )
        if (played := _what_plays(referee, stop)) is None:
            return Run(setup, [], True, monotonic() - started, notes)

        log = None
        if out is not None:
            log = stack.enter_context(closing(open_match_file(out, setup, played, resume)))
            for game in log.earlier:
                tally.add(game)
            if not tally.is_finished:
                log.require_unchanged(tally.advice_on_reading())
            elif log.changed is not None:
                notes += (f"These games are from {out}, and cannot be added to, because {log.changed}.",)

        make_referee: Callable[[], Referee] = lambda: referee  # noqa: E731
        if portable is not None:
            referee.close()
            make_referee = partial(Referee, portable, library, {} if scheduler is None else played)
        report = progress or (lambda done, total: None)
        report(len(tally), len(deals) * setup.games_per_deal)
        results = stack.enter_context(
            closing(run_tasks(make_referee, tally.missing(), jobs, scheduler, stop))
        )
        while not tally.is_finished and (result := next(results, None)) is not None:
            for game in tally.copies_of(result):
                if log is not None:
                    log.add(game_fields(setup, game))
                tally.add(game)
            report(len(tally), len(deals) * setup.games_per_deal)
    return Run(setup, tally.whole_deals(), not tally.is_finished, monotonic() - started, notes)


def _what_plays(referee: Referee, stop: Stop | None) -> Played | None:
    """None if it was stopped while a bot was loading."""
    try:
        return referee.played(stop)
    except AgentError:
        if is_set(stop):
            return None
        raise

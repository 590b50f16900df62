"""Fitting the evaluator to an owner's cards, which is only ever done with a person there to stop it."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from gourdian import GourdianError
from gourdian.model import FITTING_SECONDS, Record, Variant, can_learn, is_fitted
from gourdian.runtime import finish
from gourdian_cli.terminal.console import Console
from gourdian_cli.terminal.learning import LearningConsole
from gourdian_cli.terminal.output import fraction_bar, stop_on_ctrl_c


def offer_fitting(variant: Variant) -> None:
    """Offer a fit before a hint, a game or a review, if a person is there to answer."""
    if _is_attended() and not is_fitted(variant):
        console = Console()
        company = "crows" if variant.seats == 1 else "players"
        console.tell(
            f"The engine is not yet fitted to these cards and {company}. It plays better once it is."
        )
        if console.confirm(f"Fit it now, in {FITTING_SECONDS} seconds?", True):
            _fit(console, variant)


@contextmanager
def game_console(record: Record) -> Iterator[Console]:
    """The console for a game. With the person's consent, the engine learns whenever it waits for them."""
    console, variant = Console(), record.variant
    if _is_attended() and not record.now.is_over and can_learn(variant):
        console.tell(
            "The engine can go on learning your cards while it waits for you. That keeps the processor busy."
        )
        if console.confirm("Let it learn during this game?", False):
            from gourdian.training import learn_in_slices  # it brings in NumPy

            with closing(learn_in_slices(variant, threads=None)) as learning:
                yield LearningConsole(learning)
            return
    yield console


def _fit(console: Console, variant: Variant) -> None:
    """A fault is only reported, since the engine plays without a fit."""
    from gourdian.training import fit_in_slices  # it brings in NumPy

    console.tell("Fitting the engine to your cards. Ctrl-C skips this.")
    try:
        with stop_on_ctrl_c() as stop, fraction_bar() as show_progress:
            finished = finish(fit_in_slices(variant, threads=None, stop=stop), show_progress)
    except GourdianError as fault:
        console.refuse(fault)
    else:
        console.tell("Fitted." if finished else "Skipped.")


def _is_attended() -> bool:
    """Whether nothing is piped or redirected, and the command is not in the background."""
    if not all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return False
    try:
        return os.name == "nt" or os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:  # not our controlling terminal, so we cannot be a background job on it
        return True

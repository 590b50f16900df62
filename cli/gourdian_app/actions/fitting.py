"""Fitting the engine to a game's cards, and going on learning them while the game waits for a person."""

from functools import lru_cache
from typing import TYPE_CHECKING

from gourdian.model import Variant, can_learn, is_fitted
from gourdian.runtime import Slices, with_reports
from gourdian_app.request import Action, Answer, Request

if TYPE_CHECKING:
    from gourdian.training import Gain


def _fit(request: Request) -> Slices[Answer]:
    from gourdian.training import fit_in_slices  # it brings in NumPy, which would slow the start

    if not is_fitted(variant := request.variant()):  # another tab may have made it while this one waited
        work = fit_in_slices(variant, threads=request.threads)
        yield from with_reports(work, lambda fraction: {"fraction": fraction})
    return {}


@lru_cache(maxsize=1)
def _learning(variant: Variant, threads: int | None) -> "Slices[Gain]":
    """It outlasts each request, since the page calls learning off at every move."""
    from gourdian.training import learn_in_slices

    return learn_in_slices(variant, threads=threads)


def _learn(request: Request) -> Slices[Answer]:
    """It reports each gain, and gives way to a fit that is waiting."""
    if not can_learn(variant := request.variant()):
        return {}
    for gain in _learning(variant, request.threads):
        yield {"said": gain.sentence} if gain is not None and gain.kept else None
        if gain is not None and gain.is_last:
            return {"said": gain.sentence}
        if request.stop is not None and request.stop.is_set():
            return {}
    _learning.cache_clear()
    return {}


ACTIONS = {"fit": Action(_fit, "fits"), "learn": Action(_learn, "fits")}

"""The first, short fit to an owner's cards. Every front end that offers one comes here."""

from gourdian.model import standard_fit
from gourdian.model.variant import Variant
from gourdian.runtime.dispatch import available_cores
from gourdian.runtime.limits import Stop
from gourdian.runtime.slices import Slices, pacing
from gourdian.training.cache import prepare_cache, submit
from gourdian.training.run import Run
from gourdian.training.starts import started


@pacing
def fit_in_slices(variant: Variant, *, threads: int | None = 1, stop: Stop | None = None) -> Slices[bool]:
    """Fit the evaluator to the variant's crows or players, on every core if `threads` is None. It reports the
    fraction that is done, and returns whether it finished.

    It neither reads nor writes a checkpoint, and takes no lock. A fit that is stopped leaves nothing behind.
    """
    prepare_cache(variant)
    start = started([variant], None, None, {"seconds": standard_fit.FITTING_SECONDS}, 0)
    run = Run([variant], start, threads or available_cores())
    yield from run.rounds(stop)
    return run.fraction == 1 and (yield from submit(variant, run.file, stop)) is not None

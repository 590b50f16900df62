"""Learning that goes on after the first fit, in the time that a game spends waiting for a person."""

import math
from dataclasses import dataclass, replace

from gourdian.formats.files import write_atomically
from gourdian.model.evaluators import fit_version, plateau_path
from gourdian.model.variant import Variant
from gourdian.model.weights import WeightsFile
from gourdian.runtime.dispatch import available_cores
from gourdian.runtime.limits import Stop, derived_seed
from gourdian.runtime.slices import Slices, pacing
from gourdian.training.cache import prepare_cache, submit
from gourdian.training.comparison import Comparison
from gourdian.training.run import USEFUL_THREADS, Run
from gourdian.training.starts import started

_STAGE_GAMES = 16_000
_SOLITAIRE_RATE, _MULTIPLAYER_RATE = 4e-3, 5e-4  # the highest in a stage
_PATIENCE = 3  # stages in a row with no clear gain, each twice as long as the last


@dataclass(frozen=True)
class Gain:
    """How learning stands after a stage."""

    kept: bool  # whether this stage's weights have just become the fit
    total: Comparison  # the sum of the tests that were passed, which selection makes a little too hopeful
    is_last: bool = False

    @property
    def sentence(self) -> str:
        gained = f"an estimated {self.total.margin}" if self.total.lead else "nothing"
        if self.is_last:
            return f"The engine has stopped learning, since it gains no more. It gained {gained}."
        return f"So far, learning has gained {gained}."


@pacing
def learn_in_slices(variant: Variant, *, threads: int | None = 1, stop: Stop | None = None) -> Slices[Gain]:
    """Improve the variant's fit until it gains no more, on all cores but one if `threads` is None. To pause
    it, stop advancing it.

    Each stage is a run with its own learning rate schedule, which goes on from the stage before: a warm
    restart. It is then tested against the fit, takes its place if it wins, and is reported as a `Gain`.
    """
    threads = threads or min(max(available_cores() - 1, 1), USEFUL_THREADS)
    prepare_cache(variant)
    file, version = started([variant], None, None, {}, 0), fit_version(variant)
    gain, failures = Gain(False, Comparison(0, None, 0, variant.seats)), 0
    while not gain.is_last:
        trained = yield from _stage(variant, file, _STAGE_GAMES * 2**failures, threads, stop)
        if trained is None:
            break
        if fit_version(variant) != version:  # a fit has come from elsewhere, such as a shared file
            file, version, failures = started([variant], None, None, {}, 0), fit_version(variant), 0
            continue
        file = trained
        verdict = yield from submit(variant, file, stop, must_win=True)
        if verdict is None or (test := verdict.comparison) is None:
            break
        if verdict.is_kept:
            version = fit_version(variant)
        failures = 0 if test.lead > (test.stderr or 0) else failures + 1
        total = _sum(gain.total, test) if verdict.is_kept else gain.total
        gain = Gain(verdict.is_kept, total, failures == _PATIENCE)
        if gain.is_last:
            write_atomically(plateau_path(variant), b"")
        yield gain
    return gain


def _stage(
    variant: Variant, file: WeightsFile, games: int, threads: int, stop: Stop | None
) -> Slices[WeightsFile | None]:
    """The weights after one more run, or None if it is stopped. Its seed comes from the weights, so that it
    does not meet the deals of an earlier stage."""
    about = replace(file.about, games=0, seconds=0.0, seed=derived_seed(file.checksum), plan={"games": games})
    run = Run([variant], replace(file, about=about), threads)
    run.peak_rate = _SOLITAIRE_RATE if variant.seats == 1 else _MULTIPLAYER_RATE
    for _ in run.rounds(stop):
        yield None
    return run.file if run.fraction == 1 else None


def _sum(first: Comparison, second: Comparison) -> Comparison:
    stderr = math.hypot(first.stderr or 0, second.stderr or 0)
    return Comparison(first.lead + second.lead, stderr, first.deals + second.deals, first.seats)

"""The one way into the cache of fits: weights take the place of others only if they play no worse."""

from pathlib import Path
from typing import NamedTuple

from gourdian.formats.files import check_writable, make_folder
from gourdian.formats.outputs import keep_earlier
from gourdian.model.evaluators import cache_path, find_evaluator, has_shipped_rules, plateau_path, read_fit
from gourdian.model.variant import Variant
from gourdian.model.weights import WeightsFile
from gourdian.runtime.limits import Stop
from gourdian.runtime.slices import Slices
from gourdian.training.comparison import Comparison, compare

_FEWEST_GAMES, _MOST_GAMES = 400, 4000  # of a comparison that does not end early
_TRAINING_GAMES_PER_TEST_GAME = 10


class Verdict(NamedTuple):
    is_kept: bool
    comparison: Comparison | None  # None if there was nothing to compare with
    earlier: Path | None = None  # a copy of the fit that gave way


def prepare_cache(variant: Variant) -> None:
    """Refuses a cache that cannot be written. For before the work."""
    make_folder(cache_path(variant).parent)
    check_writable(cache_path(variant))


def submit(
    variant: Variant, file: WeightsFile, stop: Stop | None, *, may_tie: bool = True, is_own: bool = True
) -> Slices[Verdict | None]:
    """Make `file` the variant's fit, unless the weights in use play better. None if it was stopped.
    Weights from someone else, which are not `is_own`, are always tested, and a fit that they replace is kept.

    It takes no lock. If another fit arrives during the comparison, it compares again with that one.
    """
    fit = file.finished()
    games = min(max(fit.about.games // _TRAINING_GAMES_PER_TEST_GAME, _FEWEST_GAMES), _MOST_GAMES)
    comparison, beaten = None, None
    while (holder := _holder(variant, fit, is_own and may_tie)) is not None and holder.about != beaten:
        comparison = yield from compare(variant, fit, holder, games, stop)
        if comparison is None:
            return None
        if comparison.lead < 0 or (comparison.lead == 0 and not may_tie):
            return Verdict(False, comparison)
        beaten = holder.about
    earlier = None if is_own else keep_earlier(cache_path(variant))
    fit.write(cache_path(variant), variant)
    plateau_path(variant).unlink(missing_ok=True)
    return Verdict(True, comparison, earlier)


def _holder(variant: Variant, challenger: WeightsFile, is_trusted: bool) -> WeightsFile | None:
    """The weights that would give way. A first fit that was trained from the shipped ones need not beat
    them: they stay installed, and their values are wrong for other rules even where their moves are good."""
    if (fit := read_fit(variant)) is not None or has_shipped_rules(variant):
        return fit
    shipped = find_evaluator(variant, variant.shipped_weights).file
    return None if is_trusted and challenger.about.started_from == shipped.about.name else shipped

"""The one way into the cache of fits: weights take the place of others only if they play no worse."""

from typing import NamedTuple

from gourdian.formats.files import check_writable, make_folder
from gourdian.model.evaluators import cache_path, find_evaluator, has_shipped_rules, read_fit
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


def prepare_cache(variant: Variant) -> None:
    """Refuses a cache that cannot be written. For before the work."""
    make_folder(cache_path(variant).parent)
    check_writable(cache_path(variant))


def submit(
    variant: Variant, file: WeightsFile, stop: Stop | None, *, is_trained_here: bool = True
) -> Slices[Verdict | None]:
    """Make `file` the variant's fit, unless the weights in use play better. None if it was stopped.

    It takes no lock. If another fit arrives during the comparison, it compares again with that one.
    """
    fit = file.finished()
    games = min(max(fit.about.games // _TRAINING_GAMES_PER_TEST_GAME, _FEWEST_GAMES), _MOST_GAMES)
    comparison, beaten = None, None
    while (holder := _holder(variant, fit, is_trained_here)) is not None and holder.about != beaten:
        comparison = yield from compare(variant, fit, holder, games, stop)
        if comparison is None:
            return None
        if comparison.lead < 0:
            return Verdict(False, comparison)
        beaten = holder.about
    fit.write(cache_path(variant), variant)
    return Verdict(True, comparison)


def _holder(variant: Variant, challenger: WeightsFile, is_trained_here: bool) -> WeightsFile | None:
    """The weights that would give way. A first fit that was trained from the shipped ones need not beat
    them: they stay installed, and their values are wrong for other rules even where their moves are good."""
    if (fit := read_fit(variant)) is not None or has_shipped_rules(variant):
        return fit
    shipped = find_evaluator(variant, variant.shipped_weights).file
    return None if is_trained_here and challenger.about.started_from == shipped.about.name else shipped

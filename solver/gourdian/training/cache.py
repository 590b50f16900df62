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
    """Refuses a cache that cannot be written. Call it before the work."""
    make_folder(cache_path(variant).parent)
    check_writable(cache_path(variant))


def submit(
    variant: Variant, file: WeightsFile, stop: Stop | None, *, must_win: bool = False, is_shared: bool = False
) -> Slices[Verdict | None]:
    """Make `file` the variant's fit, unless the incumbent plays better, or with `must_win` just as well. A
    fit that gives way to one that `is_shared` by someone else is copied first. Returns None if it is stopped.

    It takes no lock. If another fit arrives during the comparison, it compares again with that one.
    """
    fit = file.finished()
    games = min(max(fit.about.games // _TRAINING_GAMES_PER_TEST_GAME, _FEWEST_GAMES), _MOST_GAMES)
    comparison, beaten = None, None
    while (incumbent := _incumbent(variant, fit, must_win or is_shared)) and incumbent.checksum != beaten:
        comparison = yield from compare(variant, fit, incumbent, games, stop)
        if comparison is None:
            return None
        if comparison.lead < 0 or (comparison.lead == 0 and must_win):
            return Verdict(False, comparison)
        beaten = incumbent.checksum
    earlier = keep_earlier(cache_path(variant)) if is_shared and beaten != fit.checksum else None
    fit.write(cache_path(variant), variant)
    plateau_path(variant).unlink(missing_ok=True)
    return Verdict(True, comparison, earlier)


def _incumbent(variant: Variant, challenger: WeightsFile, always_test: bool) -> WeightsFile | None:
    """The weights that the challenger has to match, if any. A first fit that was trained here from the
    shipped weights is not tested. Nothing is lost by it, and the shipped weights misjudge the score under
    other rules even where they choose good moves."""
    if (fit := read_fit(variant)) is not None or has_shipped_rules(variant):
        return fit
    shipped = find_evaluator(variant, variant.shipped_weights).file
    return shipped if always_test or challenger.about.started_from != shipped.about.name else None

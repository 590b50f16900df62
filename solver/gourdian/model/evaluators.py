"""Finding the best weights for a variant: the file given, the shipped ones, or those trained here."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from gourdian.errors import GourdianError
from gourdian.formats.files import checked_path
from gourdian.model.standard_fit import fitting_advice
from gourdian_ext.learn import Network, Weights

if TYPE_CHECKING:
    from gourdian.formats.files import StrPath
    from gourdian.model.variant import Variant
    from gourdian.model.weights import About, WeightsFile


@dataclass(frozen=True)
class Evaluator:
    """Weights that are ready to use on one variant."""

    variant: Variant
    file: WeightsFile
    weights: Weights
    notes: tuple[str, ...]

    def network(self) -> Network:
        """A new network over these weights. Each thread needs its own."""
        return Network(self.variant.features(self.file.about.features), self.weights)


class Library:
    """Finds each evaluator once. It pickles with the weights found, for workers that cannot see our files."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, ...], tuple[WeightsFile, tuple[str, ...]]] = {}

    def evaluator(self, variant: Variant, path: StrPath | None) -> Evaluator:
        key = (variant.game, variant.label, variant.rules.hash, repr(path))
        if key not in self._found:
            evaluator = find_evaluator(variant, path)
            self._found[key] = evaluator.file, evaluator.notes
            return evaluator
        file, notes = self._found[key]
        return Evaluator(variant, file, file.load(variant), notes)


def cache_folder() -> Path:
    if not (folder := os.environ.get("GOURDIAN_CACHE")):
        from platformdirs import user_cache_dir

        folder = user_cache_dir("gourdian", appauthor=False)
    return Path(folder)


def cache_path(variant: Variant) -> Path:
    return cache_folder() / f"{variant.game}-{variant.label}-{variant.rules.hash}.npz"


def is_in_cache(path: Path) -> bool:
    """Whether the path leads to the fit of some variant."""
    target = Path(os.path.realpath(path))
    is_named_so = re.fullmatch(r".+-[0-9a-f]{16}\.npz", target.name) is not None
    return is_named_so and str(target.parent) == os.path.realpath(cache_folder()) and target.is_file()


def has_shipped_rules(variant: Variant) -> bool:
    return variant.rules.hash == variant.read_rules(None).hash


def is_fitted(variant: Variant) -> bool:
    """Whether the weights that a hint would use were trained for these rules, and can be read."""
    return has_shipped_rules(variant) or not find_evaluator(variant, None).notes


def plateau_path(variant: Variant) -> Path:
    """An empty file there says that learning has stopped improving the variant's fit."""
    return cache_path(variant).with_suffix(".plateau")


def can_learn(variant: Variant) -> bool:
    """Whether the variant has a fit that more learning may improve."""
    return not has_shipped_rules(variant) and is_fitted(variant) and not plateau_path(variant).exists()


def fit_version(variant: Variant) -> object:
    """It changes whenever the variant's fit does."""
    try:
        return None if has_shipped_rules(variant) else _version(cache_path(variant).stat())
    except OSError:
        return None


def read_fit(variant: Variant) -> WeightsFile | None:
    """The variant's weights in the cache, if there are any that can be read."""
    try:
        return _evaluator(variant, cache_path(variant)).file
    except GourdianError:
        return None


def find_evaluator(variant: Variant, path: StrPath | None) -> Evaluator:
    """The shipped rules always get the shipped weights, so that every machine agrees on them."""
    if path is not None:
        return _evaluator(variant, checked_path(path, GourdianError))
    if has_shipped_rules(variant) or not os.path.isfile(cache_path(variant)):  # noqa: PTH113 (never raises)
        return _evaluator(variant, variant.shipped_weights)
    try:
        return _evaluator(variant, cache_path(variant))
    except GourdianError as damage:
        return _evaluator(variant, variant.shipped_weights, f"Trained weights were passed over: {damage}.")


def _evaluator(variant: Variant, path: Path, *notes: str) -> Evaluator:
    try:
        status = path.stat()
    except OSError as cause:
        raise GourdianError(f"{path}: cannot read it: {cause.strerror}") from None
    sizes = tuple(variant.features(name).size for name in variant.feature_sets)
    use = (variant.game, variant.label, sizes)
    file, weights = _load(_Request(path, _version(status), use, variant))
    return Evaluator(variant, file, weights, (*notes, *_mismatch(variant, file.about, path)))


def _version(status: os.stat_result) -> tuple[int, ...]:
    return status.st_mtime_ns, status.st_size, status.st_ino


def _mismatch(variant: Variant, about: About, path: Path) -> tuple[str, ...]:
    """A note, if the weights were not trained for the variant."""
    rough = "The evaluator was trained for {}, so its values are rough"
    if path == variant.shipped_weights and about.rules_hash != variant.rules.hash:
        return f"{rough.format('other rules')}.", fitting_advice(variant)
    if variant.label not in about.labels:
        return (f"{rough.format(', '.join(about.labels))}.",)
    return () if about.rules_hash == variant.rules.hash else (f"{rough.format('other rules')}.",)


@dataclass(frozen=True)
class _Request:
    """Equal requests load the same weights, so that other rules do not have a file read again."""

    path: Path
    version: tuple[int, ...]  # changes when the file does
    use: tuple[object, ...]  # all that reading depends on in the variant
    variant: Variant = field(compare=False)


@lru_cache(maxsize=16)
def _load(request: _Request) -> tuple[WeightsFile, Weights]:
    from gourdian.model.weights import WeightsFile

    file = WeightsFile.read(request.path, request.variant)
    return file, file.load(request.variant)

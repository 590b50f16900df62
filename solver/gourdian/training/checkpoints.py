"""The file that an unfinished run of `train` leaves beside its output."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from gourdian.errors import GourdianError
from gourdian.formats.files import companion_path
from gourdian.games.catalogue import variant_with_hash
from gourdian.model.evaluators import cache_folder, cache_path
from gourdian.model.variant import Variant
from gourdian.model.weights import DamagedWeightsError, WeightsFile
from gourdian.training.run import DEALS_PER_SEED
from gourdian.training.starts import Group, RunLength, label_of


def checkpoint_of(output: Path) -> Path:
    return companion_path(output, ".checkpoint")


def read_checkpoint(path: Path, variant: Variant) -> WeightsFile:
    file = WeightsFile.read(path, variant)
    plan = file.about.plan or {}
    if not (plan.get("games") or plan.get("seconds")) or file.about.games >= DEALS_PER_SEED:
        raise DamagedWeightsError(f"{path}: this is not a checkpoint")
    return file


def with_checkpoints_rulings(variants: Sequence[Variant], out: Path | None) -> Sequence[Variant]:
    """A run that an earlier release began goes on under the rulings that it began with."""
    if any(os.path.lexists(checkpoint_of(cache_path(one))) for one in variants if out is None):
        return variants
    for one in variants:
        pattern = f"{one.game}-{one.label}-*.npz.checkpoint"
        for path in [checkpoint_of(out)] if out else sorted(cache_folder().glob(pattern)):
            with suppress(GourdianError):
                rules_hash = WeightsFile.read(path, one).about.rules_hash
                if all(earlier := [variant_with_hash(other, rules_hash) for other in variants]):
                    return list(filter(None, earlier))
    return variants


def resumed(group: Group, path: Path, plan: RunLength | None) -> WeightsFile:
    file = read_checkpoint(path, group[0])
    if (file.about.variant, file.about.rules_hash) != (label_of(group), group[0].rules.hash):
        raise GourdianError(
            f"{path}: this run is for {', '.join(file.about.labels)} with rules {file.about.rules_hash}"
        )
    return replace(file, about=replace(file.about, plan=plan or file.about.plan))


def set_aside_if_damaged(path: Path, variant: Variant) -> str | None:
    """Rename a damaged checkpoint, and return a note that says so. It is not deleted, since it may be someone
    else's file."""
    try:
        read_checkpoint(path, variant)
    except DamagedWeightsError:
        names = (companion_path(path, f".damaged-{number}") for number in count(1))
        new_path = next(name for name in names if not os.path.lexists(name))
        try:
            path.rename(new_path)
        except OSError as cause:
            raise GourdianError(f"{path}: it is damaged, and cannot be moved: {cause.strerror}") from None
        return f"The checkpoint was damaged, so the run starts again. It is now {new_path}."
    except GourdianError:  # there is none, or it is sound but not for this run
        pass
    return None

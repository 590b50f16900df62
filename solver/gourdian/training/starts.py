"""The weights that a run starts from."""

from collections.abc import Sequence
from dataclasses import replace

from gourdian.formats.files import StrPath
from gourdian.model.evaluators import find_evaluator
from gourdian.model.variant import Variant
from gourdian.model.weights import DEFAULT_LAYERS, LABEL_JOINER, About, Layers, WeightsFile

Group = Sequence[Variant]  # with the same rules and seats, to be trained as one network
RunLength = dict[str, float]  # the "seconds" or "games" of a run


def group_by_weights(variants: Sequence[Variant], start: StrPath | None) -> list[Group]:
    """Variants share a network if they start from the same weights, and those have features that tell the
    variants apart. One with a fit of its own is trained alone, so that the fit is not thrown away."""
    groups: dict[object, list[Variant]] = {}
    for variant in variants:
        file = None if start == "nothing" else find_evaluator(variant, start).file
        features, numbers = (None, b"") if file is None else (file.about.features, file.numbers.tobytes())
        groups.setdefault(numbers if variant.features(features).sees_options else variant, []).append(variant)
    return list(groups.values())


def started(
    group: Group, start: StrPath | None, layers: Layers | None, plan: RunLength, seed: int
) -> WeightsFile:
    variant = group[0]
    about = About(
        game=variant.game,
        variant=label_of(group),
        seats=variant.seats,
        rules_hash=variant.rules.hash,
        rules=variant.rules.overlay(),
        features=variant.best_features,
        layers=layers or DEFAULT_LAYERS,
        games=0,
        seconds=0.0,
        seed=seed,
        started_from="nothing",
        plan=plan,
    )
    if start == "nothing":
        return WeightsFile.at_random(about, variant)
    file = find_evaluator(variant, start).file
    about = replace(
        about, features=file.about.features, layers=file.about.layers, started_from=file.about.name
    )
    return WeightsFile(about, file.numbers)


def label_of(group: Group) -> str:
    return LABEL_JOINER.join(variant.label for variant in group)

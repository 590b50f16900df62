"""Weights for each variant, so that a rule is not judged by an agent that has learned only the old one."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from gourdian import _version
from gourdian.formats.files import make_folder
from gourdian.matches.agents import AgentSpec, weights_digest
from gourdian.matches.bots.digests import digest
from gourdian.model.evaluators import cache_path, find_evaluator, has_shipped_rules
from gourdian.model.variant import Variant
from gourdian.model.weights import WEIGHTS
from gourdian.runtime.limits import Stop, is_set
from gourdian.studies.variation import Treatment
from gourdian.training.self_play import train


@dataclass(frozen=True)
class Fitting:
    """Every variant trains on the same training deals, the unchanged rules too. A fit takes one thread, so
    its weights do not depend on the number of cores."""

    folder: Path  # which may hold the fits that an earlier run of the study finished
    games: int  # for each variant
    seed: int
    progress: Callable[[int, int], None]
    stop: Stop | None

    def weights(self, agent: AgentSpec, treatments: Sequence[Treatment]) -> list[Path] | None:
        """The path of each treatment's weights, fitted if need be. None if it was stopped."""
        weights = {one.variant: _starting_weights(agent, one, treatments) for one in treatments}
        for number, (variant, start) in enumerate(weights.items() if self.games else ()):
            weights[variant] = path = self._path(variant, start)
            if not os.path.isfile(path):  # noqa: PTH113 (never raises)
                self._fit(variant, start, path, number * self.games, len(weights) * self.games)
            if is_set(self.stop):
                return None
        return [weights[one.variant] for one in treatments]

    def _path(self, variant: Variant, start: Path) -> Path:
        """The file's name holds a digest of all that decides the fit, so a stale fit is never reused."""
        facts = variant.rules.hash, weights_digest(find_evaluator(variant, start)), self.games, self.seed
        return self.folder / f"{variant.label}-{digest(repr((_version.__version__, *facts)).encode())}.npz"

    def _fit(self, variant: Variant, start: Path, path: Path, games_before: int, games_in_all: int) -> None:
        """An unfinished fit leaves nothing behind, and is made again from its start."""
        make_folder(self.folder)
        self.progress(games_before, games_in_all)
        with TemporaryDirectory(prefix="gourdian-") as scratch:
            training = train(
                variant.game,
                players=variant.seats,
                rules=variant.rules.overlay(),
                games=self.games,
                threads=1,
                seed=self.seed,
                start=start,
                out=Path(scratch, path.name),
                progress=lambda status: self.progress(games_before + status.games, games_in_all),
                stop=self.stop,
                **variant.options,
            )
            if training.finished:
                WEIGHTS.write(path, training.path.read_bytes())


def _starting_weights(agent: AgentSpec, treatment: Treatment, treatments: Sequence[Treatment]) -> Path:
    """Every value starts from the same weights, since weights trained for one value would favour it."""
    if "weights" in agent.options:
        return Path(agent.options["weights"])
    own = cache_path(treatment.unvaried)
    if not has_shipped_rules(treatment.unvaried) and os.path.isfile(own):  # noqa: PTH113 (never raises)
        return own
    shipped = {other.variant.shipped_weights for other in treatments if other.unvaried == treatment.unvaried}
    return shipped.pop() if len(shipped) == 1 else treatment.variant.general_weights

"""The parts of the suite, and running some of them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from importlib import import_module

from benchmarks.suite import endgames, peers, play, scaling, speed
from benchmarks.suite.figures import Figure, averaged
from benchmarks.suite.workload import Workload
from gourdian.errors import GourdianError, shown, suggestion
from gourdian.model.evaluators import has_shipped_rules
from gourdian.runtime.extras import needing_extra

_TIMINGS: dict[str, Callable[[Workload, int], Iterator[Figure]]] = {
    "state": speed.state,
    "random-games": speed.random_games,
    "ismcts": speed.ismcts,
    "evaluator": speed.evaluator,
    "endgames": endgames.endgames,
    "threads": scaling.threads,
    "jobs": scaling.jobs,
    "growth": scaling.growth,
    "openspiel-speed": peers.openspiel_speed,
}
_MATCHES: dict[str, Callable[[Workload], Iterator[Figure]]] = {
    "strength": play.strength,
    "openspiel-strength": play.openspiel_strength,
}
_NEEDS = {"growth": "psutil", "openspiel-speed": "pyspiel", "openspiel-strength": "pyspiel"}

PARTS = (*_TIMINGS, *_MATCHES)


def chosen_parts(workload: Workload, only: str | None) -> list[str]:
    """Those listed in `only`, or else all that say something about the workload's agent and rules."""
    has_endgames = any(one.seats == 1 and has_shipped_rules(one) for one in workload.variants)
    if only is None:
        usual = PARTS if workload.agent is None else _MATCHES
        parts = [part for part in usual if part != "endgames" or has_endgames]
    else:
        parts = [part.strip() for part in only.split(",")]
    for part in parts:
        if part not in PARTS:
            raise GourdianError(f"there is no part {shown(part)}; {suggestion(part, PARTS)}")
        if part == "endgames" and not has_endgames:
            raise GourdianError("the part endgames is only for Pumpkin Patch with the shipped rules")
        if part in _NEEDS:
            with needing_extra("benchmarks", f"the part {part}"):
                import_module(_NEEDS[part])
    return parts


def measure(workload: Workload, parts: Collection[str], announce: Callable[[str], None]) -> Iterator[Figure]:
    """The timings take turns, so that a figure's repeats are spread over the run and its error takes in
    the machine's changes of pace. The matches go first, since a faulty cluster should fail early."""
    for part, play_matches in _MATCHES.items():
        if part in parts:
            announce(part)
            yield from play_matches(workload)
    repeats = defaultdict(list)
    for seed in range(workload.repeats):
        for part, time_once in _TIMINGS.items():
            if part in parts:
                announce(f"{part}, {seed + 1} of {workload.repeats}")
                for figure in time_once(workload, seed):
                    repeats[figure.key].append(figure)
    yield from map(averaged, repeats.values())

"""Every compiled routine, run on random games under extreme rules. It is meant for a sanitized build."""

import argparse
import math
import os
import sys
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic

import numpy as np

import gourdian
from tests.fuzz.extremes import Keys, extreme_variant, random_game

_SECONDS_PER_SEARCH = 0.05
_POSITIONS_PER_GAME = 8


def stress(seed: int, folder: Path) -> Counter[str]:
    """One variant, which the seed fixes. Returns how often each thing was done."""
    rng = Random(seed)
    variant, done = extreme_variant(seed), Counter[str]()
    positions = _positions(variant, rng)
    for state in positions:
        done["views"] += _check_views(state, rng)
    decisions = [state for state in positions if not state.is_chance]
    for state in rng.sample(decisions, min(2, len(decisions))):
        done["hints"] += _check_hints(state, rng)
        if "crows" in variant:
            done["solutions"] += _check_solutions(state, rng)
    if "crows" in variant and rng.random() < 0.3:
        gourdian.bounds(crows=variant["crows"], rules=variant["rules"], time=0.3, iterations=20, memory=32)
        done["bounds"] += 1
    if rng.random() < 0.3:
        trained = gourdian.train(**variant, games=2, threads=1, out=folder / "weights.npz")
        gourdian.hint(gourdian.new(**variant, deal=seed), iterations=5, weights=trained.path)
        done["trainings"] += 1
    return done + Counter({variant["game"]: 1})


def _positions(variant: Keys, rng: Random) -> list[gourdian.State]:
    """Some from anywhere in one game, and some from near its end, where the solver can finish."""
    state = gourdian.new(**variant)
    length = sum(1 for _ in random_game(state, rng))
    assert gourdian.loads(state.record()).dumps() == state.dumps()
    kept = {rng.randrange(rng.choice([length, min(length, 30)])) for _ in range(_POSITIONS_PER_GAME)}
    positions = []
    for taken_back in range(max(kept) + 1):
        state.pop()
        if taken_back in kept:
            positions.append(state.copy())
    return positions


def _check_views(state: gourdian.State, rng: Random) -> int:
    assert gourdian.loads(state.dumps()).dumps() == state.dumps()
    for player in range(len(state.scores)):
        view = state.view(player)
        world = view.sample(np.random.default_rng(rng.getrandbits(32)))
        assert world.view(player).dumps() == view.dumps()
        assert gourdian.loads(world.dumps()).scores == state.scores
    return len(state.scores)


def _limits(rng: Random) -> Keys:
    return {"time": _SECONDS_PER_SEARCH, "threads": rng.choice([1, 1, 3]), "memory": rng.choice([1, 32])}


def _check_hints(state: gourdian.State, rng: Random) -> int:
    searches: list[Keys] = [{"engine": "auto"}, {"engine": "ismcts", "rollout": "learned"}]
    searches += [{"engine": "ismcts", "rollout": rollout} for rollout in ("simple", "random")]
    for search in searches:
        hint = gourdian.hint(state, iterations=2000, seed=rng.getrandbits(64), **search, **_limits(rng))
        assert hint.turns
        for turn in hint.turns:
            assert math.isfinite(turn.value)
            after = state.copy()
            for move in turn.moves:
                after.push(move)
    return len(searches)


def _check_solutions(state: gourdian.State, rng: Random) -> int:
    solutions = [gourdian.solve(state, **_limits(rng))]
    with suppress(gourdian.PositionError):  # a known deal is not solved from every phase
        solutions.append(gourdian.solve(state, deal=rng.getrandbits(32), **_limits(rng)))
    for solution in solutions:
        assert solution.lower <= solution.upper + 1e-6, solution
    return len(solutions)


def _abort_on_lost_error(lost: "sys.UnraisableHookArgs") -> None:
    """A failed bounds check inside a `noexcept` function cannot be raised, only reported."""
    sys.__unraisablehook__(lost)
    os.abort()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="start no variant after this long")
    parser.add_argument("--seed", type=int, default=0, help="of the first variant; the rest count up from it")
    arguments = parser.parse_args()
    sys.unraisablehook = _abort_on_lost_error
    deadline, done = monotonic() + arguments.seconds, Counter[str]()
    with TemporaryDirectory() as folder:
        os.environ["GOURDIAN_CACHE"] = folder
        for seed in count(arguments.seed):
            print(f"seed {seed}", end=" ", flush=True)  # a sanitizer leaves no chance to say it afterwards
            done += stress(seed, Path(folder))
            if monotonic() > deadline:
                break
    print("\nNo faults in: " + ", ".join(f"{times} {thing}" for thing, times in sorted(done.items())))


if __name__ == "__main__":
    main()

"""How well the agents play. Each section prints a table.

python -m benchmarks.strength solitaire --jobs 2 --keep results/
"""

import hashlib
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from time import process_time
from typing import TypeVar

import click
import numpy as np

import gourdian
from gourdian.games.catalogue import RulesSource
from gourdian.model.statistics import mean_and_error

PAIRS = (
    "aggressive,greedy",
    "aggressive,hungry",
    "aggressive,shy",
    "greedy,hungry",
    "greedy,shy",
    "hungry,shy",
)
MAIN_PAIR = "aggressive,hungry"
AUTO = "auto:time=0.02"
MY_CARDS, GOURDS = (
    Path(__file__).parents[1] / "examples" / name for name in ("my-cards.toml", "gourds.toml")
)

Rows = Iterator[Sequence[str]]
Bench = TypeVar("Bench")


@dataclass(frozen=True)
class Runner:
    jobs: int
    scale: float
    folder: Path
    scheduler: str | None = None

    def match(
        self,
        agents: Sequence[str],
        deals: int,
        crows: str | None = None,
        game: str = "pumpkin",
        rules: RulesSource = None,
        luck: bool = True,
    ) -> gourdian.MatchResult:
        settings = repr((agents, crows, game, rules, luck))
        name = hashlib.sha256(settings.encode()).hexdigest()[:12]
        return gourdian.match(
            agents,
            game=game,
            crows=crows,
            rules=rules,
            deals=max(2, round(deals * self.scale)),
            luck=luck,
            jobs=self.jobs,
            scheduler=self.scheduler,
            out=self.folder / f"{name}.jsonl",
            resume=True,
        )


def seeds(mean: float | None, error: float | None) -> str:
    if error is None:
        return f"{mean:.1f}"
    return f"{mean:.1f} ± {error:.1f}" if error >= 0.25 else f"{mean:.2f} ± {error:.2f}"


def percent(mean: float | None, error: float | None) -> str:
    return f"{100 * (mean or 0):.1f}%" + ("" if error is None else f" ± {100 * error:.1f}")


def score_cells(result: gourdian.MatchResult) -> list[str]:
    agent = result.agents[0]
    return [
        str(result.deals),
        seeds(agent.mean_score, agent.stderr),
        seeds(agent.adjusted, agent.adjusted_stderr),
    ]


def win_cells(result: gourdian.MatchResult) -> list[str]:
    agent = result.agents[0]
    adjusted = "" if agent.adjusted is None else percent(agent.adjusted, agent.adjusted_stderr)
    return [
        f"`{agent.name}`",
        ", ".join(f"`{other.name}`" for other in result.agents[1:]),
        str(result.deals),
        percent(agent.win_rate, agent.win_stderr),
        adjusted,
    ]


def baselines(runner: Runner) -> Rows:
    yield "Crows", "Deals", "`simple`", "`instant`", "ms a game"
    for crows in PAIRS:
        simple = runner.match(["simple"], 2000, crows, luck=False).agents[0]
        started = process_time()
        result = gourdian.match(["instant"], crows=crows, deals=len(simple.scores))
        milliseconds, instant = 1000 * (process_time() - started) / result.deals, result.agents[0]
        scores = seeds(simple.mean_score, simple.stderr), seeds(instant.mean_score, instant.stderr)
        yield crows, str(result.deals), *scores, f"{milliseconds:.1f}"


def solitaire(runner: Runner) -> Rows:
    yield "Crows", "Deals", "`auto:time=0.2`", "Luck-adjusted"
    for crows in PAIRS:
        yield crows, *score_cells(runner.match(["auto:time=0.2"], 60 if crows == MAIN_PAIR else 16, crows))


def solitaire_curve(runner: Runner) -> Rows:
    yield "Agent", "Deals", "Score", "Luck-adjusted"
    agents = {"ismcts:time=0.02": 20, "ismcts:time=0.02,rollout=learned": 40, "instant": 1000}
    for agent, deals in (agents | {"auto:time=0.002": 300, "auto:time=0.02": 150}).items():
        yield f"`{agent}`", *score_cells(runner.match([agent], deals, MAIN_PAIR))


def match_rows(runner: Runner, game: str, *matches: tuple[list[str], int]) -> Rows:
    yield "Agent", "Against", "Deals", "Wins", "Luck-adjusted"
    for agents, deals in matches:
        yield win_cells(runner.match(agents, deals, game=game, luck=game == "pumpkin"))


def hidden_hands(runner: Runner) -> Rows:
    """`instant` has `auto`'s evaluator and no search, and `ismcts` has a search and no evaluator."""
    return match_rows(
        runner,
        "pumpkin",
        ([AUTO, "instant"], 200),
        ([AUTO, "instant", "instant"], 70),
        ([AUTO, "ismcts:time=0.02"], 50),
    )


def farmageddon(runner: Runner) -> Rows:
    return match_rows(
        runner,
        "farmageddon",
        ([AUTO, "instant"], 60),
        ([AUTO, "instant", "instant", "instant"], 40),
        ([AUTO, "ismcts:time=0.02"], 20),
        (["instant", "simple"], 500),
    )


def second_thread(runner: Runner) -> Rows:
    """One game at a time, since it needs two idle cores."""
    matches = (
        ([f"auto:time={seconds},threads=2", f"auto:time={seconds}"], deals)
        for seconds, deals in ((0.005, 600), (0.02, 300))
    )
    return match_rows(replace(runner, jobs=1), "pumpkin", *matches)


def other_rules(runner: Runner) -> Rows:
    """With nothing in the cache, so `auto` uses shipped weights."""
    yield "Rules", "Deals", "`auto:time=0.01`", "`ismcts:time=0.01`", "`simple`"
    for rules in (MY_CARDS, GOURDS):
        result = runner.match(
            ["auto:time=0.01", "ismcts:time=0.01", "simple"], 20, MAIN_PAIR, rules=rules, luck=False
        )
        yield (
            rules.name,
            str(result.deals),
            *(seeds(agent.mean_score, agent.stderr) for agent in result.agents),
        )


def powers(runner: Runner) -> Rows:
    """A study's errors leave out the noise between its fits. So each is run several times, with other fits
    and other deals, and the errors are over those runs."""
    yield "Change", "Deals", "Uses a game, before and after", "Seeds gained, luck-adjusted"
    runs, deals = 5, max(2, round(400 * runner.scale))
    for vary in ("powers.scarecrow=true,false", "powers.extra_discard=2,false,0", "powers.refresh=8,false"):
        studies = [
            gourdian.study(
                vary=vary,
                deals=deals,
                first_deal=run * deals,
                seed=run,
                jobs=runner.jobs,
                scheduler=runner.scheduler,
                out=runner.folder / f"{vary.partition('=')[0]}-{run}-{deals}.jsonl",
                resume=True,
            )
            for run in range(runs)
        ]
        usual, *changes = zip(*(study.variants for study in studies), strict=True)
        for changed in changes:
            uses = (mean_and_error(np.array([one.uses for one in side])) for side in (usual, changed))
            gains = np.array([one.difference and one.difference.adjusted for one in changed])
            cells = " and ".join(f"{mean:.3f} ± {error or 0:.3f}" for mean, error in uses)
            yield changed[0].name, str(runs * deals), cells, seeds(*mean_and_error(gains))


SECTIONS: dict[str, Callable[[Runner], Rows]] = {
    section.__name__.replace("_", "-"): section
    for section in (
        baselines,
        solitaire,
        solitaire_curve,
        hidden_hands,
        farmageddon,
        second_thread,
        other_rules,
        powers,
    )
}


def print_table(rows: Rows) -> None:
    header = next(rows)
    print(f"| {' | '.join(header)} |\n{'| --- ' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def print_sections(
    sections: Mapping[str, Callable[[Bench], Rows]],
    chosen: Sequence[str],
    keep: Path | None,
    bench_in: Callable[[Path], Bench],
) -> None:
    """Those that are chosen, or all. Their files go in the folder `keep`, or in one that is thrown away."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name in chosen or sections:
            print(f"\n{name}\n")
            print_table(sections[name](bench_in(folder)))


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--jobs", default=1, help="Processes to play in; no more than there are idle cores.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address.")
@click.option("--scale", default=1.0, help="Multiplies every number of deals.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="A folder to resume from.")
def main(
    sections: tuple[str, ...], jobs: int, scheduler: str | None, scale: float, keep: Path | None
) -> None:
    print_sections(SECTIONS, sections, keep, lambda folder: Runner(jobs, scale, folder, scheduler))


if __name__ == "__main__":
    main()

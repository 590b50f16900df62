"""How deep the solver sees, and how close hints come to the best.

python -m benchmarks.analysis endgames regret second-thread
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean, median

import click
import numpy as np

import gourdian
from benchmarks.game_loop import played_out
from benchmarks.strength import PAIRS, Rows, print_table
from gourdian.model.statistics import mean_and_error

ENDGAMES = Path(__file__).parents[1] / "tests" / "pumpkin" / "cases" / "endgames.jsonl"


def figure(values: list[float], places: int) -> str:
    mean, error = mean_and_error(np.array(values, float))
    return f"{mean:.{places}f}" + ("" if error is None else f" ± {error:.{places}f}")


def endgames(threads: int, scale: float) -> Rows:
    yield "Cards left", "Positions", "Solved", "Slowest solved (s)", "Median width if not", "Widest"
    graded = defaultdict(list)
    for case in map(json.loads, ENDGAMES.read_text().splitlines()):
        graded[case["cards_left"]].append(gourdian.loads(case["position"]))
    for cards, states in sorted(graded.items()):
        solutions = [gourdian.solve(state, time=10 * scale, threads=threads) for state in states]
        seconds = [solution.seconds for solution in solutions if solution.exact]
        widths = [solution.upper - solution.lower for solution in solutions if not solution.exact]
        gaps = (f"{median(widths):.1f}", f"{max(widths):.1f}") if widths else ("", "")
        yield str(cards), str(len(states)), str(len(seconds)), f"{max(seconds):.2f}" if seconds else "", *gaps


def positions(deals: int, wanted: Callable[[int], bool]) -> Iterator[list[gourdian.State]]:
    """For each deal, the starts of the turns that are `wanted` by their count back from the game's end."""
    starts: list[gourdian.State] = []

    def hinted(state: gourdian.State) -> list[int]:
        starts.append(state.copy())
        return [
            move._code for move in gourdian.hint(state, iterations=500, top=1, explain=False).turns[0].moves
        ]

    for deal in range(deals):
        starts.clear()
        played_out(gourdian.new(crows=PAIRS[deal % len(PAIRS)]), deal, hinted)
        yield [start for back, start in enumerate(reversed(starts), 1) if wanted(back)]


def after(state: gourdian.State, turn: gourdian.Turn) -> gourdian.State:
    end = state.copy()
    for move in turn.moves:
        end.push(move)
    return end


def regret(threads: int, scale: float) -> Rows:
    """Against exact values. A position counts if the solver can finish it, whatever the hint."""
    yield "Deals", "Positions", "Not solved by the hint itself", "Seeds lost a turn"
    by_deal, counted, estimated = [], 0, 0
    for starts in positions(max(2, round(18 * scale)), lambda back: 2 <= back <= 6):
        losses = []
        for state in starts:
            if (best := gourdian.solve(state, time=3, threads=threads)).exact:
                hint = gourdian.hint(state, time=0.2, top=1, explain=False)
                # Should this not finish, its lower limit overstates the loss.
                losses.append(best.lower - gourdian.solve(after(state, hint.turns[0]), threads=threads).lower)
                counted, estimated = counted + 1, estimated + (not hint.exact)
        by_deal += [fmean(losses)] if losses else []
    yield str(len(by_deal)), str(counted), str(estimated), figure(by_deal, 3)


def second_thread(threads: int, scale: float) -> Rows:
    """Whole games are too noisy to show a doubling, so each first move is judged by a far longer search."""
    settings = [(seconds, count) for seconds in (0.008, 0.032) for count in (1, 2)]
    losses: dict[tuple[float, int], list[float]] = defaultdict(list)
    for starts in positions(max(2, round(36 * scale)), lambda back: back > 10 and back % 3 == 0):
        judged = [
            gourdian.hint(state, iterations=500_000, threads=threads, top=100, explain=False)
            for state in starts
        ]
        gaps = [{turn.moves[0]: turn.gap for turn in hint.turns} for hint in judged]
        for seconds, count in settings:
            hints = [
                gourdian.hint(state, time=seconds, threads=count, top=1, explain=False) for state in starts
            ]
            losses[seconds, count].append(
                fmean(gap[hint.turns[0].moves[0]] for gap, hint in zip(gaps, hints, strict=True))
            )
    yield "Seconds", "Deals", "Seeds lost a play, one thread", "Two threads", "Gain, paired"
    for seconds in sorted({seconds for seconds, _ in settings}):
        one, two = losses[seconds, 1], losses[seconds, 2]
        gains = [alone - together for alone, together in zip(one, two, strict=True)]
        yield str(seconds), str(len(one)), figure(one, 3), figure(two, 3), figure(gains, 3)


def run_sections(description: str | None, option: str, *sections: Callable[[int, float], Rows]) -> None:
    """A command that prints the tables that are asked for. `option` says how many cores they may use."""
    by_name = {section.__name__.replace("_", "-"): section for section in sections}

    @click.command(help=description)
    @click.argument("names", nargs=-1, type=click.Choice(list(by_name)))
    @click.option(option, "cores", default=1, help="No more than there are idle cores.")
    @click.option("--scale", default=1.0, help="Multiplies the deals, and the time for a position.")
    def main(names: tuple[str, ...], cores: int, scale: float) -> None:
        for name in names or by_name:
            print(f"\n{name}\n")
            print_table(by_name[name](cores, scale))

    main()


if __name__ == "__main__":
    run_sections(__doc__, "--threads", endgames, regret, second_thread)

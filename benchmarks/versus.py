"""This checkout against any commit, on the same deals and in the same run. Each part prints a table.

python -m benchmarks.versus HEAD~1 auto-matches --deals 200

COMMIT is installed afresh, unless it is the path of a Python that has it already. Each side plays in a
process of its own, and sees only its seat's view. Both play by the rulings of the other commit, and this
checkout's evaluator measures the luck. The parts with a time limit need an idle machine.
"""

import json
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path
from sys import executable
from typing import Any, NamedTuple

import click
import numpy as np

import gourdian
from benchmarks.game_loop import played_out
from benchmarks.install import check_out, isolated_environment, pip_install
from benchmarks.strength import PAIRS, Rows, percent, print_table
from gourdian.matches.luck import luck_of
from gourdian.model.evaluators import find_evaluator
from gourdian.model.statistics import Numbers, mean_and_error, ratio_and_error
from gourdian.runtime.limits import derived_seed
from gourdian_ext.search import Planner

GAMES = {"pumpkin": (2, 3), "farmageddon": (2, 3, 4)}  # and their numbers of players
ITERATIONS = 2000  # of each decision whose speed is measured


class Side:
    """The process in which the agents of one commit play."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def ask(self, method: str, *arguments: object) -> Any:
        assert self._process.stdin and self._process.stdout
        print(json.dumps([method, *arguments]), file=self._process.stdin, flush=True)
        if not (answer := self._process.stdout.readline()):
            raise click.ClickException("a side's player has failed")
        return json.loads(answer)


@contextmanager
def running(python: Path, environment: dict[str, str] | None) -> Iterator[Side]:
    command: list[str | Path] = [python, "-P", Path(__file__).with_name("versus_player.py")]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:
        yield Side(process)


class Opening(NamedTuple):
    text: str  # a position file that both sides can read
    state: gourdian.State

    def planner(self) -> Planner:
        return Planner(find_evaluator(self.state._variant, None).network())


class Entrant(NamedTuple):
    side: Side
    agent: str


class Results(NamedTuple):
    """One agent's, by deal."""

    payoff: Numbers
    adjusted: Numbers  # for the luck of the draws
    seconds: Numbers  # of processor time
    decisions: Numbers


def play(opening: Opening, seated: Sequence[Entrant], deal: int, meter: Planner) -> Numbers:
    """For each seat, a row like `Results`. The seats of one side share its agent."""
    variant, told = opening.state._variant, dict.fromkeys(seated, 0)
    for entrant in told:
        entrant.side.ask("start", entrant.agent, opening.text, derived_seed(deal, seated.index(entrant)))
    seconds, decisions = np.zeros((2, len(seated)))

    def ask(state: gourdian.State) -> Iterator[int]:
        entrant, history = seated[state.player], state._timeline.history()
        moves, spent = entrant.side.ask("moves", list(map(variant.move_text, history[told[entrant] :])))
        told[entrant] = len(history)
        seconds[state.player] += spent
        decisions[state.player] += 1
        return map(variant.read_move, moves)

    end = played_out(opening.state, deal, ask)._timeline
    luck = np.array(luck_of(end, meter))
    return np.column_stack([end.payoffs(), end.payoffs() - luck, seconds, decisions])


@dataclass(frozen=True)
class Comparison:
    new: Side
    old: Side
    games: Sequence[str]
    first_deal: int
    deals: int | None  # in place of each part's own number
    seconds: float | None  # the same

    def opening(self, **options: object) -> Opening:
        """As the other commit has it, given these options of `gourdian.new`. A position file keeps the
        rulings of the release that wrote it, so both sides play the same game."""
        text = self.old.ask("opening", options)
        try:
            return Opening(text, gourdian.loads(text))
        except gourdian.GourdianError as cause:
            raise click.ClickException(f"this checkout cannot read the other's opening: {cause}") from None

    def deal_numbers(self, usual: int) -> range:
        return range(self.first_deal, self.first_deal + (self.deals or usual))

    def solitaire(self, crows: str, agent: str, usual_deals: int) -> tuple[Results, Results]:
        """The new side's and the old one's, which take turns so that the machine treats both alike."""
        opening = self.opening(crows=crows)
        meter, entrants = opening.planner(), (Entrant(self.new, agent), Entrant(self.old, agent))
        rows = [
            [play(opening, [e], deal, meter)[0] for e in entrants] for deal in self.deal_numbers(usual_deals)
        ]
        new, old = np.transpose(rows, (1, 2, 0))
        return Results(*new), Results(*old)

    def match(self, game: str, seats: int, new: str, old: str, usual_deals: int) -> list[str]:
        """The new agent takes each seat in turn, with the old one in all the others."""
        opening = self.opening(game=game, players=seats)
        meter = opening.planner()
        own, rival = Entrant(self.new, new), Entrant(self.old, old)

        def rotation(deal: int, seat: int) -> Numbers:
            rows = play(opening, [own if other == seat else rival for other in range(seats)], deal, meter)
            return rows[[seat, seat - 1]]

        deals = self.deal_numbers(usual_deals)
        rows = np.mean([[rotation(deal, seat) for seat in range(seats)] for deal in deals], axis=1)
        ours, theirs = (Results(*side) for side in np.transpose(rows, (1, 2, 0)))
        wins = percent(*mean_and_error(ours.payoff)), percent(*mean_and_error(ours.adjusted))
        times = (f"{1000 * side.seconds.sum() / side.decisions.sum():.2f}" for side in (ours, theirs))
        return [game, str(seats), f"`{new}`", f"`{old}`", str(len(deals)), *wins, " and ".join(times)]


def with_error(mean: float | None, error: float | None, sign: str = "") -> str:
    return f"{mean:{sign}.2f}" + ("" if error is None else f" ± {error:.2f}")


def solitaire_rows(comparison: Comparison, agent: str, usual_deals: int) -> Rows:
    yield "Crows", "Deals", f"Old `{agent}`", "New", "Gain", "Luck-adjusted gain", "Time, new over old"

    def row(name: str, new: Results, old: Results) -> list[str]:
        scores = (with_error(*mean_and_error(side.payoff)) for side in (old, new))
        gains = (new.payoff - old.payoff, new.adjusted - old.adjusted)
        ratio = with_error(*ratio_and_error(new.seconds, old.seconds))
        return [
            name,
            str(len(new.payoff)),
            *scores,
            *(with_error(*mean_and_error(g), "+") for g in gains),
            ratio,
        ]

    pairs = []
    for crows in PAIRS:
        pairs.append(comparison.solitaire(crows, agent, usual_deals))
        yield row(crows, *pairs[-1])
    yield row("mean", *(Results(*side) for side in np.mean(pairs, axis=0)))


def solitaire_instant(comparison: Comparison) -> Rows:
    return solitaire_rows(comparison, "instant", 500)


def solitaire_auto(comparison: Comparison) -> Rows:
    return solitaire_rows(comparison, f"auto:time={comparison.seconds or 0.2}", 10)


MATCH_HEADER = "Game", "Players", "New", "Old", "Deals", "Wins", "Luck-adjusted", "ms a decision"


def instant_matches(comparison: Comparison) -> Rows:
    yield MATCH_HEADER
    for game in comparison.games:
        for seats in GAMES[game]:
            yield comparison.match(game, seats, "instant", "instant", 500)


def auto_matches(comparison: Comparison) -> Rows:
    yield MATCH_HEADER
    auto = f"auto:time={comparison.seconds or 0.02}"
    for game in comparison.games:
        yield comparison.match(game, 2, auto, auto, 100)


def auto_against_instant(comparison: Comparison) -> Rows:
    yield MATCH_HEADER
    for game in comparison.games:
        yield comparison.match(game, 2, f"auto:time={comparison.seconds or 0.02}", "instant", 200)


def iterations(comparison: Comparison) -> Rows:
    """Whole decisions, at every fifth position of a greedy game that has a choice. Its last quarter is
    left out, because a search that settles an endgame stops short of its iterations."""
    yield "Game", "Agent", "Deals", "Old iterations a second", "New", "Ratio"
    for game, agent in product(comparison.games, ("ismcts:rollout=learned,", "auto:")):
        opening, sides, rows = comparison.opening(game=game, players=2), (comparison.old, comparison.new), []
        for deal in comparison.deal_numbers(10):
            segments = segments_of_play(opening, deal, 5)
            for side in sides:
                side.ask("start", f"{agent}iterations={ITERATIONS}", opening.text, deal)
            seconds = [[side.ask("moves", news)[1] for side in sides] for news in segments]
            rows.append([ITERATIONS * len(segments), *np.sum(seconds, axis=0)])
        done, old, new = np.transpose(rows)
        rates = (f"{done.sum() / seconds.sum():,.0f}" for seconds in (old, new))
        yield game, f"`{agent[:-1]}`", str(len(rows)), *rates, with_error(*ratio_and_error(old, new))


def segments_of_play(opening: Opening, deal: int, choices: int) -> list[list[str]]:
    """The moves of a game, cut before every so many plans that begin with a choice."""
    planner, cuts = opening.planner(), []

    def greedy(state: gourdian.State) -> list[int]:
        if len(state._timeline.legal_moves()) > 1:
            cuts.append(state._timeline.length)
        return planner.best_turn(state._timeline.view(state.player), 0)

    end = played_out(opening.state, deal, greedy)
    texts = [end._variant.move_text(code) for code in end._timeline.history()]
    return [
        texts[start:end] for start, end in pairwise([0, *cuts[deal % choices : 3 * len(cuts) // 4 : choices]])
    ]


PARTS: dict[str, Callable[[Comparison], Rows]] = {
    part.__name__.replace("_", "-"): part
    for part in (
        solitaire_instant,
        solitaire_auto,
        instant_matches,
        auto_matches,
        auto_against_instant,
        iterations,
    )
}


@click.command(help=__doc__)
@click.argument("commit")
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--game", "games", multiple=True, type=click.Choice(list(GAMES)), help="For the matches.")
@click.option("--deals", type=click.IntRange(1), help="For each row, in place of the part's own number.")
@click.option("--first-deal", default=0, type=click.IntRange(0))
@click.option("--time", "seconds", type=click.FloatRange(0, min_open=True), help="For `auto`, in seconds.")
def main(
    commit: str,
    parts: tuple[str, ...],
    games: tuple[str, ...],
    deals: int | None,
    first_deal: int,
    seconds: float | None,
) -> None:
    with ExitStack() as stack:
        if not (python := Path(commit)).is_file():
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            python = check_out(commit, folder)
            pip_install(folder)
        new = stack.enter_context(running(Path(executable), None))
        old = stack.enter_context(running(python, isolated_environment()))
        for name in parts or PARTS:
            print(f"\n{name}\n")
            print_table(PARTS[name](Comparison(new, old, games or list(GAMES), first_deal, deals, seconds)))


if __name__ == "__main__":
    main()

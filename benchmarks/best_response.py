"""Train a best response against the frozen `instant` in a two-player game, and let the two play.

python -m benchmarks.best_response farmageddon --games 20000 --deals 500 --records games/

What it wins beyond half is a lower bound on how far `instant` can be exploited, up to the sampling error.
"""

from pathlib import Path

import click
import numpy as np

import gourdian
from benchmarks.game_loop import decisions, seated
from benchmarks.strength import percent
from gourdian.engine.agents import Agent, InstantAgent
from gourdian.engine.default_policy import INSTANT_MARGIN, with_tie_break
from gourdian.engine.trading import best_offer
from gourdian.model import variant_of
from gourdian.model.evaluators import Evaluator, find_evaluator
from gourdian.model.statistics import mean_and_error
from gourdian.runtime import finish
from gourdian.runtime.limits import Stop
from gourdian.training.rounds import Environment
from gourdian.training.run import Run
from gourdian.training.starts import started
from gourdian_ext.search import PlannedPolicy, Trader

RATE = 3e-4


class ResponseRun(Run):
    """It starts from the frozen weights, and learns only from its own seat."""

    def __init__(self, frozen: Evaluator, games: int) -> None:
        variants = [frozen.variant]
        super().__init__(variants, started(variants, None, None, {"games": games}, 1), 1)
        self.peak_rate, self._rival = RATE, PlannedPolicy(with_tie_break(frozen.network()), INSTANT_MARGIN)

    def environments(self, first_deal: int) -> list[Environment]:
        return [one._replace(rival=self._rival) for one in super().environments(first_deal)]


class Responder(InstantAgent):
    """It also makes the offers that it likes and that the frozen weights would take."""

    def __init__(self, own: Evaluator, frozen: Evaluator) -> None:
        super().__init__(own)
        self._trader = Trader(own.network(), with_tie_break(frozen.network()))

    def moves(self, view: gourdian.View, stop: Stop | None) -> list[int]:
        offer = best_offer(self._trader, view._timeline)
        return super().moves(view, stop) if offer is None else [offer]


def play(opening: gourdian.State, agents: list[Agent], deal: int, own: int) -> tuple[gourdian.State, int]:
    """The finished game, and the trades that were made in it."""
    state = opening.copy()
    moves = decisions(state, deal, seated(agents[::-1] if own else agents, deal))
    return state, sum(variant_of(state).is_acceptance(code) for _, code in moves)


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(["pumpkin", "farmageddon"]))
@click.option("--games", default=20_000, show_default=True, help="Of training.")
@click.option("--deals", default=500, show_default=True, help="Each is played from both seats.")
@click.option("--records", type=click.Path(file_okay=False, path_type=Path), help="A folder for the games.")
def main(game: str, games: int, deals: int, records: Path | None) -> None:
    opening = gourdian.new(game, players=2)
    variant = variant_of(opening)
    frozen = find_evaluator(variant, None)
    run = ResponseRun(frozen, games)
    finish(run.rounds(None))
    agents: list[Agent] = [
        Responder(Evaluator(variant, run.file, run.file.load(variant), ()), frozen),
        InstantAgent(frozen),
    ]
    wins, trades = np.zeros((2, deals, 2))
    for deal, own in np.ndindex(deals, 2):
        end, trades[deal, own] = play(opening, agents, deal, own)
        wins[deal, own] = end._timeline.payoffs()[own]
        if records:
            records.mkdir(parents=True, exist_ok=True)
            (records / f"deal-{deal}-seat-{own + 1}.toml").write_text(end.record(), encoding="utf-8")
    click.echo(
        f"After {games:,} games of training it wins {percent(*mean_and_error(wins.mean(axis=1)))} over "
        f"{deals:,} deals, with {trades.mean():.2f} trades a game."
    )


if __name__ == "__main__":
    main()

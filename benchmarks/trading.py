"""What a beggar and a swindler get out of Farmageddon's agents, and what making offers is worth to them.

Each row plays the same deals twice, with and without one player's offers, and gives that player's wins.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import click
import numpy as np

import gourdian
from benchmarks.game_loop import decisions, seated
from gourdian.engine.agents import Agent, InstantAgent, SearchAgent
from gourdian.engine.default_policy import INSTANT_MARGIN, DefaultPolicy
from gourdian.engine.searcher import Searcher
from gourdian.matches.agents import AgentSpec
from gourdian.model.evaluators import find_evaluator
from gourdian.model.state import View
from gourdian.model.statistics import mean_and_error
from gourdian.model.variant import Variant
from gourdian.runtime.limits import Limits, Stop, derived_seed

Table = dict[str, Any]
Pitches = Callable[[Table, int], Iterator[str]]  # the terms to try on a seat, which counts from 1


def begging(table: Table, victim: int) -> Iterator[str]:
    money = table["scores"][victim - 1]
    yield from (f"nothing for ${amount}" for amount in (money, money // 2, 1) if amount)
    yield from (f"nothing for space-{one['space']}" for one in table["spaces"] if one["owner"] == victim)


def swindling(table: Table, victim: int) -> Iterator[str]:
    """It sells crops that it can take back or that nobody can finish, sells cards that are of no use, and
    bids low for crops that are ripe."""
    hand, is_late = table["hands"][table["seat"] - 1], not table["crop_deck"]
    can_take_back = {"thresher", "subsidizer", "dust-bowl"} & set(hand)
    for space in table["spaces"]:
        prices = [f"${price}" for quarters in (1, 2, 3) if (price := space["pays"] * quarters // 4)]
        is_ripe = space["compost"] >= space["needs"]
        if space["owner"] == table["seat"] and (can_take_back or (is_late and not is_ripe)):
            yield from (f"space-{space['space']} for {price}" for price in prices)
        elif space["owner"] == victim and is_ripe:
            yield from (f"{price} for space-{space['space']}" for price in prices)
    junk = [card for card in hand if card == "rotation" or is_late]
    yield from (f"{card} for {price}" for card in junk for price in ("$1", "$3", "subsidizer"))
    if junk:
        yield f"{' '.join(junk)} for ${len(junk)}"


class QuietInstant(InstantAgent):
    """It makes no offers."""

    def moves(self, view: View, stop: Stop | None) -> list[int]:
        return self._planner.best_turn(view._timeline, INSTANT_MARGIN)


class Hustler(Agent):
    """Plays as `instant` does, once it has made all the offers that the turn allows."""

    def __init__(self, pitches: Pitches, variant: Variant) -> None:
        self._pitches, self._variant = pitches, variant
        self._instant = QuietInstant(find_evaluator(variant, None))

    def moves(self, view: View, stop: Stop | None) -> list[int]:
        if view.phase != "play" or not (table := view.to_dict())["offers_left"]:
            return self._instant.moves(view, stop)
        victims = [seat for seat in range(1, self._variant.seats + 1) if seat != table["seat"]]
        offers = [f"offer {seat} {terms}" for seat in victims for terms in self._pitches(table, seat)]
        legal = list(filter(view._timeline.is_legal, map(self._variant.read_move, offers)))
        rng = random.Random(derived_seed(self._seed, *view.scores, table["offers_left"]))
        return [rng.choice(legal)] if legal else self._instant.moves(view, stop)


class SearcherWithoutOffers(Searcher):
    def default_policy(self, seed: int) -> DefaultPolicy:
        return super().default_policy(seed)._replace(trader=None)


def play(opening: gourdian.State, agents: Sequence[Agent], deals: int) -> np.ndarray:
    """For each deal, with the seats taken in turn: the first agent's win, its offers, and those accepted.

    A seat makes all its decisions from one seed, so two games of a deal stay alike until a trade parts them.
    """
    variant, rows = opening._variant, []
    for deal in range(deals):
        state, own = opening.copy(), deal % len(agents)
        order = [agents[(seat - own) % len(agents)] for seat in range(len(agents))]
        offers, accepted, offerer = 0, 0, None
        for seat, code in decisions(state, deal, lambda now: seated(order, deal)(now)):  # noqa: B023
            accepted += offerer == own and variant.is_acceptance(code)
            offerer = seat if variant.is_offer(code) else None
            offers += offerer == own
        rows.append((100 * state._timeline.payoffs()[own], offers, accepted))
    return np.array(rows, float)


def compare(name: str, quiet: np.ndarray, trading: np.ndarray) -> None:
    gain, error = mean_and_error(trading[:, 0] - quiet[:, 0])
    wins, offers, accepted = trading.mean(axis=0)
    click.echo(
        f"| {name} | {len(quiet)} | {quiet[:, 0].mean():.1f}% | {wins:.1f}% "
        f"| {gain:+.1f} ± {error or 0:.1f} | {offers:.1f} | {accepted:.2f} |"
    )


@click.command(help=__doc__)
@click.option("--players", multiple=True, type=click.IntRange(2, 4), default=(2, 4), show_default=True)
@click.option("--deals", default=1000, show_default=True, help="Against `simple` and `instant`.")
@click.option("--search-deals", default=200, show_default=True, help="With `auto` at the table.")
@click.option("--hustlers/--no-hustlers", default=True, help="Whether to try the beggar and the swindler.")
@click.option("--iterations", default=200, show_default=True, help="Of `auto`, for each decision.")
def main(players: tuple[int, ...], deals: int, search_deals: int, hustlers: bool, iterations: int) -> None:
    click.echo("| Player | Deals | Without offers | With | Gain | Offers a game | Accepted |")
    click.echo("| --- " * 7 + "|")
    auto = f"auto:iterations={iterations}"
    for seats in players:
        opening = gourdian.new("farmageddon", players=seats)
        variant, evaluator = opening._variant, find_evaluator(opening._variant, None)

        def against(rival: str, count: int, player: Agent, opening: gourdian.State = opening) -> np.ndarray:
            rivals = [AgentSpec.parse(rival).build(opening._variant) for _ in opening.scores[1:]]
            return play(opening, [player, *rivals], count)

        for rival, count in (("simple", deals), ("instant", deals), (auto, search_deals)):
            if count and hustlers:
                games = partial(against, rival, count)
                quiet = games(QuietInstant(evaluator))
                for name, pitches in (("beggar", begging), ("swindler", swindling)):
                    compare(f"{name} against {seats - 1} `{rival}`", quiet, games(Hustler(pitches, variant)))
        if deals and seats > 2:
            results = (against("instant", deals, kind(evaluator)) for kind in (QuietInstant, InstantAgent))
            compare(f"`instant` against {seats - 1} `instant`", *results)
        if search_deals and seats > 2:
            searchers = SearcherWithoutOffers(variant), Searcher(variant)
            results = (
                against("instant", search_deals, SearchAgent(s, Limits(None, iterations))) for s in searchers
            )
            compare(f"`{auto}` against {seats - 1} `instant`", *results)


if __name__ == "__main__":
    main()

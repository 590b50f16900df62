"""Which commit plays better. Each side sees only its seat's view, and this checkout measures the luck."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

import gourdian
from benchmarks.game_loop import played_out
from benchmarks.strength import PAIRS, Rows, percent
from benchmarks.versus.sides import GAMES, Comparison, Opening, Side, with_error
from gourdian.matches.luck import luck_of
from gourdian.model.statistics import Numbers, mean_and_error, ratio_and_error
from gourdian.runtime.limits import derived_seed
from gourdian_ext.search import Planner


class Entrant(NamedTuple):
    side: Side
    agent: str


class Results(NamedTuple):
    """One agent's, by deal."""

    payoff: Numbers
    adjusted: Numbers  # for the luck of the draws
    seconds: Numbers  # of processor time
    decisions: Numbers


def play(opening: Opening, seated: Sequence[Entrant], deal: int, planner: Planner) -> Numbers:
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
    luck = np.array(luck_of(end, planner))
    return np.column_stack([end.payoffs(), end.payoffs() - luck, seconds, decisions])


def solitaire(comparison: Comparison, crows: str, agent: str, usual_deals: int) -> tuple[Results, Results]:
    """The new side's and the old one's, which take turns so that the machine treats both alike."""
    opening = comparison.opening(crows=crows)
    planner, entrants = opening.planner(), (Entrant(comparison.new, agent), Entrant(comparison.old, agent))
    rows = [
        [play(opening, [e], deal, planner)[0] for e in entrants]
        for deal in comparison.deal_numbers(usual_deals)
    ]
    new, old = np.transpose(rows, (1, 2, 0))
    return Results(*new), Results(*old)


def match(comparison: Comparison, game: str, seats: int, new: str, old: str, usual_deals: int) -> list[str]:
    """The new agent takes each seat in turn, with the old one in all the others."""
    opening = comparison.opening(game=game, players=seats)
    planner = opening.planner()
    weights = (
        f"{',' if ':' in old else ':'}weights={comparison.old_weights}" if comparison.old_weights else ""
    )
    own, rival = Entrant(comparison.new, new), Entrant(comparison.old, old + weights)

    def rotation(deal: int, seat: int) -> Numbers:
        rows = play(opening, [own if other == seat else rival for other in range(seats)], deal, planner)
        return rows[[seat, seat - 1]]

    deals = comparison.deal_numbers(usual_deals)
    rows = np.mean([[rotation(deal, seat) for seat in range(seats)] for deal in deals], axis=1)
    ours, theirs = (Results(*side) for side in np.transpose(rows, (1, 2, 0)))
    wins = percent(*mean_and_error(ours.payoff)), percent(*mean_and_error(ours.adjusted))
    times = (f"{1000 * side.seconds.sum() / side.decisions.sum():.2f}" for side in (ours, theirs))
    return [game, str(seats), f"`{new}`", f"`{old}`", str(len(deals)), *wins, " and ".join(times)]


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
        pairs.append(solitaire(comparison, crows, agent, usual_deals))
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
            yield match(comparison, game, seats, "instant", "instant", 500)


def auto_matches(comparison: Comparison) -> Rows:
    yield MATCH_HEADER
    auto = f"auto:time={comparison.seconds or 0.02}"
    for game in comparison.games:
        yield match(comparison, game, 2, auto, auto, 100)


def auto_against_instant(comparison: Comparison) -> Rows:
    yield MATCH_HEADER
    for game in comparison.games:
        yield match(comparison, game, 2, f"auto:time={comparison.seconds or 0.02}", "instant", 200)

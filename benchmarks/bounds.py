"""How far apart the bounds on solitaire scores are, and how good the estimate of best play is.

python -m benchmarks.bounds openings highest known-deals positions estimate --jobs 2
"""

import json
from collections.abc import Iterator
from statistics import fmean, median
from time import process_time
from unittest.mock import patch

import gourdian
from benchmarks.analysis import ENDGAMES, figure, run_sections
from benchmarks.strength import PAIRS, Rows
from gourdian.games.pumpkin.bounds import rounded_outwards
from gourdian.games.pumpkin.bounds.known_draws import best_deal
from gourdian.games.pumpkin.bounds.penalised_beam import best_luck_adjusted_score
from gourdian.model.evaluators import find_evaluator
from gourdian_ext.search import Planner

HIGHEST_NODES, KNOWN_DEAL_SECONDS = 100_000_000, 20
WIDTHS = (6, 25, 100)
SMALL_DECKS = ((7, 3, 3, 1, 0, 0, 1, 1), (7, 3, 3, 1, 0, 1, 0, 1))
SMALL_DECK_CROWS = ("aggressive,greedy", "aggressive,hungry", "aggressive,shy")


def endgames(cards: int) -> list[gourdian.State]:
    cases = map(json.loads, ENDGAMES.read_text().splitlines())
    return [gourdian.loads(case["position"]) for case in cases if case["cards_left"] == cards]


def small_openings() -> Iterator[gourdian.State]:
    for copies in SMALL_DECKS:
        rules = {"cards": {str(card): {"copies": count} for card, count in enumerate(copies, 1)}}
        yield from (gourdian.new(crows=crows, rules=rules) for crows in SMALL_DECK_CROWS)


def openings(jobs: int, scale: float) -> Rows:
    """From the stored runs and proofs."""
    yield "Crows", "Interval", "Width", "Ceiling", "Deals", "Our play, luck-adjusted"
    for pair in gourdian.bounds().results:
        low, high = rounded_outwards(pair.interval)
        yield (
            *(",".join(pair.crows), f"{low} to {high}", f"{high - low:.1f}", str(pair.ceiling)),
            *(f"{len(pair.scores):,}", figure(list(pair.scores - pair.luck), 2)),
        )


def highest(jobs: int, scale: float) -> Rows:
    """With nothing stored to start from. Its records are left in the cache."""
    yield "Crows", "Best game", "Upper bound", "Millions of nodes", "Processor seconds"
    for crows in PAIRS:
        with patch.object(best_deal, "stored_games", return_value=([], [])):
            started = process_time()
            best = gourdian.solve(gourdian.new(crows=crows), best_deal=True, nodes=int(HIGHEST_NODES * scale))
        yield (
            crows,
            f"{best.lower:g}",
            f"{best.upper:g}",
            f"{best.nodes / 1e6:.0f}",
            f"{process_time() - started:.0f}",
        )


def known_deals(jobs: int, scale: float) -> Rows:
    yield "Deals", "Exact", "Best line", "Upper bound", "Gap", "Processor seconds"
    deals, started = range(max(2, round(12 * scale))), process_time()
    found = [gourdian.solve(gourdian.new(), deal=deal, time=KNOWN_DEAL_SECONDS) for deal in deals]
    columns = zip(*((one.lower, one.upper, one.upper - one.lower) for one in found), strict=True)
    yield (
        *(str(len(deals)), str(sum(one.exact for one in found))),
        *(figure(list(column), 1) for column in columns),
        f"{(process_time() - started) / len(deals):.0f}",
    )


def positions(jobs: int, scale: float) -> Rows:
    yield "Cards left", "Positions", "Median width", "Widest"
    for cards in (12, 16):
        results = [gourdian.bounds(state, time=60 * scale, jobs=jobs).results[0] for state in endgames(cards)]
        widths = [pair.interval.high - pair.interval.low for pair in results]
        yield str(cards), str(len(widths)), f"{median(widths):.1f}", f"{max(widths):.1f}"


def estimate(jobs: int, scale: float) -> Rows:
    """The beams' means before they are kept within any interval, less the solver's exact value."""
    yield "Start", "Solved", *(f"Mean error, width {width}" for width in WIDTHS), f"Worst, width {WIDTHS[-1]}"
    deals = range(max(2, round(40 * scale)))
    for name, states in {"8 cards left": endgames(8), "Small decks": small_openings()}.items():
        errors = []
        for state in states:
            if (truth := gourdian.solve(state, nodes=10**7, threads=jobs)).exact:
                planner = Planner(find_evaluator(state._variant, None).network())
                errors.append([beam_mean(state, planner, width, deals) - truth.lower for width in WIDTHS])
        by_width = [list(column) for column in zip(*errors, strict=True)]
        worst = max(by_width[-1], key=abs)
        yield name, str(len(errors)), *(figure(column, 2) for column in by_width), f"{worst:+.2f}"


def beam_mean(state: gourdian.State, planner: Planner, width: int, deals: range) -> float:
    scores = [best_luck_adjusted_score(state._timeline, deal, planner, width, None) for deal in deals]
    return fmean(score for score in scores if score is not None)


if __name__ == "__main__":
    run_sections(__doc__, "--jobs", openings, highest, known_deals, positions, estimate)

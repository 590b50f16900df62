"""Whether the claims of reasons hold in fresh play-outs, and whether a review agrees with a longer hint."""

import random
from collections.abc import Iterator
from itertools import count, islice
from statistics import median
from typing import Any

import click

import gourdian
from gourdian.engine.analysis import Analysis
from gourdian.engine.expectimax import TranspositionTable
from gourdian.engine.explanations import Explanations
from gourdian.engine.searcher import Searcher
from gourdian.model.explainer import Comparison, Difference
from gourdian.model.ranking import Question
from gourdian.runtime import Limits, finish
from gourdian.runtime.limits import TimeManager

# With about the work of a hint of two seconds.
GAMES: dict[str, tuple[dict[str, Any], int]] = {
    "Solitaire": ({}, 2_000_000),
    "Pumpkin Patch, 2 players": ({"players": 2}, 40_000),
    "Farmageddon, 2 players": ({"game": "farmageddon", "players": 2}, 14_000),
    "Farmageddon, 4 players": ({"game": "farmageddon", "players": 4}, 7000),
}
FIRST_DEAL, TURNS_A_DEAL = 100, 3
PLAY_OUTS = (12, 32, 64)  # about those of a default hint's lesser turns, of its best, and of a review


def positions(company: dict[str, Any]) -> Iterator[gourdian.State]:
    """A few from each of the games of a quick search, wherever there is a choice."""
    for deal in count(FIRST_DEAL):
        state, seen = gourdian.new(deal=deal, **company), []
        while not state.is_over:
            seen += [state.copy()] * (len(state.legal_moves()) > 2)
            for move in gourdian.hint(state, iterations=1, top=1, explain=False).turns[0].moves:
                state.push(move)
            state.draw_from(deal)
        yield from (gourdian.loads(one.dumps()) for one in random.Random(deal).sample(seen, TURNS_A_DEAL))


def claims(state: gourdian.State, work: int, fresh: int) -> Iterator[list[tuple[Difference, Difference]]]:
    """For each reason that one of the top turns gets from play-outs: what it claims, and what is found."""
    searcher, view, limits = Searcher(state._variant), state._timeline.view(state.player), Limits(None, work)
    analysis = Analysis(searcher, view, (), 0, TranspositionTable(1), limits)
    best, *others = finish(analysis.advise(TimeManager(limits), Question(5), None)).lines
    if not (others := [line for line in others if line.offer is None and line.value < best.value]):
        return
    rng = random.Random(view.to_bytes())
    other, play_outs = rng.choice(others), rng.choice(PLAY_OUTS)

    def compared(explanations: Explanations, deals: int) -> Comparison:
        finish(explanations.play_out([other.codes, best.codes], [], Limits(None, deals)))
        return explanations.compared(other.codes, best.codes, "the best turn", -1)

    reasons = analysis.explanations.reasons(compared(analysis.explanations, play_outs))
    if sampled := [reason for reason in reasons if reason.evidence]:
        again = compared(Explanations(searcher, view, 1), fresh)
        for reason in sampled:
            yield [(claim, again.difference(claim.figure)) for claim in reason.evidence]


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--count", "wanted", default=200, show_default=True, help="Reasons, shared among the games.")
@click.option("--fresh", default=200, show_default=True, help="Play-outs to check it by.")
def reasons(wanted: int, fresh: int) -> None:
    """A reason holds if each difference that it claims is found again, by two standard errors. It holds in
    size too if at least half of each is found."""
    click.echo("| Game | Reasons | Same direction | Hold | Hold in size too |\n" + "| --- " * 5 + "|")
    for name, (company, work) in GAMES.items():
        found = (pairs for state in positions(company) for pairs in claims(state, work // 50, fresh))
        checked = list(islice(found, wanted // len(GAMES)))
        same = [pairs for pairs in checked if all(new.mean / old.mean > 0 for old, new in pairs)]
        hold = [pairs for pairs in same if all(abs(new.mean) > 2 * (new.stderr or 0) for _, new in pairs)]
        sized = [pairs for pairs in hold if all(new.mean / old.mean >= 0.5 for old, new in pairs)]
        click.echo(f"| {name} | {len(checked)} | {len(same)} | {len(hold)} | {len(sized)} |")


@main.command()
@click.option("--turns", default=20, show_default=True, help="In each game.")
def reviews(turns: int) -> None:
    """A plausible turn's figures in a default review, against those of a hint that is asked about it."""
    click.echo(
        "| Game | Turns | Median difference in cost | Largest | Costs within two errors | Values within two |"
    )
    click.echo("| --- " * 6 + "|")
    for name, (company, work) in GAMES.items():
        differences, costs, values = [], [], []
        for number, state in enumerate(islice(positions(company), turns)):
            options = gourdian.hint(state, iterations=1, top=4, explain=False).turns
            moves = random.Random(number).choice([turn for turn in options if turn.offer is None]).moves
            hint = gourdian.hint(state, iterations=work, top=1, moves=[moves], seed=1, explain=False)
            for move in moves:
                state.push(move)
            judged = gourdian.review(state, samples=2).turns[0]
            difference = abs(judged.cost - max(hint.asked[0].gap, 0))
            differences.append(difference * (1 if hint.value_kind == "score" else 100))
            costs += [difference <= 2 * judged.stderr] if judged.stderr else []
            values += (
                [abs(judged.value - hint.value) <= 2 * judged.value_stderr] if judged.value_stderr else []
            )
        click.echo(
            f"| {name} | {turns} | {median(differences):.2f} | {max(differences):.2f} "
            f"| {sum(costs)} of {len(costs)} | {sum(values)} of {len(values)} |"
        )


if __name__ == "__main__":
    main()

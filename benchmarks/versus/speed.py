"""Whether the searches are the same in both commits, and which commit's are quicker."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

import gourdian
from benchmarks.game_loop import played_out
from benchmarks.strength import MAIN_PAIR, Rows
from benchmarks.versus.sides import GAMES, Comparison, Opening, with_error
from gourdian.model.statistics import ratio_and_error

_ITERATIONS = 2000  # for each turn
_SEARCHES = ("ismcts:rollout=random,", "ismcts:rollout=simple,", "ismcts:rollout=learned,", "auto:")


def signatures(comparison: Comparison) -> Rows:
    """As `gourdian bench` prints them."""
    yield "Game", "Old", "New", ""
    for name, opening in _openings(comparison, most_seats=4):
        old, new = (side.ask("signature", opening.text) for side in (comparison.old, comparison.new))
        yield name, old, new, "same" if old == new else "changed"


def iterations(comparison: Comparison) -> Rows:
    """The processor time that each search takes for the same iterations from the same positions."""
    yield "Game", "Agent", "Deals", "Turns", "Same moves", "Old ms a turn", "New", "Speed, new over old"
    for name, opening in _openings(comparison, most_seats=2):
        games = {deal: _segments(opening, deal) for deal in comparison.deal_numbers(10)}
        for agent in (f"{search}iterations={_ITERATIONS}" for search in _SEARCHES):
            by_deal = [_timed(comparison, agent, opening, *game) for game in games.items()]
            turns, same, old, new = np.transpose(by_deal)
            counts = (f"{count:.0f}" for count in (len(games), turns.sum(), same.sum()))
            times = (f"{1000 * seconds.sum() / turns.sum():.1f}" for seconds in (old, new))
            yield name, f"`{agent}`", *counts, *times, with_error(*ratio_and_error(old, new))


def _openings(comparison: Comparison, most_seats: int) -> Iterator[tuple[str, Opening]]:
    for game in comparison.games:
        if game == "pumpkin":
            yield "solitaire", comparison.opening(crows=MAIN_PAIR)
        for seats in GAMES[game]:
            if seats <= most_seats:
                yield f"{game} for {seats}", comparison.opening(game=game, players=seats)


def _timed(
    comparison: Comparison, agent: str, opening: Opening, deal: int, segments: list[list[str]]
) -> tuple[int, int, float, float]:
    """The turns searched, those in which both sides chose alike, and the old and the new side's seconds."""
    old, new = comparison.old, comparison.new
    seconds, same = dict.fromkeys((old, new), 0.0), 0
    for side in (old, new):
        side.ask("start", agent, opening.text, deal)
    for number, moves in enumerate(segments, deal):
        turns = {}
        for side in (old, new) if number % 2 else (new, old):  # so that going first favours neither
            turns[side], spent = side.ask("moves", moves)
            seconds[side] += spent
        same += turns[old] == turns[new]
    return len(segments), same, seconds[old], seconds[new]


def _segments(opening: Opening, deal: int) -> list[list[str]]:
    """The moves of a greedy game, cut before every fifth turn that has a choice. The game's last quarter is
    left out, because a search that solves an endgame stops short of its iterations."""
    planner, cuts = opening.planner(), []

    def greedy(state: gourdian.State) -> list[int]:
        if len(state._timeline.legal_moves()) > 1:
            cuts.append(state._timeline.length)
        return planner.best_turn(state._timeline.view(state.player), 0)

    end = played_out(opening.state, deal, greedy)
    texts = [end._variant.move_text(code) for code in end._timeline.history()]
    ends = cuts[deal % 5 : 3 * len(cuts) // 4 : 5]
    return [texts[start:end] for start, end in pairwise([0, *ends])]

"""`gourdian.puzzles`: so many endgames, or the worst mistakes of some records."""

import os
from collections.abc import Callable, Iterable, Sequence

from gourdian.errors import GourdianError, counted, shown, whole_number
from gourdian.formats.files import StrPath
from gourdian.games.catalogue import DEFAULT_GAME, RulesSource, choose_variant
from gourdian.model.costs import large_cost
from gourdian.model.record import Record
from gourdian.model.state import FIRST_TRAINING_DEAL, State
from gourdian.model.variant import Variant
from gourdian.puzzles.endgames import EndgameFinder
from gourdian.puzzles.mistakes import puzzle_of_mistake
from gourdian.puzzles.results import Puzzle, Puzzles
from gourdian.puzzles.solving import MAX_CARDS
from gourdian.review.results import JudgedTurn
from gourdian.review.turns import record_of, review_in_slices
from gourdian.runtime.limits import MAX_SEED, Stop, checked_stop, derived_seed, is_set
from gourdian.runtime.slices import Slices, pacing, with_reports
from gourdian.runtime.threads import finish_on_workers

DEFAULT_COUNT, MAX_COUNT = 5, 10_000
DEFAULT_CARDS, MIN_CARDS = 6, 3

_DEALS_BEFORE_EASY, _MOST_BARREN_DEALS = 40, 200  # in a row with no puzzle

Game = Record | State | StrPath


def puzzles(
    records: Game | Iterable[Game] = (),
    *,
    count: int = DEFAULT_COUNT,
    cards: int | None = None,
    crows: str | Sequence[str] | None = None,
    rules: RulesSource = None,
    seed: int = 0,
    progress: Callable[[Puzzle], object] | None = None,
    stop: Stop | None = None,
) -> Puzzles:
    """Up to `count` solved solitaire endgames, in each of which every wrong turn costs a seed or more.

    Each has so many `cards` (by default 6) left in the hand, the deck and the piles, and `seed` chooses them.
    With `records`, which are paths or states with their moves, they are instead the worst mistakes of the
    people who played. `progress` is given each puzzle as it is found. `stop` ends it with those so far.
    """
    return finish_on_workers(_puzzles(records, count, cards, crows, rules, seed, stop), progress)


def _puzzles(
    records: Game | Iterable[Game] = (),
    count: int = DEFAULT_COUNT,
    cards: int | None = None,
    crows: str | Sequence[str] | None = None,
    rules: RulesSource = None,
    seed: int = 0,
    stop: Stop | None = None,
) -> Slices[Puzzles]:
    """As `puzzles`, in slices that report each `Puzzle` as it is found."""
    count, seed = whole_number("count", count, 1, MAX_COUNT), whole_number("seed", seed, 0, MAX_SEED)
    stop = checked_stop(stop)
    games = [records] if isinstance(records, str | os.PathLike | Record | State) else records
    if not isinstance(games, Iterable):
        raise GourdianError(f"expected a list of records, not {shown(records)}")
    if played := list(map(record_of, games)):
        if not (cards is None and crows is None and rules is None):
            raise GourdianError(
                "records have their own cards, crows and rules, so none of those can be given"
            )
        return (yield from _mistakes(played, count, seed, stop))
    cards = whole_number("cards", DEFAULT_CARDS if cards is None else cards, MIN_CARDS, MAX_CARDS)
    return (yield from _endgames(choose_variant(DEFAULT_GAME, rules, crows=crows), count, cards, seed, stop))


puzzles_in_slices = pacing(_puzzles)


def _endgames(variant: Variant, count: int, cards: int, seed: int, stop: Stop | None) -> Slices[Puzzles]:
    finder, found, tried, barren = EndgameFinder(variant, cards, stop), list[Puzzle](), 0, 0
    while len(found) < count and barren < _MOST_BARREN_DEALS and not is_set(stop):
        deal = derived_seed(seed, tried) % FIRST_TRAINING_DEAL
        puzzle = yield from finder.puzzle_in(deal, may_be_easy=barren >= _DEALS_BEFORE_EASY)
        tried, barren = tried + 1, 0 if puzzle else barren + 1
        if puzzle:
            found.append(puzzle)
            yield puzzle
    gave_up = f"{barren} deals in a row had no puzzle with {counted(cards, 'card')} left; try another number."
    return Puzzles(
        tuple(found), not is_set(stop), (*variant.notes, *[gave_up] * (barren == _MOST_BARREN_DEALS))
    )


def _mistakes(records: Sequence[Record], count: int, seed: int, stop: Stop | None) -> Slices[Puzzles]:
    mistakes, notes = list[JudgedTurn](), list[str]()
    for record in (record for record in records if record.has_decisions):
        seats: list[int | None] = [player + 1 for player in record.people]
        for seat in seats or [None]:
            review = yield from with_reports(review_in_slices(record, seat=seat, seed=seed, stop=stop))
            mistakes += review.worst(count)
            notes += review.notes
    found = []
    for turn in sorted(mistakes, key=lambda turn: -turn.cost / large_cost(len(turn.position.scores)))[:count]:
        if puzzle := (yield from puzzle_of_mistake(turn, stop)):
            found.append(puzzle)
            yield puzzle
    notes += ["The review found no mistake."] * (not found and not is_set(stop))
    return Puzzles(tuple(found), not is_set(stop), tuple(dict.fromkeys(notes)))

"""Positions with a best turn to find: solitaire endgames that are solved, and a person's own mistakes."""

from gourdian.puzzles.finding import DEFAULT_CARDS, DEFAULT_COUNT, MIN_CARDS, puzzles, puzzles_in_slices
from gourdian.puzzles.judging import is_whole_turn, judge_in_slices
from gourdian.puzzles.results import Puzzle, Puzzles, puzzles_fields
from gourdian.puzzles.solving import MAX_CARDS

__all__ = [
    "DEFAULT_CARDS",
    "DEFAULT_COUNT",
    "MAX_CARDS",
    "MIN_CARDS",
    "Puzzle",
    "Puzzles",
    "is_whole_turn",
    "judge_in_slices",
    "puzzles",
    "puzzles_fields",
    "puzzles_in_slices",
]

"""Going over a finished game: its mistakes, and its luck."""

from gourdian.review.results import LEAST_CHANCE, LEAST_SCORE, JudgedTurn, Review, review_fields
from gourdian.review.turns import DEFAULT_SAMPLES, DEFAULT_SECONDS, Progress, review, review_in_slices

__all__ = [
    "DEFAULT_SAMPLES",
    "DEFAULT_SECONDS",
    "LEAST_CHANCE",
    "LEAST_SCORE",
    "JudgedTurn",
    "Progress",
    "Review",
    "review",
    "review_fields",
    "review_in_slices",
]

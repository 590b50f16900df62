"""Going over a finished game: its mistakes, and its luck."""

from gourdian.review.results import LEAST_CHANCE, LEAST_SCORE, JudgedTurn, MistakeKind, Review, review_fields
from gourdian.review.turns import DEFAULT_SAMPLES, Progress, review, review_in_slices

__all__ = [
    "DEFAULT_SAMPLES",
    "LEAST_CHANCE",
    "LEAST_SCORE",
    "JudgedTurn",
    "MistakeKind",
    "Progress",
    "Review",
    "review",
    "review_fields",
    "review_in_slices",
]

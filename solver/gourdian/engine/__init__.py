"""Hints and solutions: what runs the compiled searches, and what they return."""

from gourdian.engine.engine import DEFAULT_SECONDS, DEFAULT_TOP
from gourdian.engine.hints import hint_fields, result_fields
from gourdian.engine.requests import Request, Requests
from gourdian.engine.searcher import ENGINES, ROLLOUTS
from gourdian.engine.speed import measure_speed
from gourdian.model.samples import plus_or_minus

__all__ = [
    "DEFAULT_SECONDS",
    "DEFAULT_TOP",
    "ENGINES",
    "ROLLOUTS",
    "Request",
    "Requests",
    "hint_fields",
    "measure_speed",
    "plus_or_minus",
    "result_fields",
]

"""Hints and solutions: what runs the compiled searches, and what they return."""

from gourdian.engine.hints import DEFAULT_SECONDS, DEFAULT_TOP
from gourdian.engine.searcher import ENGINES, ROLLOUTS
from gourdian.engine.speed import measure_speed

__all__ = ["DEFAULT_SECONDS", "DEFAULT_TOP", "ENGINES", "ROLLOUTS", "measure_speed"]

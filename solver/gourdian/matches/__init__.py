"""Agents, and matches and tournaments between them."""

from gourdian.matches.defaults import DEFAULT_DEALS, DEFAULT_ERROR_RATE, DEFAULT_TIMEOUT, MOST_DEALS_TO_DECIDE
from gourdian.matches.saved_games import SavedGame, read_games

__all__ = [
    "DEFAULT_DEALS",
    "DEFAULT_ERROR_RATE",
    "DEFAULT_TIMEOUT",
    "MOST_DEALS_TO_DECIDE",
    "SavedGame",
    "read_games",
]

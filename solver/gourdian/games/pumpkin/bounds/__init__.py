"""What can be proven about solitaire: exact values, and bounds on the rest."""

from gourdian.games.pumpkin.bounds.costs import DEEP_MEMORY, MEMORY_PER_JOB, USUAL_MEMORY
from gourdian.games.pumpkin.bounds.known_draws.best_games import BestGame, best_games
from gourdian.games.pumpkin.bounds.rounding import rounded_outwards

__all__ = ["DEEP_MEMORY", "MEMORY_PER_JOB", "USUAL_MEMORY", "BestGame", "best_games", "rounded_outwards"]

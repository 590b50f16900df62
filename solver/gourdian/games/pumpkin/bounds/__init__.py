"""What can be proven about solitaire: exact values, and bounds on the rest."""

from gourdian.games.pumpkin.bounds.costs import MEMORY_PER_JOB
from gourdian.games.pumpkin.bounds.rounding import rounded_outwards

__all__ = ["MEMORY_PER_JOB", "rounded_outwards"]

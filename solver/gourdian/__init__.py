"""A game-tree search AI and solver for Pumpkin Patch: Bad Seeds and Farmageddon.

The names in `__all__` are the public API, and stay working in every release. Submodules are not,
but for `gourdian.openspiel`.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from gourdian._version import __version__
from gourdian.analysis.solution import Solution
from gourdian.analysis.solving import solve
from gourdian.errors import (
    AgentError,
    GourdianError,
    GourdianWarning,
    IllegalMoveError,
    InvalidMoveError,
    PositionError,
    RulesError,
    UnknownCardsError,
)
from gourdian.positions import load, loads, new
from gourdian.search.hints import Hint, Turn, hint
from gourdian.state import Move, State, View

if _TYPE_CHECKING:
    from gourdian.analysis.intervals import Bounds, Interval, PairBounds
    from gourdian.analysis.opening import bounds
    from gourdian.learning.training import Training, train
    from gourdian.matches.results import AgentResult, Difference, MatchResult
    from gourdian.matches.runner import match
else:
    # These bring in NumPy, which would double the time that the quick commands take to start.
    _LAZY = {
        "bounds": "analysis.opening",
        "Bounds": "analysis.intervals",
        "Interval": "analysis.intervals",
        "PairBounds": "analysis.intervals",
        "train": "learning.training",
        "Training": "learning.training",
        "match": "matches.runner",
        "AgentResult": "matches.results",
        "Difference": "matches.results",
        "MatchResult": "matches.results",
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'gourdian' has no attribute {name!r}")
        return getattr(_import_module(f"gourdian.{_LAZY[name]}"), name)


__all__ = [
    "AgentError",
    "AgentResult",
    "Bounds",
    "Difference",
    "GourdianError",
    "GourdianWarning",
    "Hint",
    "IllegalMoveError",
    "Interval",
    "InvalidMoveError",
    "MatchResult",
    "Move",
    "PairBounds",
    "PositionError",
    "RulesError",
    "Solution",
    "State",
    "Training",
    "Turn",
    "UnknownCardsError",
    "View",
    "__version__",
    "bounds",
    "hint",
    "load",
    "loads",
    "match",
    "new",
    "solve",
    "train",
]

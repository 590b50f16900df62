"""A game-tree search AI and solver for Pumpkin Patch: Bad Seeds and Farmageddon.

The names in `__all__` are the public API, and stay working in every release. Submodules are not,
but for `gourdian.openspiel` and `gourdian.rl`.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from gourdian._version import __version__
from gourdian.engine.engine import Engine, hint
from gourdian.engine.hints import Hint, Turn
from gourdian.engine.solution import Solution
from gourdian.engine.solving import solve
from gourdian.errors import (
    AgentError,
    GourdianError,
    GourdianWarning,
    IllegalMoveError,
    InternalError,
    InvalidMoveError,
    PositionError,
    RulesError,
    UnknownCardsError,
)
from gourdian.games.positions import load, loads, new
from gourdian.model.state import Move, State, View

# Never lazily: the first import of either package would take its name from the function.
from gourdian.puzzles import Puzzle, Puzzles, puzzles
from gourdian.review import JudgedTurn, Review, review

if _TYPE_CHECKING:
    from gourdian.games.pumpkin.bounds.bounding import bounds
    from gourdian.games.pumpkin.bounds.intervals import Bounds, Interval, PairBounds
    from gourdian.games.pumpkin.bounds.known_draws.verifying import Verification, verify
    from gourdian.matches.match import match
    from gourdian.matches.results import AgentResult, Difference, MatchResult
    from gourdian.matches.standalone import agent
    from gourdian.matches.tournament import Forfeit, Rating, TournamentResult, tournament
    from gourdian.studies.results import Study
    from gourdian.studies.study import study
    from gourdian.training.self_play import Training, train
    from gourdian.training.sharing import DeckTaken, share_rules, use_rules
else:
    # These bring in NumPy, which would double the time that the quick commands take to start.
    _LAZY = {
        "bounds": "games.pumpkin.bounds.bounding",
        "Bounds": "games.pumpkin.bounds.intervals",
        "Interval": "games.pumpkin.bounds.intervals",
        "PairBounds": "games.pumpkin.bounds.intervals",
        "verify": "games.pumpkin.bounds.known_draws.verifying",
        "Verification": "games.pumpkin.bounds.known_draws.verifying",
        "train": "training.self_play",
        "Training": "training.self_play",
        "agent": "matches.standalone",
        "share_rules": "training.sharing",
        "use_rules": "training.sharing",
        "DeckTaken": "training.sharing",
        "match": "matches.match",
        "AgentResult": "matches.results",
        "Difference": "matches.results",
        "MatchResult": "matches.results",
        "tournament": "matches.tournament",
        "TournamentResult": "matches.tournament",
        "Rating": "matches.tournament",
        "Forfeit": "matches.tournament",
        "study": "studies.study",
        "Study": "studies.results",
    }

    def __getattr__(name: str) -> object:
        if name == "rl":
            return _import_module("gourdian.rl")
        if name not in _LAZY:
            raise AttributeError(f"module 'gourdian' has no attribute {name!r}")
        return getattr(_import_module(f"gourdian.{_LAZY[name]}"), name)


__all__ = [
    "AgentError",
    "AgentResult",
    "Bounds",
    "DeckTaken",
    "Difference",
    "Engine",
    "Forfeit",
    "GourdianError",
    "GourdianWarning",
    "Hint",
    "IllegalMoveError",
    "InternalError",
    "Interval",
    "InvalidMoveError",
    "JudgedTurn",
    "MatchResult",
    "Move",
    "PairBounds",
    "PositionError",
    "Puzzle",
    "Puzzles",
    "Rating",
    "Review",
    "RulesError",
    "Solution",
    "State",
    "Study",
    "TournamentResult",
    "Training",
    "Turn",
    "UnknownCardsError",
    "Verification",
    "View",
    "__version__",
    "agent",
    "bounds",
    "hint",
    "load",
    "loads",
    "match",
    "new",
    "puzzles",
    "review",
    "share_rules",
    "solve",
    "study",
    "tournament",
    "train",
    "use_rules",
    "verify",
]

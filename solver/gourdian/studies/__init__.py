"""How a game, or a change of its rules, plays."""

from gourdian.studies.defaults import DEFAULT_AGENT, DEFAULT_FIT_GAMES, DEFAULT_STUDY_DEALS
from gourdian.studies.results import (
    CardFigures,
    Distribution,
    Figures,
    PairedDifference,
    SeatFigures,
    StudiedVariant,
)

__all__ = [
    "DEFAULT_AGENT",
    "DEFAULT_FIT_GAMES",
    "DEFAULT_STUDY_DEALS",
    "CardFigures",
    "Distribution",
    "Figures",
    "PairedDifference",
    "SeatFigures",
    "StudiedVariant",
]

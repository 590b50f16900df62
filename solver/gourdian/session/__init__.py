"""A game in progress with people in it, for any front end."""

from gourdian.model.observer import HandShownError
from gourdian.session.entering import Waiting
from gourdian.session.history import DroppedMove, PlayedMove, PlayedTurn, Revision
from gourdian.session.record_file import RecordFile, SaveError
from gourdian.session.session import Session
from gourdian.session.starting import DEFAULT_LEVEL, Seating, UnusedSettingError, new_record
from gourdian.session.worth import Worth, score_worth

__all__ = [
    "DEFAULT_LEVEL",
    "DroppedMove",
    "HandShownError",
    "PlayedMove",
    "PlayedTurn",
    "RecordFile",
    "Revision",
    "SaveError",
    "Seating",
    "Session",
    "UnusedSettingError",
    "Waiting",
    "Worth",
    "new_record",
    "score_worth",
]

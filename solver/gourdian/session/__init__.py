"""A game in progress with people in it, for any front end."""

from gourdian.model.costs import cost_in_words
from gourdian.model.observer import HandShownError
from gourdian.session.entering import Entry, Waiting, reason_for
from gourdian.session.history import PlayedMove, PlayedTurn
from gourdian.session.record_file import RecordFile, SaveError, is_as_saved
from gourdian.session.revisions import Correction, DroppedMove, Revision
from gourdian.session.session import Session
from gourdian.session.starting import DEFAULT_LEVEL, Seating, UnusedSettingError, new_record
from gourdian.session.story import Passage
from gourdian.session.teaching import find_large_mistake
from gourdian.session.worth import score_worth

__all__ = [
    "DEFAULT_LEVEL",
    "Correction",
    "DroppedMove",
    "Entry",
    "HandShownError",
    "Passage",
    "PlayedMove",
    "PlayedTurn",
    "RecordFile",
    "Revision",
    "SaveError",
    "Seating",
    "Session",
    "UnusedSettingError",
    "Waiting",
    "cost_in_words",
    "find_large_mistake",
    "is_as_saved",
    "new_record",
    "reason_for",
    "score_worth",
]

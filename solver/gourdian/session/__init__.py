"""A game in progress with people in it, for any front end."""

from gourdian.session.session import Session, dealt_game

__all__ = ["Session", "dealt_game"]

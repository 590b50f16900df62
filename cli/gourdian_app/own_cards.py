"""Choosing between the owner's saved cards and the shipped ones."""

from gourdian import RulesError
from gourdian.formats import Section
from gourdian.games import GAMES, SAVED, has_saved_rules, load_rules
from gourdian.model import Rules


def chosen_rules(game: str, request: Section) -> Rules:
    """The owner's cards if any are saved, unless the request asks for the shipped ones. It names no file."""
    are_own = has_saved_rules(GAMES[game]) and not request.value("shipped_rules", False)
    try:
        return load_rules(GAMES[game], SAVED if are_own else None)
    except RulesError:
        raise RulesError("your saved cards have a fault. Open Your own cards to put it right") from None

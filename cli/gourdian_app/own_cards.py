"""Choosing between the owner's saved cards and the shipped ones."""

from gourdian import RulesError
from gourdian.formats import Section
from gourdian.games import GAMES, SAVED, load_rules, saved_rules_path
from gourdian.model import Rules


def usual_rules(game: str) -> str | None:
    """The owner's own cards if any are saved, as in the terminal."""
    return SAVED if saved_rules_path(game).exists() else None


def chosen_rules(game: str, request: Section) -> Rules:
    """A request chooses between the owner's cards and the shipped ones. It can name no file."""
    try:
        return load_rules(GAMES[game], None if request.value("shipped_rules", False) else usual_rules(game))
    except RulesError:
        raise RulesError("your saved cards have a fault. Open Your own cards to put it right") from None

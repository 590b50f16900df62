"""Pages that teach a game."""

from gourdian.games import DEFAULT_GAME, GAMES, usual_variant
from gourdian.model import Variant
from gourdian_app.games.registry import interface_of
from gourdian_app.own_cards import chosen_rules
from gourdian_app.rendering import page
from gourdian_app.request import Action, Answer, Request


def cards_in_use(request: Request) -> Variant:
    """Those of the game that is named, or else those that a new game would have."""
    if request.name:
        with request.game() as game:
            return game.session.record.variant
    name = request.keys.choice("game", GAMES, DEFAULT_GAME)
    return usual_variant(GAMES[name], chosen_rules(name, request.keys))


def _rules_page(request: Request) -> Answer:
    variant = cards_in_use(request)
    title = f"How to play {interface_of(variant).title}"
    return page("learn/rules.html", title, variant=variant, name=request.name)


ACTIONS = {"page.rules": Action(_rules_page)}

"""Pages that teach a game: its rules, its strategy, and its highest scores."""

from gourdian.games import DEFAULT_GAME, GAMES, choose_variant, usual_variant
from gourdian.model import Variant
from gourdian_app.games.registry import interface_of
from gourdian_app.open_games import highest_scores
from gourdian_app.own_cards import chosen_rules
from gourdian_app.rendering import page
from gourdian_app.request import Action, Answer, Request


def cards_in_use(request: Request) -> Variant:
    """Those of the game that is named, or else those that a new game would have."""
    if request.name:
        return request.variant()
    name = request.keys.choice("game", GAMES, DEFAULT_GAME)
    return usual_variant(GAMES[name], chosen_rules(name, request.keys))


def _rules_page(request: Request) -> Answer:
    variant = cards_in_use(request)
    title = f"How to play {interface_of(variant).title}"
    return page("learn/rules.html", title, variant=variant, name=request.name)


def _strategy_page(request: Request) -> Answer:
    """For a game that is named, its own strategy; otherwise one for each way to play."""
    variant = cards_in_use(request)
    variants = (
        [variant] if request.name else [choose_variant(variant.game, players=n) for n in variant.seat_counts]
    )
    strategies = {one.strategy.title: one.strategy for one in variants}.values()
    return page("learn/strategy.html", "Strategy", variant=variant, strategies=strategies, name=request.name)


def _highest_page(_: Request) -> Answer:
    return page("learn/highest.html", "Highest scores", games=highest_scores())


ACTIONS = {
    "page.rules": Action(_rules_page),
    "page.strategy": Action(_strategy_page),
    "page.highest": Action(_highest_page),
}

"""The first screen, and choosing a game and who takes part."""

from collections.abc import Mapping

from gourdian.formats import Section
from gourdian.games import DEFAULT_GAME, GAMES, choose_variant, has_saved_rules
from gourdian.model import FIRST_TRAINING_DEAL, LEVELS, Record, Variant
from gourdian.session import DEFAULT_LEVEL, Seating
from gourdian_app.own_cards import chosen_rules
from gourdian_app.rendering import page
from gourdian_app.request import MAX_SEATS, Action, Answer, Request

PURPOSES = {"play": "Play", "follow": "Follow a real game", "hint": "Get a hint"}


def home_page() -> Answer:
    """It needs no store, since the list of games is asked for afterwards."""
    return page("home.html", "Games", "static/scripts/home.js", variants=_shipped_variants())


def setup_page(purpose: str, *, has_own_cards: bool) -> Answer:
    return page(
        "setup.html",
        PURPOSES[purpose],
        "static/scripts/setup.js",
        purpose=purpose,
        player_counts={name: list(game.seat_counts) for name, game in GAMES.items()},
        most_seats=MAX_SEATS,
        levels=LEVELS,
        usual_level=DEFAULT_LEVEL,
        last_deal=FIRST_TRAINING_DEAL - 1,
        variants=_shipped_variants(),
        has_own_cards=has_own_cards,
    )


def _shipped_variants() -> Mapping[str, Variant]:
    return {game: choose_variant(game) for game in GAMES}


def chosen_variant(keys: Section) -> Variant:
    """From the answers on the setup form."""
    game = GAMES[keys.choice("game", GAMES, DEFAULT_GAME)]
    players = keys.integer("players", 1, MAX_SEATS) if "players" in keys else None
    options = {name: keys.text(name) for name in game.option_values if name in keys}
    return game.create(chosen_rules(game.game, keys), players, **options)


def chosen_seating(request: Request) -> Seating:
    keys = request.keys
    return Seating(
        table=keys.boolean("follow", False),
        seat=request.optional_integer("seat", 1, MAX_SEATS),
        humans=request.optional_integer("humans", 1, MAX_SEATS),
        level=keys.choice("level", LEVELS) if "level" in keys else None,
        deal=request.optional_integer("deal", 0, FIRST_TRAINING_DEAL - 1),
    )


def _setup(request: Request) -> Answer:
    return setup_page(
        request.keys.choice("for", PURPOSES, "play"), has_own_cards=any(map(has_saved_rules, GAMES.values()))
    )


def _start(request: Request) -> Answer:
    variant = chosen_variant(request.keys)
    return {"name": request.games.add(chosen_seating(request).apply(Record(variant, variant.opening())))}


ACTIONS = {
    "page.home": Action(lambda _: home_page()),
    "page.new": Action(_setup),
    "games.start": Action(_start),
}

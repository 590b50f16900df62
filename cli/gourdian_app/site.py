"""The page's static files, which are the same for every host. A host adds its own `host.js` beside them."""

import json
from collections.abc import Iterator, Mapping
from importlib.resources import files
from itertools import product
from urllib.parse import urlencode

from markupsafe import Markup

from gourdian.games import DEFAULT_GAME, GAMES, choose_variant
from gourdian_app.actions.entry import new_table_page
from gourdian_app.actions.starting import PURPOSES, home_page, setup_page
from gourdian_app.games.registry import INTERFACES
from gourdian_app.rendering import render
from gourdian_app.request import Answer

# In cascade order.
_SHEETS = ("base", "controls", "board", "home", "entry", "game", "review", "cards", "learn")
_FOLDERS = ("static", "static/scripts", "static/styles", *(f"games/{game}" for game in INTERFACES))


def site_files(head: str = "", prefix: str = "", *, prerender: bool = False) -> dict[str, bytes]:
    """By relative path. `head` is HTML for index.html, and `prefix` leads from it to the other files.

    With `prerender` there are also the screens that need no store, for a host that takes time to start.
    """
    assets = {
        f"{folder}/{file.name}": file.read_bytes()
        for folder in _FOLDERS
        for file in files("gourdian_app").joinpath(folder).iterdir()
        if file.name.endswith((".js", ".css", ".svg"))
    }
    first_screens = {}
    for number, (route, page) in enumerate(_first_screens() if prerender else ()):
        first_screens[route] = f"first/{number}.json"
        assets[first_screens[route]] = json.dumps(page).encode()
    sheets = [
        *(f"static/styles/{name}.css" for name in _SHEETS),
        *(f"games/{game}/style.css" for game in INTERFACES),
    ]
    index = render(
        "index.html",
        head=Markup(head),
        prefix=prefix,
        sheets=sheets,
        home=home_page(),
        first_screens=first_screens,
    )
    return {"index.html": index.encode(), **assets}


def _first_screens() -> Iterator[tuple[str, Answer]]:
    """Each by its route, with the query sorted as the router sorts it."""
    yield "", home_page()
    for purpose in PURPOSES:
        yield (
            _route("new", {} if purpose == "play" else {"for": purpose}),
            setup_page(purpose, has_own_cards=False),
        )
    yield "table", new_table_page(choose_variant(DEFAULT_GAME), 1)
    for name, game in GAMES.items():
        for players in game.seat_counts:
            names = choose_variant(name, players=players).options
            for values in product(*(game.option_values[option] for option in names)):
                options = {option: _typed(value) for option, value in zip(names, values, strict=True)}
                variant = choose_variant(name, players=players, **options)
                for seat in range(1, players + 1):
                    query = {
                        "game": name,
                        "players": players,
                        **options,
                        **({"seat": seat} if players > 1 else {}),
                    }
                    yield _route("table", query), new_table_page(variant, seat)


def _typed(value: object) -> str:
    return ",".join(value) if isinstance(value, tuple) else str(value)


def _route(path: str, query: Mapping[str, object]) -> str:
    return f"{path}?{urlencode(sorted(query.items()))}" if query else path

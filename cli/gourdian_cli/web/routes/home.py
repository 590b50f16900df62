"""The first screen: starting a game, the list of games, and records passed in and out."""

from collections.abc import Mapping
from io import BytesIO
from urllib.parse import quote

from starlette.responses import Response

from gourdian import PositionError
from gourdian.formats import read_stream
from gourdian.games import GAMES, choose_variant, read_record
from gourdian.model import FIRST_TRAINING_DEAL, LEVELS
from gourdian.session import Seating, Waiting, new_record
from gourdian_cli.web.routing import Call, get, post, post_file
from gourdian_cli.web.setups import MAX_SEATS, PLAYER_COUNTS, chosen_rules, usual_rules
from gourdian_cli.web.spot import Spot

_GAMES_PER_PAGE = 12


def front_page(call: Call) -> Response:
    shelf = call.site.shelf
    names, first = shelf.names(), call.keys.integer("from", 0, 10**6, 0)
    last = first + _GAMES_PER_PAGE
    return call.site.page(
        "home.html",
        games=[shelf.summary(name) for name in names[first:last]],
        older=last if last < len(names) else None,
        variants={game: choose_variant(game) for game in GAMES},
    )


def setup_page(call: Call) -> Response:
    return call.site.page(
        "setup.html",
        purpose=call.keys.choice("for", ("play", "follow", "hint"), "play"),
        player_counts=PLAYER_COUNTS,
        levels=[(level, level.title()) for level in LEVELS],
        last_deal=FIRST_TRAINING_DEAL - 1,
        variants={game: choose_variant(game) for game in GAMES},
        has_own_rules=any(map(usual_rules, GAMES)),
    )


def start_game(call: Call) -> Mapping[str, object]:
    keys = call.keys
    game = keys.choice("game", GAMES)
    record = new_record(
        game,
        rules=chosen_rules(game, keys),
        players=call.optional_integer("players", 1, MAX_SEATS),
        crows=keys.text("crows", "") or None,
    )
    seating = Seating(
        table=keys.boolean("follow", False),
        seat=call.optional_integer("seat", 1, MAX_SEATS),
        humans=call.optional_integer("humans", 1, MAX_SEATS),
        level=keys.choice("level", LEVELS) if "level" in keys else None,
        deal=call.optional_integer("deal", 0, FIRST_TRAINING_DEAL - 1),
    )
    return {"name": call.site.shelf.add(seating.apply(record))}


def import_game(call: Call) -> Mapping[str, object]:
    """A saved game goes on as it began. Any other record or position is followed, as real cards."""
    text = read_stream(BytesIO(call.upload), "that file", PositionError)
    record = read_record(text, "that file", None, usual_rules)
    return {"name": call.site.shelf.add(Seating(table=record.deal is None).apply(record))}


def export_game(call: Call) -> Response:
    """Until the game is over, a record of several seats holds only what the seat at the device has seen."""
    with call.site.shelf.opened(call.name) as game:
        session, record = game.session, game.session.record
        Spot.read(call, session).require_holder()
        if record.variant.seats > 1 and not (session.is_followed or session.waiting == Waiting.OVER):
            record = record.seen_by(session.watcher)
        text = record.dumps()
    disposition = f"attachment; filename*=utf-8''{quote(call.name)}.toml"
    return Response(text, media_type="application/toml", headers={"Content-Disposition": disposition})


ROUTES = [
    get("/", front_page),
    get("/new", setup_page),
    post("/games", start_game),
    post_file("/import", import_game),
    get("/games/{name}/record", export_game),
]

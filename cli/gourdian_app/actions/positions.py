"""A position in a link: making the link, and opening one."""

from gourdian.session import Session
from gourdian_app import links
from gourdian_app.cursor import Cursor, is_own_decision
from gourdian_app.open_games import PUZZLE
from gourdian_app.rendering import board, page
from gourdian_app.request import Action, Answer, Request


def _link(request: Request) -> Answer:
    """The table that the page is looking at, with its rules, as the seat at the device sees it."""
    with request.game_as_seen() as game:
        view = Cursor.read(request, game.session).origin
    return {"route": f"position/{links.packed(view)}"}


def _position_page(request: Request) -> Answer:
    """Nothing is stored for a link that is only looked at."""
    record = links.unpacked(request.name)
    view = Session(record).view()
    values = {
        "board": board(view),
        "puzzle": (PUZZLE + request.name) * is_own_decision(view),
    }
    title, script = "What would you play here?", "static/scripts/position.js"
    return page("position.html", title, script, variant=record.variant, **values)


def _open_position(request: Request) -> Answer:
    return {"name": request.games.add(links.unpacked(request.name), "position-1")}


ACTIONS = {
    "game.link": Action(_link),
    "page.position": Action(_position_page),
    "position.open": Action(_open_position),
}

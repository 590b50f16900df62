"""Tapping a table in: for a new game that follows it, or to set a followed game's table right."""

from collections.abc import Mapping

from starlette.responses import Response

import gourdian
from gourdian import GourdianError, PositionError, State
from gourdian.games import DEFAULT_GAME, GAMES, load_rules, read_draft
from gourdian.model import Record, Rules, variant_of
from gourdian.session import Seating, Session
from gourdian_cli.web.rendering import Fields, board, sentence
from gourdian_cli.web.routing import Call, get, post
from gourdian_cli.web.setups import MAX_SEATS, card_names, chosen_rules
from gourdian_cli.web.spot import require_revision


def new_table_page(call: Call) -> Response:
    keys = call.keys
    game = keys.choice("game", GAMES, DEFAULT_GAME)
    opening = gourdian.new(
        game,
        players=call.optional_integer("players", 1, MAX_SEATS),
        crows=keys.text("crows", "") or None,
        rules=chosen_rules(game, keys),
        deal=0,
    )
    return _page(call, opening.view(keys.integer("seat", 1, len(opening.scores), 1) - 1), None)


def game_table_page(call: Call) -> Response:
    with call.site.shelf.opened(call.name) as game:
        return _page(call, _followed(game.session).view(), call.site.shelf.revision(call.name))


def _page(call: Call, view: gourdian.View, revision: str | None) -> Response:
    """A new table starts from the public numbers of an opening, and a game's from the whole of its view."""
    variant = variant_of(view)
    return call.site.page(
        f"entry/{variant.game}.html",
        name=call.name,
        revision=revision,
        variant=variant,
        cards=card_names(variant),
        table=view.to_dict(),
        seat=view.viewer + 1,
    )


def check(call: Call) -> Mapping[str, object]:
    draft = read_draft(_table(call), _rules(call))
    fault = draft.fault
    return {
        "board": board(draft.variant, draft.table),
        "fault": fault and {"message": sentence(_told(fault)), "key": fault.key, "places": fault.places},
    }


def _told(fault: PositionError) -> str:
    """The message without a file's name."""
    return ": ".join(filter(None, [" ".join(fault.key).replace("_", " "), fault.cause]))


def follow_table(call: Call) -> Mapping[str, object]:
    return {"name": call.site.shelf.add(Seating(table=True).apply(Record.at(_state(call))))}


def set_table(call: Call) -> Mapping[str, object]:
    state = _state(call)
    with call.site.shelf.opened(call.name) as game:
        require_revision(call)
        _followed(game.session).set_table(state)
        return {"name": game.name}


def _followed(session: Session) -> Session:
    if not session.is_followed:
        raise GourdianError("only a game with real cards has a table to set right")
    return session


def _table(call: Call) -> Fields:
    call.keys.section("table").choice("game", GAMES)
    table: Fields = call.values["table"]
    return table


def _rules(call: Call) -> Rules:
    if call.name:
        with call.site.shelf.opened(call.name) as game:
            return game.session.record.variant.rules
    name = call.keys.section("table").choice("game", GAMES)
    return load_rules(GAMES[name], chosen_rules(name, call.keys))


def _state(call: Call) -> State:
    draft = read_draft(_table(call), _rules(call))
    if draft.fault is not None:
        raise GourdianError(_told(draft.fault))
    assert draft.state is not None
    return draft.state


ROUTES = [
    get("/table", new_table_page),
    post("/table", follow_table),
    post("/table/check", check),
    get("/games/{name}/table", game_table_page),
    post("/games/{name}/table", set_table),
    post("/games/{name}/table/check", check),
]

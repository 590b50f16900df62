"""Tapping a table in: for a new game that follows it, or to set a followed game's table right."""

from gourdian import GourdianError, State, View
from gourdian.games import GAMES, TableDraft, amend_draft, has_saved_rules, read_draft
from gourdian.model import Data, Record, Variant, variant_of
from gourdian.session import Seating, Session
from gourdian_app.actions.starting import chosen_variant
from gourdian_app.games.registry import interface_of
from gourdian_app.own_cards import chosen_rules
from gourdian_app.rendering import page
from gourdian_app.request import Action, Answer, Request
from gourdian_app.wording import sentence


def new_table_page(variant: Variant, seat: int, cards_note: str = "") -> Answer:
    """It starts from the public numbers of an opening."""
    opening = State(variant, variant.opening())
    opening.draw_from(0)
    return _page(opening.view(seat - 1), "Tap in the table", name="", revision="", cards_note=cards_note)


def _page(view: View, title: str, **values: object) -> Answer:
    variant = variant_of(view)
    return page(
        f"{variant.game}/templates/entry.html",
        title,
        f"games/{variant.game}/entry.js",
        variant=variant,
        cards=interface_of(variant).card_names(variant),
        table=view.to_dict(),
        seat=view.viewer + 1,
        **values,
    )


def _table_page(request: Request) -> Answer:
    if request.name:
        with request.game() as game:
            view, values = _followed(game.session).view(), {"name": game.name, "revision": game.entry.version}
        return _page(view, "Set the table right", cards_note="", **values)
    variant = chosen_variant(request.keys)
    whose = "the shipped cards" if request.keys.value("shipped_rules", False) else "your own cards"
    return new_table_page(
        variant, request.keys.integer("seat", 1, variant.seats, 1), whose * has_saved_rules(type(variant))
    )


def _followed(session: Session) -> Session:
    if not session.is_followed:
        raise GourdianError("only a game with real cards has a table to set right")
    return session


def _draft(request: Request, session: Session | None) -> TableDraft:
    """For a game's table, the request has only the keys that the person changed."""
    keys = request.keys.section("table")
    table: Data = request.values.get("table", {})
    if session is not None:
        return amend_draft(_followed(session).view(), table)
    return read_draft(table, chosen_rules(keys.choice("game", GAMES), request.keys))


def _check(request: Request) -> Answer:
    session = None
    if request.name:
        with request.game_as_seen() as game:
            session = Session(game.session.record.copy())
    try:
        draft = _draft(request, session)
    except GourdianError as fault:
        return {"fault": {"message": sentence(str(fault)), "key": fault.key, "places": fault.places}}
    interface = interface_of(draft.variant)
    answer: Answer = {
        "board": interface.relabelled(draft.variant.presenter.svg(draft.table)),
        "notes": list(map(interface.plain, draft.notes)),
        "fault": None,
    }
    if draft.fault is not None:
        answer["fault"] = {"message": _problem(draft), "key": draft.fault.key, "places": draft.fault.places}
    return answer


def _problem(draft: TableDraft) -> str:
    return interface_of(draft.variant).plain(sentence(draft.problem or ""))


def _state(request: Request, session: Session | None) -> State:
    draft = _draft(request, session)
    if draft.state is None:
        raise GourdianError(_problem(draft))
    return draft.state


def _send(request: Request) -> Answer:
    if not request.name:
        return {"name": request.games.add(Seating(table=True).apply(Record.at(_state(request, None))))}
    with request.game_as_seen() as game:
        if request.keys.section("table").names():
            game.session.set_table(_state(request, game.session))
        return {"name": game.name}


ACTIONS = {"page.table": Action(_table_page), "table.check": Action(_check), "table.send": Action(_send)}

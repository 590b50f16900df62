"""The game's screen, as the person at the device may see it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from gourdian.errors import counted
from gourdian.games.farmageddon import what_is_due
from gourdian.session import PlayedTurn, Revision, Session, Waiting
from gourdian_cli.terminal.drawing import result
from gourdian_cli.web import taps
from gourdian_cli.web.rendering import Fields, board
from gourdian_cli.web.setups import card_names
from gourdian_cli.web.site import Site
from gourdian_cli.web.spot import Mode, Spot, is_own_decision

_PROMPTS = {
    "pumpkin": {
        "play": "Tap a card, then a lit place.",
        "move": "Tap a plot to move, then its new cell.",
        "scarecrow": "Tap a plot for the scarecrow, or go without.",
        "crow": "Tap where the crow lands.",
        "discard": "Keep the hand, or discard.",
    },
    "farmageddon": {
        "play": "Tap a card, or a ripe crop.",
        "take": "Which card is taken?",
        "close": "Buy, discard or end the turn.",
    },
}
_ANIMATED = ("kind", "seat", "cell", "counted", "seeds", "crow", "from", "to", "space", "money")


def screen(
    site: Site, name: str, spot: Spot, *, since: int | None = None, revision: Revision | None = None
) -> Mapping[str, object]:
    """`since` is how many moves there were before those to animate. `revision` is an undo or a correction."""
    session = spot.session
    common = {"name": name, "revision": site.shelf.revision(name)}
    if spot.is_covered:
        cover = site.html("game/cover.html", seat=session.watcher + 1, variant=session.record.variant)
        return {**common, "html": cover, "spot": {}, "choices": [], "effects": [], "next": "person"}
    view, desk = spot.rehearse()
    table, history, variant = view.to_dict(), session.history(spot.viewer), session.record.variant
    choices = taps.choices(table, desk.choices() if desk else [])
    asks_person = desk is not None and desk.waiting in (Waiting.MOVE, Waiting.DRAW)
    can_hint = is_own_decision(spot.origin()) and spot.mode != Mode.CORRECT
    html = site.html(
        "game/screen.html",
        name=name,
        variant=variant,
        session=session,
        spot=spot,
        table=table,
        view=view,
        board=board(variant, table, [[], played] if (played := spot.played()) else [], tappable=True),
        outcome=result(view) if view.is_over else "",
        prompt=_prompt(desk, table, choices),
        asks_person=asks_person,
        can_hint=can_hint,
        choices=choices,
        keypad=taps.keypad(choices),
        cards=card_names(variant),
        history=history,
        turn=None if spot.mode == Mode.PLAY else spot.turn(),
        news=_news(session, history),
        dropped=revision.to_dict()["dropped"] if revision else [],
    )
    return {
        **common,
        "html": html,
        "spot": {} if spot.mode == Mode.PLAY else {"mode": spot.mode, "at": spot.at, "line": spot.line},
        "choices": list(map(asdict, choices)),
        "effects": [] if since is None else list(map(_animated, session.effects(since))),
        "next": _next(spot, can_hint),
        "follows": session.is_followed,
    }


def _next(spot: Spot, can_hint: bool) -> str:
    """What the page should ask for once it has drawn this."""
    if spot.mode == Mode.PLAY and spot.session.waiting in (Waiting.ENGINE, Waiting.OVER):
        return "engine" if spot.session.waiting == Waiting.ENGINE else "worth"
    return "hint" if can_hint else "person"


def _prompt(desk: Session | None, table: Fields, choices: Sequence[taps.Choice]) -> str:
    if desk is None or desk.waiting == Waiting.OVER:
        return ""
    if desk.waiting == Waiting.ENGINE:
        return "Thinking…"
    if desk.waiting == Waiting.DRAW:
        return f"Tap what you drew: {counted(desk.draws_due(), 'card')} to go."
    if table.get("offer"):
        return what_is_due(table)
    if table["phase"] == "play" and desk.mover != desk.watcher:
        return "Tap what they played, then where."
    if table["phase"] == "play" and all(" " not in text for text in desk.choices()):
        return "No card can be played." if table["game"] == "pumpkin" else "Buy, or end the turn."
    if table["phase"] == "crow" and any(len(choice.taps) > 1 for choice in choices):
        return "Tap a crow, then where it lands."
    may_close = any(choice.text.startswith(("end", "discard")) for choice in choices)
    if (table["game"], table["phase"]) == ("farmageddon", "play") and not may_close:
        return "Tap a card, or a ripe crop. Compost is still due."
    return _PROMPTS[table["game"]].get(table["phase"], "")


def _news(session: Session, history: Sequence[PlayedTurn]) -> list[PlayedTurn]:
    """The turns that others have taken since the watcher's last."""
    turns = [turn for turn in history if turn.kind == "turn"]
    if turns and turns[-1].number == session.turn_number and turns[-1].player == session.watcher:
        turns.pop()
    own = [index for index, turn in enumerate(turns) if turn.player == session.watcher]
    return turns[own[-1] + 1 if own else 0 :]


def _animated(effect: Fields) -> Fields:
    return {key: effect[key] for key in _ANIMATED if key in effect}

"""The game's screen, as the person at the device may see it."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from gourdian import GourdianError
from gourdian.errors import counted
from gourdian.session import Session, Waiting
from gourdian_app.cursor import Cursor, Mode
from gourdian_app.games.interface import Choice, Situation
from gourdian_app.games.registry import interface_of
from gourdian_app.open_games import OpenGame
from gourdian_app.rendering import board, render
from gourdian_app.request import Answer, Request
from gourdian_app.wording import sentence

_WHEN_NO_MOVE_IS_ASKED = {
    Mode.LOOK: "An earlier table. Its moves are told below.",
    Mode.TRY: "That is the whole turn.",
    Mode.RETRY: "That is the whole turn.",
}


def screen(
    request: Request, game: OpenGame, cursor: Cursor, *, since: int | None = None, said: Sequence[str] = ()
) -> Answer:
    """`since` is how many moves there were before those just made. `said` is for the seat that asked, and is
    dropped if the device is now to be passed on."""
    session, variant, notice = game.session, game.session.record.variant, game.take_notice()
    common = {
        "name": game.name,
        "revision": game.entry.version,
        "successor": request.games.successor(game.name),
        "is_shared": cursor.is_shared,
        "is_covered": cursor.is_covered,
        "follows": session.is_followed,
    }
    if cursor.is_covered:
        html = render("game/cover.html", seat=session.watcher + 1, variant=variant, notice=notice)
        return common | {
            "html": html,
            "cursor": {},
            "choices": [],
            "motions": [],
            "said": "",
            "next": "person",
        }
    interface, (view, desk) = interface_of(variant), cursor.rehearsal
    situation = Situation(view, desk)
    choices = interface.choices(situation)
    played = cursor.played()
    html = render(
        "game/screen.html",
        name=game.name,
        is_puzzle=game.is_puzzle,
        variant=variant,
        session=session,
        cursor=cursor,
        situation=situation,
        table=situation.table,
        view=view,
        board=board(variant, situation.table, [[], played] if played else [], tappable=True),
        prompt=_prompt(cursor, situation, choices),
        choices=choices,
        keypad=_keypad(choices),
        cards=interface.card_names(variant),
        notice=notice,
        **_correction(cursor),
    )
    effects = [] if since is None else session.effects(since, cursor.viewer)
    news = [] if since is None else _just_happened(session, since, cursor.viewer)
    return common | {
        "html": html,
        "cursor": cursor.to_dict(),
        "choices": list(map(asdict, choices)),
        "motions": [asdict(interface.motion(effect)) for effect in effects],
        "said": interface.plain(" ".join([*said, *news])),
        "next": _next(cursor),
    }


def _next(cursor: Cursor) -> str:
    """What the page should ask for once it has drawn this."""
    if cursor.mode == Mode.PLAY and cursor.session.waiting in (Waiting.ENGINE, Waiting.OVER):
        return "engine" if cursor.session.waiting == Waiting.ENGINE else "worth"
    return "hint" if cursor.can_hint else "judge" if cursor.can_be_judged else "person"


def _prompt(cursor: Cursor, situation: Situation, choices: Sequence[Choice]) -> str:
    desk = situation.desk
    if desk is None or desk.waiting == Waiting.OVER:
        return _WHEN_NO_MOVE_IS_ASKED.get(cursor.mode, "Save it, or cancel.")
    if desk.waiting == Waiting.ENGINE:
        return "Thinking…"
    if desk.waiting == Waiting.DRAW:
        return f"Tap what you drew: {counted(desk.draws_due(), 'card')} to go."
    return interface_of(situation.variant).prompt(situation, choices)


def _keypad(choices: Sequence[Choice]) -> list[str]:
    """The cards that must be tapped but are not on the board."""
    taps = (tap for choice in choices for tap in choice.taps)
    return list(dict.fromkeys(tap.removeprefix("card:") for tap in taps if tap.startswith("card:")))


def _correction(cursor: Cursor) -> dict[str, object]:
    try:
        return {"correction": cursor.correction(), "obstacle": ""}
    except GourdianError as fault:
        return {"correction": None, "obstacle": sentence(str(fault))}


def _just_happened(session: Session, since: int, viewer: int) -> Iterator[str]:
    """The viewer's own scores and fines, with their causes, and what others have just done to the viewer."""
    for turn in session.history(viewer, since):
        for move in turn.moves:
            before, after = (session.view_at(index, viewer).scores for index in (move.index, move.index + 1))
            if move.player == viewer and before != after:
                yield move.words
    for passage in session.news(viewer, since):
        if passage.affects_you and passage.player != viewer:
            yield from passage.sentences

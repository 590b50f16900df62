"""The game's screen, as the person at the device may see it."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from gourdian import GourdianError
from gourdian.errors import counted
from gourdian.session import Passage, Session, Waiting
from gourdian_app.cursor import Cursor, Mode
from gourdian_app.games.interface import Choice, Situation
from gourdian_app.games.registry import interface_of
from gourdian_app.open_games import OpenGame
from gourdian_app.rendering import board, render
from gourdian_app.request import Answer, Request
from gourdian_app.wording import sentence

_WHEN_NO_MOVE_IS_ASKED = {
    Mode.LOOK: "The dashes show what was played.",
    Mode.TRY: "That is the whole turn.",
    Mode.RETRY: "That is the whole turn.",
}


def screen(
    request: Request, game: OpenGame, cursor: Cursor, *, since: int | None = None, said: Sequence[str] = ()
) -> Answer:
    """`since` is how many moves there were before those just made. `said` is for the seat that asked, and is
    dropped if the device is now to be passed on."""
    common = {
        "name": game.name,
        "revision": game.entry.version,
        "successor": request.games.successor(game.name),
        "is_shared": cursor.is_shared,
        "is_covered": cursor.is_covered,
        "follows": game.session.is_followed,
    }
    return common | (_cover(game) if cursor.is_covered else _table(game, cursor, since, said))


def _cover(game: OpenGame) -> Answer:
    seat, variant = game.session.watcher + 1, game.session.record.variant
    html = render("game/cover.html", seat=seat, variant=variant, notice=game.take_notice())
    return {
        "html": html,
        "cursor": {},
        "choices": [],
        "motions": [],
        "said": "",
        "own_scores": "",
        "done_to_you": "",
        "next": "person",
    }


def _table(game: OpenGame, cursor: Cursor, since: int | None, said: Sequence[str]) -> Answer:
    session, situation = game.session, Situation(*cursor.after_line)
    interface, played = interface_of(situation.variant), cursor.played()
    choices = interface.choices(situation)
    html = render(
        "game/screen.html",
        game=game,
        name=game.name,
        variant=situation.variant,
        interface=interface,
        session=session,
        cursor=cursor,
        situation=situation,
        table=situation.table,
        board=board(situation.view, [[], played] if played else [], tappable=True),
        prompt=_prompt(cursor, situation, choices),
        choices=choices,
        keypad=_keypad(choices),
        cards=interface.card_names(situation.variant),
        news=_news(session, cursor.viewer, since) if cursor.mode == Mode.PLAY else [],
        notice=game.take_notice(),
        **_correction(cursor),
    )
    since = len(session) if since is None else since
    return {
        "html": html,
        "cursor": cursor.to_dict(),
        "choices": list(map(asdict, choices)),
        "motions": [asdict(interface.motion(effect)) for effect in session.effects(since, cursor.viewer)],
        "said": interface.plain(" ".join(said)),
        "own_scores": interface.plain(" ".join(_own_scores(session, cursor.viewer, since))),
        "done_to_you": interface.plain(" ".join(_done_to(session, cursor.viewer, since))),
        "next": _next(cursor),
    }


def _next(cursor: Cursor) -> str:
    """What the page should ask for once it has drawn this."""
    if cursor.mode == Mode.PLAY and cursor.session.waiting in (Waiting.ENGINE, Waiting.OVER):
        return "engine" if cursor.session.waiting == Waiting.ENGINE else "worth"
    return "hint" if cursor.can_hint else "judge" if cursor.can_be_judged else "person"


def _prompt(cursor: Cursor, situation: Situation, choices: Sequence[Choice]) -> str:
    session = situation.session
    if session is None or session.waiting == Waiting.OVER:
        return _WHEN_NO_MOVE_IS_ASKED.get(cursor.mode, "Save it, or cancel.")
    if session.waiting == Waiting.ENGINE:
        return "Thinking…"
    if session.waiting == Waiting.DRAW:
        return f"Tap what you drew: {counted(session.draws_due(), 'card')} to go."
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


def _news(session: Session, viewer: int, since: int | None) -> list[Passage]:
    """All since the viewer's last choice, and that choice. What others did to the viewer comes first, and
    the viewer's own moves last."""
    start = session.last_decision(viewer)
    passages = session.news(viewer, max(start if since is None else min(start, since), 0))
    return sorted(passages, key=lambda passage: (passage.player == viewer, not passage.affects_you))


def _own_scores(session: Session, viewer: int, since: int) -> Iterator[str]:
    """With fines and prices, and their causes."""
    for turn in session.history(viewer, since):
        for move in turn.moves:
            before, after = (session.view_at(index, viewer).scores for index in (move.index, move.index + 1))
            if move.player == viewer and before != after:
                yield move.words


def _done_to(session: Session, viewer: int, since: int) -> Iterator[str]:
    for passage in session.news(viewer, since):
        if passage.affects_you and passage.player != viewer:
            yield from passage.sentences

"""Playing, following and correcting a game. Each change is answered with the whole screen."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from gourdian import GourdianError, IllegalMoveError
from gourdian.model import sentences
from gourdian.runtime import Slices, with_reports
from gourdian.session import Revision, Session, Waiting, find_large_mistake, reason_for, score_worth
from gourdian_app.charts import histogram
from gourdian_app.cursor import Cursor
from gourdian_app.games.interface import Situation
from gourdian_app.games.registry import interface_of
from gourdian_app.open_games import OpenGame
from gourdian_app.rendering import heading, page, render
from gourdian_app.request import Action, Answer, Request
from gourdian_app.screen import screen
from gourdian_app.store import MissingError, StaleError
from gourdian_app.wording import sentence


def _game_page(request: Request) -> Answer:
    with request.game() as game:
        variant = game.session.record.variant
    title = "A puzzle" if game.is_puzzle else heading(variant)
    return page("game/page.html", title, "static/scripts/game.js", variant=variant)


def _revision(request: Request) -> Answer:
    successor = request.games.successor(request.name)
    try:
        return {"revision": request.games.current(request.name)[0].version, "successor": successor}
    except MissingError:
        return {"revision": "", "successor": successor}


def _look(request: Request) -> Answer:
    with request.game() as game, _in_plain_words(game):
        return screen(request, game, Cursor.read(request, game.session))


@contextmanager
def _held(request: Request) -> Iterator[tuple[OpenGame, Cursor]]:
    """The game as the page shows it, for the seat that has the device."""
    with request.game_as_seen() as game, _in_plain_words(game):
        cursor = Cursor.read(request, game.session)
        cursor.require_holder()
        yield game, cursor


@contextmanager
def _in_plain_words(game: OpenGame) -> Iterator[None]:
    """A move is refused without its notation."""
    try:
        yield
    except IllegalMoveError as fault:
        reason = interface_of(game.session.record.variant).plain(reason_for(fault))
        raise GourdianError(f"that cannot be done: {reason}") from None


def _explain(request: Request) -> Answer:
    """What the last of the places is. If the taps were meant as a move, it first says why they make none."""
    with _held(request) as (_, cursor):
        situation, places = Situation(*cursor.after_line), request.keys.text("taps").split()
        interface = interface_of(situation.variant)
        is_refused = bool(places) and situation.asks_person and request.keys.boolean("as_move", False)
        if is_refused and situation.view.is_chance:
            reason = "First tap what you drew, under the board"
        else:
            reason = interface.why_not(situation, places) if is_refused else ""
        about = [interface.about(situation, place) for place in places[-1:]]
    return {"said": interface.plain(" ".join([reason and sentence(reason), *about]).strip())}


def _compose(request: Request) -> Answer:
    with _held(request) as (game, _):
        return {
            "move": interface_of(game.session.record.variant).composed_move(request.keys.section("answers"))
        }


def _enter(request: Request) -> Answer:
    with _held(request) as (game, cursor):
        before = len(game.session)
        entry = game.session.enter(request.keys.text("moves"))
        now = Cursor.now(game.session, cursor.holder)
        return screen(request, game, now, since=before, said=entry.sentences())


def _teach(request: Request) -> Slices[Answer]:
    """As `_enter`, unless the moves would finish a turn with a large mistake. Then nothing is made."""
    with _held(request) as (game, cursor):
        trial, number = Session(game.session.record.copy()), game.session.turn_number
        trial.enter(request.keys.text("moves"))
        turn = [move for one in cursor.history if one.number == number for move in one.entered]
    if (mistake := (yield from with_reports(find_large_mistake(trial)))) is None:
        return _enter(request)
    plain = interface_of(trial.record.variant).plain
    better = [*mistake.turn.why, "The better turn:", *sentences(mistake.turn.position, mistake.turn.best)]
    return {
        "question": plain(" ".join(mistake.sentences())),
        "better": plain(" ".join(better)),
        "has_begun": bool(turn),
    }


def _revised(request: Request, game: OpenGame, cursor: Cursor, revision: Revision) -> Answer:
    now = Cursor.now(game.session, cursor.holder)
    return screen(request, game, now, said=revision.sentences() if revision.player == now.viewer else ())


def _undo(request: Request) -> Answer:
    """A move that may be another person's is taken back only if the request has `agreed`."""
    with _held(request) as (game, cursor):
        whole_turn = request.keys.boolean("whole_turn", False)
        undone = game.session.next_undo(whole_turn)
        may_be_anothers = len(game.session.people) > 1 and not request.keys.boolean("agreed", False)
        if may_be_anothers and undone and undone.author != undone.player:
            return {"question": interface_of(game.session.record.variant).plain(undone.question())}
        return _revised(request, game, cursor, game.session.undo(whole_turn))


def _redo(request: Request) -> Answer:
    with _held(request) as (game, cursor):
        return _revised(request, game, cursor, game.session.redo())


def _correct(request: Request) -> Answer:
    with _held(request) as (game, cursor):
        if (correction := cursor.correction()) is None:
            raise GourdianError("there is no correction to save yet")
        return _revised(request, game, cursor, game.session.apply(correction))


def _engine_turn(request: Request) -> Slices[Answer]:
    """One engine's plan at a time, so that the page can show each. The game is held a slice at a time."""
    with request.game_as_seen() as game:
        session, before, version = game.session, len(game.session), game.entry.version
    with closing(session.engine_turn()) as work:
        while True:
            with request.game() as game:
                if game.session is not session or game.entry.version != version:
                    raise StaleError
                try:
                    next(work)
                except StopIteration:
                    return screen(request, game, Cursor.read(request, session), since=before)
            yield None


def _worth(request: Request) -> Slices[Answer]:
    with request.game() as game:
        if game.session.waiting != Waiting.OVER:
            raise StaleError("the game is not over")
        record = game.session.record.copy()
    worth = yield from score_worth(record)
    charts = [(seat, histogram(seat.scores, seat.score)) for seat in worth.seats if seat.scores]
    return {"html": render("game/worth.html", worth=worth, charts=charts, variant=record.variant)}


ACTIONS = {
    "page.game": Action(_game_page),
    "game.revision": Action(_revision),
    "game.look": Action(_look),
    "game.explain": Action(_explain),
    "game.compose": Action(_compose),
    "game.enter": Action(_enter),
    "game.teach": Action(_teach, "turns"),
    "game.undo": Action(_undo),
    "game.redo": Action(_redo),
    "game.correct": Action(_correct),
    "game.engine": Action(_engine_turn, "turns"),
    "game.worth": Action(_worth, "turns"),
}

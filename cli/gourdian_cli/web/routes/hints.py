"""A hint that sharpens as its search goes on, and the cost of a move of the player's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event
from time import monotonic

from starlette.exceptions import HTTPException
from starlette.responses import Response

from gourdian import Hint, Turn, View
from gourdian.engine import hint_fields
from gourdian.model import variant_of
from gourdian_cli.terminal.drawing.hints import gap_text, value_text
from gourdian_cli.web.rendering import Fields, board, render
from gourdian_cli.web.routing import Call, post
from gourdian_cli.web.searches import Report, Update
from gourdian_cli.web.spot import Mode, Spot, is_own_decision, require_revision

USUAL_SECONDS, MAX_SECONDS = 4, 30

_SECONDS_BEFORE_GIVING_WAY = 0.4  # to a hint that is waiting for a thread
_TURNS_SHOWN = 4


@dataclass(frozen=True)
class _Question:
    """All that a search needs from its game, which may go on meanwhile."""

    view: View
    line: tuple[str, ...]  # of the player's own, to value beside the best
    midway: View | None  # the table after the line, if more of its turn can be tapped there
    moves_made: int  # up to that table
    is_now: bool
    played: Sequence[Fields]

    def answer(self, hint: Hint, *, is_final: bool) -> Update:
        fields = hint_fields(self.view, hint)
        turns, asked, endings = (
            _rows(hint, getattr(hint, key), fields[key]) for key in ("turns", "asked", "alternatives")
        )
        longer = MAX_SECONDS if is_final else None
        return {
            "html": render(
                "game/hint.html",
                hint=hint,
                turns=turns,
                asked=asked,
                endings=endings,
                line=self.line,
                longer=longer,
            ),
            "take": render(
                "game/take.html",
                turn=[*asked, *turns][0],
                is_own=bool(asked),
                is_now=self.is_now,
                is_final=is_final,
            ),
            "board": self._board(hint),
        }

    def _board(self, hint: Hint) -> str:
        """Midway through a line, it has the moves that would finish the turn."""
        if self.midway is None:
            view, other = self.view, self.view.effects(hint.asked[0].moves) if hint.asked else self.played
            drawn = [turn for turn in (view.effects(hint.turns[0].moves), other) if turn]
        else:
            view, drawn = self.midway, [[], self.midway.effects(hint.asked[0].moves[self.moves_made :])]
        return board(variant_of(view), view.to_dict(), drawn, tappable=True)


def _rows(hint: Hint, turns: Sequence[Turn], fields: Sequence[Fields]) -> list[Fields]:
    return [
        {**row, "worth": value_text(hint, turn), "behind": _behind(hint, turn)}
        for turn, row in zip(turns, fields, strict=True)
    ]


def _behind(hint: Hint, turn: Turn) -> str:
    return "That is the best turn" if turn.moves == hint.turns[0].moves else gap_text(hint, turn)


def hint(call: Call) -> Response:
    site, seconds = call.site, call.keys.integer("seconds", 1, MAX_SECONDS, USUAL_SECONDS)
    with site.shelf.opened(call.name) as game:
        require_revision(call)
        spot = Spot.read(call, game.session)
        view = spot.origin()
        if spot.mode == Mode.CORRECT or not is_own_decision(view):
            raise HTTPException(409, "a hint is for when you have a move to choose")
        trial = spot.rehearse()[1] if spot.line else None
        midway, moves_made = (trial.view(), len(trial)) if trial else (None, 0)
        question = _Question(view, spot.line, midway, moves_made, spot.at == len(game.session), spot.played())

    def search(report: Report, stop: Event) -> Update:
        started = monotonic()

        def update(so_far: Hint) -> None:
            report(question.answer(so_far, is_final=False))
            if site.hints.has_queue and monotonic() - started > _SECONDS_BEFORE_GIVING_WAY:
                stop.set()

        asked = [", ".join(question.line)] if question.line else []
        found = site.engine().analyse(
            view, time=seconds, top=_TURNS_SHOWN, moves=asked, on_update=update, stop=stop
        )
        return question.answer(found, is_final=True)

    return site.hints.stream(search)


ROUTES = [post("/games/{name}/hint", hint)]

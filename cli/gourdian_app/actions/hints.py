"""A hint that sharpens as its search goes on, and the cost of a move of the player's own."""

from collections.abc import Sequence
from dataclasses import dataclass

from gourdian import Hint, Turn, View
from gourdian.engine import hint_fields
from gourdian.model import Data, variant_of
from gourdian.runtime import Slices, with_reports
from gourdian_app.cursor import Cursor
from gourdian_app.rendering import board, render
from gourdian_app.request import Action, Answer, Request
from gourdian_app.store import StaleError
from gourdian_app.wording import gap_text, value_text

USUAL_SECONDS, MAX_SECONDS = 4, 30

_TURNS_SHOWN = 4


@dataclass(frozen=True)
class _Question:
    """All that a search needs from its game, which may go on meanwhile."""

    view: View
    line: tuple[str, ...]  # of the player's own, to value beside the best
    midway: View | None  # the table after the line, if more of its turn can be tapped there
    moves_made: int  # up to that table
    is_now: bool
    played: Sequence[Data]

    def answer(self, hint: Hint, *, is_final: bool) -> Answer:
        fields, variant = hint_fields(self.view, hint), variant_of(self.view)
        turns, asked, endings = (
            _rows(hint, getattr(hint, key), fields[key]) for key in ("turns", "asked", "alternatives")
        )
        return {
            "html": render(
                "game/hint.html",
                table=self.view.to_dict(),
                variant=variant,
                hint=hint,
                turns=turns,
                asked=asked,
                endings=endings,
                line=self.line,
                longer=MAX_SECONDS if is_final else None,
            ),
            "take": render(
                "game/take.html",
                table=self.view.to_dict(),
                variant=variant,
                turn=[*asked, *turns][0],
                is_own=bool(asked),
                is_now=self.is_now,
                is_final=is_final,
            ),
            "board": self._board(hint),
            "marked": next(filter(None, [*hint.asked, *hint.turns][0].places), ()),
        }

    def _board(self, hint: Hint) -> str:
        """Midway through a line, it has the moves that would finish the turn."""
        if self.midway is None:
            view, other = self.view, self.view.effects(hint.asked[0].moves) if hint.asked else self.played
            drawn = [turn for turn in (view.effects(hint.turns[0].moves), other) if turn]
        else:
            view, drawn = self.midway, [[], self.midway.effects(hint.asked[0].moves[self.moves_made :])]
        return board(view, drawn, tappable=True)


def _rows(hint: Hint, turns: Sequence[Turn], fields: Sequence[Data]) -> list[Data]:
    return [
        row
        | {
            "worth": value_text(hint, turn),
            "behind": _behind(hint, turn),
            "places": turn.places,
            "answers": _answers(turn),
        }
        for turn, row in zip(turns, fields, strict=True)
    ]


def _answers(turn: Turn) -> list[tuple[str, Sequence[str]]]:
    """What follows each answer to the turn's offer."""
    answers = {"accepted": turn.offer.accepted, "declined": turn.offer.declined} if turn.offer else {}
    return [(outcome, answer.steps) for outcome, answer in answers.items() if answer]


def _behind(hint: Hint, turn: Turn) -> str:
    return "That is the best turn" if turn.moves == hint.turns[0].moves else gap_text(hint, turn)


def _hint(request: Request) -> Slices[Answer]:
    seconds = request.keys.integer("seconds", 1, MAX_SECONDS, USUAL_SECONDS)
    with request.game_as_seen() as game:
        cursor = Cursor.read(request, game.session)
        if not cursor.can_hint:
            raise StaleError("a hint is for when you have a move to choose")
        trial = cursor.after_line[1] if cursor.line else None
        midway, moves_made = (trial.view(), len(trial)) if trial else (None, 0)
        is_now = cursor.at == len(game.session)
        question = _Question(cursor.origin, cursor.line, midway, moves_made, is_now, cursor.played())
    search = request.engine.analyse_in_slices(
        question.view,
        time=seconds,
        top=_TURNS_SHOWN,
        moves=[", ".join(question.line)] if question.line else [],
        stop=request.stop,
    )
    hint = yield from with_reports(search, lambda so_far: question.answer(so_far, is_final=False))
    return question.answer(hint, is_final=True)


ACTIONS = {"game.hint": Action(_hint, "hints")}

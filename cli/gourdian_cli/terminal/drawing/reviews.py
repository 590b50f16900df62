"""A review in a terminal."""

from gourdian.engine import plus_or_minus
from gourdian.review import JudgedTurn, Review
from gourdian_app.wording import (
    comparison,
    cost_sentence,
    cost_text,
    explanation,
    kind_sentence,
    outcome,
    scale,
    totals_rows,
)
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.output import columns, labelled, styled, wrapped, wrapped_items

_WORST_SHOWN = 3
_TURN_HEADINGS = ("Turn", "Seat", "Luck", "Value", "Cost")


def _turn_cells(review: Review, turn: JudgedTurn) -> tuple[str, ...]:
    luck = f"{turn.luck * scale(review):+z.1f}" if turn.drawn else ""
    error = plus_or_minus(turn.value_stderr and turn.value_stderr * scale(review))
    value = f"{turn.value * scale(review):.1f}{error}"
    return str(turn.number), str(turn.player + 1), luck, value, cost_text(review, turn)


def draw(review: Review) -> list[str]:
    lines = []
    for turn in review.worst(_WORST_SHOWN):
        lines += [styled(cost_sentence(review, turn), bold=True), *drawing.draw(turn.position, turn.best)]
        lines += [*labelled(comparison(turn) | {"Why": " ".join(turn.why)}), ""]
    if kinds := review.kinds():
        lines += [styled("Mistakes by kind", bold=True), *(kind_sentence(review, kind) for kind in kinds), ""]
    return [
        *lines,
        *_every_turn(review),
        "",
        *columns(totals_rows(review)),
        "",
        *wrapped(outcome(review)),
        *wrapped(f"{explanation(review)} Brackets on a table mark the best turn."),
    ]


def _every_turn(review: Review) -> list[str]:
    heading, *figures = columns(
        [(*_TURN_HEADINGS, "|"), *((*_turn_cells(review, turn), "|") for turn in review.turns)]
    )
    margin = len(heading) - 1
    lines = [heading[:margin] + "Played"]
    for start, turn in zip(figures, review.turns, strict=True):
        lines += _beside(start[:margin], drawing.moves_text(turn.played))
        if turn.cost:
            lines += _beside(" " * margin, f"best: {drawing.moves_text(turn.best)}")
    return lines


def _beside(start: str, text: str) -> list[str]:
    return wrapped_items(text.split(", "), start, " " * (len(start) + 2))

"""A review in a terminal, and the words that its web page shares."""

from gourdian.engine import plus_or_minus
from gourdian.model import sentences
from gourdian.review import LEAST_CHANCE, LEAST_SCORE, JudgedTurn, Review
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.output import columns, labelled, styled, wrapped, wrapped_items

_WORST_SHOWN = 3
_TURN_HEADINGS = ("Turn", "Seat", "Luck", "Value", "Cost")


def scale(review: Review) -> int:
    """Chances are shown as percentages."""
    return 1 if review.value_kind == "score" else 100


def _cost_text(review: Review, turn: JudgedTurn) -> str:
    if turn.exact:
        return f"{turn.cost:.2f} exact"
    error = plus_or_minus(turn.stderr and turn.stderr * scale(review))
    return f"{turn.cost * scale(review):.1f}{error}" if turn.cost else "-"


def _turn_cells(review: Review, turn: JudgedTurn) -> tuple[str, ...]:
    luck = f"{turn.luck * scale(review):+z.1f}" if turn.drawn else ""
    value = f"{turn.value * scale(review):.1f}"
    return str(turn.number), str(turn.player + 1), luck, value, _cost_text(review, turn)


def totals_rows(review: Review) -> list[tuple[str, ...]]:
    factor = scale(review)
    rows: list[tuple[str, ...]] = [
        ("Seat", "Score", "Turns", "Mistakes", "Total cost", "Cost a turn", "Luck")
    ]
    for player, turns, mistakes, cost, luck in review.totals:
        seat, score, each = str(player + 1), str(review.end.scores[player]), cost / max(turns, 1)
        figures = f"{cost * factor:.1f}", f"{each * factor:.2f}", f"{luck * factor:+z.1f}"
        rows.append((seat, score, str(turns), str(mistakes), *figures))
    return rows


def cost_sentence(review: Review, turn: JudgedTurn) -> str:
    seat, unit = ("", "seeds") if scale(review) == 1 else (f" seat {turn.player + 1}", "points")
    figure = _cost_text(review, turn).removesuffix(" exact") if turn.cost else "0"
    return f"Turn {turn.number} cost{seat} {'exactly' if turn.exact else 'about'} {figure} {unit}"


def comparison(turn: JudgedTurn) -> dict[str, str]:
    return {
        label: " ".join(sentences(turn.position, moves))
        for label, moves in (("Played", turn.played), ("Best", turn.best))
    }


def outcome(review: Review) -> str:
    stopped = "" if review.complete else " The review was stopped before the end of the record."
    return (drawing.result(review.end) if review.end.is_over else "The game is not over.") + stopped


def explanation(review: Review) -> str:
    value, unit = ("final score", "seeds") if scale(review) == 1 else ("chance to win", "percentage points")
    least = LEAST_SCORE if scale(review) == 1 else LEAST_CHANCE * scale(review)
    return (
        f"Value is the {value} to expect from the best turn, and cost is what the turn played gave up. "
        "Luck is what the player's own draws before the turn were worth, beyond the average draw. "
        f"All are in {unit}. A cost and its value are estimates unless marked exact, and luck always is. "
        f"± is the sampling error alone. A mistake is an exact cost, or one over both {least:g} and twice "
        "that error."
    )


def draw(review: Review) -> list[str]:
    heading, *figures = columns(
        [(*_TURN_HEADINGS, "|"), *((*_turn_cells(review, turn), "|") for turn in review.turns)]
    )
    margin = len(heading) - 1
    lines = [heading[:margin] + "Played"]
    for start, turn in zip(figures, review.turns, strict=True):
        lines += _beside(start[:margin], drawing.moves_text(turn.played))
        if turn.cost:
            lines += _beside(" " * margin, f"best: {drawing.moves_text(turn.best)}")
    for turn in review.worst(_WORST_SHOWN):
        lines += ["", styled(cost_sentence(review, turn), bold=True)]
        lines += [*drawing.draw(turn.position, turn.best), *labelled(comparison(turn))]
        lines += labelled({"Why": " ".join(turn.why)})
    return [
        *lines,
        "",
        *columns(totals_rows(review)),
        "",
        *wrapped(outcome(review)),
        *wrapped(f"{explanation(review)} Brackets on a table mark the best turn."),
    ]


def _beside(start: str, text: str) -> list[str]:
    return wrapped_items(text.split(", "), start, " " * (len(start) + 2))

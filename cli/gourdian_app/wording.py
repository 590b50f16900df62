"""Words for results, hints and reviews, which the page and the terminal share."""

from gourdian import GourdianError, Hint, State, Turn, View
from gourdian.engine import plus_or_minus
from gourdian.errors import TechnicalNote, capitalised, counted
from gourdian.model import Rules, sentences, variant_of
from gourdian.review import LEAST_CHANCE, LEAST_SCORE, JudgedTurn, MistakeKind, Review


def sentence(message: str) -> str:
    """The library's messages are clauses, made to follow "Error:"."""
    return capitalised(message) + "." * (not message.endswith((".", "?")))


def plain_fault(fault: GourdianError) -> str:
    """A fault in a form's value, with no file's name and no path of keys."""
    if not fault.cause:
        return sentence(str(fault))
    field = next((part for part in reversed(fault.key) if not part.isdecimal()), "").replace("_", " ")
    return sentence(": ".join(filter(None, [field, fault.cause])))


def untechnical(note: str | None) -> str:
    return note.plain if isinstance(note, TechnicalNote) else note or ""


def caveat(rules: Rules) -> str:
    """With its cause, for someone who has not read the manual."""
    return "The rulebook does not print the cards. " * bool(rules.assumed) + untechnical(rules.caveat)


def result(state: State | View) -> str:
    if not state.winners:
        return (
            f"The game is over, with a {variant_of(state).score_name} of {counted(state.scores[0], 'seed')}."
        )
    seats = " and ".join(str(player + 1) for player in state.winners)
    outcome = f"seat {seats} wins" if len(state.winners) == 1 else f"seats {seats} share the win"
    return f"The game is over: {outcome}."


def value_text(hint: Hint, turn: Turn) -> str:
    if turn.exact:
        return f"{turn.value:.2f}"
    scale, unit = (1, "") if hint.value_kind == "score" else (100, "%")
    return f"about {turn.value * scale:.1f}{unit}{plus_or_minus(turn.stderr and turn.stderr * scale)}"


def gap_text(hint: Hint, turn: Turn) -> str:
    size = abs(turn.gap)
    gap = f"{size:.2f} seeds" if hint.value_kind == "score" else f"{100 * size:.1f} points"
    if not float(gap.split()[0]):
        return "Level with the best"
    return f"Behind by {gap}" if turn.gap > 0 else f"Not advised, though ahead by {gap}"


def scale(review: Review) -> int:
    """Chances are shown as percentages."""
    return 1 if review.value_kind == "score" else 100


def unit(review: Review) -> str:
    return "seeds" if scale(review) == 1 else "points"


def cost_text(review: Review, turn: JudgedTurn) -> str:
    if turn.exact:
        return f"{turn.cost:.2f} exact"
    error = plus_or_minus(turn.stderr and turn.stderr * scale(review))
    return f"{turn.cost * scale(review):.1f}{error}" if turn.cost else "-"


def totals_rows(review: Review) -> list[tuple[str, ...]]:
    factor = scale(review)
    rows: list[tuple[str, ...]] = [
        ("Seat", "Score", "Turns", "Mistakes", "Total cost", "Cost a turn", "Luck")
    ]
    for totals in review.totals:
        player, turns, mistakes, cost, luck = totals
        seat, score, each = str(player + 1), str(review.end.scores[player]), totals.cost_a_turn
        figures = f"{cost * factor:.1f}", f"{each * factor:.2f}", f"{luck * factor:+z.1f}"
        rows.append((seat, score, str(turns), str(mistakes), *figures))
    return rows


def cost_sentence(review: Review, turn: JudgedTurn) -> str:
    seat = f" seat {turn.player + 1}" if len(review.totals) > 1 else ""
    figure = cost_text(review, turn).removesuffix(" exact") if turn.cost else "0"
    return f"Turn {turn.number} cost{seat} {'exactly' if turn.exact else 'about'} {figure} {unit(review)}"


def kind_sentence(review: Review, kind: MistakeKind) -> str:
    """As in "A free discard not used: 9 times, 14 seeds"."""
    times = "once" if len(kind.turns) == 1 else f"{len(kind.turns)} times"
    cost = f"{kind.cost * scale(review):.1f} {unit(review)}"
    whose = f"Seat {kind.player + 1}, " if len(review.totals) > 1 else ""
    return capitalised(f"{whose}{kind.kind}: {times}, {cost}")


def comparison(turn: JudgedTurn) -> dict[str, str]:
    return {
        label: " ".join(sentences(turn.position, moves))
        for label, moves in (("Played", turn.played), ("Best", turn.best))
    }


def outcome(review: Review) -> str:
    stopped = "" if review.complete else " The review was stopped before the end of the record."
    return (result(review.end) if review.end.is_over else "The game is not over.") + stopped


def explanation(review: Review) -> str:
    value, units = ("final score", "seeds") if scale(review) == 1 else ("chance to win", "percentage points")
    least = LEAST_SCORE if scale(review) == 1 else LEAST_CHANCE * scale(review)
    return (
        f"Value is the {value} to expect from the best turn, and cost is what the turn played gave up. "
        "Luck is what the player's own draws before the turn were worth, beyond the average draw. "
        f"All are in {units}. A cost and its value are estimates unless marked exact, and luck always is. "
        "± is about how far a longer search would move the figure. Any exact cost counts as a mistake. An "
        f"estimate counts if it is more than {least:g}, and more than twice its ±."
    )

"""A hint in words."""

from gourdian import Hint, State, Turn
from gourdian.errors import counted
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.output import styled, wrapped

_WORK = {"solver": "position", "expectimax": "evaluation", "ismcts": "iteration"}


def draw(state: State, hint: Hint) -> list[str]:
    if not hint.turns:
        return drawing.draw(state)
    best, *others = hint.turns
    seen = State(state._variant, state._timeline.view(state.player))
    lines = [*drawing.draw(seen, best.moves), "", *_best(state, hint)]
    for rank, turn in enumerate(others, start=2):
        lines += ["", f"{rank}. {_gap(hint, turn)}: {_value(hint, turn)}"]
        lines += wrapped(" ".join(drawing.steps(state, turn.moves)), "   ")
    work = f"{counted(hint.iterations, _WORK[hint.engine])}, {hint.seconds:.1f} s"
    return [
        *lines,
        "",
        f"Exact, by the solver ({work})." if hint.exact else f"Estimated by {hint.engine} ({work}).",
    ]


def brief(state: State, hint: Hint) -> list[str]:
    """For beside a table that is already drawn: the other turns get only their moves."""
    lines = _best(state, hint)
    for rank, turn in enumerate(hint.turns[1:], start=2):
        lines += wrapped(f"{rank}. {_gap(hint, turn)}: {', '.join(map(str, turn.moves))}")
    return lines


def _best(state: State, hint: Hint) -> list[str]:
    best, subject = hint.turns[0], "expected final score" if hint.value_kind == "score" else "chance to win"
    steps = [line for step in drawing.steps(state, best.moves) for line in wrapped(step, "   ")]
    return [styled(f"1. Best: {subject} {_value(hint, best)}", bold=True), *steps]


def _value(hint: Hint, turn: Turn) -> str:
    if hint.exact:
        return f"{turn.value:.2f}"
    scale, unit = (1, "") if hint.value_kind == "score" else (100, "%")
    error = "" if turn.stderr is None else f" ± {turn.stderr * scale:.1f}"
    return f"about {turn.value * scale:.1f}{unit}{error}"


def _gap(hint: Hint, turn: Turn) -> str:
    gap = f"{turn.gap:.2f} seeds" if hint.value_kind == "score" else f"{100 * turn.gap:.1f} points"
    return f"Behind by {gap}" if float(gap.split()[0]) else "Level with the best"

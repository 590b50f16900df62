import click

import gourdian
from gourdian.errors import counted
from gourdian.search.engine import ENGINES, ROLLOUTS
from gourdian.search.hints import DEFAULT_TOP
from gourdian_cli import drawing, options
from gourdian_cli.output import note, report, report_json, stop_on_signals, wrapped

_WORK = {"solver": "position", "expectimax": "evaluation", "ismcts": "iteration"}


@click.command("hint")
@options.position
@click.option("--time", type=float, metavar="S", help="Seconds to search.  [default: 2]")
@click.option("--iterations", type=int, metavar="N", help="Search this much, for the same hint every time.")
@click.option("--engine", type=click.Choice(ENGINES, case_sensitive=False), default="auto", show_default=True)
@click.option(
    "--rollout", type=click.Choice(ROLLOUTS, case_sensitive=False), help="For ismcts.  [default: simple]"
)
@click.option("--top", default=DEFAULT_TOP, show_default=True, metavar="K", help="How many turns to show.")
@click.option("--weights", type=options.FILE, metavar="FILE", help="Weights made by `gourdian train`.")
@options.threads
@options.memory
@options.seed
@options.rules
@options.as_json
def command(
    position: str,
    time: float | None,
    iterations: int | None,
    engine: str,
    rollout: str | None,
    top: int,
    weights: str | None,
    threads: int,
    memory: int,
    seed: int,
    rules: str | None,
    as_json: bool,
) -> None:
    """Rank the best turns, one for each different play.

    POS is a position file, a record, or - for standard input. The search sees only what the player to move
    has seen. Ctrl-C ends it early, with the best turns so far.

    \b
    Example:
      gourdian hint examples/midgame.toml --time 1
    """
    state = options.load_position(position, rules)
    with stop_on_signals() as stop, options.blamed_on(position):
        hint = gourdian.hint(
            state,
            time=time,
            iterations=iterations,
            engine=engine,
            rollout=rollout,
            top=top,
            threads=threads,
            seed=seed,
            memory=memory,
            weights=weights,
            stop=stop,
        )
    if as_json:
        report_json(
            _fields(state, hint), state._variant.rules, seed=seed, threads=threads, seconds=hint.seconds
        )
    else:
        report(_lines(state, hint), state._variant.rules)
    note(*hint.notes)


def _fields(state: gourdian.State, hint: gourdian.Hint) -> dict[str, object]:
    turns = [
        {
            "moves": [str(move) for move in turn.moves],
            "value": turn.value,
            "gap": turn.gap,
            "stderr": turn.stderr,
            "steps": drawing.steps(state, turn.moves),
        }
        for turn in hint.turns
    ]
    return {
        "turns": turns,
        "value": hint.value,
        "value_kind": hint.value_kind,
        "engine": hint.engine,
        "exact": hint.exact,
        "iterations": hint.iterations,
        "notes": hint.notes,
        "result": drawing.result_fields(state),
    }


def _lines(state: gourdian.State, hint: gourdian.Hint) -> list[str]:
    if not hint.turns:
        return drawing.draw(state)
    best, *others = hint.turns
    seen = gourdian.State(state._variant, state._timeline.view(state.player))
    subject = "expected final score" if hint.value_kind == "score" else "chance to win"
    lines = [*drawing.draw(seen, best.moves), ""]
    lines.append(click.style(f"1. Best: {subject} {_value(hint, best)}", bold=True))
    lines += [line for step in drawing.steps(state, best.moves) for line in wrapped(step, "   ")]
    for rank, turn in enumerate(others, start=2):
        lines += ["", f"{rank}. {_gap(hint, turn)}: {_value(hint, turn)}"]
        lines += wrapped(" ".join(drawing.steps(state, turn.moves)), "   ")
    work = f"{counted(hint.iterations, _WORK[hint.engine])}, {hint.seconds:.1f} s"
    return [
        *lines,
        "",
        f"Exact, by the solver ({work})." if hint.exact else f"Estimated by {hint.engine} ({work}).",
    ]


def _value(hint: gourdian.Hint, turn: gourdian.Turn) -> str:
    if hint.exact:
        return f"{turn.value:.2f}"
    scale, unit = (1, "") if hint.value_kind == "score" else (100, "%")
    error = "" if turn.stderr is None else f" ± {turn.stderr * scale:.1f}"
    return f"about {turn.value * scale:.1f}{unit}{error}"


def _gap(hint: gourdian.Hint, turn: gourdian.Turn) -> str:
    gap = f"{turn.gap:.2f} seeds" if hint.value_kind == "score" else f"{100 * turn.gap:.1f} points"
    return f"Behind by {gap}" if float(gap.split()[0]) else "Level with the best"

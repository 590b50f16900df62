import math

import click

import gourdian
from gourdian.errors import counted
from gourdian_cli import drawing, options
from gourdian_cli.output import note, report, report_json, stop_on_signals, wrapped

_REASONS = {
    "time": "the time ran out",
    "nodes": "it reached its limit of nodes",
    "memory": "the game is longer than its memory holds",
    "interrupt": "it was interrupted",
}


@click.command("solve")
@options.position
@click.option("--time", type=float, metavar="S", help="Seconds to search.  [default: 10]")
@click.option("--nodes", type=int, metavar="N", help="Stop after about this many positions.")
@options.memory
@options.threads
@options.rules
@options.as_json
def command(
    position: str,
    time: float | None,
    nodes: int | None,
    memory: int,
    threads: int,
    rules: str | None,
    as_json: bool,
) -> None:
    """Find the best expected solitaire score: exact, or between proven limits.

    POS is a position file, a record, or - for standard input. Ctrl-C ends the search early, with the limits
    proven so far.

    \b
    Example:
      gourdian solve examples/endgame.toml
    """
    state = options.load_position(position, rules)
    with stop_on_signals() as stop, options.blamed_on(position):
        solution = gourdian.solve(state, time=time, nodes=nodes, memory=memory, threads=threads, stop=stop)
    if as_json:
        fields = vars(solution) | {
            "moves": [str(move) for move in solution.moves],
            "result": drawing.result_fields(state),
        }
        report_json(fields, state._variant.rules, threads=threads, seconds=solution.seconds)
    else:
        report(_lines(state, solution), state._variant.rules)
    note(*solution.notes)


def _lines(state: gourdian.State, solution: gourdian.Solution) -> list[str]:
    lines = drawing.draw(state, solution.moves)
    if state.is_over:
        return lines
    work = f"{counted(solution.nodes, 'position')}, {solution.seconds:.1f} s"
    if solution.stopped is None:
        lines += [
            "",
            f"Expected final score with best play: {solution.lower:.4f}",
            f"This is exact ({work}).",
        ]
    else:
        # Rounded outwards, so that the printed limits are proven too.
        lower, upper = (
            math.floor(solution.lower * 100 + 1e-6) / 100,
            math.ceil(solution.upper * 100 - 1e-6) / 100,
        )
        lines += [
            "",
            f"Expected final score with best play: proven to be from {lower:.2f} to {upper:.2f}",
            f"Not solved: {_REASONS[solution.stopped]} ({work}).",
            f"An estimate, not proven: about {solution.estimate:.1f}",
        ]
    if solution.moves:
        lines += ["", "Best turn:" if solution.exact else "Best turn by that estimate:"]
        lines += [line for step in drawing.steps(state, solution.moves) for line in wrapped(step, "   ")]
    return lines

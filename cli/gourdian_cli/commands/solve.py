import math

import click

import gourdian
from gourdian.engine import result_fields
from gourdian.errors import counted
from gourdian.formats import OutputKind, check_distinct
from gourdian.games import DEFAULT_GAME
from gourdian.model import sentences, variant_of
from gourdian_cli import options
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.output import note, report, report_json, stop_on_signals, wrapped

_RECORD_OPENING = b"# The best line that gourdian solve found.\n"
_REASONS = {
    "time": "the time ran out",
    "nodes": "it reached its limit of nodes",
    "memory": "the game is longer than its memory holds",
    "stored": "this is the stored result, and --time searches on from it",
    "interrupt": "it was interrupted",
}
_LINE = OutputKind.starting_with("a line saved by solve", _RECORD_OPENING)


@click.command("solve")
@click.argument("position", metavar="[POS]", type=options.FILE, required=False)
@click.option("--time", type=float, metavar="S", help="Seconds to search.  [default: 10; --best-deal: 240]")
@click.option("--nodes", type=int, metavar="N", help="Stop after about this many positions.")
@click.option("--deal", type=int, metavar="N", help="Solve with this deal's draws known.")
@click.option("--order", metavar="CARDS", help='Solve with this deck known, top first: "2 4 5 ...".')
@click.option("--best-deal", is_flag=True, help="Find the highest score over all orders of the deck.")
@click.option("--crows", metavar="A,B", help="The crows, if there is no POS.  [default: aggressive,hungry]")
@options.file("--save-record", "With known draws: save the best line as a record, for `gourdian verify`.")
@options.memory
@options.threads
@options.rules
@options.as_json
def command(
    position: str | None,
    time: float | None,
    nodes: int | None,
    deal: int | None,
    order: str | None,
    best_deal: bool,
    crows: str | None,
    save_record: str | None,
    memory: int,
    threads: int,
    rules: RulesOption,
    as_json: bool,
) -> None:
    """Prove the best expected solitaire score, or bounds on it.

    POS is a position file, a record, or - for standard input. With --deal or --order the draws are known,
    POS may be left out for the opening, and the result is the best line found beside a proven upper bound.
    With --best-deal it is the best line on any deal.
    Ctrl-C ends the search early, with the bounds proven so far.

    \b
    Example:
      gourdian solve examples/endgame.toml
      gourdian solve --deal 7 --crows greedy,shy --save-record line.toml
      gourdian solve --best-deal --crows hungry,shy
    """
    if best_deal and (position, deal, order) != (None, None, None):
        raise click.UsageError(
            "--best-deal tries every deal from the opening; leave out POS, --deal and --order"
        )
    if deal is None and order is None and not best_deal and (position is None or save_record is not None):
        raise click.UsageError(
            "give a position, or --deal or --order, or --best-deal"
            if position is None
            else "--save-record needs --deal or --order, or --best-deal"
        )
    if position is not None and crows is not None:
        raise click.UsageError("a position names its own crows; leave out --crows")
    if save_record is not None:
        check_distinct({"POS": position, "--rules": rules.given, "--save-record": save_record})
        _LINE.check(save_record)
    if position is None:
        state = gourdian.new(crows=crows, rules=rules.load(DEFAULT_GAME).overlay())
    else:
        state = rules.record_from_file(position).state()
    with stop_on_signals() as stop, options.blamed_on(position or "the opening"):
        solution = gourdian.solve(
            state,
            time=time,
            nodes=nodes,
            deal=deal,
            order=order,
            best_deal=best_deal,
            memory=memory,
            threads=threads,
            stop=stop,
        )
    if as_json:
        fields = vars(solution) | {
            "moves": [str(move) for move in solution.moves],
            "result": result_fields(state),
        }
        report_json(fields, variant_of(state).rules, threads=threads, seconds=solution.seconds)
    else:
        report(
            (_lines if solution.record is None else _known_shuffle_lines)(state, solution),
            variant_of(state).rules,
        )
    note(*solution.notes)
    if save_record is not None and solution.record is not None:
        _LINE.write(save_record, _RECORD_OPENING + solution.record.encode())


def _verdict(solution: gourdian.Solution) -> str:
    work = f"{counted(solution.nodes, 'position')}, {solution.seconds:.1f} s"
    return (
        f"Not solved: {_REASONS[solution.stopped]} ({work})."
        if solution.stopped
        else f"This is exact ({work})."
    )


def _bounds(solution: gourdian.Solution) -> tuple[float, float]:
    """Rounded outwards, so that the printed bounds are proven too."""
    return math.floor(solution.lower * 100 + 1e-6) / 100, math.ceil(solution.upper * 100 - 1e-6) / 100


def _known_shuffle_lines(state: gourdian.State, solution: gourdian.Solution) -> list[str]:
    end = state.copy()
    turns: list[list[str]] = [[]]
    for move in solution.moves:
        drawing_now = end.is_chance
        end.push(move)
        turns[-1].append(str(move))
        turns += [[]] * (drawing_now and not end.is_chance)
    lower, upper = _bounds(solution)
    scope = " for every order of the deck" * (solution.objective == "best_deal")
    return [
        *(line for turn in turns for line in wrapped(", ".join(turn))),
        "",
        *drawing.draw(end),
        "",
        f"Best line found: {lower:g} seeds"
        if end.is_over
        else f"Best line found: {counted(end.scores[0], 'seed')} so far; proven to average {lower:g} or more",
        f"Proven upper bound{scope}: {upper:g}",
        _verdict(solution),
        *[_estimate(solution)] * (not solution.exact and solution.estimate > solution.lower),
    ]


def _estimate(solution: gourdian.Solution) -> str:
    return f"An estimate, not proven: about {solution.estimate:.1f}"


def _lines(state: gourdian.State, solution: gourdian.Solution) -> list[str]:
    lines = drawing.draw(state, solution.moves)
    if state.is_over:
        return lines
    subject = f"Expected {variant_of(state).score_name} with best play"
    if solution.exact:
        lines += ["", f"{subject}: {solution.lower:.4f}", _verdict(solution)]
    else:
        lower, upper = _bounds(solution)
        lines += [
            "",
            f"{subject}: proven to be from {lower:.2f} to {upper:.2f}",
            _verdict(solution),
            _estimate(solution),
        ]
    if solution.moves:
        lines += ["", "Best turn:" if solution.exact else "Best turn by that estimate:"]
        lines += [line for step in sentences(state, solution.moves) for line in wrapped(step, "   ")]
    return lines

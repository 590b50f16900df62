"""Puzzles in a terminal: asked one at a time, or printed with their answers at the end."""

from collections.abc import Sequence

import click

from gourdian import GourdianError, Puzzle
from gourdian.model import sentences, split_moves
from gourdian.puzzles import is_whole_turn, judge_in_slices
from gourdian.runtime import finish
from gourdian.session import cost_in_words
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.console import Console
from gourdian_cli.terminal.drawing.choices import draw_choices
from gourdian_cli.terminal.output import wrapped

_COMMANDS = ("undo", "answer", "quit")


def sheet(puzzles: Sequence[Puzzle]) -> list[str]:
    lines = []
    for number, puzzle in enumerate(puzzles, 1):
        lines += [f"Puzzle {number}. Find the best turn.", "", *drawing.draw(puzzle.position), ""]
    lines.append("Answers")
    for number, puzzle in enumerate(puzzles, 1):
        lines += wrapped(f"{number}. {drawing.moves_text(puzzle.moves)}. {_margin(puzzle)}")
    return lines


def ask_all(console: Console, puzzles: Sequence[Puzzle]) -> None:
    """Leaving early raises click.Abort."""
    console.tell("Type the best turn, whole or a move at a time; or undo, answer or quit. Tab completes.")
    solved = 0
    for number, puzzle in enumerate(puzzles, 1):
        console.tell("", f"Puzzle {number} of {len(puzzles)}.")
        solved += _ask(console, puzzle)
    console.tell("", f"You solved {solved} of {len(puzzles)} at the first try.")


def _ask(console: Console, puzzle: Puzzle) -> bool:
    """Whether the first try was right."""
    is_first_try = True
    while (turn := _ask_for_turn(console, puzzle)) is not None:
        judgement = finish(judge_in_slices(puzzle.position, turn))
        console.tell(judgement.verdict)
        if judgement.is_right:
            return is_first_try
        is_first_try = False
        if not console.confirm("Try again?", True):
            break
    best = " ".join(sentences(puzzle.position, puzzle.moves))
    console.tell(f"The best turn: {best} {_margin(puzzle)}", *(judgement.why if turn else ()))
    return False


def _ask_for_turn(console: Console, puzzle: Puzzle) -> list[str] | None:
    """None if the answer is asked for instead."""
    turn, drawn = list[str](), None
    while True:
        state = puzzle.position.copy()
        for move in turn:
            state.push(move)
        choices = [str(move) for move in state.legal_moves()]
        if drawn != turn:
            console.show(["", *drawing.draw(state), "", *draw_choices(state, choices)])
        drawn, only = turn, choices[0] if len(choices) == 1 else ""
        line = console.ask(f"You (Enter: {only})> " if only else "You> ", [*choices, *_COMMANDS]) or only
        match line.lower():
            case "quit":
                raise click.Abort
            case "answer":
                return None
            case "undo":
                turn = turn[:-1]
            case "" | "help" | "hint":
                console.tell("Type one of the choices, or undo, answer or quit.")
            case _:
                try:
                    is_whole = is_whole_turn(puzzle.position, longer := [*turn, *split_moves(line)])
                except GourdianError as fault:
                    console.refuse(fault)
                    continue
                if is_whole:
                    return longer
                turn = longer


def _margin(puzzle: Puzzle) -> str:
    seats = len(puzzle.position.scores)
    if puzzle.exact:
        return f"The next best turn costs {cost_in_words(puzzle.gap, True, seats)}."
    return f"You played {drawing.moves_text(puzzle.tempting)}."

from __future__ import annotations

from typing import Any

import click

import gourdian
from gourdian.errors import counted
from gourdian.games import choose_variants
from gourdian_cli import options
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal.output import note, progress_bar, report, report_json, stop_on_signals


@click.command("train")
@options.game
@click.option("--crows", metavar="A,B", help="Solitaire against two of the crows, or all for every pair.")
@options.players
@click.option("--time", type=float, metavar="S", help="Seconds to train for.  [default: 300]")
@click.option("--games", type=int, metavar="N", help="Train on this many games instead.")
@click.option("--threads", type=int, metavar="N", help="Threads to train on.  [default: all cores]")
@options.file("--start", 'Weights to start from, or "nothing".')
@click.option(
    "--layers",
    type=(int, int),
    metavar="N N",
    help="The sizes of the network's two layers, when it starts from nothing.  [default: 128 32]",
)
@options.file("--out", "Where to save; by default where hints look.")
@click.option("--resume", is_flag=True, help="Go on from the checkpoint of an unfinished run.")
@options.seed
@options.rules_or_saved
@options.as_json
def command(
    game: str, crows: str | None, players: int | None, rules: RulesOption, as_json: bool, **settings: Any
) -> None:
    """Fit the evaluator to your rules by self-play.

    It fits your saved rules, if you have any, for one pair of crows (by default Aggressive and Hungry), all
    six pairs together, or one number of players. It starts from the weights that a hint would use. Hints and
    matches with the same rules then find the result by themselves, unless it plays worse than what they use
    now. Ctrl-C saves a checkpoint.

    \b
    Example:
      gourdian train --rules examples/my-cards.toml --crows greedy,shy
    """
    variant, *others = choose_variants(game, rules.load(game).overlay(), players=players, crows=crows)
    label = "every pair of crows" if others else variant.label
    said: list[str] = []
    with stop_on_signals() as stop, progress_bar(1, "{l_bar}{bar}| {elapsed}<{remaining}{postfix}") as bar:

        def show_progress(status: gourdian.Training) -> None:
            if status.notes[len(said) :]:
                bar.clear()
                note(*status.notes[len(said) :])
                said[:] = status.notes
            score = "" if status.recent_score is None else f", scoring {status.recent_score:.1f}"
            bar.set_postfix_str(f"{status.games:,} games{score}", refresh=False)
            bar.update(status.fraction - bar.n)

        settings |= {"crows": crows, "players": players, "rules": variant.rules.overlay()}
        result = gourdian.train(game, **settings, progress=show_progress, stop=stop)
    if as_json:
        fields = vars(result) | {
            "path": str(result.path),
            "game": variant.game,
            "variant": "all" if others else label,
        }
        report_json(
            fields, variant.rules, seed=settings["seed"], threads=result.threads, seconds=result.seconds
        )
    else:
        done = f"{label} on {counted(result.games, 'game')} in {result.seconds:.0f} s"
        if result.finished:
            unused = "" if result.kept else ", but the weights in use play better"
            report([f"Trained {done}{unused}.", f"Saved in {result.path}"], variant.rules)
        else:
            advice = "Add --resume to the same command to finish."
            report(
                [f"Stopped at {result.fraction:.0%}: {done}.", f"Saved in {result.path}", advice],
                variant.rules,
            )
    note(*result.notes[len(said) :])

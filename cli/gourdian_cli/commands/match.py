from __future__ import annotations

from itertools import combinations

import click

import gourdian
from gourdian.errors import counted
from gourdian.games import game_named, load_rules
from gourdian_cli import options
from gourdian_cli.terminal.output import (
    columns,
    figure,
    note,
    progress_bar,
    report,
    report_json,
    stop_on_signals,
    wrapped,
)


@click.command("match")
@click.argument("agents", metavar="AGENT...", nargs=-1, required=True)
@options.game
@options.crows
@click.option("--deals", default=100, show_default=True, metavar="N", help="How many deals to play.")
@click.option("--first-deal", default=0, show_default=True, metavar="N", help="The number of the first.")
@click.option("--luck", is_flag=True, help="Also give means with the luck of the draws taken out.")
@click.option("--jobs", default=1, show_default=True, metavar="N", help="Processes to play in.")
@options.scheduler
@click.option(
    "--out", type=options.FILE, metavar="FILE", help="Add a line of JSON to this file for each game."
)
@click.option("--resume", is_flag=True, help="Keep the games in --out, and play only the rest.")
@options.seed
@options.rules
@options.as_json
def command(
    agents: tuple[str, ...],
    game: str,
    crows: str | None,
    deals: int,
    first_deal: int,
    luck: bool,
    jobs: int,
    scheduler: str | None,
    out: str | None,
    resume: bool,
    seed: int,
    rules: str | None,
    as_json: bool,
) -> None:
    """Compare agents on the same deals.

    With --crows each agent plays every deal alone. Otherwise each has a seat, and every deal is played in
    every rotation. Ctrl-C ends the match early, with the deals that are complete.

    \b
    An agent is one of these, with options after a colon:
      random, simple   any legal move; rules of thumb
      instant          the evaluator, with no search: weights=FILE
      auto, expectimax, ismcts
                       time=S (default 0.1) or iterations=N for each turn,
                       threads=N, memory=MB, weights=FILE; for ismcts also
                       rollout=simple|random|learned
      openspiel        OpenSpiel's ISMCTS: time=S or iterations=N
      python           target=module.Class, which has choose(view, rng)
    In solitaire any agent takes rules=FILE.

    \b
    Example:
      gourdian match instant simple --crows aggressive,hungry --deals 200
      gourdian match auto:time=0.002 simple --deals 4 --jobs 2
    """
    in_use = load_rules(game_named(game), rules)
    with stop_on_signals() as stop, progress_bar(0) as bar:

        def show_progress(done: int, total: int) -> None:
            if not bar.total:
                bar.total, bar.initial = total, done
            bar.update(done - bar.n)

        result = gourdian.match(
            agents,
            game=game,
            crows=crows,
            deals=deals,
            first_deal=first_deal,
            rules=in_use.overlay(),
            seed=seed,
            luck=luck,
            jobs=jobs,
            scheduler=scheduler,
            out=out,
            resume=resume,
            progress=show_progress,
            stop=stop,
        )
    if as_json:
        report_json(
            _fields(result) | {"first_deal": first_deal, "jobs": jobs},
            in_use,
            seed=seed,
            seconds=result.seconds,
        )
    else:
        report(_lines(result, crows is not None, luck), in_use)
    advice = " Add --resume to play the rest." if out else ""
    note(
        *result.notes,
        f"Stopped after {result.deals:,} of {deals:,} deals.{advice}" if result.interrupted else None,
    )


def _fields(result: gourdian.MatchResult) -> dict[str, object]:
    return {
        "deals": result.deals,
        "agents": [
            {key: value for key, value in vars(agent).items() if key != "scores"} for agent in result.agents
        ],
        "differences": [vars(difference) for difference in result.differences],
        "interrupted": result.interrupted,
        "notes": result.notes,
    }


def _lines(result: gourdian.MatchResult, solitaire: bool, luck: bool) -> list[str]:
    def row(
        name: str, score: float | None, of: gourdian.AgentResult | gourdian.Difference, sign: str
    ) -> list[str]:
        cells = [name, figure(score, of.stderr, sign, False)]
        cells += [figure(of.win_rate, of.win_stderr, sign, True)] * (not solitaire)
        return cells + [figure(of.adjusted, of.adjusted_stderr, sign, not solitaire)] * luck

    rows = [["Agent", "Score", *["Wins"] * (not solitaire), *["Less luck"] * luck]]
    rows += [
        row(f"{number}. {agent.name}", agent.mean_score, agent, "")
        for number, agent in enumerate(result.agents, 1)
    ]
    pairs = combinations(range(1, len(result.agents) + 1), 2)
    rows += [
        row(f"{a} less {b}", gap.mean, gap, "+")
        for (a, b), gap in zip(pairs, result.differences, strict=True)
    ]
    played = "each played alone by every agent" if solitaire else "each played in every rotation of seats"
    return [
        *columns(rows),
        "",
        *wrapped(f"Means ± standard errors over {counted(result.deals, 'deal')}, {played}."),
    ]

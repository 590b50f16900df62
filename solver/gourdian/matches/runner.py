"""`gourdian.match`."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from time import monotonic

from gourdian.errors import AgentError, GourdianError, shown, whole_number
from gourdian.formats.files import StrPath
from gourdian.games.catalogue import DEFAULT_GAME, RulesSource, choose_variant, game_named, load_rules
from gourdian.matches.agents import AgentSpec
from gourdian.matches.games import Referee, Setup
from gourdian.matches.journal import game_fields, open_journal
from gourdian.matches.results import MatchResult, summarise
from gourdian.model.evaluators import Library
from gourdian.model.state import FIRST_TRAINING_DEAL, MAX_DEAL
from gourdian.runtime.dispatch import checked_jobs, run_tasks
from gourdian.runtime.limits import MAX_SEED, Stop

DEFAULT_DEALS = 100
MAX_DEALS = 10_000_000


def match(
    agents: Sequence[str],
    *,
    game: str = DEFAULT_GAME,
    crows: str | Sequence[str] | None = None,
    deals: int = DEFAULT_DEALS,
    first_deal: int = 0,
    rules: RulesSource = None,
    seed: int = 0,
    luck: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    out: StrPath | None = None,
    resume: bool = False,
    progress: Callable[[int, int], None] | None = None,
    stop: Stop | None = None,
) -> MatchResult:
    """Compare agents on the same deals.

    With `crows` each agent plays every deal alone; otherwise each has a seat, and every deal is played in
    every rotation. `luck` adds means with the luck of the draws taken out, which have smaller errors.
    The games are played in `jobs` processes, or on the Dask cluster whose address is `scheduler`.
    `progress` is called with the games finished and the games in all.
    """
    started = monotonic()
    first_deal = whole_number("the first deal", first_deal, 0, MAX_DEAL - MAX_DEALS)
    numbers = range(first_deal, first_deal + whole_number("deals", deals, 1, MAX_DEALS))
    jobs = checked_jobs(jobs, scheduler)
    if resume and out is None:
        raise GourdianError("to resume, name the match's file (--out)")
    setup = _setup([agents] if isinstance(agents, str) else agents, game, crows, rules, seed, luck)
    library = Library()
    referee = Referee(setup, library)  # finds the weights, and any faulty agent, before a file is touched
    notes = tuple(dict.fromkeys(note for agent in referee.agents for note in agent.notes))
    if numbers[-1] >= FIRST_TRAINING_DEAL:
        notes += (f"Deals from {FIRST_TRAINING_DEAL:,} up are for training and tuning, not for reporting.",)

    with ExitStack() as stack:
        hashes = [variant.rules.hash for variant in referee.variants]
        journal = (
            None if out is None else stack.enter_context(closing(open_journal(out, setup, hashes, resume)))
        )
        games = {
            game.fixture: game
            for game in (journal.earlier if journal else [])
            if game.fixture.deal in numbers
        }
        to_play = (fixture for fixture in setup.fixtures(numbers) if fixture not in games)
        results = run_tasks(partial(Referee, setup, library), to_play, jobs, scheduler, stop)
        report = progress or (lambda done, total: None)
        report(len(games), len(numbers) * len(setup.agents))
        for result in stack.enter_context(closing(results)):
            if journal is not None:
                journal.add(game_fields(setup, result))
            games[result.fixture] = replace(result, moves="")
            report(len(games), len(numbers) * len(setup.agents))
    return summarise(setup, numbers, games, monotonic() - started, notes)


def _setup(
    agents: Sequence[str],
    game: str,
    crows: str | Sequence[str] | None,
    rules: RulesSource,
    seed: int,
    luck: bool,
) -> Setup:
    specs = [AgentSpec.parse(text) for text in agents]
    if len(specs) < (2 if crows is None else 1):
        raise GourdianError("a match needs an agent for each seat, or crows (--crows) for solitaire")
    variant = choose_variant(game, rules, players=len(specs) if crows is None else None, crows=crows)
    overlays = []
    for spec in specs:
        if "rules" in spec.options and variant.seats > 1:
            raise AgentError(
                f"agent {shown(spec.text)}: only in solitaire can an agent have rules of its own"
            )
        own = (
            load_rules(game_named(game), spec.options["rules"]) if "rules" in spec.options else variant.rules
        )
        overlays.append(own.overlay())
    return Setup(
        game=variant.game,
        seats=variant.seats,
        options=variant.options,
        agents=tuple(agents),
        rules=tuple(overlays),
        seed=whole_number("seed", seed, 0, MAX_SEED),
        luck=bool(luck),
    )

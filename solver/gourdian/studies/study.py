"""`gourdian.study`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from gourdian.errors import AgentError, GourdianError, shown, whole_number
from gourdian.games.catalogue import DEFAULT_GAME, RulesSource, choose_variants
from gourdian.matches.agents import AgentSpec, Entrant
from gourdian.matches.runner import Deal, Run, play_deals
from gourdian.matches.setup import Setup, deal_numbers
from gourdian.runtime.dispatch import checked_jobs
from gourdian.runtime.limits import Stop, checked_stop
from gourdian.studies.defaults import DEFAULT_AGENT, DEFAULT_FIT_GAMES, DEFAULT_STUDY_DEALS
from gourdian.studies.fitting import fitted_agents
from gourdian.studies.results import StudiedVariant, Study
from gourdian.studies.sample import Sample
from gourdian.studies.variation import Table, Variation
from gourdian.training.run import DEALS_PER_SEED


def study(
    game: str = DEFAULT_GAME,
    *,
    crows: str | Sequence[str] | None = None,
    players: int | None = None,
    rules: RulesSource = None,
    agent: Entrant = DEFAULT_AGENT,
    vary: str | None = None,
    fit_games: int | None = None,
    deals: int = DEFAULT_STUDY_DEALS,
    first_deal: int = 0,
    seed: int = 0,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[str, int, int], None] | None = None,
    stop: Stop | None = None,
) -> Study:
    """Measure how a game plays with one `agent` in every seat. `crows` may be "all", for every pair.

    `vary` is a text like "powers.refresh=8,4,false". Each value plays the same deals, and is compared with
    the first. An agent that uses weights is first fitted to each, by `fit_games` games of self-play (3,000);
    no saved weights are changed. `progress` is called with "fitting" or "playing", the games finished and
    the games in all. The other arguments are as for `match`.
    """
    started, report = monotonic(), progress or (lambda stage, done, total: None)
    numbers, jobs, stop = deal_numbers(first_deal, deals), checked_jobs(jobs, scheduler), checked_stop(stop)
    variants = choose_variants(game, rules, players=players, crows=crows)
    variation = None if vary is None else Variation.parse(vary)
    tables = variation.tables(variants) if variation else [Table(one.label, one, one) for one in variants]
    spec = AgentSpec.of(agent)
    if "rules" in spec.options:
        raise AgentError(f"agent {shown(spec.name)}: in a study, give the rules with --rules or --vary")
    setup = Setup.checked([spec] * variants[0].seats, variants[0], seed=seed, kind="study")
    if fit_games is not None and variation is None:
        raise GourdianError("games to fit on are only for a study that varies a rule (--vary)")
    fit_games = DEFAULT_FIT_GAMES if fit_games is None else fit_games
    fit_games = whole_number("the games to fit on", fit_games, 0, DEALS_PER_SEED)
    needs_fitting = variation is not None and spec.uses_weights

    with TemporaryDirectory(prefix="gourdian-") as folder:
        agents: list[AgentSpec] | None = [spec] * len(tables)
        if needs_fitting:
            spec.build(variants[0])  # a faulty agent is refused before the fitting, not after it
            fitting = partial(report, "fitting")
            agents = fitted_agents(
                spec, tables, Path(folder), games=fit_games, seed=setup.seed, progress=fitting, stop=stop
            )
        run = Run([], interrupted=True, seconds=0, notes=())
        if agents is not None:
            setup = setup.with_tables(zip((table.variant for table in tables), agents, strict=True))
            playing = partial(report, "playing")
            run = play_deals(setup, numbers, jobs=jobs, scheduler=scheduler, progress=playing, stop=stop)

    first_value = {place: table.variant for place, table in enumerate(tables[: len(variants)])}
    all_rules = [variants[0].rules, *(table.variant.rules for table in tables)]
    return Study(
        **vars(Sample(run.deals, first_value).figures()),
        game=variants[0].game,
        name=_joined_name(tables[: len(variants)], variation),
        agent=spec.name,
        unit=variants[0].accountant().unit,
        key=variation.dotted_key if variation else None,
        fit_games=fit_games if needs_fitting else 0,
        variants=tuple(_studied(tables, run.deals, len(variants) if variation else 1)),
        caveat=max(all_rules, key=lambda one: len(one.assumed)).caveat,
        interrupted=run.interrupted,
        seconds=monotonic() - started,
        notes=(*(_notes_on(tables) if variation else ()), *run.notes),
    )


def _studied(tables: Sequence[Table], deals: Sequence[Deal], baselines: int) -> Iterator[StudiedVariant]:
    """The first few tables are the baselines, and the others are compared with those in turn."""
    samples = [Sample(deals, {place: table.variant}) for place, table in enumerate(tables)]
    for place, (table, sample) in enumerate(zip(tables, samples, strict=True)):
        baseline = place % baselines
        yield StudiedVariant(
            **vars(sample.figures()),
            name=table.name,
            value=table.value,
            options=table.variant.options,
            rules_hash=table.variant.rules.hash,
            difference=None if place == baseline else sample.less(samples[baseline], tables[baseline].name),
        )


def _joined_name(tables: Sequence[Table], variation: Variation | None) -> str:
    if len(tables) == 1:
        return tables[0].name
    setting = f"{variation.setting(variation.values[0])}, " if variation else ""
    return f"{setting}all {len(tables)} together"


def _notes_on(tables: Sequence[Table]) -> Iterator[str]:
    for table in tables:
        if table.unvaried is not tables[0].unvaried:
            continue  # its rules have been spoken of
        first = next(one for one in tables if one.variant == table.variant)
        if first is not table:
            yield f"The rules play the same with {table.name} as with {first.name}."
        for warning in table.variant.rules.warnings:
            if warning not in table.unvaried.rules.warnings:
                yield f"With {table.name}, {warning}."

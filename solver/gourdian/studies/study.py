"""`gourdian.study`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from gourdian.errors import AgentError, GourdianError, counted, shown, whole_number
from gourdian.formats.files import StrPath, companion_path
from gourdian.games.catalogue import DEFAULT_GAME, RulesSource, choose_variants
from gourdian.matches.agents import AgentSpec, Entrant
from gourdian.matches.runner import Run, check_file, play_deals
from gourdian.matches.setup import Setup, deal_numbers
from gourdian.model.statistics import mean_and_error
from gourdian.runtime.dispatch import checked_jobs
from gourdian.runtime.limits import Stop, checked_stop, is_set
from gourdian.studies.defaults import DEFAULT_AGENT, DEFAULT_FIT_GAMES, DEFAULT_STUDY_DEALS
from gourdian.studies.fitting import Fitting
from gourdian.studies.results import StudiedVariant, Study
from gourdian.studies.sample import Sample
from gourdian.studies.variation import Treatment, Variation
from gourdian.training.run import DEALS_PER_SEED

_SELDOM = 0.05  # the share of deals below which a power's use is worth a note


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
    luck: bool = True,
    jobs: int = 1,
    scheduler: str | None = None,
    out: StrPath | None = None,
    resume: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
    stop: Stop | None = None,
) -> Study:
    """Measure how a game plays with one `agent` in every seat. `crows` may be "all", for every pair.

    `vary` is a text like "powers.refresh=8,4,false". Each value plays the same deals, and every two are
    compared. An agent that uses weights is first fitted to each, by `fit_games` games of self-play (3,000);
    no saved weights are changed. With `out`, the fits are kept in a folder beside that file, for `resume`.
    `progress` is called with "fitting" or "playing", the games finished and the games in all. The other
    arguments are as for `match`.
    """
    started, report = monotonic(), progress or (lambda stage, done, total: None)
    numbers, jobs, stop = deal_numbers(first_deal, deals), checked_jobs(jobs, scheduler), checked_stop(stop)
    unvaried = choose_variants(game, rules, players=players, crows=crows)
    variation = None if vary is None else Variation.parse(vary)
    treatments = variation.treatments(unvaried) if variation else [Treatment(v.label, v, v) for v in unvaried]
    spec, variants = AgentSpec.of(agent), [treatment.variant for treatment in treatments]
    if "rules" in spec.options:
        raise AgentError(f"agent {shown(spec.name)}: in a study, give the rules with --rules or --vary")
    setup = Setup.checked("study", [spec] * variants[0].seats, variants, seed=seed, luck=luck)
    if fit_games is not None and variation is None:
        raise GourdianError("games to fit on are only for a study that varies a rule (--vary)")
    fit_games = DEFAULT_FIT_GAMES if fit_games is None else fit_games
    fit_games = whole_number("the games to fit on", fit_games, 0, DEALS_PER_SEED)
    needs_fitting = variation is not None and spec.uses_weights
    if variation is not None:
        setup = replace(setup, varied=variation.key, fit_games=fit_games if needs_fitting else None)

    with TemporaryDirectory(prefix="gourdian-") as scratch:
        if needs_fitting:
            spec.build(variants[0])  # a faulty agent or file is refused before the fitting, not after it
            check_file(setup, out, resume)
            folder = companion_path(Path(out), ".fits") if out and Path(out).is_file() else Path(scratch)
            fitting = Fitting(folder, fit_games, setup.seed, partial(report, "fitting"), stop)
            if (weights := fitting.weights(spec, treatments)) is not None:
                setup = setup.with_weights(weights)
        run = Run(setup, [], interrupted=True, seconds=0, notes=())
        if not is_set(stop):
            play = partial(play_deals, jobs=jobs, scheduler=scheduler, out=out, resume=resume, stop=stop)
            run = play(setup, numbers, progress=partial(report, "playing"))

    samples = [Sample(one.name, run.deals, {place: one.variant}) for place, one in enumerate(treatments)]
    varies_a_power = variants[0].power_at(setup.varied) is not None
    name = _joined_name(treatments[: len(unvaried)], variation)
    all_rules = [unvaried[0].rules, *(variant.rules for variant in variants)]
    notes = [*_notes_on_rules(treatments)] if variation else []
    if variation and varies_a_power:
        notes += _notes_on_use(variation, samples, len(unvaried), is_fitted=bool(setup.fit_games))
    return Study(
        **vars(Sample(name, run.deals, dict(enumerate(variants[: len(unvaried)]))).figures()),
        game=setup.game,
        name=name,
        agent=spec.name,
        unit=variants[0].accountant().unit,
        key=variation.dotted_key if variation else None,
        fit_games=setup.fit_games or 0,
        variants=tuple(_studied(treatments, samples, len(unvaried) if variation else 1, varies_a_power)),
        differences=tuple(later.less(earlier, varies_a_power) for earlier, later in combinations(samples, 2)),
        caveat=max(all_rules, key=lambda one: len(one.assumed)).caveat,
        interrupted=run.interrupted,
        seconds=monotonic() - started,
        notes=(*notes, *run.notes),
    )


def _studied(
    treatments: Sequence[Treatment], samples: Sequence[Sample], baselines: int, varies_a_power: bool
) -> Iterator[StudiedVariant]:
    """The first `baselines` variants have the first value. Each later one is compared with the baseline that
    has the same crows."""
    for place, (treatment, sample) in enumerate(zip(treatments, samples, strict=True)):
        uses, uses_stderr = mean_and_error(sample.uses if varies_a_power else None)
        yield StudiedVariant(
            **vars(sample.figures()),
            name=treatment.name,
            value=treatment.value,
            options=treatment.variant.options,
            rules_hash=treatment.variant.rules.hash,
            uses=uses,
            uses_stderr=uses_stderr,
            difference=None if place < baselines else sample.less(samples[place % baselines], varies_a_power),
        )


def _joined_name(treatments: Sequence[Treatment], variation: Variation | None) -> str:
    if len(treatments) == 1:
        return treatments[0].name
    setting = f"{variation.setting(variation.values[0])}, " if variation else ""
    return f"{setting}all {len(treatments)} together"


def _notes_on_rules(treatments: Sequence[Treatment]) -> Iterator[str]:
    """The rules are the same for every pair of crows, so only the first pair's are looked at."""
    for treatment in (one for one in treatments if one.unvaried is treatments[0].unvaried):
        first = next(one for one in treatments if one.variant == treatment.variant)
        if first is not treatment:
            yield f"The rules play the same with {treatment.name} as with {first.name}."
        for warning in treatment.variant.rules.warnings:
            if warning not in treatment.unvaried.rules.warnings:
                yield f"With {treatment.name}, {warning}."


def _notes_on_use(
    variation: Variation, samples: Sequence[Sample], per_value: int, is_fitted: bool
) -> Iterator[str]:
    """Each value has `per_value` samples, one for each pair of crows."""
    for pair in range(per_value):
        by_value = list(zip(variation.values, samples[pair::per_value], strict=True))
        unused = [sample.name for _, sample in by_value if sample.is_unused]
        if any(sample.is_unused and value is not False for value, sample in by_value):
            note = f"The power was never used with {' or with '.join(unused)}."
            if len(unused) > 1 and is_fitted:
                note += " So any difference between them is noise between their fits, not the power's worth."
            yield note
        for _, sample in by_value:
            used, deals = int((sample.uses > 0).sum()), len(sample.uses)
            if is_fitted and 0 < used < _SELDOM * deals:
                yield (
                    f"The power was used in only {used:,} of {counted(deals, 'deal')} with {sample.name}, so "
                    "the noise between two fits may hide its worth. --fit-games 0 has no such noise."
                )

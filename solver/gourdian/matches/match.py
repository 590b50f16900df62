"""`gourdian.match`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from numbers import Real

import numpy as np

from gourdian.errors import GourdianError, shown
from gourdian.formats.files import StrPath
from gourdian.games.catalogue import RulesSource
from gourdian.matches.agents import Entrant
from gourdian.matches.defaults import DEFAULT_DEALS, DEFAULT_ERROR_RATE, DEFAULT_TIMEOUT, MOST_DEALS_TO_DECIDE
from gourdian.matches.results import MatchResult, Outcomes, Verdict, result_of
from gourdian.matches.runner import play_deals
from gourdian.matches.setup import Setup, agent_specs, deal_numbers
from gourdian.matches.starts import Start, variants_and_start
from gourdian.matches.tally import Deal
from gourdian.model.statistics import SequentialTest
from gourdian.runtime.limits import Stop


def match(
    agents: Sequence[Entrant],
    *,
    game: str | None = None,
    crows: str | Sequence[str] | None = None,
    start: Start | None = None,
    deals: int | None = None,
    first_deal: int = 0,
    rules: RulesSource = None,
    seed: int = 0,
    luck: bool = False,
    margin: float | None = None,
    error_rate: float | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    jobs: int = 1,
    scheduler: str | None = None,
    out: StrPath | None = None,
    resume: bool = False,
    progress: Callable[[int, int], None] | None = None,
    stop: Stop | None = None,
) -> MatchResult:
    """Compare agents on the same deals, by default 100.

    An agent is a text like "auto:time=0.2", or an object or class with a method `choose(view, rng)`. A bot
    has `timeout` seconds for each decision. With `crows`, which may be "all", each agent plays every deal
    alone; otherwise each has a seat, and every deal is played in every rotation. The games are Pumpkin Patch
    unless `game` says otherwise, or go on from the position `start`. `luck` adds luck-adjusted means, which
    have smaller errors.

    With a `margin` the match ends as soon as the first agent is shown to be better than the second, or not
    better by that much: in points in solitaire, otherwise in win rate. A verdict is wrong with probability
    at most `error_rate` (0.05), and `deals` (10,000) is the most that are played.

    The games are played in `jobs` processes, or on the Dask cluster whose address is `scheduler`.
    `progress` is called with the games finished and the games in all.
    """
    if deals is None:
        deals = DEFAULT_DEALS if margin is None else MOST_DEALS_TO_DECIDE
    numbers, specs = deal_numbers(first_deal, deals), agent_specs(agents)
    if len(specs) < (2 if crows is None and start is None else 1):
        raise GourdianError("a match needs an agent for each seat, or crows (--crows) for solitaire")
    variants, position = variants_and_start(game, rules, crows, len(specs) if crows is None else None, start)
    if (seats := variants[0].seats) not in (1, len(specs)):
        raise GourdianError(
            f"the position has {seats} seats, so a match needs {seats} agents, not {len(specs)}"
        )
    setup = Setup.checked("match", specs, variants, start=position, seed=seed, luck=luck, timeout=timeout)
    if margin is None and error_rate is not None:
        raise GourdianError("an error rate is only for a match with a margin (--margin)")
    test = None if margin is None else _MarginTest(setup, margin, error_rate)

    run = play_deals(
        setup,
        numbers,
        jobs=jobs,
        scheduler=scheduler,
        out=out,
        resume=resume,
        progress=progress,
        stop=stop,
        settles=test.is_settled_by if test else None,
    )
    return MatchResult(
        **vars(result_of(replace(run, notes=run.notes + (test.notes if test else ())))),
        deal_numbers=np.array([games[0].fixture.deal for games in run.deals], dtype=np.int64),
        differences=Outcomes(setup, run.deals).differences(),
        verdict=test.verdict if test else None,
    )


class _MarginTest:
    """The sequential test of the first agent's payoff less the second's."""

    def __init__(self, setup: Setup, margin: object, error_rate: object) -> None:
        if len(setup.agents) < 2:
            raise GourdianError("a margin needs two agents to compare")
        starts = [start for row in setup.starts for start in row[:2]]
        reach = max(start._variant.highest_payoff(start._timeline) for start in starts)
        units = "points, like 2" if setup.seats == 1 else "a difference of win rates, like 0.1"
        rate = DEFAULT_ERROR_RATE if error_rate is None else error_rate
        self._setup = setup
        self._test = SequentialTest(
            _between_zero_and(reach, f"the margin is {units}, and", margin),
            reach,
            _between_zero_and(0.5, "the error rate", rate),
        )

    def is_settled_by(self, deal: Deal) -> bool:
        first, second, *_ = Outcomes(self._setup, [deal]).payoffs
        return self._test.add(float(np.mean(first - second)))

    @property
    def verdict(self) -> Verdict:
        if self._test.is_above_zero:
            return "better"
        return "not_better" if self._test.is_below_margin else "undecided"

    @property
    def notes(self) -> tuple[str, ...]:
        note = "The match ended as soon as it had a verdict, so its means lean towards that verdict."
        return () if self.verdict == "undecided" else (note,)


def _between_zero_and(limit: float, name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or value <= 0 or not value < limit:
        raise GourdianError(f"{name} must be above 0 and under {limit:g}, not {shown(value)}")
    return float(value)

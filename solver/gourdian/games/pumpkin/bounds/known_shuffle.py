"""The best score when the draws are known: a line that is found, and an upper bound that is proven."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from gourdian.errors import GourdianError, counted, require_ordered
from gourdian.games.pumpkin.bounds.proving import make_prover
from gourdian.games.pumpkin.pieces import CARD_KEYS
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import Table
from gourdian.model.prover import ROUNDING, ProvenLine, Prover
from gourdian.runtime.limits import Limits, Stop, TimeManager, is_set
from gourdian.runtime.threads import run_jobs
from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin import PumpkinGame
from gourdian_ext.pumpkin_bounds import Ceilings, Relaxation, counting_bound, with_known_draws
from gourdian_ext.search import BYTES_PER_NODE, Beam, Planner, ValueFunction

_FIRST_WIDTH = 20
_MARGIN = 2  # the planner's, in seeds
_SOLVER_TURNS = 10  # with no more left, the exact solver has a real chance


def search_known_shuffle(
    rules: PumpkinRules,
    view: Timeline,
    ceiling: float,
    deal: int | None,
    order: str | Sequence[int | str] | None,
    make_network: Callable[[], ValueFunction],
    clock: TimeManager,
    stop: Stop | None,
) -> ProvenLine:
    """`ceiling` is a bound that is already proven for every order of the cards."""
    cards = [] if order is None else _read_order(order, rules, Table.of(view))
    search = _Search(rules, with_known_draws(view, deal, cards), make_network, clock, stop)
    search.upper = ceiling
    search.run()
    require_ordered(search.lower, search.upper)
    end = view.snapshot()
    notes: tuple[str, ...] = ()
    for code in search.line:
        end.push(code)
    if search.lacked_memory and not search.exact:
        notes += ("The memory ran out, which loosened the upper bound; more would tighten it.",)
    if not end.is_over:
        notes += (
            f"The line ends at a reshuffle, with {counted(end.scores()[0], 'seed')}. What follows is chance, "
            "so the bounds are on the expected final score.",
        )
    return ProvenLine(search.line, search.lower, search.upper, search.nodes, notes)


def _read_order(order: str | Sequence[int | str], rules: PumpkinRules, table: Table) -> list[int]:
    try:
        cards = [
            rules.read_card(card)
            for card in (order.replace(",", " ").split() if isinstance(order, str) else order)
        ]
    except GourdianError as cause:
        raise GourdianError(f"order: {cause}") from None
    given, deck = Counter(cards), Counter(table.unseen)
    if given != deck:
        faults = {"lacks": deck - given, "has extra": given - deck}
        listing = " and ".join(
            f"{fault} {' '.join(CARD_KEYS[card] for card in sorted(cards.elements())[:40])}"
            for fault, cards in faults.items()
            if cards
        )
        raise GourdianError(
            f"order: give the whole deck of {counted(deck.total(), 'card')}, top first; this {listing}"
        )
    return cards


class _Search:
    def __init__(
        self,
        rules: PumpkinRules,
        start: Timeline,
        make_network: Callable[[], ValueFunction],
        clock: TimeManager,
        stop: Stop | None,
    ) -> None:
        self._rules, self._start, self._clock, self._stop = rules, start, clock, stop
        self._make_network = make_network
        self.lower, self.upper, self.nodes = -math.inf, math.inf, 0
        self.lacked_memory = False
        self.line: list[int] = []  # earns `lower`; with its draws

    @property
    def exact(self) -> bool:
        return self.upper - self.lower <= ROUNDING

    def run(self) -> None:
        self._beam(_FIRST_WIDTH, self._part(0.2))
        per_width = max(self._clock.seconds_used, 1e-3) / _FIRST_WIDTH, max(self.nodes, 1) / _FIRST_WIDTH
        if self._prover(self._start).turns_left <= _SOLVER_TURNS:
            self._solve(self._part(0.5))
        self._relax(self._part(0.7))
        if self._rules.has_gourds:
            self._solve(self._part(0.1))
        widest = self._clock.limits.memory // self._clock.limits.threads // BYTES_PER_NODE
        width = _FIRST_WIDTH
        while not (self.exact or self._is_spent()) and width < widest:
            rest, started = self._part(1), (self._clock.seconds_used, self.nodes)
            affordable = min(
                (rest.seconds or math.inf) / per_width[0], (rest.work or math.inf) / per_width[1]
            )
            # A narrow beam first, to measure the cost; then one that takes most of what is left.
            width = max(1, int(min(widest, 10 * width if affordable > 100 * width else 0.85 * affordable)))
            self._beam(width, rest)
            per_width = (self._clock.seconds_used - started[0]) / width, (self.nodes - started[1]) / width
            if affordable < _FIRST_WIDTH:
                break
        if not (self.exact or self._is_spent()):
            self._solve(self._part(1))

    def _is_spent(self) -> bool:
        return (
            is_set(self._stop)
            or self._clock.time_is_up
            or self.nodes >= (self._clock.limits.work or math.inf)
        )

    def _part(self, fraction: float) -> Limits:
        part, work = self._clock.part(fraction), self._clock.limits.work
        return (
            part
            if part.work is None or work is None
            else replace(part, work=max(1, min(part.work, work - self.nodes)))
        )

    def _prover(self, position: Timeline) -> Prover:
        return make_prover(self._rules, position, self._clock.limits, self._make_network)

    def _beam(self, width: int, limits: Limits) -> None:
        """Each thread looks a different distance beyond the planner's first choices."""
        budgets = limits.budgets()
        planners = [Planner(self._make_network()) for _ in budgets]
        jobs = [
            partial(Beam(self._start, planner, width, _MARGIN * (1 + thread / len(budgets))).run, budget)
            for thread, (planner, budget) in enumerate(zip(planners, budgets, strict=True))
        ]
        found = [decisions for lines in run_jobs(jobs, budgets, self._stop) for decisions in lines]
        del jobs  # their memory is the solver's now
        self.nodes += sum(planner.evaluations for planner in planners)
        for decisions in found:
            position = self._start.copy()
            _push_with_draws(position, decisions)
            self._keep(position, self._value_at(position))

    def _value_at(self, end: Timeline) -> float:
        """What is certain at the end of a line."""
        if end.is_over:
            return end.scores()[0]
        prover = self._prover(end)
        prover.solve(self._part(0.01), self._stop, or_close_in=True)
        self.nodes += prover.nodes
        return prover.proven.lower

    def _keep(self, end: Timeline, value: float) -> None:
        if value > self.lower + ROUNDING:
            self.lower, self.line = value, end.history()

    def _relax(self, limits: Limits) -> None:
        game = self._start.game
        assert isinstance(game, PumpkinGame)
        if self.exact or self._rules.has_gourds:
            return
        budgets = replace(limits, threads=1).budgets()
        ceilings = Ceilings(game, limits.memory * 3 // 4)
        relaxation = Relaxation(self._start, ceilings, limits.memory // 8)
        [bound] = run_jobs([partial(relaxation.upper_bound, budgets[0], self.lower)], budgets, self._stop)
        self.upper = min(self.upper, bound, counting_bound(self._start))
        self.nodes, self.lacked_memory = self.nodes + relaxation.nodes, ceilings.is_full

    def _solve(self, limits: Limits) -> None:
        """If the solver finds a better line, it is read out a turn at a time."""
        if self.exact:
            return None
        position, value = self._start.copy(), None
        _push_with_draws(position, [])
        while True:
            prover = self._prover(position)
            prover.solve(limits if value is None else self._part(1), self._stop, or_close_in=True)
            self.nodes += prover.nodes
            if value is None:
                self.upper = min(self.upper, prover.proven.upper)
            value = prover.proven.lower
            if not prover.proven.exact or value <= self.lower + ROUNDING:
                return None
            if not prover.proven.turn:
                return self._keep(position, value)
            _push_with_draws(position, prover.proven.turn)
            del prover


def _push_with_draws(position: Timeline, decisions: Sequence[int]) -> None:
    """Each draw that has one outcome is made as it falls due."""
    for decision in (*decisions, None):
        while len(outcomes := position.outcomes()) == 1:
            position.push(outcomes[0][0])
        if decision is not None:
            position.push(decision)

"""The best score when the draws are known: a line that is found, and an upper bound that is proven."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from gourdian.errors import GourdianError, counted
from gourdian.games.pumpkin.bounds.known_draws.claims import (
    KNOWN_DEAL,
    KNOWN_ORDER,
    Certificate,
    Claim,
    Proof,
)
from gourdian.games.pumpkin.bounds.known_draws.known_deal import close_in_on_deal
from gourdian.games.pumpkin.bounds.known_draws.progress import Progress
from gourdian.games.pumpkin.bounds.proving import make_prover
from gourdian.games.pumpkin.bounds.stored import stored_ceiling
from gourdian.games.pumpkin.pieces import CARD_KEYS
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import Phase, Table
from gourdian.model.prover import ROUNDING, ProvenLine, Prover
from gourdian.model.state import State
from gourdian.model.variant import Variant
from gourdian.runtime.limits import Limits, Stop, TimeManager
from gourdian.runtime.threads import run_jobs
from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin import PumpkinGame
from gourdian_ext.pumpkin_bounds import (
    Ceilings,
    KnownDealer,
    Relaxation,
    counting_bound,
    with_known_draws,
)
from gourdian_ext.search import BYTES_PER_NODE, Beam, Planner, ValueFunction

_FIRST_WIDTH = 20
_MARGIN = 2  # the planner's, in seeds
_SOLVER_TURNS = 10  # with no more left, the exact solver has a real chance
_CEILINGS_SHARE, _RELAXATION_SHARE = 0.3, 0.35  # of the memory


def search_known_shuffle(
    variant: Variant,
    position: Timeline,
    deal: int | None,
    order: str | Sequence[int | str] | None,
    make_network: Callable[[], ValueFunction],
    clock: TimeManager,
    stop: Stop | None,
) -> tuple[ProvenLine, str]:
    """With the record of `position` and the line."""
    rules, view = variant.rules, position.view(0)
    assert isinstance(rules, PumpkinRules)
    cards = [] if order is None else read_order(order, rules, Table.of(view))
    most = view.scores()[0] if view.is_over else counting_bound(view)
    progress = Progress(most, Certificate(Proof.COUNTING), clock, stop)
    ceiling, certificate, notes = stored_ceiling(variant, position)
    if ceiling < progress.upper:
        progress.upper, progress.certificate = ceiling, certificate
    search = _Search(rules, with_known_draws(view, deal, cards), make_network, progress)
    search.run(every_draw_is_known=deal is not None, has_greedy="greedy" in variant.options["crows"])
    end = view.snapshot()
    for code in progress.line:
        end.push(code)
    if search.lacked_memory and not progress.exact:
        notes += ("The memory ran out, which loosened the upper bound; more would tighten it.",)
    if not end.is_over:
        notes += (
            f"The line ends at a reshuffle, with {counted(end.scores()[0], 'seed')}. What follows is chance, "
            "so the bounds are on the expected final score.",
        )
    lower, upper = progress.lower, progress.lower if progress.exact else progress.upper
    claim = Claim(
        KNOWN_ORDER if deal is None else KNOWN_DEAL,
        end.scores()[0],
        lower,
        upper,
        certificate=progress.certificate,
        first_move=position.length,
        deal=deal,
        order=None if order is None else " ".join(CARD_KEYS[card] for card in cards),
    )
    record = claimed(variant, position, progress.line, claim)
    return ProvenLine(progress.line, lower, upper, progress.nodes, notes), record


def claimed(variant: Variant, position: Timeline, line: Sequence[int], claim: Claim) -> str:
    """The record of `position` and then `line`, with the claim."""
    assert isinstance(variant.rules, PumpkinRules)
    game = position.copy()
    for code in line:
        game.push(code)
    return claim.added_to(State(variant, game).record(), variant.rules)


def read_order(order: str | Sequence[int | str], rules: PumpkinRules, table: Table) -> list[int]:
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


def beam_search(
    start: Timeline, width: int, make_network: Callable[[], ValueFunction], progress: Progress, limits: Limits
) -> list[Timeline]:
    """The ends of some good lines, by the evaluator alone. There is one, however tight the limits. Each
    thread looks a different distance beyond the planner's first choices."""
    budgets = limits.budgets()
    planners = [Planner(make_network()) for _ in budgets]
    jobs = [
        partial(Beam(start, planner, width, _MARGIN * (1 + thread / len(budgets))).run, budget)
        for thread, (planner, budget) in enumerate(zip(planners, budgets, strict=True))
    ]
    found = [decisions for lines in run_jobs(jobs, budgets, progress.stop) for decisions in lines]
    progress.nodes += sum(planner.evaluations for planner in planners)
    return [after(start, decisions) for decisions in found]


def after(start: Timeline, decisions: Sequence[int]) -> Timeline:
    """Each draw that has one outcome is made as it falls due."""
    position = start.copy()
    for decision in (*decisions, None):
        while len(outcomes := position.outcomes()) == 1:
            position.push(outcomes[0][0])
        if decision is not None:
            position.push(decision)
    return position


def relaxation_for(
    position: Timeline, memory: int, *, has_hands: bool = True
) -> tuple[Relaxation, Ceilings, int]:
    """With its ceilings, and the memory that the two leave. In free order it needs no table of its own."""
    game, share = position.game, _RELAXATION_SHARE if has_hands else 0
    assert isinstance(game, PumpkinGame)
    ceilings = Ceilings(game, int(memory * _CEILINGS_SHARE))
    relaxation = Relaxation(position, ceilings, int(memory * share))
    return relaxation, ceilings, int(memory * (1 - _CEILINGS_SHARE - share))


class _Search:
    def __init__(
        self,
        rules: PumpkinRules,
        start: Timeline,
        make_network: Callable[[], ValueFunction],
        progress: Progress,
    ) -> None:
        self._rules, self._start, self._make_network, self._progress = rules, start, make_network, progress
        self._limits = progress.clock.limits
        self.lacked_memory = False

    def run(self, every_draw_is_known: bool, has_greedy: bool) -> None:
        progress = self._progress
        self._beam(_FIRST_WIDTH, progress.part(0.2))
        cost = max(progress.clock.seconds_used, 1e-3) / _FIRST_WIDTH, max(progress.nodes, 1) / _FIRST_WIDTH
        if self._prover(self._start).turns_left <= _SOLVER_TURNS:
            self._solve(progress.part(0.5))
        if self._rules.has_gourds:
            self._solve(progress.part(0.1))
        elif not progress.exact:
            self._relax(every_draw_is_known, has_greedy)
        self._widen_beams(*cost)
        if not progress.is_done:
            self._solve(progress.part())

    def _widen_beams(self, seconds_per_width: float, nodes_per_width: float) -> None:
        progress, width = self._progress, _FIRST_WIDTH
        widest = self._limits.memory // self._limits.threads // BYTES_PER_NODE
        while width < widest and not progress.is_done:
            rest, seconds, nodes = progress.part(), progress.clock.seconds_used, progress.nodes
            affordable = min(
                (rest.seconds or math.inf) / seconds_per_width, (rest.work or math.inf) / nodes_per_width
            )
            # A narrow beam first, to measure the cost; then one that takes most of what is left.
            width = max(1, int(min(widest, 10 * width if affordable > 100 * width else 0.85 * affordable)))
            self._beam(width, rest)
            seconds_per_width = (progress.clock.seconds_used - seconds) / width
            nodes_per_width = (progress.nodes - nodes) / width
            if affordable < _FIRST_WIDTH:
                break

    def _prover(self, position: Timeline) -> Prover:
        return make_prover(self._rules, position, self._limits, self._make_network)

    def _beam(self, width: int, limits: Limits) -> None:
        for end in beam_search(self._start, width, self._make_network, self._progress, limits):
            self._progress.found(end.history(), self._value_at(end))

    def _value_at(self, end: Timeline) -> float:
        """What is certain at the end of a line."""
        if end.is_over:
            return end.scores()[0]
        prover = self._prover(end)
        prover.solve(self._progress.part(0.01), self._progress.stop, or_close_in=True)
        self._progress.nodes += prover.nodes
        return prover.proven.lower

    def _relax(self, every_draw_is_known: bool, has_greedy: bool) -> None:
        """The count relaxation; and then the searches that rest on it, which know no chance and start only at
        a turn."""
        progress, first_turn = self._progress, after(self._start, [])
        relaxation, ceilings, memory = relaxation_for(self._start, self._limits.memory)
        bound = progress.run(
            lambda budget: relaxation.upper_bound(budget, progress.lower), progress.part(0.7)
        )
        progress.nodes += relaxation.nodes
        progress.proven(bound, Proof.COUNTS)
        self.lacked_memory = ceilings.is_full
        if every_draw_is_known and Table.of(first_turn).phase == Phase.PLAY and not progress.is_done:
            # The counts hardly see Greedy, so they would lead a beam astray.
            evaluator = None if has_greedy else self._make_network()
            close_in_on_deal(first_turn, KnownDealer(relaxation), memory, evaluator, progress)

    def _solve(self, limits: Limits) -> None:
        """If the solver finds a better line, it is read out a turn at a time."""
        progress, position, is_first = self._progress, after(self._start, []), True
        while not (is_first and progress.exact):
            prover = self._prover(position)
            prover.solve(limits if is_first else progress.part(), progress.stop, or_close_in=True)
            progress.nodes += prover.nodes
            if is_first:
                progress.proven(prover.proven.upper, Proof.SOLVER)
            if not prover.proven.exact or prover.proven.lower <= progress.lower + ROUNDING:
                return
            if not prover.proven.turn:
                progress.found(position.history(), prover.proven.lower)
                return
            position, is_first = after(position, prover.proven.turn), False
            del prover

"""The highest score over all orders of the deck: a whole game, and an upper bound that is proven."""

from collections.abc import Callable
from dataclasses import replace

from gourdian.games.pumpkin.bounds.known_draws.best_games import BestGame, keep, stored_games
from gourdian.games.pumpkin.bounds.known_draws.claims import BEST_DEAL, Certificate, Claim, Proof
from gourdian.games.pumpkin.bounds.known_draws.closing_in import ClosingIn
from gourdian.games.pumpkin.bounds.known_draws.dealing import order_for
from gourdian.games.pumpkin.bounds.known_draws.known_shuffle import beam_search, claimed, relaxation_for
from gourdian.games.pumpkin.bounds.known_draws.progress import Progress
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.model.prover import ProvenLine
from gourdian.model.variant import Variant
from gourdian.runtime.limits import Stop, TimeManager
from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin_bounds import (
    counting_bound,
    with_known_draws,
)
from gourdian_ext.search import ValueFunction

_DEALS_WITH_GOURDS, _WIDTH_WITH_GOURDS = 50, 100
_STORED = "This result was stored by an earlier search. `gourdian verify` proves its saved record again."
_GOURDS = (
    "The relaxations do not cover gourds. The game is the best on a few numbered deals, and the upper bound "
    "comes from counting cards: valid, but far too high."
)


def search_best_deal(
    variant: Variant,
    make_network: Callable[[], ValueFunction],
    clock: TimeManager,
    stop: Stop | None,
    shipped_will_do: bool,
) -> tuple[ProvenLine, str]:
    """With its record. It starts from what is stored, and stores anything better."""
    opening, rules = variant.opening(), variant.rules
    assert isinstance(rules, PumpkinRules)
    progress = Progress(counting_bound(opening), Certificate(Proof.COUNTING), clock, stop)
    stored, notes = stored_games(variant)
    for game in stored:
        _start_from(game, variant, progress)
    before = progress.lower, progress.upper
    ceiling = min((game.claim.ceiling for game in stored if game.claim.ceiling is not None), default=None)
    if not progress.exact and not (shipped_will_do and stored_games(variant, shipped_only=True)[0]):
        ceiling = find_best_deal(rules, opening, make_network, progress)
    score, upper = int(progress.lower), int(progress.upper)
    certificate, order = replace(progress.certificate, any_order=True), order_for(opening, progress.line)
    claim = Claim(BEST_DEAL, score, score, upper, certificate, order=order, ceiling=ceiling)
    record = claimed(variant, opening, progress.line, claim)
    if (score, upper) == before:
        notes.append(_STORED)
    else:
        keep(variant, record)
    notes += [_GOURDS] * rules.has_gourds
    return ProvenLine(progress.line, score, upper, progress.nodes, tuple(notes)), record


def _start_from(stored: BestGame, variant: Variant, progress: Progress) -> None:
    progress.found([variant.read_move(move) for move in stored.moves], stored.score)
    if stored.upper < progress.upper:
        progress.proven(stored.upper, stored.claim.certificate.proof)
        progress.certificate = stored.claim.certificate


def find_best_deal(
    rules: PumpkinRules, opening: Timeline, make_network: Callable[[], ValueFunction], progress: Progress
) -> int | None:
    """Returns the count relaxation's ceiling, if it has one. A numbered deal gives the first game, however
    little time there is."""
    deals, width = (_DEALS_WITH_GOURDS, _WIDTH_WITH_GOURDS) if rules.has_gourds else (1, 1)
    for deal in range(deals):
        for end in beam_search(
            with_known_draws(opening, deal, []), width, make_network, progress, progress.part()
        ):
            progress.found(end.history(), end.scores()[0])
        if progress.is_done:
            break
    if rules.has_gourds:
        return None
    relaxation, ceilings, memory = relaxation_for(opening, progress.clock.limits.memory, has_hands=False)
    ceiling = int(progress.run(relaxation.upper_bound, progress.part(0.5)))
    progress.nodes += relaxation.nodes
    progress.proven(ceiling, Proof.COUNTS)
    ClosingIn(opening, ceilings, memory, progress).run(make_network())
    return ceiling

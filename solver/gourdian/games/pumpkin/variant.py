"""Pumpkin Patch as the rest of the package sees it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self

from gourdian.errors import GourdianError, RulesError, counted, whole_number
from gourdian.formats.document import Section
from gourdian.games.pumpkin import notation
from gourdian.games.pumpkin.accountant import PumpkinAccountant
from gourdian.games.pumpkin.bounds.known_draws.best_games import shipped_ceiling
from gourdian.games.pumpkin.bounds.known_faces import require_known_faces, unknown_faces
from gourdian.games.pumpkin.bounds.proving import make_prover
from gourdian.games.pumpkin.checks import check_table
from gourdian.games.pumpkin.encoding import PumpkinEncoding
from gourdian.games.pumpkin.engine_rules import engine_rules
from gourdian.games.pumpkin.observer import PumpkinObserver
from gourdian.games.pumpkin.pieces import (
    HAND_SIZE,
    SHARED_CROWS,
    SOLITAIRE_CROWS,
    UNKNOWN,
    Crow,
    CrowPair,
    read_crows,
    shifted,
)
from gourdian.games.pumpkin.presenter import PumpkinPresenter
from gourdian.games.pumpkin.reading import TableReader, read_company
from gourdian.games.pumpkin.reasons import PumpkinExplainer
from gourdian.games.pumpkin.refusals import Refusals
from gourdian.games.pumpkin.rules import RETURN, PumpkinRules
from gourdian.games.pumpkin.rules_file import read_rules, shipped_rules
from gourdian.games.pumpkin.strategy import SEVERAL_PLAYERS, SOLITAIRE
from gourdian.games.pumpkin.table import CENTRE, OPENING_PLOTS, Phase, Table
from gourdian.games.pumpkin.variation import overlay_with, power_at
from gourdian.games.pumpkin.writing import write_table
from gourdian.model.prover import ProvenLine, Prover
from gourdian.model.strategy import Strategy
from gourdian.model.variant import Rules, StoredBounds, Variant
from gourdian.runtime.limits import Limits, Stop, TimeManager
from gourdian_ext import pumpkin as compiled
from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin import (
    GuidePolicy,
    OutlookFeatures,
    PumpkinFeatures,
    PumpkinGame,
    RegretFeatures,
    RivalryFeatures,
    SimplePolicy,
)
from gourdian_ext.pumpkin_bounds import counting_bound
from gourdian_ext.search import ValueFunction

DEFAULT_CROWS = (Crow.AGGRESSIVE, Crow.HUNGRY)


class PumpkinVariant(Variant):
    game = "pumpkin"
    seat_counts = range(1, 4)
    option_values = MappingProxyType({"crows": tuple(combinations(SOLITAIRE_CROWS, 2))})
    feature_sets = MappingProxyType(
        {
            "pumpkin-4": RivalryFeatures,
            "pumpkin-3": RegretFeatures,
            "pumpkin-2": OutlookFeatures,
            "pumpkin-1": PumpkinFeatures,
        }
    )
    earlier_rulings = MappingProxyType({"spent_gourds": RETURN})
    has_short_turns = True
    rules: PumpkinRules
    engine: PumpkinGame

    def __init__(self, rules: Rules, crows: CrowPair, players: int) -> None:
        assert isinstance(rules, PumpkinRules)
        if rules.is_solitaire != (players == 1):
            rules = replace(rules, is_solitaire=players == 1)
        self.rules, self.crows = rules, crows
        self.engine = PumpkinGame(engine_rules(rules, crows, players))
        self.presenter = PumpkinPresenter(rules, crows)
        self._read_move = lru_cache(maxsize=4096)(partial(notation.read_move, rules=rules))
        self._opening = Table(
            plots=OPENING_PLOTS,
            perches=(shifted(CENTRE, 0, -1), shifted(CENTRE, 0, 1)),
            hands=((),) * players,
            scores=(0,) * players,
            holdings=((),) * players,
            phase=Phase.DEAL,
        ).with_deck(rules)
        if self._opening.deck_size < HAND_SIZE * players:
            raise RulesError(
                f"these rules leave {self._opening.deck_size} cards after setting up, "
                f"but {players} players need {HAND_SIZE * players}"
            )

    @property
    def label(self) -> str:
        return super().label if self.seats > 1 else "-".join(crow.name.lower() for crow in self.crows)

    @property
    def best_features(self) -> str:
        return "pumpkin-4" if self.seats == 2 else "pumpkin-3"

    @property
    def trail_length(self) -> int:
        """About three of the rival's turns. Earlier ones say next to nothing."""
        return 24 if self.seats == 2 else 0

    @property
    def notes(self) -> tuple[str, ...]:
        return () if self.rules.gourds_note is None else (self.rules.gourds_note,)

    @property
    def score_name(self) -> str:
        if self.rules.has_turn_limit:
            return f"score in {counted(self.rules.turn_limit, 'turn')}"
        return super().score_name

    @property
    def options(self) -> dict[str, Any]:
        return {"crows": [crow.name.lower() for crow in self.crows]} if self.seats == 1 else {}

    @property
    def shipped_weights(self) -> Path:
        return self._weights(self.label) if self.rules.has_shipped_deck else self.general_weights

    @property
    def general_weights(self) -> Path:
        if self.rules.gourds_leave:
            return self._weights("gourds")
        if self.rules.has_gourds:
            return self._weights("returning-gourds" if self.seats == 1 else self.label)
        return self._weights("any-deck" if self.seats == 1 else f"any-deck-{self.label}")

    def _weights(self, name: str) -> Path:
        return Path(__file__).with_name("weights") / f"{self.game}-{name}.npz"

    @property
    def flags(self) -> str:
        return f"--players {self.seats}" if self.seats > 1 else f"--crows {self.label.replace('-', ',')}"

    @classmethod
    def read_rules(cls, overlay: Section | None) -> PumpkinRules:
        return shipped_rules() if overlay is None else read_rules(overlay)

    @classmethod
    def create(cls, rules: Rules, players: int | None = None, **options: Any) -> Self:
        crows = options.pop("crows", None)
        if options:
            raise GourdianError(f"Pumpkin Patch has no {' and no '.join(options)}")
        players = (
            1 if players is None else whole_number("the number of players", players, 1, max(cls.seat_counts))
        )
        if players == 1:
            return cls(rules, DEFAULT_CROWS if crows is None else read_crows(crows), 1)
        if crows is not None:
            raise GourdianError("crows make the game solitaire; give crows or a number of players, not both")
        return cls(rules, SHARED_CROWS, players)

    @classmethod
    def read_position(cls, position: Section, rules: Rules) -> tuple[Self, Timeline]:
        variant = cls(rules, *read_company(position))
        table = TableReader(position, variant.rules, variant.crows, variant.seats).read()
        check_table(position, table, variant.rules, variant.crows)
        timeline = compiled.build(variant.engine, vars(table))
        if table.phase in (Phase.MOVE, Phase.CROW) and not timeline.legal_moves():
            position.fail("phase", "no move of that kind can be made here, so the turn would have gone on")
        return variant, timeline

    def write_position(self, timeline: Timeline) -> str:
        return write_table(Table.of(timeline), self.rules, self.crows)

    def opening(self) -> Timeline:
        return compiled.build(self.engine, vars(self._opening))

    def phase(self, timeline: Timeline) -> str:
        return Phase(compiled.phase_of(timeline)).name.lower()

    def move_text(self, code: int) -> str:
        return notation.move_text(code)

    def read_move(self, text: str) -> int:
        return self._read_move(text)

    def why_illegal(self, timeline: Timeline, code: int) -> str:
        legal = [notation.Action.of(move) for move in timeline.legal_moves()]
        refusals = Refusals(
            Table.of(timeline), self.rules, self.crows, compiled.greedy_cells(timeline), legal
        )
        return refusals.reason(notation.Action.of(code))

    def knows_hand(self, timeline: Timeline, seat: int) -> bool:
        return UNKNOWN not in Table.of(timeline).hands[seat]

    def ends_turn(self, code: int) -> bool:
        return notation.Action.of(code).kind in (notation.Kind.KEEP, notation.Kind.DISCARD)

    def observer(self, viewer: int) -> PumpkinObserver:
        return PumpkinObserver(self, viewer, self.rules, self.engine)

    def explainer(self, view: Timeline) -> PumpkinExplainer:
        return PumpkinExplainer(view, self.rules, self.crows)

    def accountant(self) -> PumpkinAccountant:
        return PumpkinAccountant(self.rules, self.crows, self.seats)

    def overlay_with(self, key: Sequence[str], value: object) -> dict[str, object]:
        return overlay_with(self.rules, key, value)

    def power_at(self, key: Sequence[str]) -> Callable[[int], bool] | None:
        return power_at(key, self.seats)

    def cards_left(self, timeline: Timeline) -> int:
        return Table.of(timeline).cards_left

    def forgotten_cards(self, timeline: Timeline) -> str | None:
        count = Table.of(timeline).discard.count(UNKNOWN)
        return f"The discard pile has {counted(count, 'unknown card')}" if count else None

    def simple_policy(self) -> SimplePolicy:
        return SimplePolicy(self.engine)

    @property
    def strategy(self) -> Strategy:
        return SOLITAIRE if self.seats == 1 else SEVERAL_PLAYERS

    def guide_policy(self, rules: list[int]) -> GuidePolicy:
        return GuidePolicy(self.engine, rules)

    def encoding(self) -> PumpkinEncoding:
        return PumpkinEncoding(self.engine)

    def highest_payoff(self, timeline: Timeline) -> float:
        if self.seats > 1:
            return super().highest_payoff(timeline)
        if unknown_faces(self.rules):
            return math.inf
        return float(min(counting_bound(timeline), shipped_ceiling(self, timeline)))

    def stored_bounds(self, timeline: Timeline) -> StoredBounds:
        from gourdian.games.pumpkin.bounds.stored import stored_bounds

        require_known_faces(self.rules)
        return stored_bounds(self, timeline)

    def pruned(self, values: ValueFunction) -> ValueFunction:
        return compiled.PrunedValues(values)

    def prover(
        self,
        timeline: Timeline,
        limits: Limits,
        make_network: Callable[[], ValueFunction],
        reach: int | None = None,
    ) -> Prover | None:
        if self.seats > 1 or unknown_faces(self.rules):
            return None
        return make_prover(self.rules, timeline, limits, make_network, reach)

    def search_known_shuffle(
        self,
        timeline: Timeline,
        deal: int | None,
        order: str | Sequence[int | str] | None,
        make_network: Callable[[], ValueFunction],
        clock: TimeManager,
        stop: Stop | None,
    ) -> tuple[ProvenLine, str]:
        from gourdian.games.pumpkin.bounds.known_draws.known_shuffle import search_known_shuffle

        require_known_faces(self.rules)
        return search_known_shuffle(self, timeline, deal, order, make_network, clock, stop)

    def search_best_deal(
        self,
        make_network: Callable[[], ValueFunction],
        clock: TimeManager,
        stop: Stop | None,
        shipped_will_do: bool,
    ) -> tuple[ProvenLine, str]:
        from gourdian.games.pumpkin.bounds.known_draws.best_deal import search_best_deal

        require_known_faces(self.rules)
        return search_best_deal(self, make_network, clock, stop, shipped_will_do)

"""Farmageddon as the rest of the package sees it."""

from pathlib import Path
from types import MappingProxyType
from typing import Any, Self

from gourdian.errors import GourdianError, RulesError, whole_number
from gourdian.formats.document import Section
from gourdian.games.farmageddon import notation, refusals
from gourdian.games.farmageddon.accountant import FarmAccountant
from gourdian.games.farmageddon.checks import check_table
from gourdian.games.farmageddon.encoding import FarmEncoding
from gourdian.games.farmageddon.observer import FarmObserver
from gourdian.games.farmageddon.packing import pack, unpack
from gourdian.games.farmageddon.pieces import CROPS, MAX_PLAYERS, Back
from gourdian.games.farmageddon.presenter import FarmPresenter
from gourdian.games.farmageddon.reading import read_table
from gourdian.games.farmageddon.reasons import FarmExplainer
from gourdian.games.farmageddon.rules import EARLIER_RULINGS, RULEBOOK, FarmRules, read_rules, shipped_rules
from gourdian.games.farmageddon.strategy import STRATEGY
from gourdian.games.farmageddon.table import Farm, Knowledge, Phase, Player
from gourdian.games.farmageddon.writing import write_table
from gourdian.model.strategy import Strategy
from gourdian.model.variant import Rules, Variant
from gourdian_ext import farmageddon as compiled
from gourdian_ext.core import Timeline
from gourdian_ext.farmageddon import FarmFeatures, FarmGame, GuidePolicy, InsightFeatures, SimplePolicy


class FarmVariant(Variant):
    game = "farmageddon"
    seat_counts = range(2, MAX_PLAYERS + 1)
    feature_sets = MappingProxyType({"farmageddon-2": InsightFeatures, "farmageddon-1": FarmFeatures})
    earlier_rulings = EARLIER_RULINGS
    has_trades = True
    rules: FarmRules
    engine: FarmGame

    def __init__(self, rules: Rules, players: int) -> None:
        assert isinstance(rules, FarmRules)
        self.rules, self.engine = rules, FarmGame(_engine_rules(rules, players))
        self.presenter = FarmPresenter(rules)
        for back, key in zip(Back, ("starting_crops", "starting_farmers"), strict=True):
            if rules.deck_size(back) < players * rules.numbers[key]:
                raise RulesError(f"these rules have too few {back.noun}s to deal to {players} players")

    @property
    def shipped_weights(self) -> Path:
        name = f"{self.game}-{self.label}" if self.seats == 2 else self.game
        return Path(__file__).with_name("weights") / f"{name}.npz"

    @classmethod
    def read_rules(cls, overlay: Section | None) -> FarmRules:
        return shipped_rules() if overlay is None else read_rules(overlay)

    @classmethod
    def create(cls, rules: Rules, players: int | None = None, **options: Any) -> Self:
        if options:
            raise GourdianError(
                f"Farmageddon has no {' and no '.join(options)} and no solitaire; it is for two to four"
            )
        players = MAX_PLAYERS if players is None else players
        return cls(rules, whole_number("the number of players", players, 2, MAX_PLAYERS))

    @classmethod
    def read_position(cls, position: Section, rules: Rules) -> tuple[Self, Timeline]:
        assert isinstance(rules, FarmRules)
        table = read_table(position, rules)
        variant = cls(rules, len(table.players))
        check_table(position, table, rules)
        return variant, pack(table, rules, variant.engine)

    def write_position(self, timeline: Timeline) -> str:
        return write_table(unpack(timeline), self.rules)

    def opening(self) -> Timeline:
        players = (Player(self.rules.numbers["starting_money"]),) * self.seats
        table = Farm(players=players, knowledge=(Knowledge(),) * self.seats, phase=Phase.DEAL)
        return pack(table, self.rules, self.engine)

    def phase(self, timeline: Timeline) -> str:
        return Phase(compiled.phase_of(timeline)).name.lower()

    def move_text(self, code: int) -> str:
        return notation.move_text(code)

    def read_move(self, text: str) -> int:
        return notation.read_move(text)

    def why_illegal(self, timeline: Timeline, code: int) -> str:
        return refusals.why_illegal(code, unpack(timeline), self.rules, compiled.has_compost_duty(timeline))

    def knows_hand(self, timeline: Timeline, seat: int) -> bool:
        return not any(unpack(timeline).players[seat].hand.unknown)

    def ends_turn(self, code: int) -> bool:
        return notation.Action.of(code).kind == notation.Kind.END

    def is_offer(self, code: int) -> bool:
        return notation.Action.of(code).kind == notation.Kind.OFFER

    def is_acceptance(self, code: int) -> bool:
        return notation.Action.of(code).kind == notation.Kind.ACCEPT

    def observer(self, viewer: int) -> FarmObserver:
        return FarmObserver(self, viewer, self.rules, self.engine)

    def explainer(self, view: Timeline) -> FarmExplainer:
        return FarmExplainer(view, self.rules)

    def accountant(self) -> FarmAccountant:
        return FarmAccountant(self.rules, self.seats)

    def simple_policy(self) -> SimplePolicy:
        return SimplePolicy(self.engine)

    @property
    def strategy(self) -> Strategy:
        return STRATEGY

    def guide_policy(self, rules: list[int]) -> GuidePolicy:
        return GuidePolicy(self.engine, rules)

    def encoding(self) -> FarmEncoding:
        return FarmEncoding(self.rules, self.engine)


def _engine_rules(rules: FarmRules, players: int) -> dict[str, object]:
    """The fields of the engine's struct `Rules`."""
    return {
        **rules.numbers,
        "crops": [{"compost": 0, "pays": 0, "subsidy": 0}, *(vars(rules.crops[card]) for card in CROPS)],
        "players": players,
        "starting_cards": [rules.numbers["starting_crops"], rules.numbers["starting_farmers"]],
        "reshuffle_farmers": rules.reshuffle_farmers,
        "rulebook_ending": rules.ending == RULEBOOK,
    }

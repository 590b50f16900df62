"""What each game gives the rest of the package. Everything outside a game's folder goes through these."""

from __future__ import annotations

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, Self

if TYPE_CHECKING:
    from gourdian.formats.document import Section
    from gourdian.model.accounts import Accountant
    from gourdian.model.encoding import Encoding
    from gourdian.model.explainer import Explainer
    from gourdian.model.observer import Observer
    from gourdian.model.presenter import Presenter
    from gourdian.model.prover import ProvenLine, Prover
    from gourdian.model.strategy import Strategy
    from gourdian.runtime.limits import Limits, Stop, TimeManager
    from gourdian_ext.core import Game, Timeline
    from gourdian_ext.learn import Features
    from gourdian_ext.search import Policy, ValueFunction


class Overlay(dict[str, object]):
    """The keys of a rules file. Rules that are made from them again keep the same `origin`."""

    origin = "rules"

    @classmethod
    def of(cls, keys: Mapping[str, object], origin: str) -> Self:
        overlay = cls(keys)
        overlay.origin = origin
        return overlay


class Rules(Protocol):
    """A game's shipped rules with a rules file laid over them."""

    @property
    def origin(self) -> str:
        """What they were read from, as a message names it: a file's path, if it was a file."""

    @property
    def hash(self) -> str:
        """Equal for rules that play the same, whatever their cards are called."""

    @property
    def assumed(self) -> tuple[str, ...]:
        """The facts in use that are stand-ins, not the published game's."""

    @property
    def caveat(self) -> str | None:
        """The one line that people must be shown with any result under these rules."""

    @property
    def warnings(self) -> tuple[str, ...]: ...

    def overlay(self) -> dict[str, object]:
        """The rules file that gives these rules; empty for the shipped ones."""


class StoredBounds(NamedTuple):
    ceiling: float = math.inf  # no game from the position scores more
    expected: float = math.inf  # nor does best play on average, with no draw known
    notes: tuple[str, ...] = ()


class Variant(ABC):
    """One way to play one game: its rules, and who takes part."""

    game: ClassVar[str]
    seat_counts: ClassVar[range]
    option_values: ClassVar[Mapping[str, Sequence[object]]] = {}  # for each of the game's own options
    # What networks can see of the game, newest first, by the names in weights files. None is ever removed.
    feature_sets: ClassVar[Mapping[str, Callable[[Any], Features]]]
    # As keys of a rules file, the defaults of the releases that wrote formats 1 and 2, where ours differ.
    earlier_rulings: ClassVar[Mapping[str, object]] = {}
    has_trades: ClassVar[bool] = False
    has_short_turns: ClassVar[bool] = False  # so that planning one costs only a few times a greedy choice
    rules: Rules
    engine: Game
    presenter: Presenter

    def __eq__(self, other: object) -> bool:
        """Equal variants play the same, though their cards may have other names."""
        return isinstance(other, Variant) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[str, str, str]:
        return self.game, self.label, self.rules.hash

    @property
    def seats(self) -> int:
        return self.engine.seats

    @property
    def label(self) -> str:
        """Who takes part, as in a file name."""
        return f"{self.seats}-players"

    @property
    def trail_length(self) -> int:
        """How many of the last moves a search reads for what they say of a rival's hand. It lists every
        determinization, so this is 0 unless there are two seats with small hands."""
        return 0

    @cached_property
    def rules_tables(self) -> str:
        """The end of a position file, which carries these rules; empty for the shipped ones."""
        if not (overlay := self.rules.overlay()):
            return ""
        import tomli_w

        return "\n" + tomli_w.dumps({"rules": overlay})

    @property
    def notes(self) -> tuple[str, ...]:
        """What must be said beside any score, because a ruling of ours decides it."""
        return ()

    @property
    def score_name(self) -> str:
        """What a score at the end is called, after "the"."""
        return "final score"

    @property
    def options(self) -> dict[str, Any]:
        """The game's own options, as plain values from which `create` makes this variant again."""
        return {}

    @property
    @abstractmethod
    def shipped_weights(self) -> Path:
        """The shipped weights that suit these rules best."""

    @property
    def general_weights(self) -> Path:
        """Shipped weights for these rules that favour no one deck, if the game has such."""
        return self.shipped_weights

    @property
    def flags(self) -> str:
        """The game and who takes part, as the command line says it."""
        return f"--game {self.game} --players {self.seats}"

    @classmethod
    @abstractmethod
    def read_rules(cls, overlay: Section | None) -> Rules: ...

    @classmethod
    @abstractmethod
    def create(cls, rules: Rules, players: int | None = None, **options: Any) -> Self:
        """`options` are the game's own. Any that it does not have are refused."""

    @classmethod
    @abstractmethod
    def read_position(cls, position: Section, rules: Rules) -> tuple[Self, Timeline]:
        """Refuses unknown keys, but leaves `COMMON_KEYS` to its caller."""

    @abstractmethod
    def write_position(self, timeline: Timeline) -> str:
        """The lines of a position file that `read_position` reads. They open no TOML table."""

    @abstractmethod
    def opening(self) -> Timeline:
        """The table before any card is dealt."""

    @abstractmethod
    def phase(self, timeline: Timeline) -> str: ...

    @abstractmethod
    def move_text(self, code: int) -> str: ...

    @abstractmethod
    def read_move(self, text: str) -> int:
        """The move that `text` names, legal or not."""

    @abstractmethod
    def why_illegal(self, timeline: Timeline, code: int) -> str: ...

    def knows_own_cards(self, timeline: Timeline) -> bool:
        """Whether the position gives all the cards that the mover can see in hands."""
        return timeline.can_step and self.knows_hand(timeline, timeline.mover)

    @abstractmethod
    def knows_hand(self, timeline: Timeline, seat: int) -> bool: ...

    @abstractmethod
    def ends_turn(self, code: int) -> bool:
        """Whether the move is the last decision of a turn that the game goes on from."""

    @abstractmethod
    def observer(self, viewer: int) -> Observer: ...

    @abstractmethod
    def explainer(self, view: Timeline) -> Explainer: ...

    @abstractmethod
    def accountant(self) -> Accountant: ...

    def overlay_with(self, key: Sequence[str], value: object) -> dict[str, object]:
        """The rules file for these rules with one key changed, and nothing else. It is not checked."""
        return with_key(self.rules.overlay(), key, value)

    def power_at(self, key: Sequence[str]) -> Callable[[int], bool] | None:
        """If this key of a rules file prices or allows a power: a test of whether a move uses the power."""
        return None

    def cards_left(self, timeline: Timeline) -> int:
        """For a variant with a `prover`: how many cards could still be played."""
        raise NotImplementedError

    def forgotten_cards(self, timeline: Timeline) -> str | None:
        """A clause that says which cards were once seen but are unknown now, if any."""
        return None

    @abstractmethod
    def simple_policy(self) -> Policy: ...

    @property
    @abstractmethod
    def strategy(self) -> Strategy: ...

    @abstractmethod
    def guide_policy(self, rules: list[int]) -> Policy:
        """One that plays by these of the `strategy`'s rules, and nothing else."""

    @abstractmethod
    def encoding(self) -> Encoding: ...

    @property
    def best_features(self) -> str:
        """Of `feature_sets`, the one for a new network."""
        return next(iter(self.feature_sets))

    def features(self, name: str | None = None) -> Features:
        """One of `feature_sets`; by default the best."""
        return self.feature_sets[name or self.best_features](self.engine)

    def pruned(self, values: ValueFunction) -> ValueFunction:
        """The same values for one search's rollouts, with a shortlist that may learn to leave moves out."""
        return values

    def is_offer(self, code: int) -> bool:
        """Whether the move proposes a trade, which another seat then answers."""
        return False

    def is_acceptance(self, code: int) -> bool:
        """Whether the move agrees to a trade."""
        return False

    def highest_payoff(self, timeline: Timeline) -> float:
        """A proven upper bound on any seat's payoff from here, which takes no search."""
        return 1.0

    def stored_bounds(self, timeline: Timeline) -> StoredBounds:
        """In solitaire, what earlier runs have proven. It refuses rules for which nothing can be proven."""
        return StoredBounds()

    def prover(
        self,
        timeline: Timeline,
        limits: Limits,
        make_network: Callable[[], ValueFunction],
        reach: int | None = None,
    ) -> Prover | None:
        """An exact solver for a position with no unknown cards, if this variant has one. With more than
        `reach` turns left it does no costly groundwork, and solves only a game that is about to stop."""
        return None

    def search_known_shuffle(
        self,
        timeline: Timeline,
        deal: int | None,
        order: str | Sequence[int | str] | None,
        make_network: Callable[[], ValueFunction],
        clock: TimeManager,
        stop: Stop | None,
    ) -> tuple[ProvenLine, str]:
        """For a variant with a `prover`: the best play with the draws of `deal`, or the deck's `order`, and
        its record."""
        raise NotImplementedError

    def search_best_deal(
        self,
        make_network: Callable[[], ValueFunction],
        clock: TimeManager,
        stop: Stop | None,
        shipped_will_do: bool,
    ) -> tuple[ProvenLine, str]:
        """The same from the opening, over all orders of the deck. If `shipped_will_do`, a result that ships
        is given with no search, even if its ends do not meet."""
        raise NotImplementedError


COMMON_KEYS = (
    *("format", "game", "rules", "moves", "viewer", "deal", "played_by"),
    *("set_right", "same_turn", "before_correction", "claim"),
)


def rules_hash(facts: object) -> str:
    return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def changes(keys: Mapping[str, Any], shipped: Mapping[str, Any]) -> dict[str, object]:
    """The keys, at any depth, that differ from the shipped ones."""
    return {
        key: changes(value, shipped[key]) if isinstance(value, Mapping) else value
        for key, value in keys.items()
        if repr(value) != repr(shipped[key])  # a price of 0 is not `false`
    }


def with_key(keys: object, key: Sequence[str], value: object) -> dict[str, object]:
    """A copy with one key, at any depth, set."""
    table, (first, *rest) = keys if isinstance(keys, Mapping) else {}, key
    return {**table, first: with_key(table.get(first), rest, value) if rest else value}

"""Which games there are to play: the variants, the agents, and who sits where."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations
from pathlib import Path
from typing import Literal, NamedTuple, Self

from gourdian.errors import AgentError, GourdianError, shown, whole_number
from gourdian.games.catalogue import choose_variant, load_rules
from gourdian.matches.agents import AgentSpec, Entrant
from gourdian.matches.defaults import DEFAULT_TIMEOUT
from gourdian.matches.game_result import Fixture
from gourdian.matches.starts import read_start
from gourdian.model.state import MAX_DEAL, MAX_DEALS, State
from gourdian.model.variant import Variant
from gourdian.runtime.limits import MAX_SEED, checked_seconds

MAX_GAMES_PER_DEAL = 10_000

Kind = Literal["match", "tournament", "study"]
Keys = dict[str, object]


class VariantSpec(NamedTuple):
    """A variant as plain values."""

    options: Keys  # the game's own
    rules: Keys  # as a rules file
    weights: str | None = None  # of a study's fit to this variant, in place of the agent's own


@dataclass(frozen=True)
class Setup:
    """All that decides the games, as values that can be sent to another process."""

    kind: Kind
    game: str
    seats: int
    variants: tuple[VariantSpec, ...]  # each deal is played in every one
    agents: tuple[AgentSpec, ...]
    own_rules: tuple[Keys | None, ...]  # by agent, for one that has rules of its own
    start: str | None  # the lines of a position file; None for the opening
    seed: int
    luck: bool
    timeout: float
    varied: tuple[str, ...] = ()  # the key of the rules that a study varies
    fit_games: int | None = None  # of self-play for each variant, in a study that fits its agent

    @classmethod
    def checked(
        cls,
        kind: Kind,
        agents: Sequence[AgentSpec],
        variants: Sequence[Variant],
        *,
        start: str | None = None,
        seed: int = 0,
        luck: bool = False,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> Self:
        seats = variants[0].seats
        if math.comb(len(agents), seats) * seats * len(variants) > MAX_GAMES_PER_DEAL:
            raise GourdianError(
                f"{len(agents):,} agents would need over {MAX_GAMES_PER_DEAL:,} games for each deal"
            )
        return cls(
            kind=kind,
            game=variants[0].game,
            seats=seats,
            variants=tuple(VariantSpec(variant.options, variant.rules.overlay()) for variant in variants),
            agents=tuple(agents),
            own_rules=tuple(_own_rules(agent, variants[0]) for agent in agents),
            start=start,
            seed=whole_number("seed", seed, 0, MAX_SEED),
            luck=bool(luck),
            timeout=checked_seconds("timeout", timeout),
        )

    @property
    def is_tournament(self) -> bool:
        """In a tournament a bot's fault forfeits the game. Elsewhere it ends the run."""
        return self.kind == "tournament"

    @property
    def names(self) -> list[str]:
        return [agent.name for agent in self.agents]

    @cached_property
    def starts(self) -> list[list[State]]:
        """By variant and agent: where its games start, under the rules that it plays by."""

        def start(options: Keys, rules: Keys) -> State:
            return read_start(choose_variant(self.game, rules, players=self.seats, **options), self.start)

        starts = []
        for options, rules, _ in self.variants:
            usual = start(options, rules)
            starts.append([usual if own is None else start(options, own) for own in self.own_rules])
        return starts

    def start_of(self, fixture: Fixture) -> State:
        return self.starts[fixture.variant][fixture.seating[0]]

    def with_weights(self, paths: Iterable[Path]) -> Self:
        """A copy whose agents play each variant with the weights at its path."""
        pairs = zip(self.variants, paths, strict=True)
        return replace(self, variants=tuple(one._replace(weights=str(path)) for one, path in pairs))

    def agent_in(self, variant: int, agent: int) -> AgentSpec:
        """The agent's spec, with the weights that were fitted to that variant if any were."""
        spec, weights = self.agents[agent], self.variants[variant].weights
        return spec if weights is None else replace(spec, options=spec.options | {"weights": weights})

    def portable(self) -> Self:
        """A copy that can be pickled for another process."""
        return replace(self, agents=tuple(agent.portable() for agent in self.agents))

    @property
    def games_per_deal(self) -> int:
        return len(self.variants) * len(self._seatings[0])

    def fixtures(self, deal: int) -> Iterator[Fixture]:
        """By variant, and then by seating."""
        seatings = self._seatings[deal % len(self._seatings)]
        return (Fixture(deal, place, seating) for place in range(len(self.variants)) for seating in seatings)

    def has(self, fixture: Fixture) -> bool:
        seatings = self._seatings[fixture.deal % len(self._seatings)]
        return fixture.variant in range(len(self.variants)) and fixture.seating in seatings

    def distinct_games(self, deal: int) -> list[list[Fixture]]:
        """The deal's fixtures, in groups that would each give the very same game.

        A seat's randomness depends only on the seed, the deal and the seat. So a game stays the same when
        an agent gives its seat to one that plays in the same way.
        """
        games: dict[Hashable, list[Fixture]] = {}
        for fixture in self.fixtures(deal):
            keys = tuple(self._policy_keys[fixture.variant][agent] for agent in fixture.seating)
            games.setdefault(fixture if None in keys else keys, []).append(fixture)
        return list(games.values())

    @cached_property
    def _policy_keys(self) -> list[list[Hashable | None]]:
        def key(variant: int, agent: int) -> Hashable | None:
            own = self.agent_in(variant, agent).policy_key
            return own and (own, self.starts[variant][agent]._variant)

        return [
            [key(place, agent) for agent in range(len(self.agents))] for place in range(len(self.variants))
        ]

    @cached_property
    def _seatings(self) -> list[dict[tuple[int, ...], None]]:
        """A deal's seatings, as an ordered set: every table of agents in every rotation of its seats, or in
        a study just one. Rotating keeps each agent's neighbours, so a tournament has a set for each order
        round the table, and successive deals cycle through the sets."""
        orders = [(0, *rest) for rest in permutations(range(1, self.seats))]
        return [
            dict.fromkeys(
                tuple(table[place] for place in order[turn:] + order[:turn])
                for table in combinations(range(len(self.agents)), self.seats)
                for turn in range(1 if self.kind == "study" else self.seats)
            )
            for order in (orders if self.is_tournament else orders[:1])
        ]


def agent_specs(agents: Iterable[Entrant] | Entrant) -> list[AgentSpec]:
    """One agent may stand in place of a list."""
    listed = agents if isinstance(agents, Iterable) and not isinstance(agents, str) else [agents]
    return [AgentSpec.of(agent) for agent in listed]


def deal_numbers(first_deal: int, deals: int) -> range:
    first_deal = whole_number("the first deal", first_deal, 0, MAX_DEAL - MAX_DEALS)
    return range(first_deal, first_deal + whole_number("deals", deals, 1, MAX_DEALS))


def _own_rules(agent: AgentSpec, variant: Variant) -> Keys | None:
    if "rules" not in agent.options:
        return None
    if variant.seats > 1:
        raise AgentError(f"agent {shown(agent.name)}: only in solitaire can an agent have rules of its own")
    return load_rules(type(variant), agent.options["rules"]).overlay()

"""Which games there are to play: the rules, the agents, and who sits where."""

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations
from typing import Literal, Self

from gourdian.errors import AgentError, GourdianError, shown, whole_number
from gourdian.games.catalogue import choose_variant, load_rules
from gourdian.matches.agents import AgentSpec, Entrant
from gourdian.matches.defaults import DEFAULT_TIMEOUT
from gourdian.matches.game_result import Fixture
from gourdian.model.state import MAX_DEAL
from gourdian.model.variant import Variant
from gourdian.runtime.limits import MAX_SEED, checked_seconds

MAX_DEALS = 10_000_000
MAX_GAMES_PER_DEAL = 10_000

Kind = Literal["match", "tournament", "study"]


@dataclass(frozen=True)
class Setup:
    """All that decides the games, as values that can be sent to another process."""

    game: str
    seats: int
    agents: tuple[AgentSpec, ...]
    options: tuple[dict[str, object], ...]  # the game's own, by agent
    rules: tuple[dict[str, object], ...]  # by agent, as rules files; those at one table share them
    seed: int
    luck: bool
    timeout: float
    kind: Kind

    @classmethod
    def checked(
        cls,
        agents: Iterable[AgentSpec],
        variant: Variant,
        *,
        seed: int = 0,
        luck: bool = False,
        timeout: float = DEFAULT_TIMEOUT,
        kind: Kind = "match",
    ) -> Self:
        agents = tuple(agents)
        if math.comb(len(agents), variant.seats) * variant.seats > MAX_GAMES_PER_DEAL:
            raise GourdianError(
                f"{len(agents):,} agents would need over {MAX_GAMES_PER_DEAL:,} games for each deal"
            )
        return cls(
            game=variant.game,
            seats=variant.seats,
            agents=agents,
            options=(variant.options,) * len(agents),
            rules=tuple(_rules_of(agent, variant) for agent in agents),
            seed=whole_number("seed", seed, 0, MAX_SEED),
            luck=bool(luck),
            timeout=checked_seconds("timeout", timeout),
            kind=kind,
        )

    def with_tables(self, tables: Iterable[tuple[Variant, AgentSpec]]) -> Self:
        """For a study: each variant has a table, with its agent in every seat."""
        seated = [table for table in tables for _ in range(self.seats)]
        return replace(
            self,
            agents=tuple(agent for _, agent in seated),
            options=tuple(variant.options for variant, _ in seated),
            rules=tuple(variant.rules.overlay() for variant, _ in seated),
        )

    @property
    def is_tournament(self) -> bool:
        """Then a bot's fault loses it the game, instead of ending the run."""
        return self.kind == "tournament"

    @property
    def names(self) -> list[str]:
        return [agent.name for agent in self.agents]

    def variants(self) -> list[Variant]:
        """By agent."""
        return [
            choose_variant(self.game, rules, players=self.seats, **options)
            for rules, options in zip(self.rules, self.options, strict=True)
        ]

    def portable(self) -> Self:
        """For another process."""
        return replace(self, agents=tuple(agent.portable() for agent in self.agents))

    @property
    def games_per_deal(self) -> int:
        return len(self._rounds[0])

    def fixtures(self, deal: int) -> Iterator[Fixture]:
        """Every table of agents plays the deal in every rotation of its seats; in a study, only once."""
        return (Fixture(deal, seating) for seating in self._rounds[deal % len(self._rounds)])

    def distinct_games(self, deal: int) -> list[list[Fixture]]:
        """The fixtures, with those together that would be the very same game.

        A seat's randomness depends only on the seed, the deal and the seat. So a game stays the same when
        an agent gives its seat to one that plays in the same way.
        """
        games: dict[Hashable, list[Fixture]] = {}
        for fixture in self.fixtures(deal):
            ways = tuple(self._ways_of_playing[agent] for agent in fixture.seating)
            games.setdefault(fixture if None in ways else ways, []).append(fixture)
        return list(games.values())

    @cached_property
    def _ways_of_playing(self) -> list[Hashable | None]:
        return [
            agent.way_of_playing and (agent.way_of_playing, variant.label, variant.rules.hash)
            for agent, variant in zip(self.agents, self.variants(), strict=True)
        ]

    @cached_property
    def _rounds(self) -> list[list[tuple[int, ...]]]:
        """The seatings of a deal. Rotating keeps each agent's neighbours, so in a tournament the deals take
        the orders round the table in turn. A match keeps the order that it was given."""
        if self.kind == "study":
            firsts = range(0, len(self.agents), self.seats)
            return [[tuple(range(first, first + self.seats)) for first in firsts]]
        orders = [(0, *rest) for rest in permutations(range(1, self.seats))]
        return [
            [
                tuple(table[place] for place in order[turn:] + order[:turn])
                for table in combinations(range(len(self.agents)), self.seats)
                for turn in range(self.seats)
            ]
            for order in (orders if self.is_tournament else orders[:1])
        ]


def agent_specs(agents: Iterable[Entrant] | Entrant) -> list[AgentSpec]:
    """One agent may stand in place of a list."""
    listed = agents if isinstance(agents, Iterable) and not isinstance(agents, str) else [agents]
    return [AgentSpec.of(agent) for agent in listed]


def deal_numbers(first_deal: int, deals: int) -> range:
    first_deal = whole_number("the first deal", first_deal, 0, MAX_DEAL - MAX_DEALS)
    return range(first_deal, first_deal + whole_number("deals", deals, 1, MAX_DEALS))


def _rules_of(agent: AgentSpec, variant: Variant) -> dict[str, object]:
    if "rules" not in agent.options:
        return variant.rules.overlay()
    if variant.seats > 1:
        raise AgentError(f"agent {shown(agent.name)}: only in solitaire can an agent have rules of its own")
    return load_rules(type(variant), agent.options["rules"]).overlay()

"""The games of a match: which there are, and playing one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gourdian.errors import AgentError, GourdianError, shown
from gourdian.games.catalogue import choose_variant
from gourdian.matches.agents import AgentSpec
from gourdian.model.evaluators import Library
from gourdian.model.state import State
from gourdian.runtime.limits import Stop, derived_seed, is_set
from gourdian_ext.search import Planner


class Fixture(NamedTuple):
    """One game to play. In solitaire `rotation` is the agent; otherwise it is the agent in seat 1."""

    deal: int
    rotation: int


@dataclass(frozen=True)
class GameResult:
    fixture: Fixture
    scores: tuple[int, ...]  # by seat, as are the next two
    payoffs: tuple[float, ...]
    luck: tuple[float, ...] | None
    moves: str


@dataclass(frozen=True)
class Setup:
    """All that decides a match's games, as plain values that can be sent to another process."""

    game: str
    seats: int
    options: dict[str, object]  # the game's own
    agents: tuple[str, ...]
    rules: tuple[dict[str, object], ...]  # by agent, as rules files; they differ only in solitaire
    seed: int
    luck: bool

    def fixtures(self, deals: range) -> Iterator[Fixture]:
        return (Fixture(deal, rotation) for deal in deals for rotation in range(len(self.agents)))

    def seating(self, fixture: Fixture) -> list[int]:
        """The agent in each seat."""
        return [(fixture.rotation + seat) % len(self.agents) for seat in range(self.seats)]


class Referee:
    """Holds the true state of each game, and shows the agents only their views of it."""

    def __init__(self, setup: Setup, library: Library) -> None:
        self._setup = setup
        self.variants = [
            choose_variant(setup.game, rules, players=setup.seats, **setup.options) for rules in setup.rules
        ]
        self.agents = [
            AgentSpec.parse(text).build(variant, library)
            for text, variant in zip(setup.agents, self.variants, strict=True)
        ]
        self._luck_meters = [
            Planner(library.evaluator(variant, None).network()) for variant in self.variants if setup.luck
        ]

    def __call__(self, fixture: Fixture, stop: Stop | None) -> GameResult | None:
        """None if it was stopped: a game with a hurried move in it must not count."""
        variant, seating = self.variants[fixture.rotation], self._setup.seating(fixture)
        timeline = variant.opening()
        state = State(variant, timeline)
        for seat, agent in enumerate(seating):
            self.agents[agent].start_game(derived_seed(self._setup.seed, fixture.deal, seat))
        luck = [0.0] * len(seating)
        while not timeline.is_over:
            if (draw := timeline.dealt_move(fixture.deal)) is not None:
                if self._setup.luck:
                    _share_out(
                        self._luck_meters[fixture.rotation].lucks(timeline)[draw], timeline.mover, luck
                    )
                timeline.push(draw)
                continue
            self._take_turn(state, seating[timeline.mover], fixture.deal, stop)
            if is_set(stop):
                return None
        moves = ", ".join(map(variant.move_text, timeline.history()))
        return GameResult(
            fixture, state.scores, tuple(timeline.payoffs()), tuple(luck) if self._setup.luck else None, moves
        )

    def _take_turn(self, state: State, agent: int, deal: int, stop: Stop | None) -> None:
        try:
            for code in self.agents[agent].moves(state.view(state.player), stop):
                if not state._timeline.push(code):
                    raise state._refusal(code)
        except GourdianError as cause:
            raise AgentError(
                f"agent {shown(self._setup.agents[agent])} failed in deal {deal}, seat {state.player + 1}: "
                f"{cause}\nThe position was:\n{state.dumps().rstrip()}"
            ) from None


def _share_out(gain: float, drawer: int, luck: list[float]) -> None:
    """One player's good luck is the others' bad luck."""
    for seat in range(len(luck)):
        luck[seat] += gain if seat == drawer else -gain / (len(luck) - 1)

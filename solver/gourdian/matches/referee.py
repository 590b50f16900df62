"""Playing one game."""

from gourdian import _version
from gourdian.errors import AgentError, GourdianError, shown
from gourdian.formats.run_log import Played
from gourdian.matches.agents import weights_digest
from gourdian.matches.bots.bot import Bot, StartError
from gourdian.matches.game_result import Fault, Fixture, GameResult
from gourdian.matches.setup import Setup
from gourdian.model.accounts import Accounts
from gourdian.model.evaluators import Library
from gourdian.model.state import State
from gourdian.model.variant import Variant
from gourdian.runtime.limits import Stop, derived_seed, is_set
from gourdian_ext.search import Planner


class Referee:
    """Holds the true state of each game, and shows the agents only their views of it."""

    def __init__(self, setup: Setup, library: Library, expected: Played | None = None) -> None:
        """In a worker it loads the bots before its first game, and holds them to what is `expected`."""
        self._setup, self._library, self._expected = setup, library, expected
        self.variants = setup.variants()
        self._agents = [
            spec.build(variant, library, setup.timeout)
            for spec, variant in zip(setup.agents, self.variants, strict=True)
        ]
        self._luck_meters = [
            Planner(library.evaluator(variant, None).network()) for variant in self.variants if setup.luck
        ]

    @property
    def notes(self) -> tuple[str, ...]:
        notes = [note for source in self._agents for note in source.notes]
        for spec, variant in zip(self._setup.agents, self.variants, strict=True):
            if "rules" in spec.options and variant.rules.caveat:  # which the match's own does not cover
                notes.append(f"Of the rules of agent {shown(spec.name)}: {variant.rules.caveat}")
            else:
                notes += variant.notes
        return tuple(dict.fromkeys(notes))

    def played(self, stop: Stop | None) -> Played:
        """All that decides the games, besides their settings. It loads the bots, so a faulty one fails."""
        played = {"the release": _version.__version__}
        entries = zip(self._setup.agents, self._agents, self.variants, strict=True)
        for number, (spec, agent, variant) in enumerate(entries, 1):
            digests = spec.digests(agent, variant, self._library, stop)
            if self._setup.luck:
                digests["the weights that measure the luck"] = weights_digest(
                    self._library.evaluator(variant, None)
                )
            played |= {f"{thing} of agent {number}": digest for thing, digest in digests.items()}
        return played

    def close(self) -> None:
        for agent in self._agents:
            if isinstance(agent, Bot):
                agent.close()

    def __call__(self, fixture: Fixture, stop: Stop | None) -> GameResult | None:
        """None if it was stopped: a game with a hurried move in it must not count."""
        self._check_bots(stop)
        first = fixture.seating[0]
        variant, luck, fault = self.variants[first], [0.0] * len(fixture.seating), None
        timeline = variant.opening()
        state = State(variant, timeline)
        for seat, agent in enumerate(fixture.seating):
            self._agents[agent].start_game(derived_seed(self._setup.seed, fixture.deal, seat))
        while not timeline.is_over and fault is None:
            if (draw := timeline.dealt_move(fixture.deal)) is not None:
                if self._setup.luck:
                    _share_out(self._luck_meters[first].lucks(timeline)[draw], timeline.mover, luck)
                timeline.push(draw)
                continue
            fault = self._take_turn(state, fixture, stop)
            if is_set(stop):
                return None
        return GameResult(
            fixture,
            state.scores,
            tuple(timeline.payoffs()) if fault is None else _payoffs_after(fault, variant.seats),
            tuple(luck) if self._setup.luck else None,
            ", ".join(map(variant.move_text, timeline.history())),
            fault,
            _accounts(variant, timeline.history()) if self._setup.kind == "study" else None,
        )

    def _take_turn(self, state: State, fixture: Fixture, stop: Stop | None) -> Fault | None:
        agent = fixture.seating[state.player]
        player = self._agents[agent]
        try:
            for code in player.moves(player.view_of(state), stop):
                if not state._timeline.push(code):
                    raise state._refusal(code)
        except GourdianError as cause:
            if isinstance(cause, StartError) and not is_set(stop):
                raise AgentError(f"agent {shown(self._setup.names[agent])} cannot start: {cause}") from None
            if is_set(stop) or (self._setup.is_tournament and isinstance(cause, AgentError)):
                return Fault(state.player, str(cause), state.dumps())
            raise AgentError(
                f"agent {shown(self._setup.names[agent])} failed in deal {fixture.deal}, "
                f"seat {state.player + 1}: {cause}\nThe position was:\n{state.dumps().rstrip()}"
            ) from None
        return None

    def _check_bots(self, stop: Stop | None) -> None:
        if self._expected is None:
            return
        try:
            for thing, digest in self.played(stop).items():
                if self._expected.get(thing, digest) != digest:
                    raise AgentError(f"{thing} differs from the caller's; install the same everywhere")
        except AgentError as cause:
            raise AgentError(f"on a worker: {cause}") from None
        self._expected = None


def _accounts(variant: Variant, moves: list[int]) -> Accounts:
    """Draws score nothing, and leaving out their effects saves much of the time."""
    timeline, effects = variant.opening(), []
    for move in moves:
        if not timeline.is_chance:
            effects += variant.presenter.effects(timeline, [move])
        timeline.push(move)
    return variant.accountant().accounts(effects)


def _share_out(gain: float, drawer: int, luck: list[float]) -> None:
    """One player's good luck is the others' bad luck."""
    for seat in range(len(luck)):
        luck[seat] += gain if seat == drawer else -gain / (len(luck) - 1)


def _payoffs_after(fault: Fault, seats: int) -> tuple[float, ...]:
    """The others share the win."""
    return tuple(0.0 if seat == fault.player else 1 / (seats - 1) for seat in range(seats))

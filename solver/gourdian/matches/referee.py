"""Playing one game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gourdian import _version
from gourdian.engine.agents import Agent
from gourdian.errors import AgentError, GourdianError, shown
from gourdian.formats.run_log import Played
from gourdian.matches.agents import AgentSpec, weights_digest
from gourdian.matches.bots.bot import Bot, NeverAnsweredError, StartError
from gourdian.matches.game_result import RELEASE, Fault, Fixture, GameResult
from gourdian.matches.luck import luck_of
from gourdian.matches.setup import Setup
from gourdian.matches.starts import dealt_start
from gourdian.model.evaluators import Library
from gourdian.model.state import State
from gourdian.model.variant import Variant
from gourdian.runtime.limits import Stop, derived_seed, is_set
from gourdian_ext.search import Planner


class _Entry:
    """One agent in one variant."""

    def __init__(self, setup: Setup, place: int, number: int, library: Library, bot: Bot | None) -> None:
        """A bot is built once and plays in every variant, so `bot` is given for all but the first."""
        self.number, self.spec = number, setup.agent_in(place, number)
        self.variant = setup.starts[place][number]._variant
        self.agent: Agent = bot or self.spec.build(self.variant, library, setup.timeout)
        self.luck_evaluator = (
            library.evaluator(self.variant, setup.variants[place].weights) if setup.luck else None
        )
        self.luck_planner = None if self.luck_evaluator is None else Planner(self.luck_evaluator.network())


class Referee:
    """Holds the true state of each game, and shows the agents only their views of it."""

    def __init__(self, setup: Setup, library: Library, expected: Played | None = None) -> None:
        """A worker is given `expected`. Before its first game it loads the bots, and checks its digests
        against those."""
        self._setup, self._library, self._expected = setup, library, expected
        agents = range(len(setup.agents))
        first = [_Entry(setup, 0, number, library, None) for number in agents]
        self._bots = {entry.number: entry.agent for entry in first if isinstance(entry.agent, Bot)}
        self._entries = [first] + [
            [_Entry(setup, place, number, library, self._bots.get(number)) for number in agents]
            for place in range(1, len(setup.variants))
        ]

    @property
    def notes(self) -> tuple[str, ...]:
        entries = [entry for row in self._entries for entry in row]
        notes = [note for entry in entries for note in entry.agent.notes]
        notes += (note for entry in entries for note in _notes_on_rules(entry.spec, entry.variant))
        return tuple(dict.fromkeys(notes))

    def played(self, stop: Stop | None) -> Played:
        """The release, and the digests of every agent. This loads the bots, and raises if one cannot be."""
        played = {RELEASE: _version.__version__}
        for place, row in enumerate(self._entries):
            where = f" in variant {place + 1}" if place else ""
            for entry in row:
                digests = {}
                if not (place and entry.number in self._bots):
                    digests = entry.spec.digests(entry.agent, entry.variant, self._library, stop)
                if entry.luck_evaluator is not None:
                    digests["the weights that measure the luck"] = weights_digest(entry.luck_evaluator)
                played |= {f"{thing}{where} of agent {entry.number + 1}": it for thing, it in digests.items()}
        return played

    def close(self) -> None:
        for bot in self._bots.values():
            bot.close()

    def __call__(self, fixture: Fixture, stop: Stop | None) -> GameResult | None:
        """Play one game. None if it was stopped, since a search that was cut short must not count."""
        self._check_bots(stop)
        seated = [self._entries[fixture.variant][agent] for agent in fixture.seating]
        variant, luck_planner = seated[0].variant, seated[0].luck_planner
        timeline = dealt_start(self._setup.start_of(fixture), fixture.deal)
        state, fault = State(variant, timeline), None
        start = None if self._setup.start is None else state.dumps()
        for seat, entry in enumerate(seated):
            entry.agent.start_game(derived_seed(self._setup.seed, fixture.deal, seat))
        while not timeline.is_over and fault is None:
            if (draw := timeline.dealt_move(fixture.deal)) is not None:
                timeline.push(draw)
                continue
            fault = self._take_turn(state, seated[state.player], fixture.deal, stop)
            if is_set(stop):
                return None
        game = GameResult(
            fixture,
            state.scores,
            tuple(timeline.payoffs()) if fault is None else _payoffs_after(fault, variant.seats),
            None if luck_planner is None else luck_of(timeline, luck_planner),
            ", ".join(map(variant.move_text, timeline.history())),
            fault,
            start,
        )
        return _with_accounts(game, state, self._setup.varied) if self._setup.kind == "study" else game

    def _take_turn(self, state: State, entry: _Entry, deal: int, stop: Stop | None) -> Fault | None:
        try:
            for code in entry.agent.moves(entry.agent.view_of(state), stop):
                if not state._timeline.push(code):
                    raise state._refusal(code)
        except GourdianError as cause:
            if isinstance(cause, StartError) and not is_set(stop):
                raise AgentError(f"agent {shown(entry.spec.name)} cannot start: {cause}") from None
            can_forfeit = isinstance(cause, AgentError) and not isinstance(cause, NeverAnsweredError)
            if is_set(stop) or (self._setup.is_tournament and can_forfeit):
                return Fault(state.player, str(cause), state.dumps())
            raise AgentError(
                f"agent {shown(entry.spec.name)} failed in deal {deal}, seat {state.player + 1}: {cause}\n"
                f"The position was:\n{state.dumps().rstrip()}"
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


def _notes_on_rules(agent: AgentSpec, variant: Variant) -> Iterator[str]:
    if "rules" in agent.options and variant.rules.caveat:  # the match's caveat covers only its own rules
        yield f"Of the rules of agent {shown(agent.name)}: {variant.rules.caveat}"
    else:
        yield from variant.notes


def _with_accounts(game: GameResult, end: State, varied: Sequence[str]) -> GameResult:
    """Add what each card scored, and the uses of the varied power. Draws score nothing, so it skips them."""
    variant, moves = end._variant, end._timeline.history()
    timeline, effects = end._timeline.origin(), []
    for move in moves:
        if not timeline.is_chance:
            effects += variant.presenter.effects(timeline, [move])
        timeline.push(move)
    uses_power = variant.power_at(varied)
    uses = 0 if uses_power is None else sum(map(uses_power, moves))
    return replace(game, accounts=variant.accountant().accounts(effects), uses=uses)


def _payoffs_after(fault: Fault, seats: int) -> tuple[float, ...]:
    """The seat that forfeited gets nothing, and the others share the win."""
    return tuple(0.0 if seat == fault.player else 1 / (seats - 1) for seat in range(seats))

"""`gourdian.agent`: a built-in agent for a program's own game loop."""

from numpy.random import Generator

from gourdian.engine.agents import Agent
from gourdian.errors import AgentError, shown
from gourdian.matches.agents import AgentSpec
from gourdian.model.state import Move, State, View, as_move, seed_from
from gourdian.model.variant import Variant
from gourdian.model.views import require_decision


def agent(text: str) -> "BuiltInAgent":
    """A built-in agent such as "instant" or "auto:time=0.5", as an object with `choose(view, rng)`.

    It plays any game, by the rules of the view that it is given.
    """
    if not isinstance(text, str):
        raise AgentError(f"an agent is a text like 'simple', not {shown(text)}")
    spec = AgentSpec.parse(text)
    if spec.kind in ("python", "exec"):
        raise AgentError(f"agent {shown(text)} is a bot, and only a match or a tournament can run one")
    if "rules" in spec.options:
        raise AgentError(f"agent {shown(text)} plays by the rules of each view, so it takes no others")
    spec.check_limits()
    return BuiltInAgent(spec)


class BuiltInAgent:
    """Given to a match, it is the same as its text. Only one thread at a time may use it."""

    def __init__(self, spec: AgentSpec) -> None:
        self.spec = spec
        self._variant: Variant | None = None  # that `_agent` was built for
        self._agent: Agent
        self._plan: dict[str, int] = {}  # the rest of the turn: each move, by the position that it is for

    def choose(self, view: View, rng: Generator) -> Move:
        """The viewer's next move. A turn is planned at its first decision, with all of the agent's limits and
        with a seed from `rng`, and the plan is kept for as long as the game follows it."""
        require_decision(view)
        if view._variant != self._variant:
            self._agent, self._variant = self.spec.build(view._variant), view._variant
        if (code := self._plan.pop(view.dumps(), None)) is None:
            self._agent.start_game(seed_from(rng))
            code, *later = self._agent.moves(view, None)
            self._plan = _by_position(view, code, later)
        return as_move(view._variant, code)

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return agent, (self.spec.text,)

    def __repr__(self) -> str:
        return f"gourdian.agent({self.spec.text!r})"


def _by_position(view: View, first: int, later: list[int]) -> dict[str, int]:
    """Each of the `later` moves, keyed by the view in which it is to be made."""
    line, plan = State(view._variant, view._timeline.snapshot()), {}
    for made, code in zip([first, *later], later, strict=False):
        if not line._timeline.push(made):
            break
        plan[line.view(view.viewer).dumps()] = code
    return plan

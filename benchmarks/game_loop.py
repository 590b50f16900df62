"""The loop that plays a game, for benchmarks that need more of it than a match reports."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from gourdian import State
from gourdian.engine.agents import Agent
from gourdian.runtime.limits import derived_seed

Chooser = Callable[[State], Iterable[int]]
"""One or more moves for the seat whose turn it is."""


def decisions(state: State, deal: int, choose: Chooser) -> Iterator[tuple[int, int]]:
    """Plays `state` to its end with the draws of `deal`. It yields each seat and move just after the move."""
    state.draw_from(deal)
    while not state.is_over:
        seat = state.player
        for code in choose(state):
            if not state._timeline.push(code):
                raise state._refusal(code)
            yield seat, code
        state.draw_from(deal)


def played_out(start: State, deal: int, choose: Chooser) -> State:
    state = start.copy()
    for _ in decisions(state, deal, choose):
        pass
    return state


def seated(agents: Sequence[Agent], deal: int) -> Chooser:
    """The agents, by seat, ready for a new game."""
    for seat, agent in enumerate(agents):
        agent.start_game(derived_seed(deal, seat))
    return lambda state: agents[state.player].moves(agents[state.player].view_of(state), None)

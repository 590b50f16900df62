"""One commit's agents, asked by JSON lines. This runs under each side's own Python, so it may count only
on what every release has.
"""

import json
import sys
from time import process_time
from typing import Any, cast

import gourdian
from gourdian.engine.speed import signature
from gourdian.matches.agents import AgentSpec


class Player:
    def __init__(self) -> None:
        self._agents: dict[str, Any] = {}

    def opening(self, options: dict[str, Any]) -> str:
        return gourdian.new(**options).dumps()

    def signature(self, opening: str) -> str:
        return signature(gourdian.loads(opening)._variant)

    def start(self, agent: str, opening: str, seed: int) -> None:
        self._state, key = gourdian.loads(opening), repr((agent, opening))
        if key not in self._agents:
            self._agents[key] = AgentSpec.parse(agent).build(self._state._variant)
        self._agent = self._agents[key]
        self._agent.start_game(seed)

    def moves(self, news: list[str]) -> tuple[list[str], float]:
        """The agent's moves once `news` have been made, and the processor time that it took."""
        view = self._follow(news)
        started = process_time()
        codes = self._agent.moves(view, None)
        seconds = process_time() - started
        return [self._state._variant.move_text(code) for code in codes], seconds

    def _follow(self, news: list[str]) -> gourdian.View:
        for move in news:
            self._state.push(move)
        if hasattr(self._agent, "view_of"):
            return cast(gourdian.View, self._agent.view_of(self._state))
        return self._state.view(self._state.player)


if __name__ == "__main__":
    player = Player()
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(player, method)(*arguments)), flush=True)

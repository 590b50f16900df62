"""How lucky a game's draws were. Its expected value is 0, so it serves as a control variate."""

from gourdian_ext.core import Timeline
from gourdian_ext.search import Planner


def luck_of(game: Timeline, planner: Planner) -> tuple[float, ...]:
    """By seat, in the units of a payoff. One player's good luck is the others' bad luck."""
    replay, seats = game.origin(), game.game.seats
    luck = [0.0] * seats
    for move in game.history():
        if replay.is_chance:
            gain = planner.lucks(replay)[move]
            for seat in range(seats):
                luck[seat] += gain if seat == replay.mover else -gain / (seats - 1)
        replay.push(move)
    return tuple(luck)

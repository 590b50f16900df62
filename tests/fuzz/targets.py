"""What must hold for any input: it is refused with a GourdianError, or all that follows from it works.

Each target returns whether its input was accepted, and may write in the current folder.
"""

import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random
from threading import Event
from typing import NamedTuple

import numpy as np

import gourdian
from gourdian import GourdianError
from gourdian.games.catalogue import GAMES
from tests.fuzz import corpus
from tests.fuzz.archives import zero_weights
from tests.fuzz.extremes import random_game

_MOVES_PLAYED_ON = 40


class Target(NamedTuple):
    accepts: Callable[[bytes], bool]
    corpus: Callable[[], list[bytes]]


def _saved(name: str, data: bytes) -> Path:
    Path(name).write_bytes(data)
    return Path(name)


def _play_on(state: gourdian.State) -> None:
    assert gourdian.loads(state.dumps()).dumps() == state.dumps()
    worlds = [state.view(player).sample(np.random.default_rng(0)) for player in range(len(state.scores))]
    with suppress(gourdian.UnknownCardsError):
        state.legal_moves()
        if not state.is_chance:
            gourdian.hint(state, engine="ismcts", iterations=3, memory=1)
    world = worlds[state.player]
    for _ in islice(random_game(world, Random(0)), _MOVES_PLAYED_ON):
        pass
    world.dumps()


def _position(data: bytes) -> bool:
    try:
        state = gourdian.load(_saved("position.toml", data))
    except GourdianError:
        return False
    _play_on(state)
    return True


def _rules(data: bytes) -> bool:
    path, states = _saved("rules.toml", data), []
    with warnings.catch_warnings(action="ignore", category=gourdian.GourdianWarning):
        for game in GAMES:
            with suppress(GourdianError):
                states.append(gourdian.new(game, rules=path, deal=0))
    for state in states:
        _play_on(state)
    return bool(states)


def _weights(data: bytes) -> bool:
    """As a checkpoint, of which more is believed than of finished weights."""
    about, _, header = data.partition(b"\n")
    path = _saved("weights.checkpoint", data if data.startswith(b"PK") else zero_weights(about, header))
    stop = Event()
    try:
        gourdian.hint(gourdian.new(deal=0), iterations=1, weights=path)
        gourdian.train(out="weights", resume=True, threads=1, stop=stop, progress=lambda _: stop.set())
    except GourdianError:
        return False
    return True


def _move(data: bytes) -> bool:
    text, accepted = data.decode(errors="surrogateescape"), False
    for state in corpus.states():
        try:
            move = state.parse_move(text)
        except (gourdian.InvalidMoveError, gourdian.IllegalMoveError):
            continue
        state.push(move)
        assert state.pop() == move
        accepted = True
    return accepted


def _agent(data: bytes) -> bool:
    """The agent is built but does not play, since its options may ask for months of thought."""
    text, stop = data.decode(errors="surrogateescape"), Event()
    # These would run a module or a program, read outside the folder, or not get through a command line.
    if any(part in text.lower() for part in ("python", "exec", "/", "\0")):
        return False
    stop.set()
    try:
        gourdian.match([text], crows="aggressive,hungry", deals=1, stop=stop)
    except GourdianError:
        return False
    return True


TARGETS = {
    "positions": Target(_position, corpus.positions),
    "records": Target(_position, corpus.records),
    "rules": Target(_rules, corpus.rules),
    "weights": Target(_weights, corpus.weights),
    "moves": Target(_move, corpus.moves),
    "agents": Target(_agent, corpus.agents),
}

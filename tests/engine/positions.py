from pathlib import Path

import gourdian

EXAMPLES = Path(__file__).parents[2] / "examples"
SAMPLES = Path(__file__).with_name("samples")
NEVER = 10**14  # iterations; a search that is not stopped hangs


def example(name):
    return gourdian.load(EXAMPLES / f"{name}.toml")


def sample(name):
    return gourdian.load(SAMPLES / f"{name}.toml")


def texts(turn):
    return [str(move) for move in turn.moves]


def after(state, turn):
    state = state.copy()
    for move in turn.moves:
        state.push(move)
    return state

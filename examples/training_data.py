"""Turn the file of a match into training data: a row for each decision that had a choice.

gourdian match instant instant --deals 20 --first-deal 1000000000 --out games.jsonl
python examples/training_data.py games.jsonl data.npz
"""

import json
import sys
from pathlib import Path

import numpy as np

import gourdian
from gourdian import rl


def decisions(game):
    """What the mover saw, the actions that it had, the one that it took, and how its game ended."""
    if game["start"]:
        state = gourdian.loads(game["start"])
    else:
        name = (game.get("match") or game.get("tournament") or game["study"])["game"]
        state = gourdian.new(name, players=len(game["seats"]), rules=game["rules"], **game["options"])
    for move in game["moves"].split(", "):
        choices = [] if state.is_chance else [str(choice) for choice in state.legal_moves()]
        if len(choices) > 1 and move in choices:  # an offer that is not on the menu has no action
            view = state.view(state.player)
            seen = rl.observe(view)
            yield (
                seen["observation"],
                seen["action_mask"],
                rl.action_of(view, move),
                game["payoffs"][view.viewer],
            )
        state.push(move)


source, target = sys.argv[1:]
games = [json.loads(line) for line in Path(source).read_text().splitlines()]
if any(game["format"] < 3 for game in games):
    sys.exit(f"{source} is from an earlier release; `gourdian games` gives its games as records")
rows = [row for game in games if not (game["copy_of"] or "forfeit" in game) for row in decisions(game)]
observations, masks, actions, payoffs = zip(*rows, strict=True)
np.savez_compressed(target, observations=observations, masks=masks, actions=actions, payoffs=payoffs)
print(f"{len(rows):,} decisions")

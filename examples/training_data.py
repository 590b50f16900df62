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


def start_of(game):
    if game.get("start"):
        return gourdian.loads(game["start"])
    settings = game.get("match") or game.get("tournament") or game["study"]
    rules = game["rules"] | {"format": game["format"]}  # an earlier format has earlier rulings
    crows = game.get("options", settings).get("crows")
    return gourdian.new(settings["game"], players=len(game["seats"]), crows=crows, rules=rules)


def decisions(game):
    """What the mover saw, the actions that it had, the one that it took, its payoff, and the deal."""
    state = start_of(game)
    for move in game["moves"].split(", "):
        choices = [] if state.is_chance else [str(choice) for choice in state.legal_moves()]
        if len(choices) > 1 and move in choices:  # an offer that is not on the menu has no action
            view = state.view(state.player)
            seen, payoff = rl.observe(view), game["payoffs"][view.viewer]
            yield seen["observation"], seen["action_mask"], rl.action_of(view, move), payoff, game["deal"]
        state.push(move)


source, target = sys.argv[1:]
lines = Path(source).read_text().splitlines()
games = [json.loads(line) for line in lines if line.endswith("}}")]  # a kill can leave half a line
rows = [row for game in games if not (game.get("copy_of") or "forfeit" in game) for row in decisions(game)]
if not rows:
    sys.exit(f"{source} holds no decisions, or is in format 1")
names = "observations", "masks", "actions", "payoffs", "deals"  # split by deal for training and testing
np.savez_compressed(target, **dict(zip(names, zip(*rows, strict=True), strict=True)))
print(f"{len(rows):,} decisions")

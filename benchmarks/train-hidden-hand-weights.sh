#!/usr/bin/env bash
# Makes the shipped weights for Farmageddon and for two-player Pumpkin Patch, from nothing, in about an hour on
# one core. Run it from the top of the project.
set -euo pipefail
games=solver/gourdian/games

python -m benchmarks.train_farmageddon --games 280000 --out $games/farmageddon/weights/farmageddon.npz
gourdian train --threads 1 --players 2 --start nothing --games 860000 \
    --out $games/pumpkin/weights/pumpkin-2-players.npz
gourdian train --threads 1 --game farmageddon --players 2 --start nothing --games 300000 \
    --out $games/farmageddon/weights/farmageddon-2-players.npz

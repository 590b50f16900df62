#!/usr/bin/env bash
# Makes the shipped weights for Farmageddon and for Pumpkin Patch with several players, from nothing, in about two
# and a half processor-hours. Run it from the top of the project.
set -euo pipefail
games=solver/gourdian/games

gourdian train --players 2 --start nothing --layers 256 32 --games 1500000 \
    --out $games/pumpkin/weights/pumpkin-2-players.npz
gourdian train --players 3 --start $games/pumpkin/weights/pumpkin-2-players.npz --games 250000 \
    --out $games/pumpkin/weights/pumpkin-3-players.npz
gourdian train --game farmageddon --players 2 --start nothing --layers 192 32 --games 640000 \
    --out $games/farmageddon/weights/farmageddon-2-players.npz
python -m benchmarks.train_farmageddon --games 200000 --start $games/farmageddon/weights/farmageddon-2-players.npz \
    --out $games/farmageddon/weights/farmageddon.npz

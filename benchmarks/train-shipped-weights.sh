#!/usr/bin/env bash
# Makes the shipped weights, in about two hours. Run it from the top of the project.
set -euo pipefail
folder=solver/gourdian/games/pumpkin/weights

train() {
    gourdian train --threads 2 --out "$folder/$1.npz" "${@:2}"
}

train pumpkin-aggressive-hungry --crows aggressive,hungry --start nothing --games 300000
for crows in aggressive,greedy aggressive,shy greedy,hungry greedy,shy hungry,shy; do
    train "pumpkin-${crows/,/-}" --crows "$crows" --start "$folder/pumpkin-aggressive-hungry.npz" --games 120000
done
train pumpkin-2-players --players 2 --start nothing --games 250000
train pumpkin-3-players --players 3 --start "$folder/pumpkin-2-players.npz" --games 150000

folder=solver/gourdian/games/farmageddon/weights
train farmageddon-2-players --game farmageddon --players 2 --start nothing --games 150000
train farmageddon-4-players --game farmageddon --players 4 --start nothing --games 120000
train farmageddon-3-players --game farmageddon --players 3 --start "$folder/farmageddon-4-players.npz" --games 60000

folder=solver/gourdian/games/pumpkin/weights

# One set for solitaire with gourds, whose games are three times as long. It serves every pair of crows.
train pumpkin-gourds --rules examples/gourds.toml --start "$folder/pumpkin-aggressive-hungry.npz" --games 24000

# A longer second run for each pair of crows.
for crows in aggressive,greedy aggressive,hungry aggressive,shy greedy,hungry greedy,shy hungry,shy; do
    weights=$folder/pumpkin-${crows/,/-}.npz
    games=$([ "$crows" = aggressive,shy ] && echo 800000 || echo 400000)
    gourdian train --threads 1 --crows "$crows" --start "$weights" --games "$games" --seed 1 --out "$weights"
done

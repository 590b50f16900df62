#!/usr/bin/env bash
# Makes weights like the other shipped ones, from nothing, in several hours: those for solitaire and for other decks.
# Run it from the top of the project. The shipped ones had about as many games, but were grown from narrower
# networks or under earlier rulings, so these will differ.
set -euo pipefail
folder=solver/gourdian/games/pumpkin/weights

train() {
    gourdian train --out "$folder/$1.npz" "${@:2}"
}

train_any_deck() {
    python -m benchmarks.train_any_deck --out "$folder/$1.npz" "${@:2}"
}

train_any_deck pumpkin-any-deck --layers 256 32 --games 1200000 --shipped-share 0.03
train_any_deck pumpkin-any-deck-2-players --players 2 --layers 160 32 --games 330000
train_any_deck pumpkin-any-deck-3-players --players 3 --start "$folder/pumpkin-any-deck-2-players.npz" --games 40000

train pumpkin-aggressive-hungry --crows aggressive,hungry --start nothing --layers 192 32 --games 950000
for crows in aggressive,greedy greedy,hungry greedy,shy; do
    train "pumpkin-${crows/,/-}" --crows "$crows" --start "$folder/pumpkin-aggressive-hungry.npz" --games 750000
done
for crows in aggressive,shy hungry,shy; do
    train "pumpkin-${crows/,/-}" --crows "$crows" --start nothing --layers 320 32 --games 2000000
done

# Solitaire with gourds has a set for each ruling on spent gourds, which serves every pair of crows.
train pumpkin-gourds --rules examples/gourds.toml --crows all --start "$folder/pumpkin-aggressive-hungry.npz" --games 98000
train pumpkin-returning-gourds --rules <(echo 'spent_gourds = "return"' | cat - examples/gourds.toml) \
    --start "$folder/pumpkin-aggressive-hungry.npz" --games 24000

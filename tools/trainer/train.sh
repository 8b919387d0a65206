#!/usr/bin/env bash
# usage: tools/trainer/train.sh GOMOKU_TRAINER DIRECTORY ROUNDS [NETWORK]
# Trains by self-play, from NETWORK or else from random weights, and leaves network.bin and
# tuning.txt in DIRECTORY. Run again on the same DIRECTORY, it goes on for ROUNDS more.
set -euo pipefail
if (($# < 3 || $# > 4)) || [[ ! $3 =~ ^[0-9]+$ ]]; then
    echo "usage: $0 GOMOKU_TRAINER DIRECTORY ROUNDS [NETWORK]" >&2
    exit 2
fi
trainer=$(realpath "$1")
rounds=$3
start=${4:+$(realpath "$4")}
mkdir -p "$2"
cd "$2"
touch games.txt

# Fits the network to the newer games. Dropping a multiple of 400 keeps the same ones held out.
# usage: fit BATCHES RATE [OPTION...]
fit() {
    local older=$(($(wc -l <games.txt) * 45 / 100 / 400 * 400))
    tail -n +$((older + 1)) games.txt >recent.txt
    "$trainer" train --games recent.txt --model model.bin --weights network.bin \
        --batches "$1" --rate "$2" "${@:3}"
}

# usage: play OPTION...
play() {
    "$trainer" selfplay --weights network.bin --seed "$(wc -l <games.txt)" "$@" >>games.txt
}

if [[ ! -e model.bin && $start ]]; then
    fit 0 0 --start "$start"
    # A trained network would forget much if it were fitted to a single round's games.
    play --games 20000 --nodes 3000
elif [[ ! -e model.bin ]]; then
    fit 0 0
    for _ in $(seq 35); do
        play --games 1200 --nodes 800
        fit 600 3000
    done
fi
for _ in $(seq "$rounds"); do
    play --games 600 --nodes 3000 --tuning tuning.txt
    fit 700 2000
done

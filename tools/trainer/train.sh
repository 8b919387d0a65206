#!/usr/bin/env bash
# usage: tools/trainer/train.sh GOMOKU_TRAINER DIRECTORY SEED ROUNDS
# Trains a network from nothing by self-play, and leaves network.bin and tuning.txt in DIRECTORY.
# The arguments decide every byte. Run again on the same DIRECTORY, it goes on from the last whole
# round to the same result.
set -euo pipefail
if (($# != 4)) || [[ ! $3 =~ ^[0-9]{1,9}$ || ! $4 =~ ^[1-9][0-9]{0,3}$ ]]; then
    echo "usage: $0 GOMOKU_TRAINER DIRECTORY SEED ROUNDS" >&2
    exit 2
fi
trainer=$(realpath "$1")
seed=$((10#$3))
rounds=$4
short_rounds=56
first_tuning=$(realpath "$(dirname "$0")/first-tuning.txt")
mkdir -p "$2/seed-$seed"
cd "$2/seed-$seed"

# Fits the model in work/ to the games of the newer rounds before ROUND, and to those in work/.
# usage: fit ROUND BATCHES RATE [OPTION...]
fit() {
    for ((older = $1 * 2 / 5; older < $1; older++)); do
        cat "round-$older/games.txt"
    done | cat - work/games.txt >recent.txt
    "$trainer" train --games recent.txt --model work/model.bin --weights work/network.bin \
        --seed "$seed" --batches "$2" --rate "$3" "${@:4}"
}

# Starts work/ afresh from what a round left.
# usage: take_up ROUND
take_up() {
    rm -rf work
    mkdir work
    if (($1 >= 0)); then
        find "round-$1" -type f ! -name games.txt -exec cp -t work {} +
    fi
    touch work/games.txt
}

# In the background it runs through `exec`, so that the job's id is the trainer's own.
# usage: play SEED GAMES NODES [OPTION...]
play() {
    ${through:-} "$trainer" selfplay --weights work/network.bin --tuning work/tuning.txt \
        --seed $((seed * 100000 + $1)) --games "$2" --nodes "$3" "${@:4}"
}

trap 'jobs -pr | xargs -r kill' EXIT
tune=(--tuned work/tuned.txt)
for ((round = 0; round <= rounds; round++)); do
    [[ -d round-$round ]] && continue
    take_up $((round - 1))
    echo -n "round $round: "
    if ((round == 0)); then
        cp "$first_tuning" work/tuning.txt
        fit 0 0 0
    elif ((round < 25)); then
        # Short searches teach a weak network as much as long ones, and sooner.
        options=()
        ((round > 20)) && options=("${tune[@]}")
        play "$round" 800 $((150 + 30 * round)) "${options[@]}" >work/games.txt
        fit "$round" $((round < 20 ? 100 + 15 * round : 400)) $((round < 20 ? 4000 : 2500))
    elif ((round <= short_rounds)); then
        play "$round" 800 800 "${tune[@]}" >work/games.txt
        # Play now changes slowly, and rare rows would learn the games by heart.
        fit "$round" 300 2500 --row-decay 70 --hindsight 60
    else
        through=exec play $((50000 + round)) 2400 800 >other-games.txt &
        play "$round" 2400 800 "${tune[@]}" >work/games.txt
        wait $!
        cat other-games.txt >>work/games.txt
        fit "$round" 1000 2000 --row-decay 30 --hindsight 60
    fi
    [[ ! -e work/tuned.txt ]] || mv work/tuned.txt work/tuning.txt
    mv work "round-$round"
done

take_up "$rounds"
echo -n "last fit: "
long_rounds=$((rounds > short_rounds ? rounds - short_rounds : 0))
fit $((rounds + 1)) $((rounds * 150 + long_rounds * 600)) 2500 \
    --row-decay $((long_rounds ? 12 : 30)) --hindsight 60
cp work/network.bin work/tuning.txt ..

#!/usr/bin/env bash
# usage: faulty_engine.sh LOG [ANSWER...]
# A Gomocup engine for 15×15 alone. It appends what it is told to LOG, and gives one ANSWER for each
# move, going on in the list when it is started again. "crash" exits, and "hang" says nothing.
log=$1
answers=("${@:2}")
echo "started ${GRIDHALL_TOKEN:-without the token}" >>"$log"
while read -r line; do
    line=${line%$'\r'}
    echo "$line" >>"$log"
    case $line in
    "START 15") printf 'MESSAGE hello, 1,2\r\nOK\r\n' ;;
    START*) echo "ERROR unsupported size" ;;
    PLAY*) echo "${line#PLAY }" ;;
    END) exit ;;
    BEGIN | TURN* | DONE)
        answer=${answers[$(grep -cE '^(BEGIN|TURN|DONE)' "$log") - 1]:-crash}
        [[ $answer == crash ]] && exit 1
        [[ $answer == hang ]] || echo "$answer"
        ;;
    esac
done

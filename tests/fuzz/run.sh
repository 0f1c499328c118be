#!/bin/sh
# Runs the fuzzers of the build in $1 side by side, for $2 seconds. Findings stay in that build.
set -eu
cases=$(cd "$(dirname "$0")/../cases" && pwd)
cd "$1/tests/fuzz"

mkdir -p seeds
for file in "$cases"/../released/*/*.level; do
    { printf '\0' && tail -n +2 "$file"; } >"seeds/headless-${file##*/}"
done
for file in "$cases"/*.*; do
    { printf '\0' && cat "$file"; } >"seeds/${file##*/}"
done
for file in "$cases"/maps/*; do
    { printf '\0' && cat "$file"; } >"seeds/${file##*/}"
    { printf '\0legend M=-8 !=5 k=key D=door 1..3=0\nmap\n' && cat "$file"; } >"seeds/level-${file##*/}"
done
printf '\0@=start M=-8 ~=-2:again 1..3=wall other=0\n#@.M\n~ 1G\n' >seeds/drawn
printf '\0-1=0 1..9=wall 12=start\n-1,12,\n3,4\n' >seeds/tiles
count=0
sed -n 's/\t/\x01/gp' "$cases/../fuzz/repeats.txt" | while IFS=$(printf '\1') read -r start piece end; do
    count=$((count + 1))
    # shellcheck disable=SC2059 # each field is a format
    printf "\0%.0s$start$(seq 100 | while read -r _; do printf %s "$piece"; done)$end" >"seeds/repeat-$count"
done
for form in csv json; do # long enough for the vector routines
    "$3" gen 12x30 -o "long.$form"
    { printf '\0' && cat "long.$form"; } >"seeds/long.$form"
    "$3" gen 2x3 --count 30 -o "many.$form"
    { printf '\0' && cat "many.$form"; } >"seeds/many.$form"
done

mkdir -p corpus-fuzz_editors
for file in "$cases"/editors/*.tm? "$cases"/../fuzz/editors/*; do
    case $file in
    *.ldtk) named='{"layerInstances":[]}' ;;
    *infinite*) named='<tileset><tile id="0" type="Key"/></tileset>' ;;
    *) named=$(cat "$cases/editors/door.tx") ;;
    esac
    { printf '\17' && tr -s ' \n' ' ' <"$file" && printf '\0%s' "$named"; } >"corpus-fuzz_editors/${file##*/}"
done

fuzzers=
for fuzzer in fuzz_*; do
    mkdir -p "corpus-$fuzzer"
    "./$fuzzer" "corpus-$fuzzer" seeds -max_total_time="$2" -max_len=2048 -timeout=20 \
        -artifact_prefix="found-$fuzzer-" >"log-$fuzzer" 2>&1 &
    fuzzers="$fuzzers $!:$fuzzer"
done
status=0
for entry in $fuzzers; do
    wait "${entry%:*}" || status=1
    echo "${entry#*:}: $(tail -n 1 "log-${entry#*:}")"
done
exit $status

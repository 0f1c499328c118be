#!/bin/sh
# Every file in tests/cases, named and through a pipe, with the command in the folder $1. The table
# of what is expected becomes a transcript.
set -eu
tests=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cat >"$work/cases.md" <<'END'
```sh
cases=$SOURCE/tests/cases
# Prints the health of each grid, and then the shape of each.
summarise() {
    status=0
    dungeon "$@" >json || status=$?
    {
        sed -E 's/.*"health":([^,}]*).*/\1/; s/null/impossible/' json
        sed -E 's/."rows":([0-9]+),"cols":([0-9]+).*/\1x\2/' json
    } | xargs echo
    return $status
}
# Prints the health of a level, and whether it has a soft lock.
findings() {
    dungeon verify -q --json "$@" |
        sed -E 's/.*"health":([^,]*).*"soft_lock":([^,]*).*/\1 \2/; s/^null/impossible/; s/true/yes/; s/false|null/no/'
}
# Prints the verdict of each level.
verdicts() {
    status=0
    dungeon verify -q --json "$@" >json || status=$?
    sed -E 's/.*"verdict":"([a-z_]*)".*/\1/' json | xargs echo
    return $status
}
```
```console
END
{
    awk -F '\t' '
        function expect(command,    words, count, i) {
            print "$ " command
            print $4 ($4 == "" ? "" : " ") $5
            count = split($6, words, "|")
            for (i = 1; i <= count; i++) print "[stderr] " words[i]
            print "[exit " $3 "]"
        }
        FNR > 1 {
            $1 = (NR > FNR ? "maps/" : "") $1
            expect("summarise solve --json " $2 " \"$cases/" $1 "\"")
            expect("cat \"$cases/" $1 "\" | summarise --json " $2)
        }
        END { exit NR <= 60 || FNR <= 30 }' \
        "$tests/cases/expected.tsv" "$tests/cases/maps/expected.tsv"
    awk -F '\t' '
        NR > 1 { print "$ findings " $2 " \"$cases/passages/" $1 "\"\n" $3 " " $4 }
        END { exit NR <= 10 }' "$tests/cases/passages/expected.tsv"
    awk -F '\t' '
        NR > 1 { print "$ verdicts " $2 " \"$cases/verdicts/" $1 "\"\n" $4 "\n[exit " $3 "]" }
        END { print "```"; exit NR <= 20 }' "$tests/cases/verdicts/expected.tsv"
} >>"$work/cases.md"
"$tests/support/transcript.sh" "$1" "$work/cases.md"

#!/bin/sh
# With the command in the folder $1 and the real toolchains, every solution in solutions.txt gets its
# verdict and its mistake, on a small grid. What `dungeon tests` writes must catch the wrong ones.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
PATH=$(cd "$1" && pwd):$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

misjudged=0
fault() {
    echo "$file: $1"
    cut -c-400 report notes
    misjudged=$((misjudged + 1))
}

check() {
    seconds=60 status=0
    [ "$verdict" != slow ] || seconds=1
    dungeon check --timeout "$seconds" "$file" "$@" </dev/null >report 2>notes || status=$?
}

cells_in_report() { grep -o '\[\[[][0-9,-]*\]\]' report | head -n 1 | tr , '\n' | wc -l; }

judge() {
    wanted_status=1
    [ "$verdict" != passed ] || wanted_status=0
    # shellcheck disable=SC2086 # the options are separate words
    check --json $options
    [ "$status" = "$wanted_status" ] || fault "the exit status is $status"
    grep -q "^{\"verdict\":\"$verdict\"" report || fault "the verdict is not $verdict"
    [ "$(cells_in_report)" -le "$cells" ] || fault "the grid has more than $cells cells"
    case $mistake in
    '?') ;;
    -) ! grep -q mistake report || fault "a mistake is named" ;;
    *) grep -q "\"mistake\":\"$mistake\"" report || fault "the mistake is not $mistake" ;;
    esac
    # Each of a judge's tests runs in a process of its own, so leaked state cannot show there.
    if [ "$verdict" != passed ] && [ -z "$options" ] && [ "$mistake" != state_leak ]; then
        check --grid tests.json
        [ "$status" = 1 ] || fault "it passes what dungeon tests writes"
    fi
}

dungeon tests data >report 2>notes
[ ! -s report ]
grep -q wrote notes
cat data/*/*.in >tests.json

grep '^=== ' "$here/solutions.txt" >headings
count=0
while read -r _ file program verdict mistake cells options; do
    count=$((count + 1))
    # A sanitizer is about the checker's own memory, so a sample will do.
    [ -z "${SANITIZED-}" ] || [ $((count % 5)) = 0 ] || continue
    if command -v "$program" >/dev/null; then
        "$here/take.sh" "$file"
        judge
    else
        echo "skipped: the solutions that need $program"
    fi
done <headings
echo "$count solutions, $misjudged faults"
[ "$misjudged" = 0 ] && [ "$count" -gt 60 ]

#!/bin/sh
# Runs each `$ command` in the manual's console blocks, and compares what it prints, stderr included,
# with the lines under it. A line of `...` there stands for any lines.
set -eu
source=$1
export PATH="$2:$PATH" LC_ALL=C.UTF-8 COLUMNS=80
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -R "$source/examples" .

awk '/^```/ { inside = $0 == "```console"; next }
     inside && /^\$ / { n++; print substr($0, 3) >(n ".sh"); printf "" >(n ".expected"); next }
     inside { print >(n ".expected") }' "$source/README.md" "$source"/docs/*.md

passed=0 failed=0
for script in $(printf '%s\n' *.sh | sort -n); do
    status=0
    sh "$script" </dev/null >printed 2>&1 || status=$?
    sed 's/ *$//' printed >actual
    if awk 'FILENAME == ARGV[1] { want[++n] = $0; next }
            want[i + 1] == "..." { loose = 1; i++ }
            i < n && $0 == want[i + 1] { i++; loose = 0; next }
            !loose { bad = 1 }
            END { exit bad || i + (want[i + 1] == "...") < n }' "${script%.sh}.expected" actual; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "$(cat "$script") # ended with status $status"
        diff "${script%.sh}.expected" actual || true
    fi
done
echo "$passed passed, $failed failed"
[ "$failed" = 0 ] && [ "$passed" -gt 10 ]

#!/bin/sh
# Runs ctest in a build, and lets nothing go unrun in silence.
#
#     ctest.sh BUILD [-R FILTER] [-E FILTER] [OTHER OPTIONS OF CTEST]
#
# Each alternative of a filter must match a test. What the tests skipped is printed and kept in
# BUILD/skipped; under DUNGEON_SKIP_NOTHING it is a failure.
set -eu
cd "$1"
shift

refuse() {
    echo "$1" >&2
    exit 1
}

check_filter() {
    case $1 in *[\(\)]*) refuse "write the filter '$1' without brackets, as a|b" ;; esac
    rest="$1|"
    while [ -n "$rest" ]; do
        alternative=${rest%%|*}
        rest=${rest#*|}
        if [ -z "$alternative" ] || ! ctest -N -R "$alternative" | grep -q '^Total Tests: [1-9]'; then
            refuse "'$alternative' in the filter '$1' matches no test"
        fi
    done
}

previous=''
for argument; do
    case $previous in -R | -E | --tests-regex | --exclude-regex) check_filter "$argument" ;; esac
    previous=$argument
done

status=0
ctest --output-on-failure --no-tests=error "$@" || status=$?

# A script prints "skipped: WHAT", and cmocka prints "[  SKIPPED ] NAME".
tr -d '\r' <Testing/Temporary/LastTest.log |
    sed -n 's/^\[  SKIPPED \] \([a-z_]\)/skipped: \1/; /^skipped: /p' | sort -u >skipped
cat skipped
if [ -s skipped ] && [ -n "${DUNGEON_SKIP_NOTHING-}" ]; then
    refuse "DUNGEON_SKIP_NOTHING is set, so that is a failure"
fi
exit "$status"

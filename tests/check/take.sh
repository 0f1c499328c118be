#!/bin/sh
# Writes the solution $1 from solutions.txt to a file of that name.
set -eu
awk -v name="$1" '/^=== / { on = $2 == name; next } on' "$(dirname "$0")/solutions.txt" >"$1"
[ -s "$1" ] || { echo "solutions.txt has no $1" >&2 && exit 1; }

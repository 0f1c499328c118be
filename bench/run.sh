#!/bin/sh
# Runs the benchmark's sections (all by default) in a scratch directory, and keeps the table in
# build/bench.md and its chart in build/speed.svg.
set -eu
cd "$(dirname "$0")/.."
root=$(pwd)
work=$(mktemp -d "$root/build/bench-XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
ln -s "$root/build/dungeon" "$root/build/bench/bench" "$root/bench/peers.py" \
    "$root/tests/check/solutions.txt" "$work"

if scripts/conda-env bench python=3.12 numba polars matplotlib-base scikit-image; then
    export BENCH_PYTHON=../envs/bench/bin/python
else
    echo "So the rows for polars, scikit-image and Python are skipped." >&2
fi
cd "$work"
sed -n 's/^model name[^:]*: //p' /proc/cpuinfo 2>/dev/null | head -n 1 | tee ../bench.md
./bench heading | tee -a ../bench.md

if [ -n "${BENCH_PYTHON-}" ] && { [ $# = 0 ] || [ "$*" = python ]; }; then
    make -C "$root" python >/dev/null
    "$BENCH_PYTHON" -m zipfile -e ../dist/*.whl site
    { PYTHONPATH=site "$BENCH_PYTHON" -B "$root/bench/from_python.py" || touch failed; } | tee -a ../bench.md
    [ $# != 0 ] || "$BENCH_PYTHON" "$root/bench/chart.py" ../bench.md ../speed.svg
fi
{ ./bench "$@" || touch failed; } | tee -a ../bench.md
[ ! -e failed ]

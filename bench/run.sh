#!/bin/sh
# Runs the benchmark's sections (all by default) in a scratch directory, and keeps the table in
# build/bench.md and the matrix in build/speed.svg.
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

asked=" $* "
wants() {
    [ -n "${BENCH_PYTHON-}" ] && case $asked in "  " | *" $1 "*) ;; *) false ;; esac
}

run_python() {
    if [ ! -d site ]; then
        make -C "$root" python >/dev/null
        "$BENCH_PYTHON" -m zipfile -e ../dist/*.whl site
    fi
    PYTHONPATH=site "$BENCH_PYTHON" -B "$root/bench/$1" || touch failed
}

# Prints the path of release 949ac6e's command, if the repository's history has it.
earlier_release() {
    git -C "$root" cat-file -e 949ac6e 2>/dev/null || return 0
    mkdir earlier
    git -C "$root" archive 949ac6e | tar -x -C earlier
    cmake -S earlier -B earlier/build >&2
    cmake --build earlier/build --parallel --target dungeon_command >&2
    echo earlier/build/dungeon
}

if wants python; then run_python from_python.py | tee -a ../bench.md; fi
if wants matrix; then run_python matrix.py | tee -a ../bench.md; fi
if wants verify; then run_python many_levels.py | tee -a ../bench.md; fi
if wants rooms; then
    earlier=$(earlier_release)
    { "$BENCH_PYTHON" -B "$root/bench/rooms.py" ./dungeon "$earlier" || touch failed; } | tee -a ../bench.md
fi
{ ./bench "$@" || touch failed; } | tee -a ../bench.md
[ ! -e failed ]

#!/bin/sh
# Looks into what `make test-macos` linked, since none of it can be run here.
set -eu
cd "$(dirname "$0")/.."
for pair in aarch64:arm64 x86_64:x86_64; do
    build=build/macos/${pair%:*} cpu=${pair#*:}
    # A Mac's own `file` names the CPU last.
    file -b "$build/dungeon" | grep "Mach-O 64-bit.* executable" | grep "$cpu"
    file -bL "$build/libdungeon.dylib" | grep "Mach-O 64-bit.* shared library" | grep "$cpu"
    build/envs/zig/bin/zig ar t "$build/libdungeon.a" | grep -q -e neon -e avx512
done

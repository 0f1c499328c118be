#!/bin/sh
# Installs the Windows build in $2, looks into its files, and uses its DLL as the first release's.
set -eu
source=$1 build=$2 wine=$1/tests/windows/wine
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cmake --install "$build" --prefix . >/dev/null
dump() { x86_64-w64-mingw32-objdump "$@"; }

dump -p bin/libdungeon.dll | sed -n 's/^\t\[ *[0-9]*\] \([a-z_][a-z0-9_]*\)$/\1/p' | sort |
    diff - "$source/tests/exported.txt"

for file in bin/dungeon.exe bin/libdungeon.dll; do
    echo "$file needs only what Windows has"
    [ "$(dump -p $file | sed -n 's/.*DLL Name: //p' | sort | xargs)" = "KERNEL32.dll msvcrt.dll" ]
    echo "$file has both kernels, and no move of theirs needs an aligned stack"
    dump -d $file >code
    grep -q 'vpmaxsd.*%ymm' code
    grep -q 'vpm..sd.*%zmm' code
    if grep -E 'vmov(dqa|ap[sd]).*(\(.*[yz]mm|[yz]mm.*\()' code; then exit 1; fi
done

for printed in "$source"/tests/released/*/client.txt; do
    for library in libdungeon.dll.a libdungeon.a; do
        x86_64-w64-mingw32-gcc -D__USE_MINGW_ANSI_STDIO -I "$source/include" \
            "$source/tests/released/client.c" lib/$library -o bin/client.exe
        "$wine" bin/client.exe | tr -d '\r' | diff "$printed" -
    done
done

stored=$source/tests/released/1.0
for file in "$stored"/gen.* "$stored"/table*; do
    echo "${file##*/}"
    "$wine" bin/dungeon.exe table "$file" --scale -1 2>&1
done | diff "$stored/stored.txt" -

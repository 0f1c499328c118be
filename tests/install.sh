#!/bin/sh
# Installs the build in $2, and builds the README's C example against it in each supported way.
# The installed manual must have no dead links.
set -eu
source=$1 build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cmake --install "$build" --prefix "$work/first place" >/dev/null
mv "first place" prefix
"$source/tests/links.sh" prefix/share/doc/dungeon
awk '/^```c$/ { inside = 1; next } /^```$/ && inside { exit } inside' "$source/README.md" >example.c
prints_seven() { [ "$("$@")" = 7 ] || { echo "$* did not print 7" && exit 1; }; }

prints_seven prefix/bin/dungeon '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'

PKG_CONFIG_PATH=$(dirname "$(find prefix -name dungeon.pc)")
export PKG_CONFIG_PATH
libdir=$(pkg-config --variable=libdir dungeon)
# shellcheck disable=SC2046 # the flags are separate words
cc -std=c11 -Wall -Wextra -pedantic -Werror example.c $(pkg-config --cflags --libs dungeon) -o shared
prints_seven env LD_LIBRARY_PATH="$libdir" ./shared
readelf -d shared | grep -q 'libdungeon\.so\.2'
# shellcheck disable=SC2046
cc -static example.c $(pkg-config --static --cflags --libs dungeon) -o static
prints_seven ./static

nm -D --defined-only "$libdir/libdungeon.so" | awk '{ print $3 }' | sort >exported
diff exported "$source/tests/exported.txt"

for way in "find_package(dungeon 1 REQUIRED)" "find_package(dungeon 2 REQUIRED)" \
    "add_subdirectory(\"$source\" dungeon)"; do
    rm -rf out
    printf '%s\n' "cmake_minimum_required(VERSION 3.18)" "project(example C)" "$way" \
        "add_executable(example example.c)" \
        "target_link_libraries(example dungeon::dungeon)" >CMakeLists.txt
    cmake -S . -B out -DCMAKE_PREFIX_PATH="$work/prefix" >/dev/null
    cmake --build out --parallel 2 >/dev/null
    prints_seven out/example
done

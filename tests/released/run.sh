#!/bin/sh
# What was made with a release works with the build in $1. Each release's folder holds what the
# programs here printed on its library, and files that its command wrote. Only a build of that
# release may write them. The programs are compiled anew, as 2.0.0 has another soname than those
# releases. The transcripts here have more files, and tests/web/released.test.js has the links.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
build=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# client RELEASE PROGRAM
client() {
    echo "$2.c as on $1"
    cc -I "$here/../../include" "$here/$2.c" -L "$build" -l:libdungeon.so.2 -o "$work/client"
    LD_LIBRARY_PATH=$build "$work/client" >"$work/printed"
    diff "$here/$1/$2.txt" "$work/printed"
}

client 1.0 client
client bc1a5c7 client
client bc1a5c7 roam

for file in "$here"/1.0/gen.* "$here"/1.0/table*; do
    echo "${file##*/}"
    "$build/dungeon" table "$file" --scale -1 2>&1
done | diff "$here/1.0/stored.txt" -

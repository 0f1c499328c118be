#!/bin/sh
# With Python for Windows: pip builds the wheel and installs it into a clean environment, where the
# package and its command are tested. Then the command in build/windows is, also on the manual's
# examples.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
conda=$root/build/envs/windows build=$root/build/windows
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Under Wine, Python starts only on pipes, and not on every kind of file.
on_windows() {
    rm -f succeeded
    { : | timeout 900 "$root/tests/windows/wine" "$@" 2>&1 && : >succeeded; } | cat
    [ -e succeeded ]
}

# The installer lays pure packages out as for this system.
export PYTHONPATH="Z:$conda/lib/python3.11/site-packages" PYTHONDONTWRITEBYTECODE=1
tools="Z:$conda;Z:$conda/Library/bin;Z:$build/tools"
export WINEPATH="$tools"
unset CC CFLAGS CPPFLAGS LDFLAGS TMPDIR

on_windows "$conda/python.exe" -m pip wheel -q --no-index --no-build-isolation "Z:$root"
on_windows "$conda/python.exe" -m venv --system-site-packages --without-pip clean
on_windows clean/Scripts/python.exe -m pip install -q --no-index dungeon-*-cp311-abi3-win_amd64.whl
# Debian has no expat or Jansson for MinGW.
on_windows clean/Scripts/python.exe -m pytest -q -p no:cacheprovider "Z:$root/tests/python" \
    --ignore "Z:$root/tests/python/test_editors.py"

WINEPATH="Z:$build;$tools"
on_windows "$conda/python.exe" -m pytest -q -p no:cacheprovider "Z:$root/tests/windows"

mkdir bin
printf '#!/bin/sh\nexec timeout 120 "%s" "%s" "$@"\n' "$root/tests/windows/wine" "$build/dungeon.exe" >bin/dungeon
chmod +x bin/dungeon
set -- "$root/README.md"
for page in "$root"/docs/*.md; do
    [ "${page##*/}" = editors.md ] || set -- "$@" "$page"
done
"$root/tests/support/transcript.sh" --manual bin "$@"

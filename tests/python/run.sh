#!/bin/sh
# Installs the wheel, and the tree as a git URL, each into a clean environment, and tests there.
set -eu
python=$1
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$python" -m venv --system-site-packages --without-pip wheel
wheel/bin/python -m pip install -q --no-index "$root"/build/dist/dungeon-*-cp311-abi3-*.whl
wheel/bin/python -B -m pytest -q -p no:cacheprovider "$root/tests/python"

"$root/scripts/conda-env" frames python=3.12 numpy pandas polars pytest
"$python" -m zipfile -e "$root"/build/dist/dungeon-*-cp311-abi3-*.whl site
PYTHONPATH=site "$root/build/envs/frames/bin/python" -B -m pytest -q -p no:cacheprovider \
    "$root/tests/python/frames.py"

# The source archive has all that a build takes.
(cd "$root" && "$python" -c 'import setuptools.build_meta as b, sys; b.build_sdist(sys.argv[1])' "$work/sdist" >/dev/null)
"$python" -m pip wheel -q --no-index --no-build-isolation --wheel-dir sdist sdist/dungeon-*.tar.gz

git init -q repository
git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null -T - -cf - | tar -C repository -xf -
git -C repository add -A
git -C repository -c user.name=test -c user.email= commit -qm "The tree under test"
"$python" -m venv --system-site-packages --without-pip url
url/bin/python -m pip install -q --no-index --no-build-isolation "git+file://$work/repository"
url/bin/python -c 'import dungeon; assert dungeon.min_health([[-2, 5, -9]]) == 7'

# An editable install, on a Python that has no stable ABI.
"$root/scripts/conda-env" free-threaded python-freethreading=3.14 pip setuptools wheel
"$root/build/envs/free-threaded/bin/python" -m venv --system-site-packages --without-pip editable
editable/bin/python -m pip install -q --no-index --no-build-isolation --editable repository
editable/bin/python -W ignore -c 'import dungeon; assert dungeon.min_health([[-2, 5, -9]]) == 7'
[ -z "$(git -C repository status --porcelain)" ]

printf 'def calculateMinimumHP(d):\n    return 1\n' >solution.py
breaks() { [ "$("$@" check solution.py | head -n 1)" = 'wrong on [[-1]]: got 1, expected 2' ]; }
breaks url/bin/dungeon
breaks url/bin/python -m dungeon

# pipx would fetch a newer pip for itself.
PIP_NO_INDEX=1 PIPX_HOME=$work/pipx PIPX_BIN_DIR=$work/bin \
    pipx install --python "$python" "$root"/build/dist/dungeon-*.whl >pipx.log 2>&1 || cat pipx.log
breaks bin/dungeon

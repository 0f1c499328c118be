"""Every file in tests/cases gives in Python what it gives in the command."""

from pathlib import Path

import dungeon
import pytest

CASES = Path(__file__).parents[1] / "cases"
ROWS = [line.split("\t") for line in (CASES / "expected.tsv").read_text().splitlines()[1:]]


def healths_in(path, words):
    reading, rules = {}, {}
    for flag, value in zip(words[::2], words[1::2], strict=True):
        if flag == "--wall":
            reading.setdefault("wall", []).append(value)
        elif flag in ("--scale", "--format", "--legend"):
            reading[flag[2:]] = value
        elif flag == "--repeat":
            rules["repeat"] = value
        elif flag in ("--from", "--to"):
            rules["start" if flag == "--from" else "goal"] = tuple(map(int, value.split(",")))
        else:
            rules[flag[2:]] = int(value)
    if path.suffix == ".gz":
        grids = [dungeon.read(path, **reading)]
    else:
        grids = dungeon.parse_all(path.read_bytes(), **reading)
    return [dungeon.min_health(grid, **rules) for grid in grids]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_each_case_holds(row):
    file, options, status, healths, _, words = row
    if status == "2":
        with pytest.raises(ValueError, match=words if file.endswith(".gz") else None):
            healths_in(CASES / file, options.split())
    else:
        expected = [None if word == "impossible" else int(word) for word in healths.split()]
        assert healths_in(CASES / file, options.split()) == expected

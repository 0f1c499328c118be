"""Every file in tests/cases gives in Python what it gives in the command."""

import shlex
from pathlib import Path

import dungeon
import pytest

CASES = Path(__file__).parents[1] / "cases"
READING = ("wall", "scale", "format", "legend")


def rows_of(folder):
    lines = (folder / "expected.tsv").read_text().splitlines()[1:]
    rows = [line.split("\t") for line in lines]
    return [pytest.param(folder / row[0], row[1:], id=row[0]) for row in rows]


def keywords_of(options):
    """Each option as its keyword. The values of one that is repeated add up."""
    keywords = {}
    words = iter(shlex.split(options))
    for flag in words:
        name = {"--from": "start", "--to": "goal"}.get(flag, flag[2:])
        value = True if name == "strict" else next(words)
        keywords[name] = f"{keywords[name]} {value}" if name in keywords else value
    return keywords


def healths_in(path, options):
    rules = keywords_of(options)
    reading = {name: rules.pop(name) for name in READING if name in rules}
    if path.suffix == ".gz":
        grids = [dungeon.read(path, **reading)]
    else:
        grids = dungeon.parse_all(path.read_bytes(), **reading)
    return [dungeon.min_health(grid, **rules) for grid in grids]


@pytest.mark.parametrize(("path", "row"), rows_of(CASES))
def test_each_case_holds(path, row):
    options, status, healths, _, words = row
    if status == "2":
        with pytest.raises(ValueError, match=words if path.suffix == ".gz" else None):
            healths_in(path, options)
    else:
        expected = [None if word == "impossible" else int(word) for word in healths.split()]
        assert healths_in(path, options) == expected


@pytest.mark.parametrize(("path", "row"), rows_of(CASES / "verdicts"))
def test_each_verdict_holds(path, row):
    options, status, verdicts, _ = row
    report = dungeon.verify(path, **keywords_of(options))
    assert [level["verdict"] for level in report] == verdicts.split()
    assert bool(report) == (status == "0")

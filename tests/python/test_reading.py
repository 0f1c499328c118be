"""Maps, level files, `legend=`, and what `read` returns."""

import gzip
import shlex
from pathlib import Path

import dungeon
import numpy as np
import pytest

MAPS = Path(__file__).parents[1] / "cases" / "maps"
ROWS = [line.split("\t") for line in (MAPS / "expected.tsv").read_text().splitlines()[1:]]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_each_map_holds(row):
    file, options, status, healths, shapes, words = row
    flags = shlex.split(options)
    given = list(zip(flags[::2], flags[1::2], strict=True))
    legend = " ".join(value for flag, value in given if flag == "--legend") or None
    rules = {flag[2:]: int(value) for flag, value in given if flag != "--legend"}
    text = (MAPS / file).read_bytes()
    if status == "2":
        with pytest.raises(ValueError, match=r"^line \d+, column \d+: ") as refusal:
            dungeon.parse_all(text, legend=legend)
        assert words.split(": ")[-1] in str(refusal.value)
        return
    grids = dungeon.parse_all(text, legend=legend)
    expected = [None if word == "impossible" else int(word) for word in healths.split()]
    assert [dungeon.min_health(grid, **rules) for grid in grids] == expected
    assert ["x".join(map(str, grid.shape)) for grid in grids] == shapes.split()
    if status == "0" and not words.startswith("marks no"):  # that note is the command's
        assert words.split("|")[0] in " ".join(grids[0].notes)


def test_keywords_overrule_a_level_file():
    level = dungeon.read(MAPS / "whole.level")
    assert dungeon.min_health(level) == 4
    assert dungeon.min_health(level, floor=0) == 3
    assert dungeon.min_health(level, cap=3) is None


LEGEND = "1=0 2=wall 3=-8 M=-8"
TILES = [[1, 1, 1], [2, 2, 3], [1, 1, 1]]
STRINGS = ["...", "##M", "..."]


@pytest.mark.parametrize(
    "tiles",
    [
        TILES,
        np.array(TILES),
        np.array(TILES, "float32", order="F"),
        np.ma.masked_equal(TILES, 2),
        STRINGS,
        tuple(STRINGS),
        np.array(STRINGS),
        [list(row) for row in STRINGS],
        np.array([list(row) for row in STRINGS]),
        np.array(STRINGS, "S"),
        "\n".join(STRINGS),
    ],
    ids=lambda tiles: type(tiles).__name__,
)
def test_every_function_that_solves_takes_a_legend(tiles):
    assert dungeon.min_health(tiles, legend=LEGEND) == 9
    assert dungeon.solve(tiles, legend=LEGEND).moves == "RRDD"
    assert dungeon.needs(tiles, legend=LEGEND)[0][0] == 9
    assert dungeon.min_health(tiles, legend={1: 0, 2: "wall", 3: -0.8, "M": -0.8}, scale=10) == 9


def test_a_stack_of_tiles_takes_a_legend():
    stack = np.array([TILES, np.ones((3, 3), int)])
    assert dungeon.min_health_many(stack, legend=LEGEND).tolist() == [9, 1]


def test_a_list_of_strings_is_one_map_whatever_its_symbols():
    assert dungeon.min_health(["10", "20"], legend="0=-1 1=0 2=0") == 2
    assert dungeon.min_health(['S"\\', "ab "], legend='"=-1 \\=-2 other=-9') == 4
    assert dungeon.min_health(["abc", "d  "], legend="other=-1") == 3
    assert dungeon.min_health(["001", "000"], legend="1=wall other=-1") == 5
    assert dungeon.min_health([["a", "b"], ["c", "d"]], legend="other=-1") == 4
    assert dungeon.min_health([["a", "b"]], legend="other=-1") == 3
    assert dungeon.min_health(["ab"], legend="other=-1") == 3


def test_a_note_on_a_map_is_a_warning_and_a_fault_an_error():
    with pytest.warns(UserWarning, match=r"margin.*legend='space=0'"):
        assert dungeon.min_health("  S..\n  ##M\n  G..", legend="M=-8", directions=4) == 9
    with pytest.raises(ValueError, match=r"`Q` \(1\).*legend='Q=\?'"):
        dungeon.min_health(["SQ", ".G"], legend="M=-8")
    with pytest.raises(ValueError, match="read already"):
        dungeon.min_health(dungeon.parse("1,2"), legend="other=0")


@pytest.mark.parametrize("name", ["grid.npy", "grid.csv", "grid.npy.gz"])
def test_what_was_read_does_not_change_with_its_file(tmp_path, name):
    def save(cells):
        with (gzip.open if name.endswith(".gz") else open)(path, "wb") as file:
            np.savetxt(file, cells, "%d", ",") if "csv" in name else np.save(file, cells)

    path = tmp_path / name
    save(np.full((200, 200), -1))
    grid = dungeon.read(path)
    save(np.full((200, 200), -2))
    assert dungeon.min_health(grid) == 400
    path.write_bytes(b"")
    assert dungeon.min_health(grid) == 400


def test_what_was_parsed_does_not_change_with_its_buffer(tmp_path):
    np.save(tmp_path / "grid.npy", np.array([[-1]], "int8"))
    data = bytearray((tmp_path / "grid.npy").read_bytes())
    grid = dungeon.parse(data)
    data[-1] = 0
    assert dungeon.min_health(grid) == 2

"""The installed package, as its users call it."""

import array
import ctypes
import doctest
import gzip
import pathlib
import random
import signal
import subprocess
import sys
import threading
import tracemalloc
from xml.etree import ElementTree

import dungeon
import numpy as np
import pytest

ROOT = pathlib.Path(__file__).parents[2]
CLASSIC = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]


def test_the_examples_in_docstrings_and_the_manual_hold():
    names = "_checking", "_core", "_reading", "_solving", "_verifying"
    modules = dungeon, *(getattr(dungeon, name) for name in names)
    results = [doctest.testmod(module, extraglobs=vars(dungeon)) for module in modules]
    results.append(doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False))
    assert all(result.attempted and not result.failed for result in results)


def test_lists_need_no_numpy():
    code = "import sys; sys.modules['numpy'] = None; import dungeon; print(dungeon.needs([[-1]]))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[[2]]\n"


@pytest.mark.parametrize(
    "dtype", ["i1", "i2", "i4", "i8", "u1", "u8", "f2", "f4", "f8", ">i4", ">f8"]
)
def test_every_type_and_view_agrees_with_lists(dtype):
    base = np.random.default_rng(1).integers(0 if "u" in dtype else -90, 40, (70, 90)).astype(dtype)
    base.flags.writeable = False
    for view in base, base.T, base[::-1, ::2], base[5:50, ::-3], np.broadcast_to(base[0], (4, 90)):
        assert dungeon.solve(view, wall=7) == dungeon.solve(view.tolist(), wall=7)
        assert dungeon.needs(view, wall=7).tolist() == dungeon.needs(view.tolist(), wall=7)


def test_other_buffers_and_sequences():
    flat = array.array("h", sum(CLASSIC, []))
    as_ctypes = ((ctypes.c_int16 * 3) * 3).from_buffer(flat)
    rows = [np.array(row) for row in CLASSIC]
    grids = memoryview(flat).cast("B").cast("h", (3, 3)), as_ctypes, rows, np.array(CLASSIC, object)
    assert [dungeon.min_health(grid) for grid in (*grids, tuple(map(tuple, CLASSIC)))] == [7] * 5


def test_a_route_indexes_the_array_and_survives():
    rng = random.Random(2)
    grid = np.random.default_rng(2).integers(-9, 6, (30, 40))
    for _ in range(50):
        start, goal = [(rng.randrange(-30, 30), rng.randrange(-40, 40)) for _ in range(2)]
        found = dungeon.solve(grid, start=start, goal=goal, floor=0)
        assert found.health == -min(0, grid[found.cells].cumsum().min())
        assert (found.cells[0][-1], found.cells[1][-1]) == (goal[0] % 30, goal[1] % 40)


def test_a_solution_has_the_health_along_it_and_reads_cells():
    found = dungeon.solve(CLASSIC, wall=30)
    assert (found.healths, found.tightest) == ([5, 2, 5, 6, 1], (2, 2))
    assert (found.value(1, 1), found.value(-1, -2)) == (-10, None)
    assert dungeon.solve([[3]]).tightest is None
    assert dungeon.solve([[None]]).healths == []


def test_nan_and_masked_cells_are_walls():
    grid = np.array(CLASSIC, float)
    assert dungeon.min_health(np.where(grid == -3, np.nan, grid)) == 8
    hidden = np.ma.masked_equal(np.where(grid == -3, 0.5, grid), 0.5)
    assert dungeon.min_health(hidden) == dungeon.min_health(hidden.T) == 8
    assert dungeon.min_health(np.ma.array(CLASSIC)) == 7
    assert dungeon.solve(np.ma.array(CLASSIC, mask=True)).reason == "start_is_wall"


def test_a_mapped_array_is_not_copied(tmp_path):
    np.save(tmp_path / "a.npy", np.full((2000, 2000), -1, np.int32))
    mapped = np.load(tmp_path / "a.npy", mmap_mode="r")
    tracemalloc.start()
    assert dungeon.min_health(mapped.T) == 4000
    assert tracemalloc.get_traced_memory()[1] < 1_000_000
    tracemalloc.stop()


@pytest.mark.parametrize(
    ("grid", "options", "kind", "words"),
    [
        ([[1, 2], [3, "4"]], {}, TypeError, "cell 1,1"),
        ([[1, 2.5]], {}, ValueError, "cell 0,1"),
        ([[1, -(2**31)]], {}, ValueError, "cell 0,1"),
        ([[10**400]], {}, ValueError, "cell 0,0"),
        (np.array([[0, 0], [0.5, 0]]), {}, ValueError, "cell 1,0"),
        ([[1, 2], [3]], {}, ValueError, "row 1 has 1"),
        ([1, 2], {}, TypeError, "row 0"),
        (["ab", "cd"], {}, ValueError, "no meaning .* legend="),
        ([], {}, ValueError, "no cells"),
        ([[]], {}, ValueError, "no cells"),
        (np.zeros((2, 2, 2)), {}, ValueError, "two dimensions"),
        (np.zeros((2, 2), complex), {}, TypeError, "complex"),
        ([[1]], {"goal": (0, 1)}, ValueError, "off the grid"),
        ([[1]], {"start": (-2, 0)}, ValueError, "off the grid"),
        ([[1]], {"cap": 0}, ValueError, "below the floor"),
        ([[1]], {"floor": 1.5}, ValueError, "floor"),
        ([[1]], {"threads": 0}, ValueError, "threads"),
        ([[1]], {"method": "fast"}, ValueError, "sweep"),
        (np.zeros((30, 30)), {"method": "brute"}, ValueError, "routes"),
    ],
)
def test_bad_input_is_named(grid, options, kind, words):
    with pytest.raises(kind, match=words):
        dungeon.min_health(grid, **options)


def test_a_cell_that_empties_its_row_is_an_error_and_no_crash():
    class Meddler:
        def __float__(self):
            row.clear()
            return 0.0

    row = [Meddler(), 1, 2]
    with pytest.raises(IndexError):
        dungeon.min_health([row])


def test_ctrl_c_interrupts_and_other_threads_run_meanwhile():
    endless = np.broadcast_to(np.int32(-1), (3_000_000, 3_000_000))
    threading.Timer(0.2, signal.raise_signal, (signal.SIGINT,)).start()
    with pytest.raises(KeyboardInterrupt):
        dungeon.min_health(endless, method="sweep")


def test_files_are_read_as_the_command_reads_them(tmp_path):
    assert dungeon.min_health(dungeon.read(ROOT / "tests/cases/table-gzip.csv.gz")) == 16
    assert dungeon.read(ROOT / "tests/cases/npy-float-nan.npy").tolist()[0] == [-4, None, -30, 2]
    assert "header" in dungeon.read(ROOT / "tests/cases/table-r.csv").notes[0]
    (tmp_path / "cut.gz").write_bytes(gzip.compress(b"1,2\n" * 99)[:-9])
    for path, words in (
        (tmp_path / "cut.gz", "unpack"),
        (ROOT / "tests/cases/bad-ragged.json", "line 2"),
    ):
        with pytest.raises(ValueError, match=words):
            dungeon.read(path)
    with pytest.raises(TypeError, match="scael"):
        dungeon.parse("1", scael=2)


def test_a_solution_draws_itself():
    picture = ElementTree.fromstring(dungeon.solve(CLASSIC)._repr_svg_())
    assert picture[0].text == "Least starting health: 7"

"""What a level generator's loop does with its results."""

import copy
import dataclasses
import multiprocessing
import pickle
import subprocess
import sys

import dungeon
import numpy as np
import pytest

KEYS = "k=key D=door M=-8"


@pytest.mark.parametrize(
    "grid",
    [
        dungeon.parse("D.Sk.DMG", legend=KEYS),
        dungeon.parse("7,1,3\n2,2,8", legend="7=start 8=goal 1=-4:key-red 3=door-red 2=wall"),
        dungeon.parse("dungeon level 2\ncap 9\nto 0,1\nscale 10\nmap\na b\n-0.5 -0.3\nX 2"),
    ],
    ids=["drawn", "tiles", "numbers"],
)
def test_grids_and_solutions_pickle(grid):
    solution = dungeon.solve(grid)
    for twin in pickle.loads(pickle.dumps(grid)), copy.deepcopy(grid):
        assert (twin.tolist(), twin.notes) == (grid.tolist(), grid.notes)
        assert dungeon.solve(twin) == solution
    for twin in pickle.loads(pickle.dumps(solution)), copy.deepcopy(solution):
        assert (twin, twin.cells, twin.healths) == (solution, solution.cells, solution.healths)
        assert f"health: {solution.health}<" in twin.svg()
    assert [*dataclasses.asdict(solution)][:2] == ["health", "moves"]
    assert not any(name.startswith("_") for name in dataclasses.asdict(solution))


def test_a_pool_solves_maps():
    grids = dungeon.parse_all("SkDMG\n\nSDkMG", legend=KEYS)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert [found.health for found in pool.map(dungeon.solve, grids)] == [9, None]


def test_the_soft_lock_is_there_on_request():
    found = dungeon.solve("DSkDG", legend=KEYS)
    assert (found.soft_lock, found.soft_lock_start, found.soft_lock_route) == (True, (0, 1), "RLL")
    assert dungeon.solve("SkDG", legend=KEYS).soft_lock is False


def test_an_agents_route_is_scored():
    level = dungeon.parse("SM.\n..G", legend=KEYS)
    assert dungeon.follow(level, "DRR").health == 1
    assert dungeon.follow(level, ["R", "R", "D"]).health == 9
    assert dungeon.follow(level, "RRD", health=8).reason == "dies"
    assert dungeon.follow(level, "D").reason == "unfinished"
    with pytest.raises(ValueError, match="move 1"):
        dungeon.follow(level, "U")


def test_ends_are_taken_as_numpy_means_them():
    cells = np.array([[0, -1, 5], [-2, -9, -9], [-1, 5, -9]])
    for goal in np.where(cells == 5), np.argwhere(cells == 5), [(0, 2), (2, 1)]:
        assert dungeon.solve(cells, goal=goal, directions=4, cap=np.inf).cells == (
            [0] * 3,
            [0, 1, 2],
        )
    assert dungeon.solve(cells, goal=np.where(cells == -2)).moves == "D"
    with pytest.raises(ValueError, match="2 goals"):
        dungeon.solve(cells, goal=np.where(cells == 5))
    with pytest.raises(ValueError, match="goal holds no cell"):
        dungeon.solve(cells, goal=np.where(cells == 7))


def test_a_stack_of_character_maps_is_several_maps():
    stack = np.array([[list("SH"), list("HG")], [list("SF"), list("HG")]])
    assert [row["health"] for row in dungeon.verify(stack, legend="F=0 H=wall")] == [None, 1]
    assert dungeon.min_health_many(stack, legend="F=0 H=wall").tolist() == [None, 1]


def test_cells_that_are_no_numbers_name_the_way_on():
    with pytest.raises(TypeError, match="symbols take a legend"):
        dungeon.min_health(np.array([["S", "G"]]))
    with pytest.raises(TypeError, match="symbols take a legend"):
        dungeon.min_health([["S", "G"]])
    with pytest.raises(ValueError, match="no meaning is given for `M`"):
        dungeon.min_health(["SM", ".G"])
    walls = np.array([[False, True], [False, False]])
    assert dungeon.solve(walls, legend="0=0 1=wall", start=(0, 0), goal=(1, 1)).moves == "DR"


@pytest.mark.parametrize("dtype", ["float16", "float32"])
def test_a_scaled_float_is_never_rounded_up(dtype):
    assert dungeon.min_health(np.array([[-1667]], "f2"), scale="0.003", floor=0) == 6
    top = 2 ** (11 if dtype == "float16" else 24)
    whole = np.arange(-top - 400, -top + 400).astype(dtype)
    tenths = (np.arange(-900, 900) / 10).astype(dtype)
    for thousandths in 3, 7, 100, 300, 2500, 3000, 10_000:
        for cells, units in (whole, whole.astype(float) * 10), (tenths, np.arange(-900, 900)):
            if np.abs(units).max() * thousandths < 10_000 * 2**31:
                scaled = units.astype(int) * thousandths // 10_000
                needs = dungeon.min_health_many(cells[:, None, None], scale=thousandths / 1000)
                assert needs.tolist() == np.maximum(1, 1 - scaled).tolist(), thousandths


def test_each_import_and_each_interpreter_has_its_own_classes():
    program = """
import sys, importlib
use = "import dungeon; assert type(dungeon.solve('SMG', legend='M=-1')) is dungeon.Solution"
exec(use)
for name in [name for name in sys.modules if name.startswith("dungeon")]:
    del sys.modules[name]
exec(use)
if sys.version_info[:2] == (3, 11):
    interpreters = importlib.import_module("_xxsubinterpreters")
    other = interpreters.create()
    interpreters.run_string(other, use)
    interpreters.destroy(other)
exec(use)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_only_a_walk_or_a_report_takes_a_health():
    for call in dungeon.solve, dungeon.min_health, dungeon.min_health_many:
        with pytest.raises(TypeError, match="only follow and verify"):
            call(np.array([[[1, 2]]]), legend="1=start 2=goal", health=2)
    assert dungeon.follow("SMG", "RR", legend=KEYS, health=2).svg().startswith("<svg")


def test_a_stack_names_the_map_that_lacks_an_end():
    with pytest.warns(UserWarning, match="index 1, the map marks no goal"):
        dungeon.min_health_many(np.array([[list("S.G")], [list("S..")]]), legend=KEYS)
    with pytest.raises(ValueError, match="marks no goal") as caught:
        dungeon.min_health_many(np.array([[[2, 3]], [[2, 0]]]), legend="0=0 2=start 3=goal")
    assert caught.value.__notes__ == ["in the grid at index 1"]


def test_a_report_shows_its_failures_and_keeps_them_in_a_sum():
    good, stuck = dungeon.verify("S.G"), dungeon.verify("DSkDG", legend=KEYS, strict=True)
    assert repr(good + stuck) == "<failed: the text, grid 1: a soft lock>"
    assert (good + stuck).failures == stuck[:]
    assert not pickle.loads(pickle.dumps(good + stuck))
    assert dungeon.verify("levelz")[0]["reason"].startswith("cannot open")

"""Stacks, scales, and the quick way with small arrays, each against the plain way."""

import copy
import functools
import inspect
import pickle
import sys
import types

import dungeon
import numpy as np
import pytest


@pytest.mark.parametrize("dtype", ["int8", "int32", "int64", ">i2", "float32", "float64"])
@pytest.mark.parametrize("rules", [{}, {"cap": 30, "wall": 3}, {"start": (2, 0), "goal": (0, -1)}])
def test_a_stack_gives_what_each_grid_gives(dtype, rules):
    stack = np.random.default_rng(1).integers(-20, 10, (43, 4, 7)).astype(dtype)
    for view in stack, stack[::-2, :, 1:], np.asfortranarray(stack), np.ma.masked_equal(stack, -7):
        expected = [dungeon.min_health(grid, method="row", **rules) for grid in view]
        assert dungeon.min_health_many(view, **rules).tolist() == expected
        assert [dungeon.min_health(grid, **rules) for grid in view] == expected


def test_a_fault_in_a_stack_names_its_grid():
    stack = np.zeros((40, 3, 3))
    stack[[21, 30], 1, 2] = 0.5
    with pytest.raises(ValueError, match=r"index 21, cell 1,2 is 0.5.*scale=100"):
        dungeon.min_health_many(stack)
    with pytest.raises(ValueError, match="min_health_many takes a stack"):
        dungeon.min_health(stack)
    with pytest.raises(TypeError, match="three-dimensional"):
        dungeon.min_health_many(iter([[[1]]]))
    assert dungeon.min_health_many(stack[:0]).tolist() == []


@pytest.mark.parametrize("cell", [2**31, -(2**31), 2**32 - 1, -(2**63)])
@pytest.mark.parametrize("side", [3, 20, 300])
@pytest.mark.parametrize("dtype", ["int64", "float64"])
def test_a_cell_out_of_range_is_found(cell, side, dtype):
    grid = np.zeros((side, side), dtype)
    grid[1, 2] = cell
    with pytest.raises(ValueError, match="cell 1,2"):
        dungeon.min_health(grid)


def test_a_scale_means_the_same_for_lists_arrays_and_text():
    cells = [[-0.7, -0.29], [0.07, -1.1]]
    for grid in cells, np.array(cells), np.array(cells, "float32"):
        assert dungeon.min_health(grid, scale=100) == 174
    assert dungeon.min_health(dungeon.parse(str(cells), scale=100)) == 174
    assert dungeon.needs([[-30, -31]], scale=0.1) == [[8, 5]]
    with pytest.raises(ValueError, match="scaled when it was read"):
        dungeon.min_health(dungeon.parse("-1.5", scale=10), scale=10)
    with pytest.raises(ValueError, match="scale is `0`"):
        dungeon.solve(cells, scale=0)


def test_numpy_takes_a_grid_that_was_read():
    assert np.asarray(dungeon.parse("1,-2")).dtype == np.int64
    np.testing.assert_array_equal(dungeon.parse("1,2,3", wall=[2, 3]), [[1, np.nan, np.nan]])


def test_the_missing_value_of_pandas_is_a_wall(monkeypatch):
    pandas = types.SimpleNamespace(NA=object())
    monkeypatch.setitem(sys.modules, "pandas", pandas)
    assert dungeon.min_health(np.array([[0, pandas.NA], [-5, 0]], object)) == 6


@pytest.mark.parametrize("dtype", ["float16", "float32"])
def test_narrow_floats_mean_the_same_in_an_array_and_in_a_list(dtype):
    cells = np.array([[-0.1, -0.3], [-0.6, -0.2]], dtype)
    scalars = [list(row) for row in cells]
    for grid in cells, list(cells), scalars, tuple(map(tuple, cells)), np.array(scalars, object):
        assert dungeon.min_health(grid, scale=10) == 7


class Columns:
    """Iterates by columns, as a data frame does."""

    def __len__(self):
        return 2

    def __getitem__(self, column):
        return [[0, -9], [-1, 0]][column]


def test_what_may_not_iterate_by_rows_is_converted_or_refused():
    class Frame(Columns):
        def __array__(self, dtype=None, copy=None):
            return np.array([[0, -1], [-9, 0]])

    assert dungeon.solve(Frame()).moves == "RD"
    for grid in Columns(), {0: [0, -9], 1: [-1, 0]}, {(0, -9), (-1, 0)}:
        with pytest.raises(TypeError, match="give its rows as lists"):
            dungeon.min_health(grid)


@pytest.mark.parametrize("cell", [-1, np.nan])
def test_a_table_is_the_masked_array_that_numpy_would_make(cell):
    ours = dungeon.needs(np.array([[0, cell], [-2, 0]]))
    theirs = np.ma.masked_array(np.array(ours.data), ours.data == 2**63 - 1, fill_value=2**63 - 1)
    assert (type(ours), repr(ours), vars(ours).keys()) == (
        type(theirs),
        repr(theirs),
        vars(theirs).keys(),
    )
    ours[0, 0], ours.fill_value = np.ma.masked, 5
    again = dungeon.needs(np.array([[0, cell], [-2, 0]]))
    assert again[0, 0] > 0
    assert again.fill_value == 2**63 - 1


def test_a_refusal_names_the_argument_and_a_way_on():
    cells = np.array([[0, -3], [-1, 0]])
    for wall in [-3, -1], cells == -3:
        with pytest.raises(TypeError, match=r"wall must be one number.*masked array"):
            dungeon.min_health(cells, wall=wall)
    with pytest.raises(TypeError, match="not bool; legend='0=0 1=wall'"):
        dungeon.solve(cells == -3)
    assert dungeon.solve(cells == -3, legend="0=0 1=wall").moves == "DR"


def test_a_list_of_grids_is_a_stack():
    cells = np.array([[0, -3], [-1, 0]])
    walled = np.ma.masked_array(cells, [[0, 1], [1, 0]])
    assert dungeon.min_health_many([cells, 2 * cells, walled]).tolist() == [2, 3, None]
    assert dungeon.min_health_many([[[-1]], [[0, -4]]]) == [2, 5]


def test_a_route_under_the_lowest_cap_keeps_off_every_loss():
    cells = np.zeros((5, 40), int)
    cells[[1, 2, 3, 4], [10, 20, 29, 34]] = -100
    assert dungeon.solve(cells, cap=1).moves == "R" * 39 + "DDDD"


def test_a_read_grid_can_be_copied():
    assert copy.deepcopy(dungeon.parse("0 -3")).tolist() == [[0, -3]]


def test_the_functions_can_be_sent_to_other_processes_and_take_the_grid_by_name():
    assert pickle.loads(pickle.dumps(dungeon.min_health))(grid=[[-3]], cap=9) == 4
    assert pickle.loads(pickle.dumps(dungeon.solve([[0, -3]]))).healths == [4, 1]
    rules = {"legend": "M=-3"}
    assert functools.partial(dungeon.min_health, **rules)("S.MG") == 4
    assert "cap" in inspect.signature(dungeon.solve).parameters


@pytest.mark.parametrize("dtype", ["int8", ">i2", "float32", "int64"])
@pytest.mark.parametrize("start", [(0, 0), (-1, -1), (0, -1), (4, 2)])
@pytest.mark.parametrize("rules", [{}, {"cap": 200, "floor": -3}, {"scale": 2, "wall": -7}])
def test_a_solution_keeps_its_stops_when_the_grid_changes(dtype, start, rules):
    grid = np.random.default_rng(3).integers(-20, 15, (9, 60)).astype(dtype)[:, ::3]
    goal = (8 - start[0] % 9, 19 - start[1] % 20)
    cells = grid.astype(int) * rules.get("scale", 1)
    found = dungeon.solve(grid, start=start, goal=goal, **rules)
    grid[...] = 0
    places = list(zip(*found.cells, strict=True))
    assert (places[0], places[-1]) == ((start[0] % 9, start[1] % 20), goal)

    def walk(health):
        return [health := min(health + cells[at], rules.get("cap", 999)) for at in places]

    floor = rules.get("floor", 1)
    assert found.healths == walk(found.health)
    deaths = [at for at, left in zip(places, walk(found.health - 1), strict=True) if left < floor]
    assert found.tightest == (deaths[0] if found.health > floor else None)


@pytest.mark.parametrize("shape", [(3, 5), (7, 9), (40, 41), (300, 17)])
def test_a_table_is_masked_just_where_lists_have_none(shape):
    grid = np.random.default_rng(4).integers(-(2**31) + 1, 2**30, shape).astype(float)
    for walls in 0, 0.1:
        grid[np.random.default_rng(5).random(shape) < walls] = np.nan
        table = dungeon.needs(grid)
        assert table.tolist() == dungeon.needs(grid.tolist(), method="row")
        assert table.mask.shape == shape
        table.fill_value = 0
    assert dungeon.needs(grid=grid).fill_value == 2**63 - 1


@pytest.mark.parametrize("directions", [4, 8])
@pytest.mark.parametrize("rules", [{"repeat": "all"}, {"repeat": "all", "cap": 120}, {}])
def test_a_level_is_the_same_within_a_large_grid_of_walls(directions, rules):
    generator = np.random.default_rng(6)
    small = generator.choice(
        [-9, -5, -1, 0, np.nan, 6], (37, 5), p=[0.3, 0.3, 0.2, 0.1, 0.07, 0.03]
    )
    small[0, 0] = small[-1, -1] = 0
    large = np.full((1030, 1025), np.nan, "float32")
    large[:37, :5] = small
    expected = dungeon.solve(small, directions=directions, **rules)
    assert expected.health > 1
    found = dungeon.solve(large, goal=(36, 4), directions=directions, **rules)
    assert (found.health, min(found.healths)) == (expected.health, 1)
    if rules:
        table = dungeon.needs(large, goal=(36, 4), directions=directions, **rules)
        assert table[:37, :5].tolist() == dungeon.needs(
            small.tolist(), directions=directions, **rules
        )

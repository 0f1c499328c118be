"""Free movement and maps."""

import pickle
import signal
import threading

import dungeon
import numpy as np
import pytest

DETOUR = [[0, -2, 9], [-1, None, None], [-9, 0, 0]]
MAP = "@.~!\n.###\nM.~>"
LEGEND = "@=start >=goal M=-8 !=10 ~=-2:again"


def hard_level():
    """Where losses repeat, the goal can be paid for only by a good tour of the potions."""
    grid = np.where(np.random.default_rng(1).random((60, 60)) < 0.1, 9, -1)
    grid[-1, -1] = -3000
    return grid


@pytest.mark.parametrize(("repeat", "health"), [("none", 4), ("losses", 6), ("all", 3)])
def test_each_rule_of_repeating(repeat, health):
    assert dungeon.min_health(DETOUR, directions=4, repeat=repeat) == health
    assert dungeon.min_health(DETOUR, directions=2, repeat=repeat) == 11
    solution = dungeon.solve(DETOUR, directions=4, repeat=repeat)
    assert (solution.health, solution.at_least, solution.at_most) == (health,) * 3
    assert min(solution.healths) == 1
    assert solution.svg().startswith("<svg")


def test_a_plain_array_does_not_skip_the_rule():
    grid = np.array([[0, -2, 9], [-1, -99, -99], [-9, 0, 0]])
    assert dungeon.min_health(grid, directions=4) == 4
    stack = np.array([grid, grid.T, np.where(grid < 0, np.nan, grid)])
    assert dungeon.min_health_many(stack, directions=4).tolist() == [4, 4, None]


def test_several_ends():
    grid = [[-5, 0, -1], [-7, -9, -2]]
    solution = dungeon.solve(grid, directions=8, start=[(0, 0), (0, -1)], goal=[(1, 0), (1, 2)])
    assert (solution.health, solution.cells) == (4, ([0, 1], [2, 2]))
    assert dungeon.min_health(grid, directions=4, start=np.argwhere(np.array(grid) >= -1)) == 4
    with pytest.raises(ValueError, match="2 starts, but with 2 directions"):
        dungeon.solve(grid, start=[(0, 0), (0, 1)])
    with pytest.raises(ValueError, match="the goal, 5,0, is off the grid"):
        dungeon.solve(grid, directions=4, goal=[(5, 0), (0, 0)])


def test_a_map_brings_its_ends_and_what_repeats():
    grid = dungeon.parse(MAP, legend=LEGEND)
    assert grid.tolist()[0] == [0, 0, -2, 10]
    assert not grid.notes
    assert dungeon.min_health(grid, directions=2) == 11
    solution = dungeon.solve(grid)
    assert (solution.health, solution.moves) == (5, "RRRLLLDDRRR")
    assert ">M</text>" in solution.svg()
    assert dungeon.parse("S M", legend={" ": "wall", "M": -3}).tolist() == [[0, None, -3]]
    with pytest.raises(ValueError, match="line 1, column 1: no meaning .* legend='@="):
        dungeon.parse(MAP, legend="M=-8")
    with pytest.warns(UserWarning, match="marks no start, so it is 0,0"):
        assert dungeon.min_health(".M.G", legend="M=-8") == 9
    goalless = dungeon.parse("@.M", legend=LEGEND)
    assert goalless.tolist() == [[0, 0, -8]]
    with pytest.raises(ValueError, match="marks no goal; draw one, or name it with goal"):
        dungeon.solve(goalless)


def test_an_unproved_number_is_never_the_health():
    with pytest.raises(dungeon.NotProved, match="at least") as caught:
        dungeon.min_health(hard_level(), directions=4, effort=50)
    solution = dungeon.solve(hard_level(), directions=4, effort=50)
    assert (solution.health, solution.reason) == (None, "not_proved")
    assert solution.at_least == pickle.loads(pickle.dumps(caught.value)).at_least < solution.at_most
    assert min(solution.healths) == 1


def test_a_search_can_be_interrupted():
    threading.Timer(0.2, signal.raise_signal, (signal.SIGINT,)).start()
    with pytest.raises(KeyboardInterrupt):
        dungeon.min_health(hard_level(), directions=4, repeat="losses", effort=10**8)


def test_what_has_no_meaning_is_refused():
    assert dungeon.needs(DETOUR, directions=4, repeat="all")[0] == [3, 3, 1]
    for call, options, words in [
        (dungeon.needs, {"directions": 4}, "used up.*repeat='all'"),
        (dungeon.solve, {"directions": 6}, "one of: 2, 4, 8"),
        (dungeon.solve, {"directions": 4, "repeat": "gains"}, "none, losses, all"),
        (dungeon.solve, {"directions": 4, "method": "row"}, "only with 2 directions"),
        (dungeon.min_health, {"repeat": "all"}, "add directions=4"),
    ]:
        with pytest.raises(ValueError, match=words):
            call(DETOUR, **options)

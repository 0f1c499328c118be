"""The health, a route, and the table of needs."""

import struct
import sys
from dataclasses import dataclass, field
from typing import Any, Unpack

from . import _core
from ._arguments import Cell, Rules, take_cells, take_maps
from ._numbers import INFINITE, as_lists, as_masked, make_array, make_bytes
from ._reading import Grid


class NotProved(Exception):
    """A search ran out of effort. `at_most` is None if it found no route."""

    def __init__(self, at_least: int, at_most: int | None) -> None:
        super().__init__(at_least, at_most)
        self.at_least, self.at_most = at_least, at_most

    def __str__(self) -> str:
        known = "no route was found" if self.at_most is None else f"{self.at_most} is enough"
        return f"it takes at least {self.at_least}, and {known}; more effort may settle it"


def min_health(grid: object, **rules: Unpack[Rules]) -> int | None:
    """The least starting health that gets from `start` to `goal`, or None if none does.

    `grid` is nested lists, a `Grid`, or any two-dimensional buffer, which is not copied.
    None, NaN, masked cells and cells equal to `wall` cannot be entered. Health stays within
    `floor`, which is 1, and `cap`. The ends default to the first and last cells, and `threads`
    to all CPUs. With a `scale`, each cell is multiplied by it and rounded down.
    A bad cell raises TypeError or ValueError, which names it. `method` picks one by name.

    With a `legend`, `grid` is a map: an array of tiles, a list of strings, or one string.

    With `directions` 4 or 8 he may go any way, and there may be a list of starts and of goals.
    `repeat` says what acts again when he comes back: "none", "losses" or "all".
    Each move costs `step`. If a search takes more than `effort` states, it raises `NotProved`,
    which has the bounds.

    >>> min_health([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]], wall=-3)
    8
    >>> min_health([[0, None], [None, 0]]) is None
    True
    >>> min_health([[0, -2, 9], [-1, None, None], [-9, 0, 0]], directions=4)
    4
    >>> min_health(["S.M", "#.G"], legend="M=-8 .=-1")
    3
    """
    return _core.health(grid, rules, take_cells)


def min_health_many(stack: object, **rules: Unpack[Rules]) -> Any:
    """`min_health` for each grid `stack[i]` of a three-dimensional array, many times as fast.

    A numpy stack gives a masked array of int64, in which impossible grids are masked.
    Any other buffer gives a list, with None for them.

    >>> min_health_many(memoryview(bytes([255, 254, 1, 253])).cast("b", (2, 1, 2)))
    [4, 3]
    """
    if rules.get("legend") is not None:
        maps = take_maps(stack, rules)
        found = _core.healths_of_levels(tuple((level._capsule, rules) for level in maps))
        if not hasattr(stack, "__array__"):
            return found
        return as_masked(
            sys.modules["numpy"].array([INFINITE if h is None else h for h in found]), True
        )
    cells = take_cells(stack, rules)
    if not hasattr(cells, "__array__"):
        return as_lists(_core.healths(cells, rules, None, make_bytes))[0]
    _, _, healths, may_be_infinite = _core.healths(cells, rules, None, make_array)
    return as_masked(healths[0], may_be_infinite)


@dataclass(frozen=True)
class Solution:
    """What `solve` found. In a notebook it draws itself."""

    health: int | None
    moves: str | None
    """R, D, L and U; under free movement also dr, dl, ur and ul, and loops such as (RL)*20."""
    reason: str | None
    """If it is impossible: start_is_wall, goal_is_wall, sealed, locked or cap_too_low.

    It is not_proved if a search ran out of effort. The moves then survive on `at_most`.
    """
    least_cap: int | None
    """For cap_too_low, the least cap that would do."""
    at_least: int | None = field(repr=False)
    at_most: int | None = field(repr=False)
    """Both are the health, unless it is not proved."""
    _stops: bytes = field(repr=False)
    _tightest: int = field(repr=False, compare=False)
    _cells: object = field(repr=False, compare=False)
    _rules: Rules = field(repr=False, compare=False)

    def _along(self, part: int) -> list[int]:
        """One field of each dungeon_stop."""
        return [stop[part] for stop in struct.iter_unpack("NNqqq", self._stops)]

    @property
    def cells(self) -> tuple[list[int], list[int]]:
        """The route's rows and its columns, so that `array[solution.cells]` gives its cells.

        Of a loop of over 50 rounds, they list only the first three rounds and the last.

        >>> solve([[0, -9], [0, 0]]).cells
        ([0, 1, 1], [0, 0, 1])
        """
        return self._along(0), self._along(1)

    @property
    def healths(self) -> list[int]:
        """The health after each cell of the route."""
        return self._along(4)

    @property
    def tightest(self) -> Cell | None:
        """The cell on which one less starting health would be fatal; None if there is none."""
        if self._tightest < 0:
            return None
        return self._along(0)[self._tightest], self._along(1)[self._tightest]

    def value(self, row: int, col: int) -> int | None:
        """One cell of the grid as it is now, or None for a wall."""
        return _core.value(self._cells, self._rules, None, (row, col))

    def svg(self) -> str:
        """A picture of the grid as it is now, with its route and the health along it."""
        return _core.svg(self._cells, self._rules, None)

    def _repr_svg_(self) -> str:
        return self.svg()


def solve(grid: object, **rules: Unpack[Rules]) -> Solution:
    """The health with a route, or why there is none. The arguments are `min_health`'s.

    >>> solve([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
    Solution(health=7, moves='RRDD', reason=None, least_cap=None)
    >>> solve([[0, 50, -40]], cap=10)
    Solution(health=None, moves=None, reason='cap_too_low', least_cap=41)
    """
    return _core.solution(grid, rules, take_cells, Solution)


def needs(grid: object, **rules: Unpack[Rules]) -> Any:
    """The least health on entering each cell that reaches the goal.

    A numpy grid gives a masked array of int64, and any other gives lists, with None where
    the goal cannot be reached. The arguments are `min_health`'s. Under free movement there is
    no such table where cells are used up.

    >>> needs([[-2, None], [3, -4]])
    [[4, None], [2, 5]]
    """
    if isinstance(grid, Grid) or not hasattr(grid, "__array__"):
        return as_lists(_core.needs(grid, rules, take_cells, make_bytes))
    _, _, table, may_be_infinite = _core.needs(grid, rules, take_cells, make_array)
    return as_masked(table, may_be_infinite)

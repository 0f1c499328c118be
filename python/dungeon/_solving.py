"""Solutions, stacks, and the table of needs. `min_health` and `solve` are in the C module."""

import struct
from dataclasses import dataclass, field
from typing import Any, Unpack

from . import _core
from ._arguments import Cell, Rules, take_cells, take_maps
from ._numbers import INFINITE, as_lists, make_bytes, make_masked, mask_infinite
from ._reading import Grid


class NotProved(Exception):
    """A search ran out of effort. `at_most` is None if it found no route."""

    def __init__(self, at_least: int, at_most: int | None) -> None:
        super().__init__(at_least, at_most)
        self.at_least, self.at_most = at_least, at_most

    def __str__(self) -> str:
        known = "no route was found" if self.at_most is None else f"{self.at_most} is enough"
        return f"it takes at least {self.at_least}, and {known}; more effort may settle it"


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
        healths = make_masked(len(found))
        healths[:] = [INFINITE if health is None else health for health in found]
        return mask_infinite(healths)
    cells = take_cells(stack, rules)
    if not hasattr(cells, "__array__"):
        return as_lists(_core.healths(cells, rules, None, make_bytes))[0]
    _, _, healths, may_be_infinite = _core.healths(
        cells, rules, None, lambda _, count: make_masked(count)
    )
    return mask_infinite(healths) if may_be_infinite else healths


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
    _, _, table, may_be_infinite = _core.needs(grid, rules, take_cells, make_masked)
    return mask_infinite(table) if may_be_infinite else table

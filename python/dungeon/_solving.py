"""Solutions and stacks. `min_health`, `solve` and `needs` are in the C module."""

import struct
import sys
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any, Unpack

from . import _core
from ._arguments import Cell, Rules, take_cells, take_maps
from ._numbers import INFINITE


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
        numpy = sys.modules["numpy"]
        healths = numpy.array([INFINITE if health is None else health for health in found], "int64")
        return numpy.ma.masked_equal(healths, INFINITE, copy=False)
    cells = take_cells(stack, rules)
    return _core.healths(cells, rules, None, hasattr(cells, "__array__"))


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
    _start: Cell | None = field(repr=False)
    _route: bytes | tuple[bytes, int] = field(repr=False, compare=False)
    """Its stops or, under the classic rule, the trail that solution.c makes them from."""
    _cells: object = field(repr=False, compare=False)
    _rules: Rules = field(repr=False, compare=False)

    @cached_property
    def _stops(self) -> tuple[bytes, int]:
        """Each dungeon_stop, and the index of the tightest or -1."""
        return _core.stops(self._route) if isinstance(self._route, bytes) else self._route

    def _along(self, part: int) -> list[int]:
        """One field of each stop."""
        return [stop[part] for stop in struct.iter_unpack("NNqqq", self._stops[0])]

    @property
    def cells(self) -> tuple[list[int], list[int]]:
        """The route's rows and its columns, so that `array[solution.cells]` gives its cells.

        Of a loop of over 50 rounds, they list only the first three rounds and the last.

        >>> solve([[0, -9], [0, 0]]).cells
        ([0, 1, 1], [0, 0, 1])
        """
        if not isinstance(self._route, bytes) or self.moves is None or self._start is None:
            return self._along(0), self._along(1)
        downs = ((move == "D") - (move == "U") for move in self.moves)
        rights = ((move == "R") - (move == "L") for move in self.moves)
        row, col = self._start
        return list(accumulate(downs, initial=row)), list(accumulate(rights, initial=col))

    @property
    def healths(self) -> list[int]:
        """The health after each cell of the route."""
        return self._along(4)

    @property
    def tightest(self) -> Cell | None:
        """The cell on which one less starting health would be fatal; None if there is none."""
        index, (rows, cols) = self._stops[1], self.cells
        return None if index < 0 else (rows[index], cols[index])

    def value(self, row: int, col: int) -> int | None:
        """One cell of the grid as it is now, or None for a wall."""
        return _core.value(self._cells, self._rules, None, (row, col))

    def svg(self) -> str:
        """A picture of the grid as it is now, with its route and the health along it."""
        return _core.svg(self._cells, self._rules, None)

    def _repr_svg_(self) -> str:
        return self.svg()

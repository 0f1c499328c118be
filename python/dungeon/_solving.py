"""Solutions and stacks. `min_health`, `solve` and `needs` are in the C module."""

import struct
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Unpack, cast

from . import _core
from ._arguments import take_maps
from ._keywords import Cell, PlayersRules, Rules

_UNKNOWN = -(2**63)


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
    So does a list of arrays. Anything else gives a list, with None for them.

    >>> min_health_many(memoryview(bytes([255, 254, 1, 253])).cast("b", (2, 1, 2)))
    [4, 3]
    """
    if isinstance(stack, (list, tuple)):
        if not stack or not all(
            hasattr(grid, "shape") and hasattr(grid, "dtype") for grid in stack
        ):
            return [_core.min_health(grid, **rules) for grid in stack]
        stack = sys.modules["numpy"].ma.stack(stack)
    as_array = hasattr(stack, "__array__")
    if rules.get("legend") is None:
        return _core.run("healths", stack, rules, as_array)
    maps, left = take_maps(stack, rules)
    healths = _core.run("map_healths", maps[0], left, as_array)
    listed = healths.tolist() if as_array else healths
    if _UNKNOWN in listed:
        try:
            _core.min_health(maps[listed.index(_UNKNOWN)], **left)  # which raises, with the reason
        except (ValueError, NotProved) as error:
            error.add_note(f"in the grid at index {listed.index(_UNKNOWN)}")
            raise
    return healths


@dataclass(frozen=True)
class Solution:
    """What `solve` or `follow` found. It is true if he gets across, and a notebook draws it."""

    health: int | None
    moves: str | None
    """R, D, L and U; under free movement also dr, dl, ur and ul, and loops such as (RL)*20."""
    reason: str | None
    """If it is impossible: start_is_wall, goal_is_wall, sealed, locked or cap_too_low.

    It is not_proved if a search ran out of effort. The moves then survive on `at_most`.
    For `follow` it may be dies or unfinished.
    """
    least_cap: int | None
    """For cap_too_low, the least cap that would do."""
    at_least: int | None = field(repr=False)
    at_most: int | None = field(repr=False)
    """Both are the health, unless it is not proved."""
    if TYPE_CHECKING:  # these are no fields, so that a data frame gets no column for them
        _start: Cell | None
        _route: bytes | tuple[bytes, int]
        """Its stops or, under the classic rule, the trail that solution.c makes them from."""
        _cells: object
        _rules: Rules

    def __bool__(self) -> bool:
        return self.reason is None

    def _run(self, job: str, argument: object = None) -> Any:
        return _core.run(job, self._cells, self._rules, argument)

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
        """The cell on which one less starting health would be fatal, or on which he dies."""
        index, (rows, cols) = self._stops[1], self.cells
        return None if index < 0 else (rows[index], cols[index])

    @cached_property
    def _soft_lock(self) -> tuple[bool | None, str | None, Cell | None]:
        return tuple(self._run("soft_lock"))

    @property
    def soft_lock(self) -> bool | None:
        """Whether he can get stuck for good, health aside; None if that is not known.

        It takes a search of its own, which runs when it is first asked for.

        >>> found = solve(["D.Sk.DG"], legend="k=key D=door")
        >>> found.soft_lock, found.soft_lock_start, found.soft_lock_route
        (True, (0, 2), 'RLLL')
        """
        return self._soft_lock[0]

    @property
    def soft_lock_route(self) -> str | None:
        """Moves from `soft_lock_start` after which he is stuck."""
        return self._soft_lock[1]

    @property
    def soft_lock_start(self) -> Cell | None:
        return self._soft_lock[2]

    def value(self, row: int, col: int) -> int | None:
        """One cell of the grid as it is now, or None for a wall."""
        return cast(int | None, self._run("value", (row, col)))

    def svg(self) -> str:
        """A picture of the grid as it is now, with its route and the health along it."""
        return str(self._run("svg", vars(self).get("_walked")))

    def _repr_svg_(self) -> str:
        return self.svg()


# In the order in which solution.c gives their values.
BLANK_SOLUTION = dict.fromkeys([*Solution.__match_args__, "_start", "_route", "_cells", "_rules"])


def follow(grid: object, moves: str | Iterable[str], **rules: Unpack[PlayersRules]) -> Solution:
    """Walks a route of your own. The solution's `health` is the least that this route takes.

    He starts with `health`, or else with just enough. A move that is not allowed raises ValueError.

    >>> walk = follow([[-2, -3], [-5, 1]], "DR", health=6)
    >>> walk.health, walk.reason, walk.tightest
    (8, 'dies', (1, 0))
    """
    text = moves if isinstance(moves, str) else " ".join(moves)
    walk: Solution = _core.run("follow", grid, rules, text)
    vars(walk)["_walked"] = text  # so that its picture shows this route, and not the best
    return walk

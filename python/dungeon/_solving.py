"""The health, a route, and the table of needs."""

import struct
import sys
from dataclasses import dataclass, field
from typing import Any

from . import _core
from ._problem import (
    INFINITE,
    Cell,
    Ends,
    Problem,
    as_lists,
    as_masked,
    make_array,
    make_bytes,
    make_problem,
)

_FLOOR = 1


class NotProved(Exception):
    """A search ran out of effort. `at_most` is None if it found no route."""

    def __init__(self, at_least: int, at_most: int | None) -> None:
        super().__init__(at_least, at_most)
        self.at_least, self.at_most = at_least, at_most

    def __str__(self) -> str:
        known = "no route was found" if self.at_most is None else f"{self.at_most} is enough"
        return f"it takes at least {self.at_least}, and {known}; more effort may settle it"


def _finite(number: int) -> int | None:
    return None if number == INFINITE else number


def _proved(at_least: int, at_most: int) -> int:
    if at_least != at_most:
        raise NotProved(at_least, _finite(at_most))
    return at_least


def min_health(
    grid: object,
    *,
    floor: int = 1,
    cap: int | None = None,
    wall: float | None = None,
    start: Ends = None,
    goal: Ends = None,
    method: str = "auto",
    threads: int | None = None,
    scale: float | str | None = None,
    directions: int | None = None,
    repeat: str = "none",
    effort: int | None = None,
) -> int | None:
    """The least starting health that gets from `start` to `goal`, or None if none does.

    `grid` is nested lists, a `Grid`, or any two-dimensional buffer, which is not copied.
    None, NaN, masked cells and cells equal to `wall` cannot be entered. Health stays within
    `floor` and `cap`. The ends default to the first and last cells, and `threads` to all CPUs.
    With a `scale`, each cell is multiplied by it and rounded down.
    A bad cell raises TypeError or ValueError, which names it.

    With `directions` 4 or 8 he may go any way, and there may be a list of starts and of goals.
    `repeat` says what acts again when he comes back: "none", "losses" or "all".
    If a search takes more than `effort` states, it raises `NotProved`, which has the bounds.

    >>> min_health([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]], wall=-3)
    8
    >>> min_health([[0, None], [None, 0]]) is None
    True
    >>> min_health([[0, -2, 9], [-1, None, None], [-9, 0, 0]], directions=4)
    4
    """
    has_rules = cap is not None or wall is not None or start is not None or goal is not None
    is_plain = not has_rules and threads is None and scale is None and method == "auto"
    if (
        is_plain
        and directions is None
        and effort is None
        and repeat == "none"
        and floor is _FLOOR
        and type(grid).__name__ == "ndarray"
        and (health := _core.quick_health(grid))
    ):
        return health
    problem = make_problem(
        grid, floor, cap, wall, start, goal, method, threads, scale, directions, repeat, effort
    )
    return _finite(_proved(*_core.bounds(*problem))) if problem.movement else _core.health(*problem)


def min_health_many(
    stack: object,
    *,
    floor: int = 1,
    cap: int | None = None,
    wall: float | None = None,
    start: Ends = None,
    goal: Ends = None,
    method: str = "auto",
    threads: int | None = None,
    scale: float | str | None = None,
    directions: int | None = None,
    repeat: str = "none",
    effort: int | None = None,
) -> Any:
    """`min_health` for each grid `stack[i]` of a three-dimensional array, many times as fast.

    A numpy stack gives a masked array of int64, in which impossible grids are masked.
    Any other buffer gives a list, with None for them.

    >>> min_health_many(memoryview(bytes([255, 254, 1, 253])).cast("b", (2, 1, 2)))
    [4, 3]
    """
    problem = make_problem(
        stack, floor, cap, wall, start, goal, method, threads, scale, directions, repeat, effort
    )
    if problem.movement:
        found = [_proved(*bounds) for bounds in _core.many_bounds(*problem)]
        if not hasattr(problem.cells, "__array__"):
            return [_finite(health) for health in found]
        return as_masked(sys.modules["numpy"].array(found, "int64"), True)
    if not hasattr(problem.cells, "__array__"):
        return as_lists(_core.healths(*problem, make_bytes))[0]
    _, _, healths, may_be_infinite = _core.healths(*problem, make_array)
    return as_masked(healths[0], may_be_infinite)


@dataclass(frozen=True)
class Solution:
    """What `solve` found. In a notebook it draws itself."""

    health: int | None
    moves: str | None
    """R, D, L and U; under free movement also dr, dl, ur and ul, and loops such as (RL)*20."""
    reason: str | None
    """If it is impossible: start_is_wall, goal_is_wall, sealed or cap_too_low.

    It is not_proved if a search ran out of effort. The moves then survive on `at_most`.
    """
    least_cap: int | None
    """For cap_too_low, the least cap that would do."""
    at_least: int | None = field(repr=False)
    at_most: int | None = field(repr=False)
    """Both are the health, unless it is not proved."""
    _start: Cell | None = field(repr=False)
    _problem: Problem = field(repr=False, compare=False)
    _stops: bytes = field(repr=False, compare=False)
    _tightest: int = field(repr=False, compare=False)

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
        return _core.value(*self._problem._replace(start=(row, col)))

    def svg(self) -> str:
        """A picture of the grid as it is now, with its route and the health along it."""
        return _core.svg(*self._problem)

    def _repr_svg_(self) -> str:
        return self.svg()


def solve(
    grid: object,
    *,
    floor: int = 1,
    cap: int | None = None,
    wall: float | None = None,
    start: Ends = None,
    goal: Ends = None,
    method: str = "auto",
    threads: int | None = None,
    scale: float | str | None = None,
    directions: int | None = None,
    repeat: str = "none",
    effort: int | None = None,
) -> Solution:
    """The health with a route, or why there is none. The arguments are `min_health`'s.

    >>> solve([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
    Solution(health=7, moves='RRDD', reason=None, least_cap=None)
    >>> solve([[0, 50, -40]], cap=10)
    Solution(health=None, moves=None, reason='cap_too_low', least_cap=41)
    """
    problem = make_problem(
        grid, floor, cap, wall, start, goal, method, threads, scale, directions, repeat, effort
    )
    least, most, moves, obstacle, least_cap, stops, tightest = _core.solution(*problem)
    reason = "not_proved" if least != most else obstacle if least == INFINITE else None
    return Solution(
        None if reason else least,
        moves,
        reason,
        _finite(least_cap) if reason == "cap_too_low" else None,
        _finite(least),
        _finite(most),
        struct.unpack_from("NN", stops) if stops else None,
        problem,
        stops,
        tightest,
    )


def needs(
    grid: object,
    *,
    floor: int = 1,
    cap: int | None = None,
    wall: float | None = None,
    start: Ends = None,
    goal: Ends = None,
    method: str = "auto",
    threads: int | None = None,
    scale: float | str | None = None,
    directions: int | None = None,
    repeat: str = "none",
    effort: int | None = None,
) -> Any:
    """The least health on entering each cell that reaches the goal.

    A numpy grid gives a masked array of int64, and any other gives lists, with None where
    the goal cannot be reached. The arguments are `min_health`'s. Under free movement there is
    no such table where cells are used up.

    >>> needs([[-2, None], [3, -4]])
    [[4, None], [2, 5]]
    """
    problem = make_problem(
        grid, floor, cap, wall, start, goal, method, threads, scale, directions, repeat, effort
    )
    if not hasattr(problem.cells, "__array__"):
        return as_lists(_core.needs(*problem, make_bytes))
    return as_masked(*_core.needs(*problem, make_array)[2:])

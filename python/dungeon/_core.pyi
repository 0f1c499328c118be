"""Each private call that solves takes a grid, its rules, and _arguments.take_cells or None.

None says that it has been applied. Those that give Numbers also take a function that makes
room for so many rows and columns of int64.
"""

from collections.abc import Callable
from typing import Any, Unpack

from ._arguments import Rules
from ._numbers import Numbers
from ._solving import Solution

_Take = Callable[[Any, Any], object] | None
_Room = Callable[[int, int], object]
_Number = int | None

VERSION: str

def min_health(grid: object, **rules: Unpack[Rules]) -> _Number: ...
def solve(grid: object, **rules: Unpack[Rules]) -> Solution: ...
def healths(grid: object, rules: object, take: _Take, room: _Room, /) -> Numbers: ...
def value(grid: object, rules: object, take: _Take, place: tuple[int, int], /) -> _Number: ...
def needs(grid: object, rules: object, take: _Take, room: _Room, /) -> Numbers: ...
def cells(grid: object, rules: object, take: _Take, room: _Room, /) -> Numbers: ...
def svg(grid: object, rules: object, take: _Take, /) -> str: ...
def read(
    data: object,
    format: str,
    scale: str | None,
    wall: str | None,
    legend: str | None,
    header: int,
    index: int,
    decimal_comma: int,
    /,
) -> tuple[list[tuple[object, tuple[int, int]]], list[str]]: ...
def healths_of_levels(levels: tuple[tuple[object, object], ...], /) -> list[_Number]: ...
def verify(
    levels: tuple[tuple[object, object] | str, ...], health: int, strict: bool, /
) -> tuple[list[dict[str, Any]], str, int, int]: ...
def check(run: object, limits: str, seed: int, timeout: float, /) -> str: ...
def interrupt(thread: int, exception: type[BaseException], /) -> int: ...

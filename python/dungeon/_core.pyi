"""Each call that solves takes cells and rules, as _arguments.take_cells leaves them.

Those that give Numbers also take a function that makes room for so many rows and columns of int64.
"""

from collections.abc import Callable

from ._numbers import Numbers

_Room = Callable[[int, int], object]
_Number = int | None

VERSION: str

def health(cells: object, rules: object, /) -> _Number: ...
def healths(cells: object, rules: object, room: _Room, /) -> Numbers: ...
def solution(
    cells: object, rules: object, /
) -> tuple[_Number, str | None, str | None, _Number, _Number, _Number, bytes, int]: ...
def value(cells: object, rules: object, place: tuple[int, int], /) -> _Number: ...
def needs(cells: object, rules: object, room: _Room, /) -> Numbers: ...
def cells(cells: object, rules: object, room: _Room, /) -> Numbers: ...
def svg(cells: object, rules: object, /) -> str: ...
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
def check(run: object, limits: str, seed: int, timeout: float, /) -> str: ...
def interrupt(thread: int, exception: type[BaseException], /) -> int: ...

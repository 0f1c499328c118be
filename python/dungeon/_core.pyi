"""The C module. Each call that solves takes any grid, and a dictionary of its rules."""

from typing import Any, Unpack

from ._keywords import Rules
from ._reading import Grid
from ._solving import Solution

VERSION: str

def min_health(grid: object, **rules: Unpack[Rules]) -> int | None: ...
def solve(grid: object, **rules: Unpack[Rules]) -> Solution: ...
def needs(grid: object, **rules: Unpack[Rules]) -> Any: ...
def run(job: str, grid: object, rules: object, argument: object = None, /) -> Any:
    """Does one of the jobs that module.c lists.

    healths, map_healths and cells take whether to give an array; follow takes moves, and so may
    svg; value takes a place. map_healths solves all the maps that were read with its `Grid`.
    """

def stops(trail: bytes, /) -> tuple[bytes, int]: ...

# These take keywords as _keywords.plain leaves them.
def read(
    data: bytes, is_path: bool, options: object, /
) -> tuple[object, list[tuple[int, int]], list[str]]: ...
def verify(
    targets: tuple[Grid | tuple[bytes, bool], ...],
    keywords: object,
    strict: bool,
    glob: bytes,
    legend_path: bytes,
    /,
) -> tuple[list[dict[str, Any]], int]: ...
def check(run: object, limits: str, seed: int, timeout: float, code: str, /) -> str: ...

"""Checks a caller's arguments, and puts them as the C module takes them."""

import operator
import sys
import warnings
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple, SupportsIndex

Cell = tuple[int, int]
Ends = Cell | Sequence[Cell] | None
Numbers = tuple[int, int, Any, bool]  # rows, columns, the buffer, and whether any may be infinite
INFINITE = 2**63 - 1


class Movement(NamedTuple):
    directions: int
    repeat: str
    effort: int
    starts: tuple[Cell, ...]
    goals: tuple[Cell, ...]


class Problem(NamedTuple):
    cells: object
    mask: object = None
    wall: float | None = None
    floor: int = 1
    cap: int = INFINITE
    start: Cell = (0, 0)
    goal: Cell = (-1, -1)
    method: str = "auto"
    threads: int = 0
    scale: tuple[int, int] = (0, 1)
    movement: Movement | None = None


def _integer(name: str, value: SupportsIndex, least: int = -INFINITE, most: int = INFINITE) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} is {value!r}, not an integer") from None
    if not least <= number <= most:
        raise ValueError(f"{name} is {number}, but must be {least} to {most}")
    return number


def _cell(name: str, value: Cell) -> Cell:
    try:
        row, col = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} is {value!r}, not a pair (row, col)") from None
    return _integer(f"{name}'s row", row), _integer(f"{name}'s column", col)


def _ends(name: str, given: Any, marked: tuple[Cell, ...], roams: bool) -> tuple[Cell, ...]:
    """One pair or several. Without any, those that a map marks."""
    if given is None:
        if len(marked) > 1 and not roams:
            note = (
                f"of the map's {len(marked)} {name}s only the last counts; with directions=4 all do"
            )
            warnings.warn(note, stacklevel=4)
        return marked
    if not (
        hasattr(given, "__len__") and len(given) and hasattr(next(iter(given)), "__len__")
    ) or isinstance(given, str):
        return (_cell(name, given),)
    if len(given) > 1 and not roams:
        raise ValueError(f"there are {len(given)} {name}s, which takes directions=4 or 8")
    return tuple(_cell(name, cell) for cell in given)


def _roams(directions: int | None, repeat: str, effort: int | None) -> bool:
    if directions is None and (repeat != "none" or effort is not None):
        raise ValueError("repeat and effort have no meaning unless directions is 4 or 8")
    if directions not in (None, 2, 4, 8):
        raise ValueError(f"directions is {directions!r}, but must be 2, 4 or 8")
    return directions in (4, 8)


def _ratio(scale: float | str) -> tuple[int, int]:
    """The scale as the decimal that it prints as, so that 0.1 is exactly a tenth."""
    try:
        ratio = Fraction(str(scale))
    except (ValueError, ZeroDivisionError):
        ratio = Fraction(0)
    if not ratio or max(abs(ratio.numerator), ratio.denominator) > 10**18:
        raise ValueError(
            f"scale is {scale!r}, but must be a number other than 0, of 18 digits at most"
        )
    return ratio.numerator, ratio.denominator


def _cells_and_mask(grid: Any) -> tuple[object, object]:
    """numpy is never imported here: a caller with an array has done that."""
    numpy = sys.modules.get("numpy")
    if numpy is None or hasattr(grid, "_capsule") or not hasattr(grid, "__array__"):
        return getattr(grid, "_capsule", grid), None
    array = numpy.asanyarray(grid)
    if array.dtype.kind == "O":
        return array.tolist(), None
    if array.dtype.kind not in "iuf":
        raise TypeError(f"cells must be integers or floats, not {array.dtype}")
    mask = getattr(array, "mask", None)
    return array, mask if getattr(mask, "ndim", 0) else None


def make_problem(
    grid: object,
    floor: int,
    cap: int | None,
    wall: float | None,
    start: Ends,
    goal: Ends,
    method: str,
    threads: int | None,
    scale: float | str | None,
    directions: int | None,
    repeat: str,
    effort: int | None,
) -> Problem:
    if scale is not None and getattr(grid, "_is_scaled", False):
        raise ValueError("this grid was scaled when it was read")
    roams = _roams(directions, repeat, effort)
    starts, goals = getattr(grid, "_ends", ((), ()))
    starts, goals = _ends("start", start, starts, roams), _ends("goal", goal, goals, roams)
    states = 0 if effort is None else _integer("effort", effort, 1)
    return Problem(
        *_cells_and_mask(grid),
        wall,
        _integer("floor", floor),
        INFINITE if cap is None else _integer("cap", cap),
        starts[-1] if starts else (0, 0),
        goals[-1] if goals else (-1, -1),
        method,
        0 if threads is None else _integer("threads", threads, 1, 2**20),
        (0, 1) if scale is None else _ratio(scale),
        Movement(directions or 2, repeat, states, starts, goals) if roams else None,
    )


def make_bytes(rows: int, cols: int) -> bytearray:
    return bytearray(8 * rows * cols)


def make_array(rows: int, cols: int) -> Any:
    return sys.modules["numpy"].empty((rows, cols), "int64")


def as_lists(numbers: Numbers) -> list[list[int | None]]:
    rows, cols, buffer, _ = numbers
    flat = memoryview(buffer).cast("q")
    return [
        [None if n == INFINITE else n for n in flat[r * cols : (r + 1) * cols]] for r in range(rows)
    ]


def as_masked(array: Any, may_be_infinite: bool) -> Any:
    masked = sys.modules["numpy"].ma
    if may_be_infinite:
        return masked.masked_equal(array, INFINITE, copy=False)
    view = array.view(masked.MaskedArray)
    view.fill_value = INFINITE
    return view

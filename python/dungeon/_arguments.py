"""Puts a caller's grid as the C module takes it. That module checks the other arguments."""

import importlib
import io
import json
import sys
import warnings
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypedDict

from ._reading import Grid, Legend, only_grid, parse_all

Cell = tuple[int, int]
Ends = Cell | Sequence[Cell]


class Rules(TypedDict, total=False):
    """The keywords of every function that solves. None stands for the default."""

    floor: int | None
    cap: int | None
    wall: float | None
    start: Ends | None
    goal: Ends | None
    method: str | None
    threads: int | None
    scale: float | str | None
    directions: int | None
    repeat: str | None
    step: int | None
    effort: int | None
    legend: Legend | None


@lru_cache(typed=True)
def _ratio(scale: float | str) -> tuple[int, int]:
    """The scale as the decimal that it prints as, so that 0.1 is exactly a tenth."""
    if type(scale) is int and 0 < abs(scale) <= 10**18:
        return scale, 1
    try:
        ratio = Fraction(str(scale))
    except (ValueError, ZeroDivisionError):
        ratio = Fraction(0)
    if not ratio or max(abs(ratio.numerator), ratio.denominator) > 10**18:
        raise ValueError(
            f"scale is {scale!r}, but must be a number other than 0, of 18 digits at most"
        )
    return ratio.numerator, ratio.denominator


def _numpy_for(grid: object) -> Any:
    try:
        return sys.modules.get("numpy") or importlib.import_module("numpy")
    except ImportError:
        kind = type(grid).__name__
        raise TypeError(f"reading a {kind} takes numpy; or give its rows as lists") from None


def _is_narrow_float(dtype: object) -> bool:
    return str(dtype).lower().startswith(("float32", "float16", "float[", "halffloat"))


def _rows_of_frame(frame: Any, numpy: Any) -> list[tuple[object, ...]]:
    """Each cell keeps its column's type, where one array would widen a float32."""
    is_pandas = hasattr(frame, "iloc")
    columns = [column for _, column in frame.items()] if is_pandas else frame.get_columns()
    arrays = [
        column.to_numpy("float16" if "16" in str(column.dtype) else "float32", na_value=numpy.nan)
        if is_pandas and _is_narrow_float(column.dtype)
        else column.to_numpy()
        for column in columns
    ]
    return list(zip(*arrays, strict=True))


def _as_array(grid: Any) -> Any:
    """Through its own interface, since a data frame iterates by columns."""
    numpy = _numpy_for(grid)
    array = numpy.asanyarray(grid)
    if array.ndim == 2 and hasattr(grid, "dtypes") and not _is_narrow_float(array.dtype):
        is_frame = hasattr(grid, "iloc") or hasattr(grid, "get_columns")
        if is_frame and any(map(_is_narrow_float, grid.dtypes)):
            return _rows_of_frame(grid, numpy)
    return array.tolist() if array.dtype.kind == "O" else array


def _is_buffer(grid: Any) -> bool:
    try:
        memoryview(grid).release()
    except TypeError:
        return False
    return True


def _as_rows(grid: Any) -> Any:
    """An array, another buffer, or something that is known to iterate by rows."""
    if hasattr(grid, "__array__"):
        return _as_array(grid)
    if isinstance(grid, Sequence) or _is_buffer(grid) or isinstance(grid, Iterator):
        return grid
    raise TypeError(
        f"a grid is rows of cells or an array, not a {type(grid).__name__}; give its rows as lists"
    )


def _plain(item: Any) -> object:
    if isinstance(item, bytes):
        return item.decode()
    return item.tolist() if hasattr(item, "tolist") else list(item)


def as_input(tiles: Any) -> str | bytes:
    """Tiles or symbols, as bytes that the reader takes."""
    if isinstance(tiles, str | bytes):
        return tiles
    tiles = _as_rows(tiles)
    if not hasattr(tiles, "dtype") or tiles.dtype.kind not in "biuf":
        return json.dumps(tiles, ensure_ascii=False, default=_plain)
    numpy = _numpy_for(tiles)
    if tiles.dtype.kind == "b":
        tiles = tiles.astype("int8")
    if numpy.ma.is_masked(tiles):
        tiles = tiles.astype("float64").filled(numpy.nan)
    file = io.BytesIO()
    numpy.save(file, numpy.asarray(tiles))
    return file.getvalue()


def warn(note: str) -> None:
    """In the name of the caller's line, however deep in the package this is."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(note, stacklevel=level)


def take_maps(tiles: object, rules: Any) -> list[Grid]:
    """Takes the legend out of the rules, with the scale and the wall, which apply with it."""
    if isinstance(tiles, Grid):
        raise ValueError("this grid has been read already; give the legend when you read it")
    reading = {name: rules.pop(name, None) for name in ("legend", "scale", "wall")}
    maps = parse_all(as_input(tiles), **reading)
    for note in maps[0].notes:
        if "read as a stack" not in note:
            warn(note)
    return maps


def take_cells(grid: Any, rules: Any) -> object:
    """The grid's cells. It leaves the rules as the C module takes them."""
    if rules.get("legend") is not None:
        grid = only_grid(take_maps(grid, rules))
    rules.pop("legend", None)
    if rules.get("scale") is not None:
        if getattr(grid, "_is_scaled", False):
            raise ValueError("this grid was scaled when it was read")
        rules["scale"] = _ratio(rules["scale"])
    if isinstance(grid, Grid):
        return grid._capsule
    cells = _as_rows(grid)
    if hasattr(cells, "dtype") and cells.dtype.kind not in "iuf":
        advice = "; legend='0=0 1=wall' reads True as a wall" if cells.dtype.kind == "b" else ""
        raise TypeError(f"cells must be integers or floats, not {cells.dtype}{advice}")
    return cells

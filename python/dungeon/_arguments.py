"""Puts a caller's grid as the C module takes it. That module checks the other arguments."""

import importlib
import io
import json
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ._keywords import plain
from ._reading import Grid, only_grid, parse_all


def _numpy_for(grid: object) -> Any:
    try:
        return importlib.import_module("numpy")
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


def _as_tiles(item: Any) -> object:
    """Nested lists that JSON can hold. A missing value is None, and so a wall."""
    if isinstance(item, bytes):
        return item.decode()
    item = item.tolist() if hasattr(item, "tolist") else item
    if item is None or item is getattr(sys.modules.get("pandas"), "NA", None):
        return None
    if isinstance(item, str | int | float):
        return int(item) if isinstance(item, bool) else item
    return [_as_tiles(inner) for inner in item]


def as_input(tiles: Any) -> bytes:
    """Numbers, tiles or symbols, as bytes that the reader takes."""
    if isinstance(tiles, str | bytes):
        return tiles.encode() if isinstance(tiles, str) else tiles
    tiles = _as_rows(tiles)
    if not hasattr(tiles, "dtype") or tiles.dtype.kind not in "biuf":
        return json.dumps(_as_tiles(tiles), ensure_ascii=False).encode()
    numpy = _numpy_for(tiles)
    if tiles.dtype.kind == "b":
        tiles = tiles.astype("int8")
    if numpy.ma.is_masked(tiles):
        tiles = (tiles if tiles.dtype.kind == "f" else tiles.astype("float64")).filled(numpy.nan)
    file = io.BytesIO()
    numpy.save(file, numpy.asarray(tiles))
    return file.getvalue()


def warn(note: str) -> None:
    """In the name of the caller's line, however deep in the package this is."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(note, stacklevel=level)


def take_maps(tiles: object, rules: Mapping[str, Any]) -> tuple[list[Grid], dict[str, Any]]:
    """The maps, and those rules that the reading has not used."""
    if isinstance(tiles, Grid):
        raise ValueError("this grid has been read already; give the legend when you read it")
    left = plain(rules)
    reading = {name: left.pop(name, None) for name in ("legend", "scale", "wall")}
    says_what_it_is = reading["legend"] or isinstance(tiles, str)
    maps = parse_all(as_input(tiles), format=None if says_what_it_is else "map", **reading)
    for note in maps[0].notes:
        warn(note)
    return maps, left


def take_cells(grid: Any, rules: Mapping[str, Any]) -> tuple[object, dict[str, Any]]:
    """The grid and its rules, as the C module takes them."""
    first = grid[0] if isinstance(grid, str | list | tuple) and grid else None
    if rules.get("legend") is not None or isinstance(first, str):
        maps, left = take_maps(grid, rules)
        return only_grid(maps), left
    left = {**plain(rules), "wall": rules.get("wall")}  # an array's is compared as it is stored
    if isinstance(grid, Grid):
        if grid._is_scaled and left.get("scale") is not None:
            raise ValueError("this grid was scaled when it was read")
        return grid, left
    cells = _as_rows(grid)
    kind = cells.dtype.kind if hasattr(cells, "dtype") else "i"
    if kind not in "iuf":
        advice = {"b": "; legend='0=0 1=wall' reads True as a wall"}
        advice |= dict.fromkeys("US", "; symbols take a legend")
        raise TypeError(
            f"cells must be integers or floats, not {cells.dtype}{advice.get(kind, '')}"
        )
    return cells, left

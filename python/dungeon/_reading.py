"""Grids from text and files, in every form that the command reads."""

import gzip
import mmap
import os
import sys
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict, Unpack

from . import _core

MOST_UNPACKED = 8 << 30
Shape = tuple[int, int]
Legend = str | Mapping[Any, object] | os.PathLike[str]


class Options(TypedDict, total=False):
    """Like the command's options of the same names."""

    format: str
    scale: float | str
    wall: float | str | Sequence[float]
    legend: Legend
    header: bool
    index: bool
    decimal: Literal["point", "comma"]


@dataclass(frozen=True, eq=False)
class Grid:
    """A grid that was read, with its ends and rules. `notes` says what was skipped or assumed."""

    _capsule: object = field(repr=False)
    shape: tuple[int, int]
    notes: tuple[str, ...]
    _is_scaled: bool = field(repr=False, default=False)

    def tolist(self) -> list[list[int | None]]:
        """The cells, with None for a wall."""
        cells: list[list[int | None]] = _core.cells(self._capsule, {}, None, False)
        return cells

    def __deepcopy__(self, memo: object) -> "Grid":
        """It never changes."""
        return self

    def __array__(self, dtype: object = None, copy: bool | None = None) -> Any:
        """For numpy.asarray: int64 or, if there are walls, float64 with NaN for them."""
        if copy is False:
            raise ValueError("a Grid cannot become an array without a copy")
        numpy = sys.modules["numpy"]
        cells = _core.cells(self._capsule, {}, None, True)
        if not cells.mask.any():
            return numpy.asarray(cells, dtype)
        if dtype is not None and numpy.dtype(dtype).kind in "iub":
            raise ValueError("this grid has walls, which an array of integers cannot hold")
        return numpy.asarray(numpy.where(cells.mask, numpy.nan, cells.data), dtype)


def _choice(value: bool | None) -> int:
    return 0 if value is None else 1 if value else 2


def _legend_text(legend: Legend | None) -> str | None:
    if isinstance(legend, os.PathLike):
        with open(legend, encoding="utf-8-sig") as file:
            return file.read()
    if not isinstance(legend, Mapping):
        return legend
    names = {" ": "space", "\t": "tab"}
    return " ".join(f"{names.get(symbol, symbol)}={meaning}" for symbol, meaning in legend.items())


def _unchanging(data: Any) -> object:
    """A .npy file's cells are not copied when it is read, so its bytes must not be the caller's."""
    if isinstance(data, str):
        return data.encode()
    with memoryview(data) as view:
        return bytes(data) if bytes(view.cast("B")[:6]) == b"\x93NUMPY" else data


def read_capsules(data: object, options: Options) -> tuple[list[tuple[object, Shape]], list[str]]:
    """Each grid as the C module holds it, with its shape; and the notes."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"there is no option {min(unknown)!r}")
    scale, wall, decimal = options.get("scale"), options.get("wall"), options.get("decimal")
    if decimal not in (None, "point", "comma"):
        raise ValueError(f"decimal is {decimal!r}, but must be 'point' or 'comma'")
    if isinstance(wall, Sequence) and not isinstance(wall, str):
        wall = " ".join(map(str, wall)) or None
    return _core.read(
        _unchanging(data),
        options.get("format", "auto"),
        None if scale is None else str(scale),
        None if wall is None else str(wall),
        _legend_text(options.get("legend")),
        _choice(options.get("header")),
        _choice(options.get("index")),
        _choice(None if decimal is None else decimal == "comma"),
    )


def _grids(data: object, options: Options) -> list[Grid]:
    grids, notes = read_capsules(data, options)
    is_scaled = options.get("scale") is not None
    return [Grid(capsule, shape, tuple(notes), is_scaled) for capsule, shape in grids]


def only_grid(grids: list[Grid]) -> Grid:
    if len(grids) > 1:
        raise ValueError(
            f"there are {len(grids)} grids; parse_all gives them all, "
            "and numpy.load opens a .npy stack for min_health_many"
        )
    return grids[0]


def parse_all(text: str | bytes, **options: Unpack[Options]) -> list[Grid]:
    """Every grid in the text. Bad input raises ValueError, with the line and column.

    >>> [grid.shape for grid in parse_all("Input: [[1,2]] Input: [[3],[4]]")]
    [(1, 2), (2, 1)]
    """
    return _grids(text, options)


def parse(text: str | bytes, **options: Unpack[Options]) -> Grid:
    """The one grid in the text. Options: format, legend, scale, wall, header, index and decimal.

    >>> parse("0.29;X", scale=100).tolist()
    [[29, None]]
    """
    return only_grid(_grids(text, options))


def read(path: str | os.PathLike[str], **options: Unpack[Options]) -> Grid:
    """The one grid in a file, which may be gzipped. The options are `parse`'s.

    It is loaded whole. To solve a .npy file in place, use numpy.load with an mmap_mode.
    """
    return only_grid(read_all(path, options))


def read_all(path: str | os.PathLike[str], options: Options) -> list[Grid]:
    with open(path, "rb") as file:
        if file.peek(2)[:2] != b"\x1f\x8b":
            if not os.fstat(file.fileno()).st_size or file.peek(1)[:1] == b"\x93":
                return _grids(file.read(), options)
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
                return _grids(text, options)
        unpacked = bytearray()
        try:
            with gzip.open(file) as stream:
                while len(unpacked) <= MOST_UNPACKED and (piece := stream.read(1 << 20)):
                    unpacked += piece
        except (EOFError, zlib.error, gzip.BadGzipFile) as damage:
            has_tail = str(damage).startswith("Not a gzipped")  # the start was, so this is later
            cause = "there are other bytes after the gzip data" if has_tail else damage
            raise ValueError(f"cannot unpack {os.fspath(path)!r}: {cause}") from None
    if len(unpacked) > MOST_UNPACKED:
        raise ValueError(f"{os.fspath(path)!r} unpacks to more than {MOST_UNPACKED >> 30} GiB")
    return _grids(unpacked, options)

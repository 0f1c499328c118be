"""Grids from text and files, in every form that the command reads."""

import os
import sys
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

from . import _core
from ._keywords import Options, plain


@dataclass(frozen=True, eq=False)
class Grid:
    """A grid that was read, with its ends and rules. `notes` says what was skipped or assumed."""

    _place: tuple[object, int] = field(repr=False)
    """What the C module read, and which of its levels this is."""
    shape: tuple[int, int]
    notes: tuple[str, ...]
    _is_scaled: bool = field(repr=False, default=False)

    def tolist(self) -> list[list[int | None]]:
        """The cells, with None for a wall."""
        return list(_core.run("cells", self, {}))

    def __deepcopy__(self, memo: object) -> "Grid":
        """It never changes."""
        return self

    def __reduce__(self) -> tuple[object, ...]:
        """It is pickled as a level file."""
        return _unpickled, (_core.run("level_file", self, {}), self.notes, self._is_scaled)

    def __array__(self, dtype: object = None, copy: bool | None = None) -> Any:
        """For numpy.asarray: int64 or, if there are walls, float64 with NaN for them."""
        if copy is False:
            raise ValueError("a Grid cannot become an array without a copy")
        numpy = sys.modules["numpy"]
        cells = _core.run("cells", self, {}, True)
        if not cells.mask.any():
            return numpy.asarray(cells, dtype)
        if dtype is not None and numpy.dtype(dtype).kind in "iub":
            raise ValueError("this grid has walls, which an array of integers cannot hold")
        return numpy.asarray(numpy.where(cells.mask, numpy.nan, cells.data), dtype)


def _unpickled(level_file: str, notes: tuple[str, ...], is_scaled: bool) -> Grid:
    return replace(parse(level_file), notes=notes, _is_scaled=is_scaled)


def _grids(data: bytes, options: Options, is_path: bool = False) -> list[Grid]:
    reading, shapes, listed = _core.read(data, is_path, plain(options))
    notes, is_scaled = tuple(listed), options.get("scale") is not None
    return [Grid((reading, i), shape, notes, is_scaled) for i, shape in enumerate(shapes)]


def only_grid(grids: list[Grid]) -> Grid:
    if len(grids) > 1:
        raise ValueError(
            f"there are {len(grids)} grids; parse_all and read_all give them all, "
            "and numpy.load opens a .npy stack for min_health_many"
        )
    return grids[0]


def parse_all(text: str | bytes, **options: Unpack[Options]) -> list[Grid]:
    """Every grid in the text. Bad input raises ValueError, with the line and column.

    >>> [grid.shape for grid in parse_all("Input: [[1,2]] Input: [[3],[4]]")]
    [(1, 2), (2, 1)]
    """
    if isinstance(text, str):
        return _grids(text.encode(), options)
    # Any other buffer is copied, as the cells of a .npy file stay in it, and must not change.
    return _grids(text if isinstance(text, bytes) else bytes(memoryview(text)), options)


def parse(text: str | bytes, **options: Unpack[Options]) -> Grid:
    """The one grid in the text. Options: format, legend, scale, wall, header, index and decimal.

    >>> parse("0.29;X", scale=100).tolist()
    [[29, None]]
    """
    return only_grid(parse_all(text, **options))


def read(path: str | os.PathLike[str], **options: Unpack[Options]) -> Grid:
    """The one grid in a file, which may be gzipped. The options are `parse`'s.

    It is loaded whole. To solve a .npy file in place, use numpy.load with an mmap_mode.
    """
    return only_grid(read_all(path, **options))


def read_all(path: str | os.PathLike[str], **options: Unpack[Options]) -> list[Grid]:
    """Every grid in a file."""
    return _grids(os.fsencode(path), options, is_path=True)

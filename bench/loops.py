"""What a numpy user would write with numba instead, and the limit: only reading the cells.

Indices are unsigned, which spares numba its check for negative ones.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]
NEVER = 1 << 62
WALL, SCALE = 77, 100


@cache
def loops_for(rule: str) -> dict[str, Callable[..., Any]]:
    """Under one of matrix.RULES. Each loop takes the cells, and the cap or the mask."""
    has_cap, has_wall, has_scale, has_mask = (rule == r for r in ("cap", "wall", "scale", "mask"))

    @numba.njit(inline="always")
    def need_at(cells: Array, given: Any, r: int, c: int, onward: int) -> int:
        stored = cells[np.uint64(r), np.uint64(c)]
        cell = np.int64(math.floor(stored * SCALE)) if has_scale else np.int64(stored)
        need: int = max(1, onward - int(cell))
        if has_cap:
            return NEVER if need > given or onward == NEVER else need
        if has_wall:
            return NEVER if stored == WALL or onward == NEVER else need
        if has_mask:
            return NEVER if given[np.uint64(r), np.uint64(c)] or onward == NEVER else need
        return need

    @numba.njit
    def sweep(cells: Array, given: Any, need: Array) -> int:
        rows, cols = cells.shape
        for c in range(cols):
            need[c] = NEVER
        need[cols - 1] = 1
        right = NEVER
        for r in range(rows - 1, -1, -1):
            right = NEVER
            for c in range(cols - 1, -1, -1):
                right = need_at(cells, given, r, c, min(right, need[np.uint64(c)]))
                need[np.uint64(c)] = right
        return right

    @numba.njit
    def health(cells: Array, given: Any) -> int:
        return sweep(cells, given, np.empty(cells.shape[1], np.int64))

    @numba.njit
    def healths(stack: Array, given: Any) -> Array:
        found, need = np.empty(len(stack), np.int64), np.empty(stack.shape[2], np.int64)
        for i in range(len(stack)):
            found[i] = sweep(stack[i], given, need)
        return found

    @numba.njit
    def fill(cells: Array, given: Any, table: Array) -> Array:
        rows, cols = cells.shape
        need = np.full(cols, NEVER, dtype=np.int64)
        for r in range(rows - 1, -1, -1):
            right = 1 if r == rows - 1 else NEVER
            for c in range(cols - 1, -1, -1):
                right = need_at(cells, given, r, c, min(right, need[np.uint64(c)]))
                table[np.uint64(r), np.uint64(c)] = need[np.uint64(c)] = right
        return table

    @numba.njit
    def route(cells: Array, given: Any) -> tuple[int, Array]:
        return walk(fill(cells, given, np.empty(cells.shape, np.int64)))

    def needs(cells: Array, given: Any) -> Array:
        """numpy's memory is in huge pages, so this is faster than allocating within numba."""
        return fill(cells, given, np.empty(cells.shape, np.int64))

    return {"health": health, "healths": healths, "route": route, "needs": needs}


@numba.njit
def walk(table: Array) -> tuple[int, Array]:
    rows, cols = table.shape
    moves = np.empty(rows + cols - 2 if table[0, 0] < NEVER else 0, np.uint8)
    r = c = 0
    for i in range(len(moves)):
        goes_right = r + 1 == rows or (c + 1 < cols and table[r, c + 1] <= table[r + 1, c])
        moves[i] = ord("R") if goes_right else ord("D")
        c += goes_right
        r += not goes_right
    return table[0, 0], moves


@numba.njit
def combine(words: Array) -> int:
    bits = 0
    for i in range(words.size):
        bits |= words[i]
    return bits


def read(cells: Array) -> int:
    return combine(cells.reshape(-1).view(np.int64))

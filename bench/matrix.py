"""Every mix of type, layout, rule, shape and question, from Python on one thread, beside numba.

It prints a summary, and writes each cell to matrix.tsv and the heat map to speed.svg. Each argument
narrows it, as in `matrix.py int64 health`.
"""

import random
import statistics
import sys
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import dungeon
import heat_map
import loops
import numpy as np
from loops import Array
from timing import Work, rounds_of

TYPES = "uint8", "int32", "int64", "float32", "float64"
LAYOUTS = "rows", "columns", "every other column", "one channel"
RULES = "plain", "cap", "wall", "scale", "mask"
QUESTIONS: dict[str, Callable[..., Any]] = {
    "health": dungeon.min_health,
    "route": dungeon.solve,
    "needs": dungeon.needs,
}
CELLS = 500000
SQUARES = [(side, side) for side in (8, 10, 32, 50, 200, 1000)]
THIN = [(n, CELLS // n) for n in (1, 4)] + [(CELLS // n, n) for n in (1, 3, 8, 16, 50)]


class Cell(NamedTuple):
    question: str
    shape: tuple[int, int]
    dtype: str
    layout: str
    rule: str

    def __str__(self) -> str:
        return f"{self.question}, {self.shape[0]} × {self.shape[1]}, {', '.join(self[2:])}"


def random_shape() -> tuple[int, int]:
    """Another in each run, so that no choice can be tuned for it."""
    while True:
        rows, cols = (round(10 ** random.uniform(0, 4.5)) for _ in range(2))
        if 64 <= rows * cols <= CELLS:
            return rows, cols


def target_of(cell: Cell) -> float:
    """In times as fast as numba."""
    count = cell.shape[0] * cell.shape[1]
    if count <= 100 or (cell.question == "route" and count <= 2500):
        return 0.6
    if cell.question == "needs":
        return 1.3 if min(cell.shape) >= 200 else 1
    is_easy = cell.question == "health" and count > 2500 and min(cell.shape) > 4
    return 1.2 if is_easy and cell.layout in LAYOUTS[:2] else 1


def lay_out(values: Array, layout: str) -> Array:
    if layout in LAYOUTS[:2]:
        return np.asarray(values, order="F" if layout == "columns" else "C")
    return (
        np.repeat(values, 2, 1)[:, ::2] if layout == LAYOUTS[2] else np.dstack([values] * 3)[..., 1]
    )


def make_call(cell: Cell) -> tuple[Array, Array, dict[str, Any], Any]:
    """Our grid, numba's, our keywords, and numba's cap or mask."""
    generator = np.random.default_rng(1)
    least, most = (0, 255) if cell.dtype == "uint8" else (-1000, 300)
    values: Array = generator.integers(least, most + 1, cell.shape)
    is_wall = generator.random(cell.shape) < (0.02 if min(cell.shape) >= 8 else 0)
    is_wall[0, 0] = is_wall[-1, -1] = False
    if cell.rule == "wall":
        values = np.where(is_wall, loops.WALL, np.where(values == loops.WALL, 0, values))
    if cell.rule == "scale" and "float" in cell.dtype:
        values = values / 64  # which floats hold exactly, so that both sides round alike
    cells = lay_out(values.astype(cell.dtype), cell.layout)
    if cell.rule == "mask":
        mask = lay_out(is_wall, cell.layout)
        return np.ma.masked_array(cells, mask), cells, {}, mask
    cap = (dungeon.min_health(cells) or 0) + 2000 if cell.rule == "cap" else 0
    rules = {
        "plain": {},
        "cap": {"cap": cap},
        "wall": {"wall": loops.WALL},
        "scale": {"scale": loops.SCALE},
    }
    return cells, cells, rules[cell.rule], cap


def agree(question: str, ours: Any, theirs: Any) -> bool:
    if question == "needs":
        return np.array_equal(ours.filled(loops.NEVER), theirs)
    if question == "health":
        return bool((ours or loops.NEVER) == theirs)
    return bool(
        (ours.health or loops.NEVER, ours.moves or "") == (theirs[0], theirs[1].tobytes().decode())
    )


def measure(cell: Cell) -> tuple[float, float]:
    """The median of numba's time over ours, and of ours in seconds."""
    grid, cells, rules, given = make_call(cell)
    ask, loop = QUESTIONS[cell.question], loops.loops_for(cell.rule)[cell.question]
    rules["threads"] = 1
    works: list[Work] = [lambda: ask(grid, **rules), lambda: loop(cells, given)]
    assert agree(cell.question, *(work() for work in works)), cell
    rounds = rounds_of(works, 5, 0.0005)
    return (
        statistics.median(theirs / ours for ours, theirs in rounds),
        statistics.median(ours for ours, _ in rounds),
    )


def print_summary(ratios: dict[Cell, float]) -> None:
    print("| **The matrix, from Python** | | | | |")
    for question in QUESTIONS:
        cells = sorted((c for c in ratios if c.question == question), key=ratios.__getitem__)
        if not cells:
            continue
        met = sum(ratios[c] >= target_of(c) for c in cells)
        worst, median, best = (ratios[cells[i]] for i in (0, len(cells) // 2, -1))
        figures = f"{median:.2f}× ({worst:.2f}–{best:.1f}) numba"
        wanted = "a median of 1.1× the peer" if question == "needs" else ""
        print(f"| {question} | {met} of {len(cells)} at their target | {figures} | | {wanted} |")
        print(
            f"| the worst: {cells[0]} | | {worst:.2f}× numba | | {target_of(cells[0])}× the peer |"
        )


def main(words: list[str]) -> None:
    shapes = SQUARES + THIN + [random_shape() for _ in range(3)]
    every = [Cell(*mix) for mix in product(QUESTIONS, shapes, TYPES, LAYOUTS, RULES)]
    found = {cell: measure(cell) for cell in every if all(word in str(cell) for word in words)}
    lines = (
        f"{c}\t{ratio:.2f}\t{target_of(c)}\t{time:.3g}\n" for c, (ratio, time) in found.items()
    )
    Path("../matrix.tsv").write_text("".join(lines))
    ratios = {cell: ratio for cell, (ratio, _) in found.items()}
    print_summary(ratios)
    if not words:
        table = np.reshape(list(ratios.values()), (len(QUESTIONS), len(shapes), len(TYPES), -1))
        heat_map.draw(table, list(QUESTIONS), shapes, TYPES, LAYOUTS, RULES).savefig(
            "../speed.svg", metadata={"Date": None, "Creator": None}
        )


if __name__ == "__main__":
    main(sys.argv[1:])

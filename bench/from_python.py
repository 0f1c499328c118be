"""The installed package against numba and plain Python, taking turns in one process."""

import resource
import statistics
import time
from collections.abc import Callable
from math import inf

import dungeon
import numpy as np
from peers import row_method


def usual_solution(grid: list[list[int]]) -> float:
    rows, cols = len(grid), len(grid[0])
    need = [[inf] * (cols + 1) for _ in range(rows + 1)]
    need[rows][cols - 1] = 1
    for r in range(rows - 1, -1, -1):
        for c in range(cols - 1, -1, -1):
            need[r][c] = max(1, min(need[r + 1][c], need[r][c + 1]) - grid[r][c])
    return need[0][0]


def seconds(work: Callable[[], object]) -> float:
    work()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def spread(values: list[float], unit: str) -> str:
    return f"{statistics.median(values):.2f}{unit} ({min(values):.2f}–{max(values):.2f})"


def compare(
    names: tuple[str, str],
    ours: Callable[[], object],
    theirs: Callable[[], object],
    cells: int,
    target: int,
) -> None:
    assert ours() == theirs()
    rounds = [(seconds(ours), seconds(theirs)) for _ in range(9)]
    speed = spread([cells / a * 1e-9 for a, _ in rounds], "")
    ratio = spread([b / a for a, b in rounds], "×")
    print(f"| {names[0]} | {speed} | {names[1]} | {ratio} | ≥ {target} |")


def main() -> None:
    large = np.random.default_rng(1).integers(-1000, 301, (12000, 12000), np.int32)
    lists = large[:200, :200].tolist()

    def sweep() -> int | None:
        return dungeon.min_health(large, method="sweep", threads=1)

    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    sweep()
    growth = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    print(f"| **From Python; solving a 576 MB array adds {growth} KiB to the peak** | | | | |")
    names = "12000 × 12000, sweep, one thread", "numba"
    compare(names, sweep, lambda: row_method(large), large.size, 8)
    names = "200 × 200 nested lists", "the usual Python"
    compare(names, lambda: dungeon.min_health(lists), lambda: usual_solution(lists), 40000, 30)


if __name__ == "__main__":
    main()

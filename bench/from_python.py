"""The headline rows: the installed package against numba and plain Python."""

from functools import partial
from math import inf

import dungeon
import loops
import numpy as np
from loops import Array
from timing import Work, rounds_of, spread


def usual_solution(grid: list[list[int]]) -> float:
    rows, cols = len(grid), len(grid[0])
    need = [[inf] * (cols + 1) for _ in range(rows + 1)]
    need[rows][cols - 1] = 1
    for r in range(rows - 1, -1, -1):
        for c in range(cols - 1, -1, -1):
            need[r][c] = max(1, min(need[r + 1][c], need[r][c + 1]) - grid[r][c])
    return need[0][0]


def compare(name: str, cells: int, works: dict[str, Work], target: str) -> None:
    """The works are ours, the peer's and perhaps the limit, under their names."""
    ours, peer, *_ = [work() for work in works.values()]
    assert np.array_equal(np.asarray(ours), np.asarray(peer))
    rounds = rounds_of(list(works.values()))
    columns = [name, spread([cells / times[0] * 1e-9 for times in rounds], ""), "", "", target]
    for i, rival in list(enumerate(works))[1:]:
        columns[i + 1] = f"{spread([times[i] / times[0] for times in rounds], '×')} {rival}"
    print(f"| {' | '.join(columns)} |", flush=True)


def make(dtype: str, *shape: int) -> Array:
    least, most = (0, 255) if dtype == "uint8" else (-1000, 300)
    return np.random.default_rng(1).integers(least, most + 1, shape, np.int16).astype(dtype)


def compare_health(dtype: str, side: int, target: str) -> None:
    grid = make(dtype, side, side)
    works: dict[str, Work] = {
        "ours": partial(dungeon.min_health, grid, method="sweep", threads=1),
        "numba": partial(loops.loops_for("plain")["health"], grid, 0),
        "a plain read": partial(loops.read, grid),
    }
    compare(f"{dtype}, {side} × {side}", grid.size, works, target)


def compare_route(dtype: str, side: int) -> None:
    grid, loop = make(dtype, side, side), loops.loops_for("plain")["route"]
    works: dict[str, Work] = {
        "ours": lambda: dungeon.solve(grid, method="sweep", threads=1).health,
        "numba": lambda: loop(grid, 0)[0],
        "the health": partial(dungeon.min_health, grid, method="sweep", threads=1),
    }
    compare(f"a route, {dtype}, {side} × {side}", grid.size, works, "0.8× the limit")


def main() -> None:
    print("| **From Python** | | | | |")
    for dtype in "int64", "float64":
        compare_health(dtype, 6000, "2× the peer, 0.7× the limit")
    for dtype in "int32", "uint8":
        compare_health(dtype, 6000, "")
    for side in 6000, 1000:
        compare_health("float32", side, "0.7× the limit")
        compare_route("int32", side)
        compare_route("float64", side)
    works: dict[str, Work]
    for dtype, times in ("int32", 4), ("int64", 2):
        stack = make(dtype, 500000, 8, 8)
        works = {
            "ours": partial(dungeon.min_health_many, stack, threads=1),
            "numba": partial(loops.loops_for("plain")["healths"], stack, 0),
            "a plain read": partial(loops.read, stack),
        }
        compare(f"half a million {dtype} grids of 8 × 8", stack.size, works, f"{times}× the peer")
    grid = make("int64", 6000, 6000)
    works = {
        "ours": partial(dungeon.needs, grid, threads=1),
        "numba": partial(loops.loops_for("plain")["needs"], grid, 0),
        "a copy": grid.copy,
    }
    compare("`needs`, int64, 6000 × 6000", grid.size, works, "1.3× the peer")
    lists = make("int64", 200, 200).tolist()
    works = {
        "ours": partial(dungeon.min_health, lists),
        "plain Python": partial(usual_solution, lists),
    }
    compare("nested lists, 200 × 200", 40000, works, "")


if __name__ == "__main__":
    main()

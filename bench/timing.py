"""Contenders take turns, so that a machine whose speed drifts treats them alike."""

import statistics
import time
from collections.abc import Callable, Sequence

Work = Callable[[], object]


def seconds(work: Work, repeats: int) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        work()
    return (time.perf_counter() - start) / repeats


def rounds_of(works: Sequence[Work], count: int = 9, least: float = 0.02) -> list[list[float]]:
    """For each round, each work's seconds. One that takes less than `least` is repeated."""
    repeats = [1 + int(least / seconds(work, 2)) for work in works]
    return [list(map(seconds, works, repeats)) for _ in range(count)]


def spread(values: list[float], unit: str) -> str:
    places = 2 if statistics.median(values) < 10 else 1
    median, least, most = (f"{f(values):.{places}f}" for f in (statistics.median, min, max))
    return f"{median}{unit} ({least}–{most})"

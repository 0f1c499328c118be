"""Puts the checker's grids to a function, in this process."""

import contextlib
import ctypes
import inspect
import io
import json
import re
import sys
import threading
import time
import traceback
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

from . import _core

NAMES = "calculateMinimumHP", "calculate_minimum_hp", "minPoints"
SIZES = {"m", "n", "r", "c", "row", "rows", "col", "cols"}
RECURSION_LIMIT = 6000  # enough for a cached recursion across the largest contest's grid
Rows = list[list[int]]
_interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found. It is true if the solution passed, and prints as the command does.

    The fields are the keys of `dungeon check --json`, with None for one that does not apply.
    """

    text: str
    verdict: str
    tried: int
    grid: Rows | None = None
    expected: int | None = None
    got: int | str | None = None
    cause: str | None = None
    line: int | None = None
    prints: list[str] = field(default_factory=list)
    mistake: str | None = None
    time_exponent: float | None = None
    memory: str | None = None

    def __bool__(self) -> bool:
        return self.verdict == "passed"

    def __repr__(self) -> str:
        return self.text


class _TooSlow(BaseException):
    """Not an Exception, so that the solution's own `except Exception` lets it through."""


class _Prints(io.StringIO):
    """Keeps the start of what is printed, and that only when asked to."""

    keeps = False

    def write(self, text: str) -> int:
        return super().write(text[:8192]) if self.keeps and self.tell() < 8192 else len(text)


def _as_function(solution: Any) -> Callable[[Rows], object]:
    name = next((name for name in NAMES if hasattr(solution, name)), None)
    if name is None and (isinstance(solution, type) or not callable(solution)):
        raise TypeError(f"{solution!r} is no function, and has no method calculateMinimumHP")

    def bind() -> Any:
        owner = solution() if isinstance(solution, type) else solution
        return getattr(owner, name) if name else owner

    try:
        parameters = inspect.signature(bind()).parameters.values()
    except ValueError:  # a built-in function
        return lambda grid: bind()(grid)
    needed = [p.name for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
    if len(needed) <= 1:
        return lambda grid: bind()(grid)
    if len(needed) != 3 or sum(name.lower() in SIZES for name in needed) != 2:
        raise TypeError(
            f"a solution takes the grid, or the grid and its two sizes, not ({', '.join(needed)}); "
            "for a method, pass its class"
        )
    if needed[0].lower() in SIZES:
        return lambda grid: bind()(len(grid), len(grid[0]), grid)
    return lambda grid: bind()(grid, len(grid), len(grid[0]))


class _Runner:
    """Calls the solution, while another thread watches the clock."""

    def __init__(self, function: Callable[[Rows], object], timeout: float):
        self.function, self.timeout = function, timeout
        self.thread, self.done, self.prints = threading.get_ident(), threading.Event(), _Prints()
        self.deadline: float | None = None
        self.lock = threading.Lock()

    def watch(self) -> None:
        while not self.done.wait(0.02):
            with self.lock:
                if self.deadline is not None and time.monotonic() > self.deadline:
                    self.deadline += 0.1  # in case a bare `except` swallows this one
                    _interrupt(ctypes.c_ulong(self.thread), ctypes.py_object(_TooSlow))

    def answer(self, grid: Rows, weighs: bool) -> str:
        before = [row[:] for row in grid] if weighs else None
        if weighs:
            tracemalloc.start()
        start = time.perf_counter_ns()
        self.deadline = time.monotonic() + self.timeout * (4 if weighs else 1)
        try:
            result = self.function(grid)
        finally:
            with self.lock:
                self.deadline = None
            nanoseconds = time.perf_counter_ns() - start
            held, peak = tracemalloc.get_traced_memory()
            if weighs:
                tracemalloc.stop()
        text = " ".join((repr(result) if isinstance(result, str) else str(result))[:100].split())
        changed = weighs and grid != before
        in_grid = min(held, 32 * sum(map(len, before or []))) if changed else 0  # its new numbers
        return f"{text}\t{nanoseconds}\t{weighs and max(peak - in_grid, 1):d}\t{changed:d}"

    def __call__(
        self, cells: bytes, cols: int, weighs: bool, shows: bool
    ) -> tuple[str, str, int, str]:
        """The failure's verdict or nothing, the reply or the cause, its line, and the prints."""
        flat = memoryview(cells).cast("i").tolist()
        grid = [flat[i : i + cols] for i in range(0, len(flat), cols)]
        self.prints.keeps, failed, line = shows, "", 0
        self.prints.truncate(self.prints.seek(0))
        try:
            reply = self.answer(grid, weighs and not tracemalloc.is_tracing())
        except _TooSlow:
            self.deadline, failed, reply = None, "slow", ""
        except (Exception, SystemExit) as failure:
            frames = [
                f for f in traceback.extract_tb(failure.__traceback__) if f.filename != __file__
            ]
            own = [frame.lineno or 0 for frame in frames if frame.filename == frames[0].filename]
            failed, line = "crashed", own[-1] if own else 0
            reply = traceback.format_exception_only(failure)[-1].strip()
        return failed, _plain(reply), line, _plain(self.prints.getvalue())


def _plain(text: str) -> str:
    return text.replace("\0", "\\0").encode(errors="replace").decode()


def check(solution: Any, *, limits: str = "leetcode", seed: int = 1, timeout: float = 5) -> Report:
    """Finds the smallest grid that breaks a solution, as `dungeon check` does.

    `solution` is a function of the grid, or a class or object with the judge's method. A class
    gets a new instance for each grid. `limits` is a contest's name, or a list such as
    "sides=2..50,cells=-9..9,zero-ends". `timeout` is in seconds, for one grid.

    >>> report = check(lambda grid: 1)
    >>> report.verdict, report.grid, report.expected, bool(report)
    ('wrong', [[-1]], 2, False)
    """
    if not timeout > 0:
        raise ValueError(f"timeout is {timeout!r}, but must be above 0")
    runner = _Runner(_as_function(solution), timeout)
    code = ""
    with contextlib.suppress(OSError, TypeError):
        code = _plain(re.sub("#.*", "", inspect.getsource(solution)))
    watchdog = threading.Thread(target=runner.watch, daemon=True)
    usual_limit = sys.getrecursionlimit()
    watchdog.start()
    try:
        sys.setrecursionlimit(max(usual_limit, RECURSION_LIMIT))
        with contextlib.redirect_stdout(runner.prints):
            data, _, text = _core.check(runner, limits, seed, timeout, code).partition("\n")
    finally:
        sys.setrecursionlimit(usual_limit)
        runner.done.set()
        watchdog.join()
    known = {f.name for f in fields(Report)}
    return Report(text.strip(), **{k: v for k, v in json.loads(data).items() if k in known})

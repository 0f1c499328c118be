"""Serves a solution in Python, or runs a program.

The arguments are its file, the directory that it came from, the function's name, a letter for each
of its parameters, and its line. A program has no name.
"""

from __future__ import annotations

import json
import os
import sys
import threading
import time
import tracemalloc
from collections.abc import Callable

import python2
from reading import read

PATH, HOME, NAME, ORDER, LINE = sys.argv[1:]


def report(failure: BaseException) -> None:
    import traceback

    frames = traceback.extract_tb(failure.__traceback__)
    theirs = [frame for frame in frames if frame.filename == PATH][-4:]
    lines = traceback.format_list(theirs) + traceback.format_exception_only(type(failure), failure)
    os.write(2, "".join(lines).encode(errors="replace"))


def answer(solve: Callable[..., object], request: bytes) -> str:
    rows, cols, weighs, grid = json.loads(request)
    values = [{"r": rows, "c": cols}.get(kind, grid) for kind in ORDER]
    if weighs:
        tracemalloc.start()
    start = time.perf_counter_ns()
    result = solve(*values)
    nanoseconds = time.perf_counter_ns() - start
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    changed = weighs and grid != json.loads(request)[3]
    in_grid = min(held, 32 * rows * cols) if changed else 0  # the numbers that it wrote there
    size = weighs and max(peak - in_grid, 1)
    sys.stdout.flush()
    text = " ".join((repr(result) if isinstance(result, str) else str(result))[:100].split())
    return f"{text}\t{nanoseconds}\t{size}\t{changed:d}\n"


def serve(reading: python2.Reading) -> None:
    import loading

    replies = os.open(os.environ["DUNGEON_REPLIES"], os.O_WRONLY | getattr(os, "O_BINARY", 0))
    grids = os.environ["DUNGEON_GRIDS"]
    sys.path[0] = HOME
    loader = loading.Loader(PATH, reading, report)
    try:
        solve = loader.load(NAME, int(LINE))
        os.write(replies, f"ready {'; '.join(reading.notes)}".strip().encode() + b"\n")
        with open(grids, "rb") as requests:
            for request in requests:
                os.write(replies, answer(solve, request).encode(errors="replace"))
    except BaseException as failure:
        if lack := loader.lack_behind(failure):
            os.write(replies, f"?{lack}\n".encode(errors="replace"))
        raise


def main() -> None:
    try:
        with open(PATH, encoding="utf-8", errors="replace") as file:
            reading = read(file.read(), PATH, int(LINE))
        if NAME:
            serve(reading)
        else:
            sys.path[0], sys.argv[:] = HOME, [PATH]
            space = sys.modules["__main__"] = type(sys)("__main__")
            vars(space).update(reading.builtins)
            exec(compile(reading.tree, PATH, "exec", dont_inherit=True), vars(space))
    except BaseException as failure:
        if NAME or not isinstance(failure, SystemExit) or failure.code:
            report(failure)
            sys.stdout.flush()
            os._exit(1)


if __name__ == "__main__":
    if NAME:
        sys.stdout = open(1, "w", buffering=1, errors="replace", closefd=False)  # noqa: SIM115
    sys.setrecursionlimit(20000)
    threading.stack_size(64 << 20)
    threading.Thread(target=main).start()

"""Whether each of many levels can be beaten."""

import operator
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from . import _core
from ._arguments import as_input, take_cells, warn
from ._numbers import INFINITE
from ._reading import Grid, Options, read_all, read_capsules

Level = tuple[object, object] | str  # its cells and rules, or why it cannot be read
Found = tuple[str | None, list[Level]]  # a file, with its levels


class Verdicts(list[dict[str, Any]]):
    """A dictionary for each level, with the keys of `dungeon verify --json`."""

    worst: str
    """The worst verdict. With `strict`, a soft lock counts as unbeatable."""

    @property
    def passed(self) -> bool:
        """Whether the command would exit with 0."""
        return self.worst == "beatable"


def _is_path(item: object) -> bool:
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    is_named_like_one = re.search(r"[/\\]|\.[a-z]{2,}$", item)
    return "\n" not in item and (os.path.exists(item) or bool(is_named_like_one))


def _files_in(path: Path) -> Iterator[Path]:
    """In the command's order. A link to a folder is not entered, as it may lead in a circle."""
    for name in sorted(os.listdir(path), key=os.fsencode):
        inner = path / name
        if not name.startswith("."):
            yield from _files_in(inner) if inner.is_dir() and not inner.is_symlink() else [inner]


def _read(item: Any, reading: Any, rules: object) -> Found:
    file = os.fspath(item) if isinstance(item, Path) else None
    try:
        if file:
            grids = read_all(file, reading)
            capsules, notes = [grid._capsule for grid in grids], list(grids[0].notes)
        else:
            pairs, notes = read_capsules(as_input(item), reading)
            capsules = [capsule for capsule, _ in pairs]
    except OSError as fault:
        return file, [f"cannot open: {fault.strerror}"]
    except ValueError as fault:
        return file, [str(fault)]
    for note in notes:
        if "read as a stack" not in note:
            warn(f"{file}: {note}" if file else note)
    return file, [(capsule, rules) for capsule in capsules]


def _as_level(grid: object, options: dict[str, Any]) -> Level:
    rules = dict(options)
    return take_cells(grid, rules), rules


def _find(item: Any, options: dict[str, Any]) -> Iterator[Found]:
    reading = {name: options[name] for name in options.keys() & Options.__annotations__}
    rules = {name: options[name] for name in options.keys() - reading}
    if _is_path(item):
        for file in _files_in(Path(item)) if Path(item).is_dir() else [Path(item)]:
            yield _read(file, reading, rules)
    elif isinstance(item, str | bytes) or ("legend" in reading and not isinstance(item, Grid)):
        yield _read(item, reading, rules)
    else:
        grids = item if getattr(item, "ndim", 2) == 3 else [item]
        yield None, [_as_level(grid, options) for grid in grids]


def verify(
    levels: object, *, health: int | None = None, strict: bool = False, **options: Any
) -> Verdicts:
    """A row for each level, as `dungeon verify --json` gives. `pandas.DataFrame` takes the list.

    `levels` is a file, a folder, a text, a `Grid`, an array, a stack of arrays, or a list of
    those. `health` is what the player starts with. It defaults to the cap, and without a cap any
    health will do. The other keywords are those of `min_health` and `parse`.

    >>> rows = verify(["Sk.DMG", "S.DkMG"], legend="k=key D=door M=-8", directions=4, health=10)
    >>> [(row["verdict"], row["margin"], row["reason"]) for row in rows], rows.passed
    ([('beatable', 1, None), ('unbeatable', None, 'locked')], False)
    """
    given = {name: value for name, value in options.items() if value is not None}
    is_one = isinstance(levels, str | bytes | os.PathLike | Grid) or hasattr(levels, "__array__")
    items: Any = [levels] if is_one else levels
    found = [each for item in items for each in _find(item, given)]
    all_levels = tuple(level for _, some in found for level in some)
    if not all_levels:
        raise ValueError("there is no level to verify")
    players = INFINITE if health is None else operator.index(health)
    if health is not None and not -(2**31) < players < 2**62:
        raise ValueError(f"health is {health}, which is out of range")
    rows, worst, startless, goalless = _core.verify(all_levels, players, strict)
    for count, end, taken in (startless, "start", "0,0"), (goalless, "goal", "the last cell"):
        if count and end not in given:
            warn(f"no {end} is marked in {count} of {len(rows)} levels, so there it is {taken}")
    verdicts = Verdicts(rows)
    verdicts.worst = worst
    in_order = iter(rows)
    for file, some in found:
        for number, (level, row) in enumerate(zip(some, in_order, strict=False), 1):
            row["file"] = file
            row["grid"] = None if isinstance(level, str) else number
    return verdicts

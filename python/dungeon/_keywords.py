"""The keywords, and how their values become those that the C module takes.

That module checks them, with the same function as the command and the level file.
"""

import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsFloat, SupportsIndex, TypedDict

Cell = tuple[int, int]
Ends = Iterable[SupportsIndex] | Iterable[Iterable[SupportsIndex]] | str
Legend = str | Mapping[Any, object] | os.PathLike[str]


class _Cells(TypedDict, total=False):
    scale: SupportsFloat | str | None
    wall: SupportsFloat | str | Sequence[SupportsFloat] | None
    legend: Legend | None


class _Reading(TypedDict, total=False):
    format: str | None
    header: bool | None
    index: bool | None
    join: bool | None
    decimal: Literal["point", "comma"] | None


class Options(_Cells, _Reading, total=False):
    """The keywords of every function that reads. They are the command's options."""


class Rules(_Cells, total=False):
    """The keywords of every function that solves. None stands for the default."""

    floor: SupportsIndex | None
    cap: SupportsIndex | float | None
    name: str | None
    start: Ends | None
    goal: Ends | None
    directions: SupportsIndex | None
    repeat: str | None
    step: SupportsIndex | None
    effort: SupportsIndex | None
    method: str | None
    threads: SupportsIndex | None


class PlayersRules(Rules, total=False):
    """With what the player starts with, which only `follow` and `verify` take."""

    health: SupportsIndex | None


class OptionsAndRules(_Reading, PlayersRules, total=False):
    """The keywords of `verify`, which reads and solves."""


def _legend(legend: Legend) -> str:
    if isinstance(legend, os.PathLike):
        with open(legend, encoding="utf-8-sig") as file:
            return file.read()
    if not isinstance(legend, Mapping):
        raise TypeError(f"legend is {legend!r:.60}, not a text, a dictionary or a Path")
    names = {" ": "space", "\t": "tab"}
    words = {names.get(key, str(key).replace(" ", "_")): meaning for key, meaning in legend.items()}
    return " ".join(f"{word}={meaning}" for word, meaning in words.items())


def _places(name: str, ends: Any) -> str:
    """One pair, several pairs, or an array of rows and one of columns, as numpy.where gives."""
    try:
        items = list(ends)
        if isinstance(ends, tuple) and [getattr(item, "ndim", 0) for item in items] == [1, 1]:
            items = list(zip(*items, strict=True))
        elif items and not isinstance(items[0], Iterable):
            items = [items]
        places = [f"{operator.index(row)},{operator.index(col)}" for row, col in items]
    except (TypeError, ValueError):
        raise TypeError(f"{name} is {ends!r:.60}, not a pair (row, col) or several") from None
    if not places:
        raise ValueError(f"{name} holds no cell")
    return " ".join(places)


def _plain(name: str, value: Any) -> object:
    if value is None or isinstance(value, str):
        return value
    if name == "legend":
        return _legend(value)
    if name in ("start", "goal"):
        return _places(name, value)
    if name == "wall" and isinstance(value, Iterable) and getattr(value, "ndim", None) != 0:
        return " ".join(map(str, value)) or None
    if name == "threads":
        return operator.index(value)
    if not isinstance(value, SupportsFloat):
        raise TypeError(f"{name} is {value!r:.60}, not a number or a text")
    return str(value)  # so a float is the decimal that it prints as, and 0.1 is exactly a tenth


def plain(keywords: Mapping[str, object]) -> dict[str, Any]:
    """Each value as a text or None."""
    return {name: _plain(name, value) for name, value in keywords.items()}

"""Whether each of many levels can be beaten."""

import os
import re
from collections.abc import Iterable, Sequence
from numbers import Number
from typing import Any, Unpack

from . import _core
from ._arguments import as_input
from ._keywords import OptionsAndRules, plain
from ._reading import Grid

Row = dict[str, Any]
_ORDER = "beatable", "not_proved", "unbeatable", "unreadable"


class Verdicts(list[Row]):
    """A dictionary for each level, with the keys of `dungeon verify --json`.

    It is true only if all passed, so `assert dungeon.verify("levels")` is a test.
    """

    def __init__(self, rows: Iterable[Row] = (), strict: bool = False, hidden: int = 0) -> None:
        """`hidden` counts the files and folders that were skipped for a dot before their names."""
        super().__init__(rows)
        self.strict, self.hidden = strict, hidden

    def _counts_as(self, row: Row) -> str:
        verdict: str = row["verdict"]
        if not self.strict or verdict not in _ORDER[:2] or row["soft_lock"] is False:
            return verdict
        return "unbeatable" if row["soft_lock"] else "not_proved"

    @property
    def worst(self) -> str:
        """The worst verdict. With `strict`, a soft lock counts as unbeatable."""
        return max(map(self._counts_as, self), key=_ORDER.index, default="unreadable")

    @property
    def failures(self) -> list[Row]:
        """The rows that did not pass. With `strict`, that may be for a soft lock alone."""
        return [row for row in self if self._counts_as(row) != "beatable"]

    @property
    def passed(self) -> bool:
        """Whether the command would exit with 0."""
        return self.worst == "beatable"

    def __bool__(self) -> bool:
        return self.passed

    def __add__(self, other: list[Any]) -> list[Any]:
        return Verdicts([*self, *other], self.strict or getattr(other, "strict", False))

    def __repr__(self) -> str:
        """It begins with what failed, since pytest shows only the beginning."""
        told = [
            f"{row['file'] or 'the text'}, grid {row['grid']}: {row['message'] or 'a soft lock'}"
            for row in self.failures
        ]
        return f"<failed: {'; '.join(told)}>" if told else super().__repr__()


def _is_path(item: object) -> bool:
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    is_named_like_one = re.search(r"[/\\]|\.[a-z]{2,}$|^[a-z][a-z0-9_-]+$", item)
    return "\n" not in item and (os.path.exists(item) or bool(is_named_like_one))


def _is_one_level(levels: Any) -> bool:
    if isinstance(levels, str | bytes | os.PathLike | Grid) or hasattr(levels, "__array__"):
        return True
    first = levels[0] if isinstance(levels, Sequence) and levels else None
    return isinstance(first, list | tuple) and any(isinstance(cell, Number) for cell in first)


def _target(item: Any) -> Grid | tuple[bytes, bool]:
    if isinstance(item, Grid):
        return item
    return (os.fsencode(item), True) if _is_path(item) else (as_input(item), False)


def verify(
    levels: object, *, strict: bool = False, match: str = "", **keywords: Unpack[OptionsAndRules]
) -> Verdicts:
    """A row for each level, as `dungeon verify --json` gives. `pandas.DataFrame` takes the list.

    `levels` is a file, a folder, a text, a `Grid`, an array, a stack of arrays, or a list of
    those. In a folder, only the files that fit the glob `match` are taken. `health` is what the
    player starts with. It defaults to the cap, and without a cap any health will do. The other
    keywords are those of `min_health` and `parse`.

    >>> rows = verify(["Sk.DMG", "S.DkMG"], legend="k=key D=door M=-8", health=10)
    >>> [(row["verdict"], row["margin"], row["reason"]) for row in rows], bool(rows)
    ([('beatable', 1, None), ('unbeatable', None, 'locked')], False)
    """
    items: Any = [levels] if _is_one_level(levels) else levels
    legend = keywords.get("legend")
    rows, hidden = _core.verify(
        tuple(map(_target, items)),
        plain(keywords),
        strict,
        os.fsencode(match),
        os.fsencode(legend) if isinstance(legend, os.PathLike) else b"",
    )
    if not rows:
        raise ValueError("there is no level to verify")
    return Verdicts(rows, strict, hidden)

"""Reads a file that Python refuses for a reason which has nothing to do with the solution."""

from __future__ import annotations

import re

import python2

MOST_PASSAGES = 300
DEFINITION = re.compile(r"(?:def|class)\s+(\w+)|(\w+)\s*=")


def read_whole(text: str, path: str, is_function: bool) -> python2.Reading:
    """GeeksforGeeks' template indents with tabs, and its editor with four spaces for each."""
    try:
        return python2.read(text, path, is_function)
    except IndentationError:
        reading = python2.read(python2.with_tabs_as(4, text), path, is_function)
    reading.notes.append("it mixes tabs and spaces, so a tab was taken as 4 spaces")
    return reading


def passage_around(lines: list[str], index: int) -> range:
    """From a line that is not indented up to the next such line."""
    starts = [i for i, line in enumerate(lines) if re.match(r"[^\s#)\]}]", line)]
    first = max((i for i in starts if i <= index), default=0)
    return range(first, min((i for i in starts if i > index), default=len(lines)))


def is_needed(lines: list[str], passage: range, solution_line: int) -> bool:
    defined = DEFINITION.match(lines[passage.start])
    own = passage_around(lines, solution_line - 1)
    if passage == own or not defined:
        return passage == own
    others = "\n".join(lines[: passage.start] + lines[passage.stop :])
    return bool(re.search(rf"\b{defined[1] or defined[2]}\b", others))


def read(text: str, path: str, solution_line: int) -> python2.Reading:
    """Leaves out what does not parse and is not used, such as prose or a notebook's scraps."""
    lines = text.split("\n")
    left_out: list[int] = []
    while True:
        try:
            reading = read_whole("\n".join(lines), path, solution_line > 0)
            break
        except SyntaxError as failure:
            passage = passage_around(lines, (failure.lineno or 1) - 1)
            is_hopeless = not solution_line or not passage or len(left_out) == MOST_PASSAGES
            if is_hopeless or is_needed(lines, passage, solution_line):
                raise
        left_out.append(passage.start + 1)
        lines[passage.start : passage.stop] = [""] * len(passage)
    if left_out:
        reading.notes.append(f"what is not Python was left out, first on line {min(left_out)}")
    return reading

"""Reads a file as Python 3 or, if it shows itself to be Python 2, translates it line for line."""

from __future__ import annotations

import ast
import functools
import re
import sys
from collections.abc import Callable
from typing import Any

OLD_NAMES = re.compile(
    r"\b(xrange|raw_input|has_key|iter(items|keys|values)|sys\.maxint|(import|from) Queue)\b"
    r"|from sys import .*\bmaxint\b"
)
METHODS = {
    "has_key": "__contains__",
    "iteritems": "items",
    "iterkeys": "keys",
    "itervalues": "values",
}

# What the judge's Python 2 templates have had in them.
TEMPLATE = re.compile(r"\(object\):|:type \w+:|# @param|^#!.*python2")
NEW_SYNTAX = ast.JoinedStr, ast.AnnAssign, ast.Nonlocal, ast.NamedExpr
OLD_SYNTAX = [
    (
        r"^([ \t]*|[^#\n]*[:;][ \t]*)print\b[ \t]*(?:>>[ \t]*[\w.]+,?)?(?![ \t]*\(.*\)[ \t]*$)",
        r"\1print,",
    ),
    (r"\b(\d+)[lL]\b", r"\1"),
    (r"<>", "!="),
    (r"^([ \t]*except[ \t]+(?:[\w.]+|\(.*\)))[ \t]*,[ \t]*(\w+):", r"\1 as \2:"),
    (r"((?:^|[:;])[ \t]*raise[ \t]+\w+)[ \t]*,(.*)", r"\1(\2)"),
]


class Reading:
    def __init__(self, tree: ast.Module, reason: str = ""):
        """`reason` says why it is Python 2, if it is."""
        self.notes = [f"it was taken as Python 2, {reason}"] if reason else []
        self.tree = translate(tree) if reason else tree
        self.builtins = old_builtins(tree) if reason else {}


def with_none_least(choose: Callable[..., Any]) -> Callable[..., Any]:
    def chosen(*values: Any, **options: Any) -> Any:
        try:
            return choose(*values, **options)
        except TypeError:
            return choose(*values, key=lambda value: (value is not None, value or 0))

    return chosen


def old_range(*bounds: int) -> list[int] | range:
    """A very long one holds the healths for a bisection, and need not be made."""
    return list(range(*bounds)) if len(range(*bounds)) < 10000 else range(*bounds)


def old_builtins(tree: ast.Module) -> dict[str, object]:
    def listed(make: Callable[..., Any]) -> Callable[..., list[object]]:
        return lambda *values: list(make(*values))

    vars(sys)["maxint"] = sys.maxsize
    sys.modules["Queue"] = __import__("queue")
    names: dict[str, object] = {make.__name__: listed(make) for make in (map, filter, zip)}
    names.update(range=old_range, xrange=range, unicode=str, long=int, maxint=sys.maxsize)
    names.update(raw_input=input, input=lambda *_: eval(input()))
    names.update(cmp=lambda a, b: (a > b) - (a < b), reduce=functools.reduce)
    if "None" in ast.unparse(tree):  # otherwise they would only be slower
        names.update(min=with_none_least(min), max=with_none_least(max))
    return names


def translate(tree: ast.Module) -> ast.Module:
    """The cells are whole numbers, so `/` rounds down, unless a float is written beside it."""
    rounds_down = not any(isinstance(n, ast.alias) and n.name == "division" for n in ast.walk(tree))
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            node.attr = METHODS.get(node.attr, node.attr)
        if isinstance(node, (ast.BinOp, ast.AugAssign)) and isinstance(node.op, ast.Div):
            has_float = re.search(r"\bfloat\(|\d\.\d", ast.unparse(node))
            node.op = ast.FloorDiv() if rounds_down and not has_float else node.op
    return tree


def with_tabs_as(spaces: int, text: str) -> str:
    return re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(spaces), text)


def parse_old_syntax(text: str, path: str) -> ast.Module:
    """A print statement becomes the tuple `print, values`, whose end Python finds, then a call."""
    text = with_tabs_as(8, text)
    for pattern, replacement in OLD_SYNTAX:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    tree = ast.parse(text, path)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Tuple):
            first, *values = node.value.elts
            if isinstance(first, ast.Name) and first.id == "print":
                node.value = ast.copy_location(ast.Call(first, values, []), node)
    return tree


def has_new_syntax(tree: ast.Module) -> bool:
    return any(
        isinstance(node, NEW_SYNTAX) or getattr(node, "annotation", getattr(node, "returns", None))
        for node in ast.walk(tree)
    )


def read(text: str, path: str, is_function: bool) -> Reading:
    try:
        tree = ast.parse(text, path)
    except SyntaxError as failure:
        try:
            tree = parse_old_syntax(text, path)
        except SyntaxError:
            raise failure from None
        if has_new_syntax(tree):
            raise
        return Reading(tree, f"since line {failure.lineno} is not Python 3")
    if has_new_syntax(tree):
        return Reading(tree)
    if old := OLD_NAMES.search(ast.unparse(tree)):
        return Reading(tree, f"since it has `{old[0]}`")
    if is_function and TEMPLATE.search(text):
        return Reading(tree, "like the judge's template that it has")
    return Reading(tree)

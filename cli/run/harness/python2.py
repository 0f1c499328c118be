"""Reads a file as Python 3 or, if it shows itself to be Python 2, translates it line for line."""

from __future__ import annotations

import ast
import functools
import re
import sys
from collections.abc import Callable
from typing import Any

NAMES = {"xrange", "raw_input", "unicode", "long", "cmp"}
METHODS = {
    "has_key": "__contains__",
    "iteritems": "items",
    "iterkeys": "keys",
    "itervalues": "values",
}
MODULES = {"Queue": "queue"}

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
    (r"lambda[ \t]*\(([\w, ]+)\)[ \t]*:", r"lambda \1, *_pair:"),
]


class Reading:
    def __init__(self, tree: ast.Module, reason: str = "", could_be_python2: bool = False):
        """`reason` says why it is Python 2, if it is."""
        self.could_be_python2 = could_be_python2
        self.notes = [f"it was taken as Python 2, {reason}"] if reason else []
        self.tree = ast.fix_missing_locations(Translator(tree).visit(tree)) if reason else tree
        self.builtins = old_builtins() if reason else {}


def divide(a: Any, b: Any) -> Any:
    return a // b if isinstance(a, int) and isinstance(b, int) else a / b


def with_none_least(choose: Callable[..., Any]) -> Callable[..., Any]:
    def chosen(*values: Any, **options: Any) -> Any:
        try:
            return choose(*values, **options)
        except TypeError:
            return choose(*values, key=lambda value: (value is not None, value or 0))

    return chosen


def old_builtins() -> dict[str, object]:
    def listed(make: Callable[..., Any]) -> Callable[..., list[object]]:
        return lambda *values: list(make(*values))

    vars(sys)["maxint"] = sys.maxsize
    for old, new in MODULES.items():
        sys.modules[old] = __import__(new)
    names: dict[str, object] = {make.__name__: listed(make) for make in (range, map, filter, zip)}
    names.update(xrange=range, raw_input=input, unicode=str, long=int, maxint=sys.maxsize)
    names.update(min=with_none_least(min), max=with_none_least(max), reduce=functools.reduce)
    names.update(cmp=lambda a, b: (a > b) - (a < b), input=lambda *_: eval(input()))
    return {**names, "_divide_": divide}


class Translator(ast.NodeTransformer):
    def __init__(self, tree: ast.Module):
        imports = [
            s for s in tree.body if isinstance(s, ast.ImportFrom) and s.module == "__future__"
        ]
        self.rounds_down = all(alias.name != "division" for s in imports for alias in s.names)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if not self.rounds_down or not isinstance(node.op, ast.Div):
            return node
        call = ast.Call(ast.Name("_divide_", ast.Load()), [node.left, node.right], [])
        return ast.copy_location(call, node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if not isinstance(node.op, ast.Div):
            return self.generic_visit(node)
        old = ast.increment_lineno(
            ast.parse(ast.unparse(node.target), mode="eval"), node.lineno - 1
        )
        value = self.visit(ast.copy_location(ast.BinOp(old.body, node.op, node.value), node))
        return ast.copy_location(ast.Assign([node.target], value), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        node.attr = METHODS.get(node.attr, node.attr)
        return self.generic_visit(node)


def parse_old_syntax(text: str, path: str) -> ast.Module:
    """A print statement becomes the tuple `print, values`, whose end Python finds, then a call."""
    text = re.sub(r"^[ \t]+", lambda indent: indent[0].expandtabs(8), text, flags=re.MULTILINE)
    for pattern, replacement in OLD_SYNTAX:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    tree = ast.parse(text, path)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Tuple):
            first, *values = node.value.elts
            if isinstance(first, ast.Name) and first.id == "print":
                node.value = ast.copy_location(ast.Call(first, values, []), node)
        if isinstance(node, ast.Lambda) and node.args.vararg and node.args.vararg.arg == "_pair":
            node.args.vararg = None
            inner = ast.Lambda(node.args, node.body)
            spread: Any = ast.parse("lambda _pair: f(*_pair)", mode="eval").body
            spread.body.func = inner
            node.args, node.body = spread.args, spread.body
    return tree


def old_name_in(tree: ast.Module) -> str | None:
    nodes = list(ast.walk(tree))
    names = {n.id for n in nodes if isinstance(n, ast.Name)}
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {getattr(n, "name", "") or getattr(n, "arg", "") for n in nodes}
    attributes = {n.attr for n in nodes if isinstance(n, ast.Attribute)}
    modules = {n.module for n in nodes if isinstance(n, ast.ImportFrom) and n.module}
    modules |= {alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names}
    imported = {n.name for n in nodes if isinstance(n, ast.alias)}
    old = (names - own) & NAMES | (attributes - own) & METHODS.keys() | modules & MODULES.keys()
    return min(old | (attributes | imported) & {"maxint"}, default=None)


def has_new_syntax(tree: ast.Module) -> bool:
    return any(
        isinstance(node, NEW_SYNTAX) or getattr(node, "annotation", getattr(node, "returns", None))
        for node in ast.walk(tree)
    )


def read(text: str, path: str, as_python2: bool) -> Reading:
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
    if name := old_name_in(tree):
        return Reading(tree, f"since it uses {name}")
    if as_python2:
        return Reading(tree, "like the judge's template that it has; as Python 3 it fails")
    return Reading(tree, could_be_python2=bool(TEMPLATE.search(text)))

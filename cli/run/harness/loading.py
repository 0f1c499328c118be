"""Loads a solution as the judge would, without what else its file does."""

from __future__ import annotations
import __future__

import ast
import re
import sys
import types
from collections.abc import Callable
from typing import Any

from python2 import Reading

# As on the judge, the names come first and the modules last: `copy` and `bisect` are modules.
MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json"
)
PRELUDE = "".join(f"from {m} import *\n" for m in (*MODULES.split(), "builtins"))
PRELUDE += "".join(f"import {m}\n" for m in (*MODULES.split(), "array", "time"))
PRELUDE += "from typing import *\n"
SORTED = {"SortedDict", "SortedList", "SortedSet"}
DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
# What came with Python 3.10, by the words of the error before it. Apple's python3 is 3.9.
NEWER = re.compile(r"(?<=')(pairwise|bit_count)|'key' .* (bisect|insort)")


def is_own_test(statement: ast.stmt, name: str) -> bool:
    """Whether a statement at the top of the file calls the solution, rather than defining it."""
    if isinstance(statement, DEFINITIONS):
        return False
    calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    called = [getattr(f, "attr", getattr(f, "id", "")).lower() for f in calls]
    stems = name.lower(), "calculateminimumhp", "main", "test", "run_test"
    return isinstance(statement, ast.Assert) or any(c.startswith(stems) for c in called)


def holds(statement: ast.stmt, line: int) -> bool:
    return statement.lineno <= line <= (statement.end_lineno or 0)


def as_of(body: list[ast.stmt], line: int) -> list[ast.stmt]:
    """Without the later definitions that would replace the one on this line, or its helpers."""
    own = next((s for s in body if isinstance(s, DEFINITIONS) and holds(s, line)), None)
    if own is None:
        return body
    own.body = as_of(own.body, line) if isinstance(own, ast.ClassDef) else own.body
    later = [s for s in body if isinstance(s, DEFINITIONS) and s.lineno > own.lineno]
    if all(s.name != own.name for s in later):
        return body
    defined = {s.name for s in body if isinstance(s, DEFINITIONS) and s.lineno <= own.lineno}
    for statement in later:
        if statement.name in defined:
            body = [s for s in body if s is not statement]
        defined.add(statement.name)
    return body


class Loader:
    def __init__(self, path: str, reading: Reading, report: Callable[[BaseException], None]):
        self.path, self.reading, self.report = path, reading, report
        self.module = sys.modules["solution"] = types.ModuleType("solution")
        self.module.__file__ = path
        self.space: dict[str, Any] = vars(self.module)
        self.missing: dict[str, str] = {}  # names whose import failed, or "*", and their modules
        exec(PRELUDE, self.space)
        self.space.update(reading.builtins)

    def is_unknown(self, node: ast.expr) -> bool:
        names = {n.id for n in ast.walk(node) if isinstance(n, ast.Name)}
        return bool(self.missing) and not names <= self.space.keys()

    def run(self, statement: ast.stmt) -> None:
        """A decorator or a base class from a missing file is left out. Annotations are not run."""
        for node in (statement, *getattr(statement, "body", ())):
            if isinstance(node, DEFINITIONS):
                node.decorator_list = [d for d in node.decorator_list if not self.is_unknown(d)]
            if isinstance(node, ast.ClassDef) and node is statement:
                node.bases = [base for base in node.bases if not self.is_unknown(base)]
        lazily = __future__.annotations.compiler_flag
        try:
            exec(compile(ast.Module([statement], []), self.path, "exec", lazily), self.space)
        except BaseException as failure:
            if isinstance(statement, DEFINITIONS):
                self.report(failure)
            if isinstance(statement, (ast.Import, ast.ImportFrom)):
                for alias in statement.names:
                    module = getattr(statement, "module", None) or alias.name
                    self.missing[alias.asname or alias.name.split(".")[0]] = module

    def load(self, name: str, line: int) -> Callable[..., object]:
        """Runs the file a statement at a time, so that one that reads stdin or exits is no harm."""
        tree = self.reading.tree
        compile(tree, self.path, "exec")  # some errors of syntax show only now
        used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        statements = [ast.parse(f"from sortedcontainers import {n}").body[0] for n in used & SORTED]
        for statement in statements + as_of(tree.body, line):
            if isinstance(statement, ast.Import):  # so that one missing module spoils no other
                for alias in statement.names:
                    self.run(ast.copy_location(ast.Import([alias]), statement))
            elif not is_own_test(statement, name):
                self.run(statement)
        return self.find(name, line)

    def find(self, name: str, line: int) -> Callable[..., object]:
        """A method is called on a new instance each time, as on the judge."""
        nodes = ast.walk(self.reading.tree)
        scopes = [
            node.name for node in nodes if isinstance(node, ast.ClassDef) and holds(node, line)
        ]
        owner: Any = self.module
        for scope in scopes or ([] if name in self.space else ["Solution"]):
            owner = getattr(owner, scope, None)
        function = getattr(owner, name, None)
        if not callable(function):
            raise LookupError(f"there is no function or method {name}")
        if owner is not self.module:
            return lambda *values: getattr(owner(), name)(*values)
        takes_self = hasattr(function, "__code__") and "self" in function.__code__.co_varnames[:1]
        return types.MethodType(function, types.SimpleNamespace()) if takes_self else function

    def lack_behind(self, failure: BaseException) -> str | None:
        """If it failed for want of a module or a newer Python, a sentence on how to get that."""
        if sys.hexversion < 0x030A0000 and (newer := NEWER.search(str(failure))):
            feature = newer[1] or f"{newer[2]} with a key"
            return f"it uses {feature}, which takes Python 3.10; put a newer one on the PATH"
        module = failure.name if isinstance(failure, ImportError) else None
        if isinstance(failure, NameError):
            name = str(failure).partition("'")[2].partition("'")[0]
            module = self.missing.get(name, self.missing.get("*"))
        remedy = "install it with pip or, if it is your own file, put it beside this one"
        return f"it uses the module {module}, which is not here; {remedy}" if module else None

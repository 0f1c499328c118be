"""The least starting health that gets you across a grid of gains and losses.

>>> import dungeon
>>> dungeon.min_health([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
7
"""

from . import _core
from ._checking import Report, check
from ._core import min_health, needs, solve
from ._reading import Grid, parse, parse_all, read, read_all
from ._solving import NotProved, Solution, follow, min_health_many
from ._verifying import Verdicts, verify

__all__ = [
    "Grid",
    "NotProved",
    "Report",
    "Solution",
    "Verdicts",
    "check",
    "follow",
    "min_health",
    "min_health_many",
    "needs",
    "parse",
    "parse_all",
    "read",
    "read_all",
    "solve",
    "verify",
]
__version__: str = _core.VERSION

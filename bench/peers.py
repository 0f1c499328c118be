"""Contenders for the C benchmark. Each line on stdin is a request, and gets a line in reply.

`FILE.csv` loads that file. `FILE.npy DIRECTIONS` finds the least health on a grid of losses.
`FILE.txt` finds the fewest moves that collect the keys of a vault.
"""

import sys
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import polars
import searches
from skimage.graph import MCP


@cache
def costs_in(path: str) -> Any:
    return -np.load(path).astype(np.float64)


def least_health(path: str, directions: str) -> int:
    costs = costs_in(path)
    goal = (costs.shape[0] - 1, costs.shape[1] - 1)
    paths = MCP(costs, fully_connected=directions == "8")
    totals, _ = paths.find_costs([(0, 0)], [goal])
    paths.traceback(goal)
    return int(totals[goal]) + 1


for line in sys.stdin:
    name, *rest = line.split()
    if name.endswith(".txt"):
        print(searches.fewest_moves(Path(name).read_text()), flush=True)
    elif rest:
        print(least_health(name, *rest), flush=True)
    else:
        print(polars.read_csv(name, has_header=False).shape, flush=True)

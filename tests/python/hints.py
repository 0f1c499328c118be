"""For mypy, which fails on a line that it refuses, and on an ignored one that it accepts."""

import dungeon
import numpy as np

grid = np.zeros((2, 2), np.int64)
dungeon.min_health(grid, cap=np.int64(9), floor=np.int32(0), start=[0, 1], goal=np.where(grid))
dungeon.solve([[1]], cap=np.inf, start=[(0, 0)], directions=np.int8(4), legend={1: "start"})
dungeon.verify("levels", health=5, wall=[1, 2], header=True, strict=True)
dungeon.min_health(grid, direction=4)  # type: ignore[call-arg]
dungeon.min_health_many(grid, floor=0.5)  # type: ignore[arg-type]
dungeon.parse("1", cap=3)  # type: ignore[call-arg]

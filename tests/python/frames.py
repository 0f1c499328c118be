"""Real pandas and polars frames. run.sh runs these in an environment that has both."""

import subprocess
import sys

import dungeon
import numpy as np
import pandas as pd
import polars as pl
import pytest

CLASSIC = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]
MAKERS = [pd.DataFrame, lambda rows: pl.DataFrame(rows, orient="row")]


def test_a_polars_frame_is_read_by_rows_though_numpy_was_never_imported():
    program = f"""
import sys, dungeon, polars
frame = polars.DataFrame({CLASSIC}, orient="row")
assert "numpy" not in sys.modules
print(dungeon.solve(frame).moves, dungeon.needs(frame)[0][1])
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert printed.stdout == "RRDD 5\n", printed.stderr


@pytest.mark.parametrize("make", MAKERS)
def test_a_frame_gives_what_its_rows_give(make):
    assert dungeon.solve(make(CLASSIC)).moves == "RRDD"
    assert dungeon.min_health(make([[0, None], [-5, 0]])) == 6
    assert dungeon.min_health(make([[1, 2], [3, 1]]), legend="1=0 2=wall 3=-8") == 9
    assert dungeon.min_health(make([["S", "#"], ["M", "G"]]), legend="M=-8") == 9


def test_float32_columns_are_not_widened():
    cells = np.array([[-0.1, -0.3, -0.2]], "float32")
    mixed = pd.DataFrame(cells).astype({2: "float64"}).assign(extra=0)
    mixed[2] = -0.2
    frames = [pd.DataFrame(cells), pd.DataFrame(cells).astype("Float32"), mixed]
    frames += [pl.DataFrame(cells), pl.DataFrame(cells).with_columns(extra=0)]
    assert [dungeon.min_health(frame, scale=10) for frame in frames] == [7] * len(frames)


def test_missing_tiles_are_walls_and_solutions_make_a_frame():
    tiles = pd.DataFrame([[7, None], [1, 8]], dtype="Int64")
    found = dungeon.solve(tiles, legend="7=start 8=goal 1=-4")
    assert pd.DataFrame([found])[["health", "moves"]].values.tolist() == [[5, "DR"]]


def test_a_lazy_frame_is_refused():
    with pytest.raises(TypeError, match="LazyFrame"):
        dungeon.min_health(pl.DataFrame(CLASSIC, orient="row").lazy())

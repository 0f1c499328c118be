"""dungeon.check, in the caller's process."""

import concurrent.futures
import functools
import sys

import dungeon
import pytest


class Solution:
    def calculateMinimumHP(self, grid):
        @functools.cache
        def need(r, c):
            if r == len(grid) or c == len(grid[0]):
                return 1 if (r, c) == (len(grid), len(grid[0]) - 1) else 10**9
            return max(1, min(need(r + 1, c), need(r, c + 1)) - grid[r][c])

        return need(0, 0)


def test_a_class_passes_and_its_table_is_seen():
    limit = sys.getrecursionlimit()
    report = dungeon.check(Solution)
    assert report and report.memory == "table" and "passed" in repr(report)
    assert sys.getrecursionlimit() == limit


def test_keeping_several_ways_forwards_is_caught_and_named():
    def five_cheapest(grid):
        kept = {(0, -1): [(1, 0)]}
        for r, row in enumerate(grid):
            for c, cell in enumerate(row):
                ways = kept.get((r - 1, c), []) + kept.get((r, c - 1), [])
                ways = {(max(price, 1 + debt - cell), debt - cell) for price, debt in ways}
                kept[r, c] = sorted(ways)[:5]
        return kept[r, c][0][0]

    report = dungeon.check(five_cheapest)
    assert report.mistake == "forward_ways"
    assert five_cheapest(report.grid) == report.got > dungeon.min_health(report.grid)


def test_sizes_are_passed_and_limits_kept():
    def min_points(m, n, points):
        assert 2 <= m == len(points) <= 9 and n == len(points[0]) and points[0][0] == 0
        return dungeon.min_health(points)

    assert dungeon.check(min_points, limits="sides=2..9,zero-ends")


def test_a_crash_has_its_line_and_prints(capsys):
    def broken(grid):
        print("at", grid)
        return grid[1]

    report = dungeon.check(broken)
    assert (report.verdict, report.grid, report.prints) == ("crashed", [[0]], ["at [[0]]"])
    assert report.cause.startswith("IndexError")
    assert report.line == broken.__code__.co_firstlineno + 2
    assert capsys.readouterr().out == ""


def test_an_endless_loop_is_stopped_on_any_thread():
    def endless(grid):
        while True:
            pass

    with concurrent.futures.ThreadPoolExecutor() as pool:
        assert pool.submit(dungeon.check, endless, timeout=0.1).result().verdict == "slow"


def test_ctrl_c_and_bad_arguments_are_raised():
    def interrupted(grid):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        dungeon.check(interrupted)
    with pytest.raises(ValueError, match="no limit"):
        dungeon.check(Solution, limits="spoj")
    with pytest.raises(TypeError, match="pass its class"):
        dungeon.check(Solution.calculateMinimumHP)

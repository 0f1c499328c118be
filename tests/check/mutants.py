"""How many wrong mutants of right solutions the checker catches: `mutants.py SEED...`.

A mutant is really wrong if the checker catches it on any seed, or if a search that shares nothing
with the checker finds a grid on which it differs from the original. Exits with 1 if one is missed.
"""

import ast
import copy
import multiprocessing
import os
import pathlib
import random
import signal
import sys

import dungeon
import ideas

TABLE = """
def solve(d):
    m, n = len(d), len(d[0])
    need = [[1000000] * (n + 1) for _ in range(m + 1)]
    need[m][n - 1] = 1
    for i in range(m - 1, -1, -1):
        for j in range(n - 1, -1, -1):
            need[i][j] = max(1, min(need[i + 1][j], need[i][j + 1]) - d[i][j])
    return need[0][0]
"""
IN_PLACE = """
def solve(d):
    m, n = len(d), len(d[0])
    for i in range(m - 1, -1, -1):
        for j in range(n - 1, -1, -1):
            if i == m - 1 and j == n - 1:
                after = 0
            elif i == m - 1:
                after = d[i][j + 1]
            elif j == n - 1:
                after = d[i + 1][j]
            else:
                after = max(d[i + 1][j], d[i][j + 1])
            d[i][j] = d[i][j] + after if d[i][j] + after < 0 else 0
    return 1 - d[0][0]
"""
MEMO = """
def solve(d):
    m, n = len(d), len(d[0])
    memo = {}
    def need(i, j):
        if i >= m or j >= n:
            return 1 if i == m and j == n - 1 else 1000000
        key = i * 200 + j
        if key not in memo:
            memo[key] = max(1, min(need(i + 1, j), need(i, j + 1)) - d[i][j])
        return memo[key]
    return need(0, 0)
"""
BISECT = """
def solve(d):
    def survives(start):
        best = [start] + [0] * (len(d[0]) - 1)
        for row in d:
            left = 0
            for j, cell in enumerate(row):
                before = left if left > best[j] else best[j]
                left = best[j] = before + cell if before > 0 else 0
        return best[-1] > 0
    low, high = 1, 399001
    while low < high:
        middle = (low + high) // 2
        if survives(middle):
            high = middle
        else:
            low = middle + 1
    return low
"""
TIMEOUT = 1.5
ORDERS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
SWAPS = {"min": "max", "max": "min", "m": "n", "n": "m", "i": "j", "j": "i", "low": "high"}
OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.And: ast.Or,
    ast.Or: ast.And,
}


def changes(node):
    """Each is a field of the node, and another value for it."""
    if isinstance(node, ast.Constant):
        big = [100, 199, 32767, 200000, 399000] if node.value >= 200 else []
        return [("value", value) for value in {node.value - 1, node.value + 1, *big}]
    if isinstance(node, ast.Compare) and type(node.ops[0]) in ORDERS:
        return [("ops", [other()]) for other in ORDERS if not isinstance(node.ops[0], other)]
    if isinstance(node, ast.BinOp | ast.BoolOp) and type(node.op) in OPERATORS:
        return [("op", OPERATORS[type(node.op)]())]
    if isinstance(node, ast.Name) and node.id in SWAPS and isinstance(node.ctx, ast.Load):
        return [("id", SWAPS[node.id])]
    return []


def mutations(source):
    tree = ast.parse(source)
    for index, node in enumerate(ast.walk(tree)):
        for name, value in changes(node):
            mutant = copy.deepcopy(tree)
            setattr(list(ast.walk(mutant))[index], name, value)
            yield ast.unparse(mutant)


def special_cases(rng):
    """Faults that show only on some sizes, values or places. Each is wrong by its making."""
    step = "            need[i][j] = max(1, min(need[i + 1][j], need[i][j + 1]) - d[i][j])\n"
    end = "    return need[0][0]"
    for _ in range(8):
        side, value, small = rng.randint(7, 199), rng.randint(-999, 999), rng.randint(1, 10)
        for test in (
            f"m == {side}",
            f"n == {side}",
            f"m == n > {side}",
            f"need[0][0] > {rng.randint(1000, 399000)}",
            f"m * n > {side * 200}",
            f"abs(m - n) > {side - 2}",
            f"d[0][0] >= {rng.randint(900, 1000)} and need[0][0] > 1",
        ):
            yield TABLE.replace(end, f"    return need[0][0] + ({test})")
        for test in (
            f"d[i][j] == {value}",
            f"(i, j) == ({small}, {rng.randint(1, 10)}) and min(m, n) > 11",
            f"m == n and i - j > {side - 2}",
            f"m == n and j - i > {side - 2}",
            f"min(m, n) > 30 and i == 0 and j > {side - 2}",
        ):
            yield TABLE.replace(step, f"{step}            need[i][j] += 5 * ({test})\n")
        yield MEMO.replace("i * 200 + j", f"i * {side} + j")
        yield MEMO.replace("i * 200 + j", f"j * {side} + i")
    yield MEMO.replace("i * 200 + j", "str(i) + str(j)")
    yield MEMO.replace("i * 200 + j", "(i << 7) | j")
    for mark in 1, 2, 1001:
        yield MEMO.replace("key not in memo", f"memo.get(key, {mark}) == {mark}")


def compiled(source):
    space = {}
    exec(source, space)
    return space["solve"]


def independent_grids(rng):
    yield [[-1000] * 200 for _ in range(200)]
    for round in range(30000):
        most = 200 if round % 3000 == 0 else 30 if round % 100 == 0 else 5
        low, high = rng.choice([(-2, 2), (-9, 9), (-1000, 1000), (-1000, -990), (-50, 10)])
        cols = rng.randint(1, most)
        yield [[rng.randint(low, high) for _ in range(cols)] for _ in range(rng.randint(1, most))]


def differs(source):
    right, mutant = compiled(TABLE), compiled(source)
    signal.signal(signal.SIGALRM, lambda *_: 1 / 0)
    try:
        for grid in independent_grids(random.Random(0)):
            signal.alarm(20)
            if right(grid) != mutant(grid):
                return True
    except Exception:
        return True
    finally:
        signal.alarm(0)
    return False


def is_caught(source, seed):
    """An idea must be shown wrong: that it is slow on a busy machine proves nothing."""
    if ideas.RIGHT in source:
        return dungeon.check(compiled(source), seed=seed, timeout=60).verdict == "wrong"
    return not dungeon.check(compiled(source), seed=seed, timeout=TIMEOUT)


def judge(job):
    source, is_wrong, seeds = job
    caught = [is_caught(source, seed) for seed in seeds]
    return source, is_wrong or any(caught) or differs(source), caught


def main(seeds):
    originals = TABLE, IN_PLACE, MEMO, BISECT
    assert all(dungeon.check(compiled(source), timeout=TIMEOUT) for source in originals)
    jobs = [(mutant, False, seeds) for source in originals for mutant in mutations(source)]
    jobs += [(mutant, True, seeds) for mutant in special_cases(random.Random(1))]
    slips = len(jobs)
    jobs += [(idea, True, seeds) for idea in (*ideas.beams(), *ideas.others())]
    with multiprocessing.Pool(int(os.environ.get("JOBS", 0)) or None) as pool:
        results = pool.map(judge, jobs, 1)
    wrong = [(source, caught) for source, is_wrong, caught in results if is_wrong]
    for source, caught in wrong:
        if not all(caught):
            print(f"missed on {caught.count(False)} of the seeds:\n{source}")
    spared = pathlib.Path("build/harmless-mutants.txt")
    spared.write_text("\n\n".join(source for source, is_wrong, _ in results if not is_wrong))
    print(f"{slips} mutants and {len(jobs) - slips} wrong ideas")
    print(f"those for which nothing was found wrong are in {spared}")
    for i, seed in enumerate(seeds):
        print(f"seed {seed}: caught {sum(caught[i] for _, caught in wrong)} of {len(wrong)}")
    return int(not all(all(caught) for _, caught in wrong))


if __name__ == "__main__":
    sys.exit(main([int(seed) for seed in sys.argv[1:]] or [1]))

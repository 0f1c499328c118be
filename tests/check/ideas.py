"""Wrong ideas, as opposed to slips: no small edit of a right solution leads to one of these.

Every one of them is wrong on some grid within LeetCode's limits, so each must be caught.
"""

import textwrap

RIGHT = """
def right(d):
    need = [10**9] * (len(d[0]) - 1) + [1, 10**9]
    for row in reversed(d):
        for j in reversed(range(len(row))):
            need[j] = max(1, min(need[j], need[j + 1]) - row[j])
    return need[0]

def price(cells):
    return max(1, 1 - min(itertools.accumulate(cells)))

def edges(d):
    return price(d[0] + [r[-1] for r in d[1:]]), price([r[0] for r in d[:-1]] + d[-1])

def table(d, step):
    m, n = len(d), len(d[0])
    need = [[10**9] * (n + 1) for _ in range(m + 1)]
    need[m][n - 1] = 1
    for i in reversed(range(m)):
        for j in reversed(range(n)):
            need[i][j] = step(i, j, need[i + 1][j], need[i][j + 1], d[i][j])
    return max(1, need[0][0])

def forwards(d, keep):
    kept = [[(1, 0)]] + [[] for _ in d[0][1:]]
    for row in d:
        for j, v in enumerate(row):
            ways = kept[j] + (kept[j - 1] if j else [])
            ways = sorted((max(p, 1 - s - v), -s - v) for p, s in ways)
            front = []
            for p, s in ways:
                if not front or -s > front[-1][1]:
                    front.append((p, -s))
            kept[j] = keep(front)
    return min(kept[-1])[0]
"""

# Of the ways into a cell that no other beats, from the cheapest to the richest, k are kept.
BEAMS = [
    "f[:k]",
    "f[-k:]",
    "f[: k // 2] + f[k // 2 - k :]",
    "[f[i * (len(f) - 1) // (k - 1)] for i in range(k)]",
    "sorted(f, key=lambda w: w[0] - w[1])[:k]",
    "sorted(f, key=lambda w: 3 * w[0] - w[1])[: k - 1] + f[-1:]",
    "f[: k // 2] + f[k // 2 + 1 :][: k - k // 2]",
    "random.Random(len(f)).sample(f, k)",
]
WIDTHS = 2, 3, 5, 10, 32, 64, 98
WIDE_BEAMS = [(256, BEAMS[2]), (256, BEAMS[3]), (1000, BEAMS[0])]  # few, as each takes long

# When a grid looks easy, and what is answered then.
SHORTCUTS = [
    ("min(top + left) >= 0", "1"),
    ("min(bottom + side) >= 0 and d[0][0] >= 0", "1"),
    ("min(top + left + bottom + side) < 0 <= min(inner)", "price(top[:2] + side[-2:])"),
    ("all(d[i][i] >= 0 for i in range(min(m, n))) and m == n", "1"),
    ("all(max(row) > 0 for row in d) and min(d[0][0], d[-1][-1]) > 0", "1"),
    ("min(map(sum, d)) > 0 and min(map(sum, zip(*d))) > 0", "max(1, 1 - d[0][0])"),
    ("max(cells) < 0 and all(row == sorted(row) for row in d)", "min(edges(d))"),
    ("all(row == sorted(row) for row in d)", "edges(d)[0]"),
    ("all(row == d[0] for row in d)", "min(edges(d))"),
    ("d == [list(c) for c in zip(*d)]", "edges(d)[0]"),
    ("cells == cells[::-1]", "min(edges(d))"),
    ("len(set(cells)) == 2", "min(edges(d))"),
    ("sum(v < 0 for v in cells) == 1", "1"),
    ("sum(v < 0 for v in cells) < min(m, n) and min(d[0][0], d[-1][-1]) >= 0", "1"),
    ("d[0][0] >= -min(cells) > 0", "1"),
    ("d[-1][-1] == min(cells) < 0 <= sorted(cells)[1]", "1 - d[-1][-1]"),
    ("not any(top + left)", "right([r[1:] for r in d[1:]])"),
    ("not any(d[m // 2])", "right(d[: m // 2] + d[m // 2 + 1 :])"),
]

# When the floor, or another part of the step, is done otherwise; and the step then.
CLAMPS = [
    ("d[0][0] < 0 and d[-1][-1] > 0", "min(a, b) - v"),
    ("sum(cells) > 0", "min(a, b) - v"),
    ("min(top) >= 0", "max(int(i < m - 2), min(a, b) - v)"),
    ("m > n", "max(int(j < n - 1), min(a, b) - v)"),
    ("max(cells) <= 0", "min(-min(cells) * max(m, n), min(a, b) - v)"),
    ("max(cells) == 1000", "max(1, min(a, b) - min(v, 999))"),
    ("0 in cells", "max(1, min(a, b) - v) if v or min(a, b) > 9 else 1"),
    ("min(cells) >= -9", "min(12, max(1, min(a, b) - v))"),
]

# Whole methods. Each is the body of a function of d.
METHODS = [
    # It cuts the grid where the route must cross, and forgets the health that is left.
    "return max(right(d[: m // 2 + 1]), right(d[m // 2 :])) if m > 8 else right(d)",
    # It looks only near the diagonal.
    "return table(d, lambda i, j, a, b, v: 10**9 if abs(i * n - j * m) > 30 * max(m, n)"
    " else max(1, min(a, b) - v))",
    # It never enters the worst cell.
    "w = cells.index(min(cells))\n"
    "h = table(d, lambda i, j, a, b, v: 10**9 if i * n + j == w else max(1, min(a, b) - v))\n"
    "return h if h < 10**8 else right(d)",
    # It takes the better of going forwards by price and by total.
    "return min(forwards(d, lambda f: f[:1]), forwards(d, lambda f: f[-1:]))",
    # It goes forwards, and drops ways that cost much more than the cheapest.
    "return forwards(d, lambda f: [w for w in f[:400] if w[0] <= f[0][0] + 200])",
    # It goes forwards, and keeps one way for each ten of health left.
    "return forwards(d, lambda f: list({w[1] // 10: w for w in f[:400][::-1]}.values()))",
    # It takes the grid for the same when turned round, if the two ends are alike.
    "return right([r[::-1] for r in d[::-1]] if d[0][0] == d[-1][-1] and m * n > 16 else d)",
    # It drops a row that repeats the one before.
    "return right([r for i, r in enumerate(d) if not i or r != d[i - 1] or n < 5])",
    # It counts in tens where all cells are, and forgets the 1.
    "return right([[v // 10 for v in r] for r in d]) * 10"
    " if m * n > 16 and min(cells) < 0 and not any(v % 10 for v in cells) else right(d)",
    # It stops at the first row from which no health is needed.
    "return next((right(d[:i]) for i in range(4, m) if right(d[i:]) == 1), right(d))",
    # It takes a cell with a large gain for the end of all trouble.
    "return table(d, lambda i, j, a, b, v: 1 if v >= 990 else max(1, min(a, b) - v))",
    # It takes a tie between two ways, at a cell of 0, for a step saved.
    "return table(d, lambda i, j, a, b, v: max(1, min(a, b) - v) if v or a != b or a < 50"
    " else a - 1)",
]

PARTS = """\
m, n = len(d), len(d[0])
cells = [v for row in d for v in row]
top, bottom, left, side = d[0], d[-1], [r[0] for r in d], [r[-1] for r in d]
inner = [v for row in d[1:-1] for v in row[1:-1]]
"""


def source_of(body):
    body = textwrap.indent(PARTS + body, "    ")
    return f"import itertools, random\n{RIGHT}\ndef solve(d):\n{body}\n"


def beams():
    """Each is wrong by its making: a fan of k + 1 ways has one that it drops."""
    for k, keep in [(k, keep) for k in WIDTHS for keep in BEAMS] + WIDE_BEAMS:
        yield source_of(f"k = {k}\nreturn forwards(d, lambda f: {keep} if len(f) > k else f)")


def others():
    """A shortcut or a clamp is tried on grids of two sizes, as small ones have any look by luck."""
    for least in 3, 8:
        for looks_easy, answer in SHORTCUTS:
            yield source_of(
                f"return {answer} if min(m, n) >= {least} and {looks_easy} else right(d)"
            )
        for applies, step in CLAMPS:
            yield source_of(
                f"if min(m, n) >= {least} and {applies}:\n"
                f"    return table(d, lambda i, j, a, b, v: {step})\nreturn right(d)"
            )
    yield from map(source_of, METHODS)

"""Ten thousand generated levels: `verify` from Python and from the command, and a plain search."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import dungeon
import numpy as np
import searches
from loops import Array
from timing import Work, rounds_of, spread

COUNT, SIDE, SAMPLE = 10000, 16, 500
DRAWN_LEGEND = "G=goal:lock k=key M=-5"


def make_levels() -> Array:
    """A fifth of the cells within the border are walls, and a tenth are monsters."""
    random = np.random.default_rng(1)
    inside = random.choice(
        [searches.WALL, searches.MONSTER, searches.GROUND],
        (COUNT, (SIDE - 2) ** 2),
        p=[0.2, 0.1, 0.7],
    )
    inside[:, :3] = searches.START, searches.EXIT, searches.KEY
    inside = random.permuted(inside, axis=1).reshape(COUNT, SIDE - 2, SIDE - 2)
    return np.pad(inside, ((0, 0), (1, 1), (1, 1)), constant_values=searches.WALL).astype(np.int8)


def search_plainly(levels: list[list[list[int]]]) -> list[int | None]:
    return [searches.least_health(level) for level in levels]


def print_row(name: str, rounds: list[list[float]], ours: int, rival: int, words: str) -> None:
    speed = spread([times[ours] * 1000 for times in rounds], " ms")
    ratio = spread([times[rival] / times[ours] for times in rounds], "×")
    print(f"| {name} | {speed} | {words.format(ratio)} |", flush=True)


def main() -> None:
    stack = make_levels()
    verify = partial(dungeon.verify, stack, legend=searches.LEGEND, directions=4)
    rows = verify()
    # The plain search takes minutes to prove a level impossible, so it is spared those.
    beatable = [i for i, row in enumerate(rows) if row["health"]][:SAMPLE]
    sample = stack[beatable].tolist()
    assert search_plainly(sample) == [rows[i]["health"] for i in beatable]
    with tempfile.TemporaryDirectory(dir=".") as folder:
        for i, level in enumerate(stack):
            lines = ("".join("#.SGkM"[tile] for tile in row) + "\n" for row in level)
            Path(folder, f"{i}.txt").write_text("".join(lines))
        command = ["./dungeon", "verify", folder, "--legend", DRAWN_LEGEND, "--directions", "4"]
        run = partial(subprocess.run, [*command, "--threads", "1"], stdout=subprocess.DEVNULL)
        assert run().returncode == 1
        works: list[Work] = [partial(verify, threads=1), partial(verify, threads=2), run]
        rounds = rounds_of([*works, partial(search_plainly, sample)])
    for times in rounds:
        times[3] *= COUNT / SAMPLE
    print(f"| **`verify`, {COUNT:,} levels of {SIDE} × {SIDE}** | | | | |")
    print_row("a numpy stack", rounds, 0, 3, "{} a plain Python search | | 50× the peer")
    print_row("on two threads", rounds, 1, 0, "| {} one thread | 1.7× the limit")
    print_row("a folder, from the command", rounds, 2, 0, "| {} the stack | 0.33× the limit")


if __name__ == "__main__":
    main()

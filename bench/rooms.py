"""`verify` on levels of open rooms, beside an earlier release and a nearest-first player.

Usage: rooms.py DUNGEON [EARLIER_DUNGEON]
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import room_levels
from room_levels import KINDS, Recipe
from timing import spread

SEEDS, FEWER_SEEDS = range(100, 108), range(100, 103)
MOST_GAP = {"50 coins": 5, "200 coins": 10}  # percent


@dataclass
class Run:
    has_verdict: bool
    knows_soft_lock: bool
    gap: float  # in percent of the lower bound
    seconds: float
    megabytes: float  # at most, since the peak may be this script's own


def verify(command: str, level: str) -> Run:
    with tempfile.TemporaryDirectory(dir=".") as folder:
        path = Path(folder, "rooms.level")
        path.write_text(level)
        start = time.perf_counter()
        with subprocess.Popen([command, "verify", path, "--json"], stdout=subprocess.PIPE) as child:
            assert child.stdout
            row = json.load(child.stdout)
            usage = os.wait4(child.pid, 0)[2]
        seconds = time.perf_counter() - start
    gap = 100 * (row["at_most"] / row["at_least"] - 1) if row["at_most"] else 0
    has_verdict = row["verdict"] in ("beatable", "unbeatable")
    return Run(has_verdict, row["soft_lock"] is not None, gap, seconds, usage.ru_maxrss / 1024)


def run_all(command: str, recipe: Recipe, seeds: range) -> list[Run]:
    levels = (room_levels.level_file(recipe, room_levels.draw(recipe, seed)) for seed in seeds)
    return [verify(command, level) for level in levels]


def findings(name: str, runs: list[Run]) -> str:
    if name in MOST_GAP:
        return f"bounds within {max(run.gap for run in runs):.1f}%"
    if "doors" in name:
        return f"{sum(run.knows_soft_lock for run in runs)} of {len(runs)} soft locks decided"
    return f"{sum(run.has_verdict for run in runs)} of {len(runs)} verdicts"


def print_kind(name: str, runs: list[Run], earlier: list[Run]) -> None:
    recipe = KINDS[name]
    wins = sum(room_levels.nearest_first_wins(recipe, room_levels.draw(recipe, s)) for s in SEEDS)
    peers = f"nearest first wins {wins}"
    if earlier:
        ratios = [old.seconds / run.seconds for old, run in zip(earlier, runs, strict=True)]
        peers = f"{spread(ratios, '×')} release 949ac6e, with {findings(name, earlier)}; {peers}"
    target = f"within {MOST_GAP[name]}%" if name in MOST_GAP else "all"
    speed = spread([run.seconds * 1000 for run in runs], " ms")
    print(f"| {name} | {findings(name, runs)}, {speed} | {peers} | | {target}, 10× the peer |")


def print_tenfold(name: str, runs: list[Run], small: list[Run]) -> None:
    ratio = statistics.median(run.seconds for run in runs) / statistics.median(
        run.seconds for run in small
    )
    speed = spread([run.seconds for run in runs], " s")
    megabytes = max(run.megabytes for run in runs)
    print(
        f"| {name}, ten times as large | {findings('', runs)}, {speed}, at most {megabytes:.0f} MB "
        f"| | {ratio:.1f} times the time of the small one | all, about 10 times |"
    )


def main(command: str, earlier: str = "") -> None:
    print("| **`verify`, seeded levels of open rooms** | | | | |")
    runs = {name: run_all(command, recipe, SEEDS) for name, recipe in KINDS.items()}
    for name, recipe in KINDS.items():
        print_kind(name, runs[name], run_all(earlier, recipe, SEEDS) if earlier else [])
    for name in "coins and food", "everything", "500 coins and monsters", "200 coins":
        larger = room_levels.tenfold(KINDS[name])
        print_tenfold(name, run_all(command, larger, FEWER_SEEDS), runs[name])


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Draws the one-thread speeds on the largest grid: `chart.py bench.md speed.svg`."""

import re
import sys
from pathlib import Path

import matplotlib.pyplot as plt


def main(table: str, picture: str) -> None:
    text = Path(table).read_text()
    title, rows = re.findall(r"\*\*(\d+ × \d+), one thread\*\*.*\n((?:\| [^*].*\n)+)", text)[-1]
    found = re.findall(r"^\| (.+?) \| ([\d.]+) \(([\d.]+)–([\d.]+)\)", rows, re.MULTILINE)
    speeds = sorted(
        {name: tuple(map(float, rest)) for name, *rest in found}.items(), key=lambda s: s[1]
    )
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "dungeon"})
    figure, axes = plt.subplots(figsize=(7.5, 3.8), layout="constrained")
    for name, (median, least, most) in speeds:
        colour = (
            "#3f8cc4" if name.startswith("sweep") else "#33363b" if "read" in name else "#c4c7cc"
        )
        axes.barh(
            name, median, color=colour, xerr=[[median - least], [most - median]], ecolor="#8a9099"
        )
        axes.annotate(
            f"{median:.2f}", (most, name), (5, 0), textcoords="offset points", va="center"
        )
    axes.set_title(f"{title} int32, one thread, {text.splitlines()[0]}", fontsize=10, loc="left")
    axes.set_xlabel("billion cells a second: median, with the least and the most")
    axes.margins(x=0.08)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(picture, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main(*sys.argv[1:])

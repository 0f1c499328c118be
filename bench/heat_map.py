"""Draws the matrix: a panel for each question and type, with a line for each shape."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
from loops import Array
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

Names = Sequence[str]


def draw(
    ratios: Array,
    questions: Names,
    shapes: Sequence[tuple[int, int]],
    types: Names,
    layouts: Names,
    rules: Names,
) -> Figure:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "dungeon", "font.size": 7})
    figure, panels = plt.subplots(
        len(questions), len(types), figsize=(9, 8), sharex=True, sharey=True, layout="constrained"
    )
    for question, row, tables in zip(questions, panels, ratios, strict=True):
        row[0].set_yticks(range(len(shapes)), [f"{rows} × {cols}" for rows, cols in shapes])
        for dtype, panel, table in zip(types, row, tables.swapaxes(0, 1), strict=True):
            image = panel.imshow(
                table, cmap="RdBu", norm=LogNorm(1 / 6, 6), aspect="auto", interpolation="none"
            )
            panel.set_title(f"{question}, {dtype}", fontsize=8)
            middles = [len(rules) * (i + 0.5) - 0.5 for i in range(len(layouts))]
            panel.set_xticks(middles, [name.replace(" ", "\n") for name in layouts], fontsize=6)
            panel.tick_params(length=0)
            for i in range(1, len(layouts)):
                panel.axvline(len(rules) * i - 0.5, color="white", linewidth=1.5)
    ticks = [0.25, 0.5, 1, 2, 4]
    bar = figure.colorbar(image, ax=panels, shrink=0.4, label="times as fast as numba")
    bar.set_ticks(ticks, labels=[f"{tick:g}×" for tick in ticks])
    bar.minorticks_off()
    figure.supxlabel(f"Within each layout, from the left: {', '.join(rules)}", fontsize=8)
    return figure

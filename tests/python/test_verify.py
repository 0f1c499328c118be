"""dungeon.verify, and many levels on threads."""

import json
import subprocess
import sys

import dungeon
import numpy as np
import pytest

RULES = {"legend": "k=key D=door M=-8", "directions": 4}
TILES = {"legend": {0: "wall", 1: 0, 2: "start", 3: "goal:lock", 4: "key", 5: -5}, "directions": 4}


def make_stack(count):
    random = np.random.default_rng(1)
    tiles = random.choice([0, 1, 1, 1, 5], (count, 30))
    tiles[:, :3] = 2, 3, 4
    return random.permuted(tiles, axis=1).reshape(count, 5, 6)


def test_a_folder_gives_the_commands_rows(tmp_path):
    (tmp_path / "deep").mkdir()
    texts = {"a": "Sk.DMG", "deep/b": "DSkDG\n\nSDkG", "c": "S?G", ".hidden": "?"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    rows = dungeon.verify(tmp_path, health=5, **RULES)
    flags = ["--health", "5", "--legend", RULES["legend"], "--directions", "4", "--json"]
    command = [sys.executable, "-m", "dungeon", "verify", tmp_path, *flags]
    printed = subprocess.run(command, capture_output=True, check=False).stdout
    theirs = [json.loads(line) for line in printed.splitlines()]
    assert [row["verdict"] for row in rows] == [
        "unbeatable",
        "unreadable",
        "beatable",
        "unbeatable",
    ]
    for row in rows[1], theirs[1]:  # each face spells its own remedies
        assert "line 1, column 2" in row.pop("reason")
        del row["message"]
    for row in rows + theirs:
        row["file"] = row["file"].replace("\\", "/")
    assert rows == theirs
    assert rows.worst == "unreadable"


def test_strict_fails_on_a_soft_lock():
    assert dungeon.verify("DSkDG", **RULES).passed
    rows = dungeon.verify("DSkDG", strict=True, **RULES)
    assert not rows.passed
    assert (rows[0]["verdict"], rows[0]["soft_lock_route"]) == ("beatable", "RLL")


@pytest.mark.parametrize("threads", [1, 2])
def test_a_stack_gives_what_each_level_does_alone(threads):
    stack = make_stack(700)
    alone = [dungeon.min_health(tiles, **TILES) for tiles in stack]
    rows = dungeon.verify(stack, threads=threads, **TILES)
    assert [row["health"] for row in rows] == alone
    assert [row["grid"] for row in rows] == list(range(1, 701))
    assert dungeon.min_health_many(stack, threads=threads, **TILES).tolist() == alone
    assert {None, 1, 6} < set(alone)


def test_a_stack_of_numbers_under_free_movement():
    stack = np.random.default_rng(2).integers(-9, 4, (400, 4, 4))
    alone = [dungeon.min_health(grid, directions=4, step=1) for grid in stack]
    assert dungeon.min_health_many(stack, directions=4, step=1, threads=2).tolist() == alone
    assert [
        row["health"] for row in dungeon.verify(stack, directions=4, step=1, health=99)
    ] == alone


def test_levels_of_several_kinds_in_one_list(tmp_path):
    levels = [
        [[0, -3]],
        dungeon.parse("0 50 -40"),
        "dungeon level 1\ncap 3\nmap\n0 -3",
        tmp_path / "no",
    ]
    rows = dungeon.verify(levels, health=10)
    assert [(row["margin"], row["least_cap"]) for row in rows[:3]] == [(6, 4), (9, 41), (None, 4)]
    assert rows[3]["reason"].startswith("cannot open")


def test_mistakes_of_the_caller_raise():
    with pytest.raises(TypeError, match="directoins"):
        dungeon.verify("0 1", directoins=4)
    with pytest.raises(ValueError, match="no level"):
        dungeon.verify([])


def test_a_missing_end_is_never_assumed():
    rows = dungeon.verify(["SM", "MG", "SG"], legend="M=-5")
    assert [row["reason"] and row["reason"][:22] for row in rows] == [
        "the map marks no goal;",
        "the map marks no start",
        None,
    ]


def test_what_did_not_pass_is_false():
    assert dungeon.verify("#S.G#")
    assert not dungeon.verify(["#S.G#", "#S#G#"])
    assert dungeon.solve("#S.G#")
    assert not dungeon.solve("#S#G#")


def test_a_legend_may_be_a_path(tmp_path):
    legend = tmp_path / "game.legend"
    legend.write_text("# monsters\nM=-5\n", encoding="utf-8-sig")
    assert dungeon.verify("SMG", legend=legend)[0]["health"] == 6

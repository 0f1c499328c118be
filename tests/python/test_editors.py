"""The files of Tiled and LDtk."""

import json
from pathlib import Path

import dungeon
import pytest

SAMPLES = Path(__file__).parents[1] / "cases/editors"
LEGEND = "layer:Walls=wall Player=start Exit=goal Door=door Monster=-1"


@pytest.mark.parametrize(
    ("more", "verdict"), [("", "unbeatable"), (" Player=start:key", "beatable")]
)
def test_a_door_seals_each_sample(more, verdict):
    rows = dungeon.verify(SAMPLES, legend=LEGEND + more)
    assert [row["verdict"] for row in rows] == [verdict] * 12


def test_a_map_is_a_grid():
    legend = {"layer:Walls": "wall", "Player": "start", "Exit": "goal", "Door": -4}
    grid = dungeon.read(SAMPLES / "template.tmx", legend=legend)
    assert grid.tolist()[1] == [0, 0, -4, 0, 0]
    assert dungeon.min_health(grid) == 5


def test_what_has_no_meaning_is_listed():
    with pytest.raises(ValueError, match=r"layer:Walls=\? Player=\? Exit=\? Door=\?"):
        dungeon.parse((SAMPLES / "control.tmj").read_text())


def test_the_levels_of_a_world_can_be_joined(tmp_path):
    size = {"pxWid": 16, "pxHei": 16, "layerInstances": []}
    levels = [{"identifier": "A", "worldX": 0, **size}, {"identifier": "B", "worldX": 32, **size}]
    path = tmp_path / "world.ldtk"
    path.write_text(json.dumps({"levels": levels}))
    assert [grid.shape for grid in dungeon.read_all(path)] == [(1, 1), (1, 1)]
    assert dungeon.read(path, join=True).tolist() == [[0, None, 0]]

"""Draws a Tiled map (.tmj) or each level of an LDtk project as text that dungeon reads.

    python3 from_editor.py FILE LAYER [NAME=SYMBOL...] > maps.txt

A cell that has a tile in LAYER is a wall, and any other is floor. A NAME is a tile's number, or an
object's class or name. So `3=~ Player=S Exit=G` draws tile 3 as ~, and places a start and a goal.
"""

import base64
import json
import math
import struct
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

FLIP_BITS = 0xF0000000


class Thing(NamedTuple):
    names: list[str]
    row: int
    col: int


class Level(NamedTuple):
    width: int
    tiles: list[int]
    things: list[Thing]


def choose(layers: dict[str, Any], name: str) -> Any:
    if name not in layers:
        sys.exit(f"there is no layer of tiles called {name}, only: {', '.join(layers)}")
    return layers[name]


def ldtk_levels(path: Path, project: Any, name: str) -> Iterator[Level]:
    for level in (
        each for world in [project, *project.get("worlds", [])] for each in world["levels"]
    ):
        own_file = level.get("externalRelPath")
        layers = (json.loads((path.parent / own_file).read_bytes()) if own_file else level)[
            "layerInstances"
        ]
        walls = choose({each["__identifier"]: each for each in layers if each["intGridCsv"]}, name)
        side, things = walls["__gridSize"], []
        for entity in (entity for layer in layers for entity in layer["entityInstances"]):
            x = entity["px"][0] + (0.5 - entity["__pivot"][0]) * entity["width"]
            y = entity["px"][1] + (0.5 - entity["__pivot"][1]) * entity["height"]
            things.append(Thing([entity["__identifier"]], int(y // side), int(x // side)))
        yield Level(walls["__cWid"], walls["intGridCsv"], things)


def flattened(group: Any) -> Iterator[Any]:
    for layer in group["layers"]:
        yield from flattened(layer) if "layers" in layer else [layer]


def tiled_level(tiled: Any, name: str) -> Level:
    if tiled.get("infinite") or tiled["orientation"] != "orthogonal":
        sys.exit("the map must be orthogonal, and not infinite")
    layers = list(flattened(tiled))
    walls = choose({layer["name"]: layer for layer in layers if "data" in layer}, name)
    tiles, things = walls["data"], []
    if walls.get("compression") == "zstd":
        sys.exit("set the map's tile layer format to CSV")
    if isinstance(tiles, str):
        data = base64.b64decode(tiles)
        data = zlib.decompress(data, 32 + zlib.MAX_WBITS) if walls.get("compression") else data
        tiles = [tile for (tile,) in struct.iter_unpack("<I", data)]
    for thing in (thing for layer in layers for thing in layer.get("objects", [])):
        down = -0.5 if "gid" in thing else 0.5  # one with a picture is placed by its lower edge
        row = math.floor((thing["y"] + down * thing.get("height", 0)) / tiled["tileheight"])
        col = math.floor((thing["x"] + thing.get("width", 0) / 2) / tiled["tilewidth"])
        names = [thing.get(key) for key in ("name", "class", "type")] + [
            thing.get("gid", 0) & ~FLIP_BITS
        ]
        things.append(Thing([str(name) for name in names if name] or ["unnamed"], row, col))
    return Level(walls["width"], [tile & ~FLIP_BITS for tile in tiles], things)


def draw(level: Level, symbols: dict[str, str]) -> str:
    cells = [symbols.get(str(tile), "#" if tile else ".") for tile in level.tiles]
    left_out = set()
    for names, row, col in level.things:
        known = [symbols[name] for name in names if name in symbols]
        if known and 0 <= row < len(cells) // level.width and 0 <= col < level.width:
            cells[row * level.width + col] = known[0]
        else:
            left_out.add(names[0])
    if left_out:
        print("left out:", ", ".join(sorted(left_out)), file=sys.stderr)
    return "".join(
        "".join(cells[i : i + level.width]) + "\n" for i in range(0, len(cells), level.width)
    )


def main(file: str, layer: str, *entries: str) -> None:
    content = json.loads(Path(file).read_bytes())
    symbols = {entry[:-2]: entry[-1] for entry in entries}
    levels = (
        ldtk_levels(Path(file), content, layer)
        if "levels" in content
        else [tiled_level(content, layer)]
    )
    print("\n".join(draw(level, symbols) for level in levels), end="")


if __name__ == "__main__":
    if len(sys.argv) < 3 or any(entry[-2:-1] != "=" for entry in sys.argv[3:]):
        sys.exit(__doc__)
    main(*sys.argv[1:])

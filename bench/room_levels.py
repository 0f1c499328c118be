"""Seeded levels of open rooms with doorways, and a player who always takes the nearest thing."""

import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

Place = tuple[int, int]
VALUES = {"m": -5, "M": -12, "T": -25, "!": 10, "p": 25, "%": 30, "+": 3}
LEGEND = "m=-5 M=-12 T=-25 !=10 p=25 %=30 +=3:again $=required k=key D=door"


@dataclass
class Recipe:
    rooms: Place  # down and across
    things: dict[str, int] = field(default_factory=dict)  # how many of each symbol lie about
    step: int = 1
    cap: int | None = None
    doors: int = 0  # each has a key that he can reach before it
    guards: int = 0  # monsters in doorways
    room: Place = (7, 9)


KINDS = {
    "one room, food": Recipe((1, 1), {"$": 20, "%": 15}, cap=60, room=(20, 20)),
    "one room, springs": Recipe((1, 1), {"$": 20, "+": 20}, cap=200, room=(30, 30)),
    "coins and food": Recipe((4, 4), {"$": 20, "%": 20, "m": 7, "M": 8, "T": 7}, cap=150, guards=8),
    "everything": Recipe(
        (5, 5),
        {"$": 20, "%": 25, "!": 6, "p": 6, "m": 11, "M": 9, "T": 11},
        cap=150,
        doors=10,
        guards=8,
    ),
    "500 coins and monsters": Recipe(
        (10, 10),
        {"$": 500, "!": 26, "p": 36, "m": 52, "M": 50, "T": 45},
        step=0,
        cap=100,
        guards=40,
    ),
    "50 coins": Recipe((4, 4), {"$": 50}),
    "200 coins": Recipe((6, 6), {"$": 200}),
    "40 keys and doors": Recipe((7, 7), {"$": 10}, step=0, doors=40),
}


def tenfold(recipe: Recipe) -> Recipe:
    rooms = 2 * recipe.rooms[0], 5 * recipe.rooms[1]
    things = {symbol: 10 * count for symbol, count in recipe.things.items()}
    return Recipe(rooms, things, recipe.step, recipe.cap, 10 * recipe.doors, 10 * recipe.guards)


def beside(place: Place) -> list[Place]:
    row, col = place
    return [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]


def joined_rooms(rooms: Place, dice: random.Random) -> Iterator[tuple[Place, Place]]:
    """Pairs of rooms with a doorway between: a spanning tree, and a fifth of the other pairs.

    The first room of each pair is the first room of all, or is in an earlier pair.
    """
    seen = {(0, 0)}
    waiting = [((0, 0), other) for other in beside((0, 0))]
    while waiting:
        room, other = waiting.pop(dice.randrange(len(waiting)))
        if not (0 <= other[0] < rooms[0] and 0 <= other[1] < rooms[1]):
            continue
        if other not in seen:
            waiting += [(other, near) for near in beside(other) if near not in seen]
        elif dice.random() > 0.2:
            continue
        seen.add(other)
        yield room, other


def draw(recipe: Recipe, seed: int) -> dict[Place, str]:
    """The symbol of each cell that is no wall."""
    dice = random.Random(seed)
    height, width = recipe.room[0] + 1, recipe.room[1] + 1
    cells = {
        (row, col): "."
        for row in range(recipe.rooms[0] * height)
        for col in range(recipe.rooms[1] * width)
        if row % height and col % width
    }

    def put(symbol: str, rooms: list[Place]) -> None:
        while True:
            row, col = dice.choice(rooms)
            at = row * height + dice.randrange(1, height), col * width + dice.randrange(1, width)
            if cells[at] == ".":
                cells[at] = symbol
                return

    pairs = list(joined_rooms(recipe.rooms, dice))
    fillings = ["D"] * recipe.doors + dice.choices("mMT", k=recipe.guards)
    fillings += ["."] * (len(pairs) - len(fillings))
    dice.shuffle(fillings)
    reached = [(0, 0)]
    put("S", reached)
    for (room, other), filling in zip(pairs, fillings, strict=False):
        row, col = max(room, other)
        down = dice.randrange(1, height) if room[0] == other[0] else 0
        cells[row * height + down, col * width + (0 if down else dice.randrange(1, width))] = (
            filling
        )
        if filling == "D":
            put("k", reached)
        if other not in reached:
            reached.append(other)
    put("G", [max(reached)])
    for symbol, count in recipe.things.items():
        for _ in range(count):
            put(symbol, reached)
    return cells


def level_file(recipe: Recipe, cells: dict[Place, str]) -> str:
    """In version 1, which earlier releases read too."""
    rows, cols = (max(place[axis] for place in cells) + 2 for axis in (0, 1))
    lines = ["dungeon level 1", "directions 4", f"step {recipe.step}", f"legend {LEGEND}"]
    lines += [f"cap {recipe.cap}", "map"] if recipe.cap else ["map"]
    lines += ["".join(cells.get((row, col), "#") for col in range(cols)) for row in range(rows)]
    return "\n".join(lines) + "\n"


def way_to_nearest(cells: dict[Place, str], start: Place, wanted: str) -> list[Place]:
    """Doors that he does not want count as walls."""
    before = {start: start}
    queue = deque([start])
    while queue:
        at = queue.popleft()
        if at != start and cells[at] in wanted:
            way = []
            while at != start:
                way.append(at)
                at = before[at]
            return way[::-1]
        for near in beside(at):
            if near in cells and near not in before and (cells[near] != "D" or "D" in wanted):
                before[near] = at
                queue.append(near)
    return []


def nearest_first_wins(recipe: Recipe, cells: dict[Place, str]) -> bool:
    """He starts full, and walks to the nearest coin, key, potion or door that he can open."""
    cells = dict(cells)
    at = next(place for place, symbol in cells.items() if symbol == "S")
    health = cap = recipe.cap or 10**9
    coins, keys = recipe.things.get("$", 0), 0
    while way := way_to_nearest(cells, at, ("$k!p%" if coins else "Gk") + "D" * bool(keys)):
        for at in way:
            symbol = cells[at]
            health -= recipe.step
            if min(health, health + VALUES.get(symbol, 0)) < 1:
                return False
            health = min(health + VALUES.get(symbol, 0), cap)
            coins -= symbol == "$"
            keys += (symbol == "k") - (symbol == "D")
            if symbol == "G" and not coins:
                return True
            cells[at] = symbol if symbol in "G+" else "."
    return False

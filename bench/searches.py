"""What a Python user would write to search a level with keys."""

import heapq
from collections import deque
from collections.abc import Iterator
from math import isqrt

WALL, GROUND, START, EXIT, KEY, MONSTER = range(6)
LEGEND = "0=wall 1=0 2=start 3=goal:lock 4=key 5=-5"


def ways_to_keys(vault: str, start: int) -> Iterator[tuple[int, int, int]]:
    """Each key's number, its distance, and a bit for each lock or key on the way."""
    side = isqrt(len(vault))
    seen, queue = {start}, deque([(start, 0, 0)])
    while queue:
        cell, distance, wanted = queue.popleft()
        if vault[cell].isalpha() and cell != start:
            number = ord(vault[cell].lower()) - ord("a")
            if vault[cell].islower():
                yield number, distance, wanted
            wanted |= 1 << number
        for near in cell + 1, cell - 1, cell + side, cell - side:
            if vault[near] != "#" and near not in seen:
                seen.add(near)
                queue.append((near, distance + 1, wanted))


def fewest_moves(vault: str) -> int:
    """Dijkstra's method on the graph of keys, for a square map on one line."""
    places = {ord(c) - ord("a"): cell for cell, c in enumerate(vault) if c.islower()}
    every_key = sum(1 << number for number in places)
    places[-1] = vault.index("@")
    ways = {number: list(ways_to_keys(vault, cell)) for number, cell in places.items()}
    best, queue = {(-1, 0): 0}, [(0, -1, 0)]
    while True:
        moves, at, held = heapq.heappop(queue)
        if held == every_key:
            return moves
        if moves > best[at, held]:
            continue
        for key, distance, wanted in ways[at]:
            if not held >> key & 1 and not wanted & ~held:
                state = key, held | 1 << key
                if moves + distance < best.get(state, moves + distance + 1):
                    best[state] = moves + distance
                    heapq.heappush(queue, (moves + distance, *state))


def least_health(tiles: list[list[int]]) -> int | None:
    """Dijkstra's method over the place, the key and the slain monsters. Walls surround it."""
    side, cells = len(tiles), [tile for row in tiles for tile in row]
    first = cells.index(START), False, 0
    seen, queue = {first}, [(1, *first)]
    while queue:
        health, cell, has_key, slain = heapq.heappop(queue)
        if cells[cell] == EXIT:
            return health
        for near in cell + 1, cell - 1, cell + side, cell - side:
            tile = cells[near]
            if tile == WALL or (tile == EXIT and not has_key):
                continue
            fights = tile == MONSTER and not slain >> near & 1
            state = near, has_key or tile == KEY, slain | fights << near
            if state not in seen:
                seen.add(state)
                heapq.heappush(queue, (health + 5 * fights, *state))
    return None

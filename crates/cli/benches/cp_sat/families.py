"""Random solvable puzzles of the sizes that games have, as data."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

Puzzle = dict[str, Any]

PLUS = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]
NEIGHBOURS = {
    "plus": PLUS,
    "hex": [*PLUS, (1, 1), (-1, -1)],
    "king": [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)],
}


def effects(puzzle: Puzzle) -> list[dict[int, int]]:
    """For each button, its amount for each light that it turns. Lights count from 0."""
    if puzzle["kind"] == "wired":
        buttons = puzzle["buttons"].values()
        return [{int(light) - 1: amount for light, amount in button.items()} for button in buttons]
    side = len(puzzle["start"])
    cells = [(row, column) for row in range(side) for column in range(side)]

    def reached(row: int, column: int) -> list[tuple[int, int]]:
        if puzzle["rule"] == "rook":
            return [cell for cell in cells if cell[0] == row or cell[1] == column]
        near = [(row + down, column + right) for down, right in NEIGHBOURS[puzzle["rule"]]]
        if puzzle["wrap"]:
            return [(down % side, right % side) for down, right in near]
        return [cell for cell in near if min(cell) >= 0 and max(cell) < side]

    return [{row * side + column: 1 for row, column in reached(*cell)} for cell in cells]


def scrambled(random: Random, puzzle: Puzzle, lights: int) -> list[int]:
    states = [0] * lights
    for effect in effects(puzzle):
        times = random.randrange(puzzle["modulus"])
        for light, amount in effect.items():
            states[light] = (states[light] + times * amount) % puzzle["modulus"]
    return states


def board(random: Random, rule: str, side: int, modulus: int, free: float, wrap: bool = False) -> Puzzle:
    puzzle: Puzzle = {"kind": "board", "rule": rule, "modulus": modulus, "wrap": wrap, "start": [[]] * side}
    states = scrambled(random, puzzle, side * side)
    puzzle["start"] = [states[row * side : (row + 1) * side] for row in range(side)]
    puzzle["goal"] = [[None if random.random() < free else 0 for _ in range(side)] for _ in range(side)]
    return puzzle


def wired(random: Random, lights: int, modulus: int, buttons: list[dict[int, int]]) -> Puzzle:
    named = {
        f"b{index}": {str(light + 1): amount for light, amount in button.items()}
        for index, button in enumerate(buttons)
    }
    puzzle: Puzzle = {"kind": "wired", "modulus": modulus, "buttons": named}
    puzzle["start"] = scrambled(random, puzzle, lights)
    return puzzle


def both_ways(random: Random, dials: int, linked: Callable[[int], list[int]]) -> Puzzle:
    groups = [linked(dial) for dial in range(dials)]
    return wired(random, dials, 12, [dict.fromkeys(group, way) for group in groups for way in (1, -1)])


def ring(random: Random, dials: int) -> Puzzle:
    return both_ways(random, dials, lambda dial: [(dial + step) % dials for step in (-1, 0, 1)])


def tangle(random: Random, dials: int) -> Puzzle:
    return both_ways(random, dials, lambda dial: [dial, *random.sample(range(dials), 2)])


def twice_the_buttons(random: Random, lights: int, modulus: int) -> Puzzle:
    groups = [random.sample(range(lights), random.randint(2, 4)) for _ in range(2 * lights)]
    return wired(random, lights, modulus, [dict.fromkeys(group, 1) for group in groups])


def paint(random: Random, side: int, colours: str, free: float) -> Puzzle:
    """Painting every line once, in a random order, leaves each cell the colour of its later line."""
    times = random.sample(range(2 * side), 2 * side)
    strokes = [(time, random.choice(colours)) for time in times]
    picture = [
        "".join("?" if random.random() < free else max(row, column)[1] for column in strokes[side:])
        for row in strokes[:side]
    ]
    return {"kind": "paint", "picture": picture}


FAMILIES: dict[str, Callable[[Random], Puzzle]] = {
    "18 dials in a ring, 12 positions": lambda random: ring(random, 18),
    "30 dials wired at random, 12 positions": lambda random: tangle(random, 30),
    "plus 12x12, half free": lambda random: board(random, "plus", 12, 2, 0.5),
    "plus 20x20, half free": lambda random: board(random, "plus", 20, 2, 0.5),
    "plus 10x10, 3 states, half free": lambda random: board(random, "plus", 10, 3, 0.5),
    "hex 7x7, 6 states, a third free": lambda random: board(random, "hex", 7, 6, 1 / 3),
    "rook 9x9, half free": lambda random: board(random, "rook", 9, 2, 0.5),
    "48 lights, 96 buttons": lambda random: twice_the_buttons(random, 48, 2),
    "12 lights, 24 buttons, 12 states": lambda random: twice_the_buttons(random, 12, 12),
    "king torus 9x9, 3 states": lambda random: board(random, "king", 9, 3, 0, wrap=True),
    "king torus 12x12": lambda random: board(random, "king", 12, 2, 0, wrap=True),
    "paint 40x40, 90% free": lambda random: paint(random, 40, "ABCD", 0.9),
    "paint 40x40, 2 colours, 80% free": lambda random: paint(random, 40, "AB", 0.8),
}

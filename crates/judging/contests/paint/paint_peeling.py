#!/usr/bin/env python3
"""Right. The last stroke left a line of one colour, so such lines are peeled off and painted in reverse."""

from __future__ import annotations

import sys
from string import ascii_uppercase

# A line's cells of each colour are counted in one number, with 12 bits for each.
UNITS = {color: 1 << 12 * place for place, color in enumerate(ascii_uppercase)}


def by_counts(lines: list[str]) -> dict[int, list[int]]:
    numbers: dict[int, list[int]] = {}
    for number, line in enumerate(lines, 1):
        numbers.setdefault(sum(line.count(color) * unit for color, unit in UNITS.items()), []).append(number)
    return numbers


def main() -> None:
    rows = sys.stdin.read().split()[2:]
    cells, width = "".join(rows), len(rows[0])
    lines = [by_counts(rows), by_counts([cells[column::width] for column in range(width)])]
    # A peeled line takes a cell of the same colour from every line that crosses it.
    standing, taken = [len(rows), width], [0, 0]
    strokes, side = [], 0
    while all(standing):
        for color, unit in UNITS.items():
            for number in lines[side].pop(taken[side] + standing[1 - side] * unit, []):
                strokes.append(f"{'RK'[side]} {number} {color}")
                standing[side] -= 1
                taken[1 - side] += unit
        side = 1 - side
    print(len(strokes))
    print("\n".join(reversed(strokes)))


main()

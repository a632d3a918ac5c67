#!/usr/bin/env python3
"""Right. Switching a handle's whole row and column flips that handle alone, so a handle is switched when its
row and column hold an odd number of closed ones."""

import sys


def main() -> None:
    rows = sys.stdin.read().split()
    cells = [(row, column) for row in range(4) for column in range(4)]
    closed = [(row, column) for row, column in cells if rows[row][column] == "+"]
    switches = [
        cell for cell in cells if sum(cell[0] == row or cell[1] == column for row, column in closed) % 2
    ]
    print(len(switches))
    for row, column in switches:
        print(row + 1, column + 1)


main()

#!/usr/bin/env python3
"""Right. Both tables are taken to one canonical state, at two moves a chip at most."""

from __future__ import annotations

import sys


def gather(table: list[str], columns: int) -> list[tuple[str, str]]:
    """Moves that leave all ones in cell (1, 1) and all zeros in cell (2, 1)."""
    names = [f"{index // columns + 1} {index % columns + 1}" for index in range(len(table))]
    moves, homeward = [], []
    for index, chips in enumerate(table):
        row, column = divmod(index, columns)
        for chip in reversed(chips):
            home = 0 if chip == "1" else 1
            stop = column if row != home else int(column == 0)
            moves.append((names[index], names[home * columns + stop]))
            if stop != 0:
                homeward.append((names[home * columns + stop], names[home * columns]))
    return moves + homeward


def main() -> None:
    words = sys.stdin.read().split()
    columns, cells = int(words[1]), int(words[0]) * int(words[1])
    start, target = words[2 : 2 + cells], words[2 + cells :]
    lines = [f"{giver} {taker}" for giver, taker in gather(start, columns)]
    # The way from the target, with every string reversed, is played backwards.
    back = gather([chips[::-1] for chips in target], columns)
    lines += [f"{taker} {giver}" for giver, taker in reversed(back)]
    print(len(lines))
    print("\n".join(lines))


main()

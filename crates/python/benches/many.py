"""Times `solve_many` beside NumPy and beside a loop over `solve`, and one `solve` beside a copy through JSON."""

import json
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import rookwise

BOARDS = 1_000_000
LOOPED = 2000
RANDOM = np.random.default_rng(1)
PUZZLES: dict[str, dict[str, Any]] = {
    "Lights Out 5x5": {"kind": "board", "rule": "plus", "modulus": 2, "start": [[0] * 5] * 5},
    "Alien Tiles 7x7": {"kind": "board", "rule": "rook", "modulus": 4, "start": [[0] * 7] * 7},
    "20 dials of 6 positions": {
        "kind": "wired",
        "modulus": 6,
        "start": [0] * 20,
        "matrix": (np.eye(20, dtype=int) + (RANDOM.random((20, 20)) < 0.15)).tolist(),
    },
}


def seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(3))


def chase_in_numpy(boards: Any) -> Any:
    """The fewest presses of each 5x5 board: try all 32 top rows, with a row of the board in each byte."""
    rows = np.packbits(boards, axis=2, bitorder="little")[:, :, 0].T
    weights = np.array([bin(row).count("1") for row in range(32)], np.uint8)
    best = np.full(len(boards), 99, np.uint8)
    for top in range(32):
        above, presses, counts = np.zeros_like(best), np.full_like(best, top), np.zeros_like(best)
        for lights in rows:
            counts += weights[presses]
            above, presses = presses, (lights ^ above ^ presses ^ (presses << 1) ^ (presses >> 1)) & 31
        best = np.where(presses == 0, np.minimum(best, counts), best)
    return best


def report(name: str, puzzle: dict[str, Any]) -> None:
    matrix, modulus = np.array(rookwise.matrix(puzzle), np.float32), puzzle["modulus"]
    presses = RANDOM.integers(0, modulus, (BOARDS, len(matrix)), np.uint8)
    starts = (presses @ matrix % modulus).astype(np.uint8).reshape(BOARDS, *np.shape(puzzle["start"]))
    singles = [puzzle | {"start": start} for start in starts[:LOOPED].tolist()]
    many = seconds(lambda: rookwise.solve_many(puzzle, starts, time_limit=600))
    single = seconds(lambda: [rookwise.solve(one) for one in singles]) / LOOPED
    copy = seconds(lambda: [json.loads(json.dumps(one)) for one in singles]) / LOOPED
    print(f"{name}: {many:.3f} s, {single * BOARDS / many:.0f} times as fast as a loop")
    print(f"  one solve takes {single * 1e6:.0f} microseconds, {single / copy:.1f} times a copy through JSON")
    if modulus == 2:
        assert (chase_in_numpy(starts) == rookwise.solve_many(puzzle, starts)["counts"]).all()
        print(f"  {seconds(lambda: chase_in_numpy(starts)) / many:.1f} times as fast as NumPy")


if __name__ == "__main__":
    for item in PUZZLES.items():
        report(*item)

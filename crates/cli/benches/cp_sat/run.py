"""Times the whole `rookwise` process beside the search of OR-Tools' CP-SAT, and compares their answers.

pip install ortools && python crates/cli/benches/cp_sat/run.py target/release/rookwise
"""

from __future__ import annotations

import json
import subprocess
import sys
import time
from random import Random
from statistics import geometric_mean
from typing import NamedTuple

from families import FAMILIES, Puzzle
from models import paint_model, toggle_model
from ortools.sat.python.cp_model import OPTIMAL, CpSolver

LIMIT = 10
SEEDS = 2


class Result(NamedTuple):
    #: A puzzle that is not proved counts as the time limit.
    seconds: float
    proved: int | None


def rookwise(program: str, puzzle: Puzzle) -> Result:
    text, began = json.dumps(puzzle).encode(), time.perf_counter()
    output = subprocess.check_output([program, "solve", "json", "--format", "json"], input=text)
    seconds, answer = time.perf_counter() - began, json.loads(output)
    return Result(seconds, answer["count"]) if answer["optimal"] else Result(LIMIT, None)


def cp_sat(puzzle: Puzzle) -> Result:
    model = paint_model(puzzle) if puzzle["kind"] == "paint" else toggle_model(puzzle)
    solver = CpSolver()
    solver.parameters.max_time_in_seconds = LIMIT
    is_proved = solver.solve(model) == OPTIMAL
    return Result(solver.wall_time, round(solver.objective_value)) if is_proved else Result(LIMIT, None)


def summary(results: list[Result]) -> str:
    unproved = sum(result.proved is None for result in results)
    milliseconds = 1000 * geometric_mean(result.seconds for result in results)
    return f"{milliseconds:8.1f} ms, {unproved} unproved"


def main(program: str) -> None:
    ratios = []
    for name, family in FAMILIES.items():
        puzzles = [family(Random(seed)) for seed in range(SEEDS)]
        ours, theirs = [rookwise(program, puzzle) for puzzle in puzzles], list(map(cp_sat, puzzles))
        for our, their in zip(ours, theirs):
            if None not in (our.proved, their.proved) and our.proved != their.proved:
                sys.exit(f"{name}: Rookwise proves {our.proved}, and CP-SAT {their.proved}")
            ratios.append(their.seconds / our.seconds)
        ratio = geometric_mean(ratios[-SEEDS:])
        print(f"{name:40} Rookwise {summary(ours)}; CP-SAT {summary(theirs)}; ratio {ratio:.1f}", flush=True)
    print(f"geometric mean of {len(ratios)} ratios: {geometric_mean(ratios):.1f}")


if __name__ == "__main__":
    main(sys.argv[1])

"""The puzzles as models for CP-SAT, written as a user of a general solver would write them."""

from __future__ import annotations

from families import Puzzle, effects
from ortools.sat.python.cp_model import CpModel


def toggle_model(puzzle: Puzzle) -> CpModel:
    model, modulus, buttons = CpModel(), puzzle["modulus"], effects(puzzle)
    presses = [model.new_int_var(0, modulus - 1, "") for _ in buttons]
    start, goal = puzzle["start"], [0] * len(puzzle["start"])
    if puzzle["kind"] == "board":
        start, goal = ([cell for row in rows for cell in row] for rows in (start, puzzle["goal"]))
    for light, (state, wanted) in enumerate(zip(start, goal)):
        if wanted is not None:
            turns = [effect[light] * times for effect, times in zip(buttons, presses) if light in effect]
            laps = model.new_int_var(-len(turns), len(turns), "")
            model.add(state + sum(turns) == wanted + modulus * laps)
    model.minimize(sum(presses))
    return model


def paint_model(puzzle: Puzzle) -> CpModel:
    """Each line has at most one colour and a time. A cell shows its only painted line, or the later one."""
    model, picture = CpModel(), puzzle["picture"]
    lines, colours = len(picture) + len(picture[0]), sorted(set("".join(picture)) - {"?"})
    times = [model.new_int_var(0, lines, "") for _ in range(lines)]
    has = [{colour: model.new_bool_var("") for colour in colours} for _ in range(lines)]
    painted = [model.new_bool_var("") for _ in range(lines)]
    for line in range(lines):
        model.add(sum(has[line].values()) == painted[line])
    for row, cells in enumerate(picture):
        for column, colour in enumerate(cells, len(picture)):
            if colour != "?":
                model.add_bool_or(has[row][colour], has[column][colour])
                for under, over in ((row, column), (column, row)):
                    is_covered = [painted[under], ~has[under][colour]]
                    model.add(times[under] < times[over]).only_enforce_if(is_covered)
    model.minimize(sum(painted))
    return model

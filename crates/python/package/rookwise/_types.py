"""The data that goes in and out. Rows, columns and lights count from 1."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

Puzzle = Mapping[str, Any]
"""A puzzle as data. A list in it may be a tuple, an array or a DataFrame, and a button's lights a set."""

Move = dict[str, Any]
Name = Literal["fridge", "chips", "paint", "toggle", "lights-out", "flip", "wired", "json"]
Method = Literal["best", "classic", "bfs"]


class Closest(TypedDict):
    """The presses that leave the fewest lights wrong. No presses leave fewer than `least_wrong`."""

    wrong: int
    least_wrong: int
    count: int
    optimal: bool
    moves: list[Move]


class Answer(TypedDict, total=False):
    """A solved puzzle has the fields from `count` to `moves`, and a board also `presses`.

    An impossible puzzle has a `proof`. The status is `unknown` if the search ended with neither a plan nor a proof.
    """

    status: Literal["solved", "impossible", "unknown"]
    summary: str
    count: int
    lower_bound: int
    optimal: bool
    moves: list[Move]
    presses: list[list[int | None]]
    proof: dict[str, Any]
    closest: Closest


class Answers(TypedDict):
    """An item for each start, in arrays or in lists. A count is -1 if it is impossible, and -2 if it is unknown."""

    counts: Any
    optimal: Any
    presses: Any


class Position(TypedDict):
    """`state` has the form of the puzzle's `start` or `picture`."""

    state: Any
    solved: bool
    count: int


class Solutions(TypedDict, total=False):
    """`total` is None if it is `too_large` for 64 bits, or is only known to be `at_least` some number."""

    total: int | None
    too_large: bool
    prime_powers: list[list[int]] | None
    at_least: int
    solutions: list[Answer]
    summary: str


class Report(TypedDict):
    verdict: Literal["accepted", "wrong", "malformed"]
    message: str
    count: int | None
    solved: bool
    par: int | None


class Hint(TypedDict):
    move: Move
    words: str
    remaining: int
    optimal: bool


class HintStatus(TypedDict, total=False):
    """An unsolved puzzle also has the fields of a `Hint`."""

    status: Literal["unsolved", "solved", "impossible"]
    move: Move
    words: str
    remaining: int
    optimal: bool


class Level(TypedDict):
    puzzle: dict[str, Any]
    moves: int


class Pack(TypedDict):
    """`shortfall` says why there are fewer levels than were asked for, if there are."""

    levels: list[Level]
    shortfall: str | None


class Factored(TypedDict):
    """A number, whose `value` is None past 2**64."""

    value: int | None
    prime_powers: list[list[int]]


class Analysis(TypedDict, total=False):
    nullity: int | None
    solvable_one_in: Factored
    solutions_each: Factored
    quiet_patterns: list[list[list[int]]]
    patterns_left_out: int
    by_distance: list[int]
    most_presses: int
    hardest: list[list[list[int | None]]]


class PuzzleError(ValueError):
    """Bad input. `field` is the argument or field at fault; if that is a text, `line` and `column` say where."""

    def __init__(self, message: str, field: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message, field, line, column)
        self.field = field
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return str(self.args[0])


class Drawing(str):
    """The text of an SVG, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


class Step(TypedDict):
    text: str
    moves: list[Move]
    svg: Drawing


class Lesson(TypedDict):
    title: str
    steps: list[Step]

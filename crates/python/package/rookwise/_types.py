"""What the package adds to the generated types of the JSON."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from ._data import Move

Puzzle = Mapping[str, Any]
"""A puzzle as data. A list in it may be a tuple, an array or a DataFrame, and a button's lights a set."""


class Answers(TypedDict):
    """An item for each start, in arrays or in lists. A count is -1 if it is impossible, and -2 if it is unknown."""

    counts: Any
    optimal: Any
    presses: Any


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

"""Shortest answers, or proofs that there is none, for grid puzzles played along rows and columns.

A puzzle is a dictionary, such as `{"kind": "board", "rule": "plus", "start": [[0, 1], [1, 1]]}`. Bad input raises
`PuzzleError`, which is a `ValueError`. A search lets other threads run, stops at Ctrl-C, and after `time_limit`
seconds, 10 by default, gives the best that it has found.

The `flags` of a board are the command's: `rule`, `stencil`, `modulus`, `wrap`, `goal`, `target`, `symbols`,
`locked`, `two_way`, `hole`, `fit`, `press_only`, `walk_from`, `walk_to`, `size_line` and `size`. A stencil
and a target are text.
"""

from __future__ import annotations

import json
import warnings
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, Literal, cast, overload

from . import _arrays, _engine, _json
from ._data import Analysis, Answer, Hint, Method, Move, Name, Position, Report, Solutions
from ._engine import __version__
from ._types import Answers, Drawing, HintStatus, Lesson, Pack, Puzzle, PuzzleError

__all__ = [
    "Analysis",
    "Answer",
    "Answers",
    "Drawing",
    "Hint",
    "HintStatus",
    "Lesson",
    "Pack",
    "Position",
    "Puzzle",
    "PuzzleError",
    "Report",
    "Solutions",
    "__version__",
    "analyze",
    "check",
    "draw",
    "generate",
    "hint",
    "lesson",
    "levels",
    "matrix",
    "play",
    "read",
    "solutions",
    "solve",
    "solve_many",
]

_SECONDS = 10


def _ask(action: str, time_limit: float | None = None, arrays: bytes = b"", /, **details: Any) -> Any:
    seconds: Any = _SECONDS if time_limit is None else time_limit
    if not isinstance(seconds, (int, float, Real)) or not float(seconds) >= 0:
        raise PuzzleError("`time_limit` is a number of seconds", "time_limit")
    try:
        request = _json.dumps({action: details})
    except (TypeError, ValueError) as error:
        raise PuzzleError(str(error), "puzzle") from None
    text, results = _engine.exchange(request, arrays, float(seconds), "flags" in details)
    response = json.loads(text)
    if refusal := response.get("refusal"):
        raise PuzzleError(refusal["message"], refusal["field"], refusal.get("line"), refusal.get("column"))
    if doubt := response["reply"].pop("doubt", None):
        warnings.warn(doubt["message"], stacklevel=3)
    return (response["reply"], results) if action == "solve_many" else response["reply"]


def solve(
    puzzle: Puzzle, method: Method = "best", time_limit: float | None = None, *, closest: bool = False
) -> Answer:
    """The shortest answer that can be found, or a proof that there is none.

    With `closest`, an impossible toggle puzzle also gets the presses that leave the fewest lights wrong.
    """
    details = {"method": method, "keeps_searching": time_limit is not None, "closest": closest}
    return cast(Answer, _ask("solve", time_limit, puzzle=puzzle, **details))


def solve_many(puzzle: Puzzle, starts: Any, time_limit: float | None = None) -> Answers:
    """The fewest presses of a toggle puzzle from each of `starts`, on all cores.

    An array of starts gives arrays, and a list gives lists. The time limit is for all starts together.
    """
    states, shape = _arrays.packed(starts)
    reply, results = _ask("solve_many", time_limit, states, puzzle=puzzle, shape=shape)
    unpack = _arrays.as_arrays if _arrays.is_array(starts) else _arrays.as_lists
    return unpack(results, reply["starts"], reply["shape"], reply["signed"])


def matrix(puzzle: Puzzle) -> list[list[int]]:
    """A row for each button of a toggle puzzle, with the amount by which a press turns each light."""
    return list(_ask("matrix", puzzle=puzzle)["matrix"])


def play(puzzle: Puzzle, moves: Sequence[Move] = ()) -> Position:
    """The position after `moves`, which need not solve the puzzle. An illegal move raises `PuzzleError`."""
    return cast(Position, _ask("position", puzzle=puzzle, moves=moves))


def solutions(
    puzzle: Puzzle, *, all: bool = False, limit: int = 100, time_limit: float | None = None
) -> Solutions:
    """The number of shortest solutions of a toggle puzzle, or of `all` its solutions, and the first `limit`."""
    return cast(Solutions, _ask("solutions", time_limit, puzzle=puzzle, all=all, limit=limit))


def read(name: Name, text: str, **flags: Any) -> dict[str, Any]:
    """A puzzle from its text, as the command reads it. An unlikely reading gives a warning."""
    return dict(_ask("read", name=name, text=text, flags=flags)["puzzle"])


def check(puzzle: Puzzle, answer: str | Mapping[str, Any], time_limit: float | None = None) -> Report:
    """Judges an answer, as a contest's text or as data, by the rules."""
    return cast(Report, _ask("check", time_limit, puzzle=puzzle, answer=answer))


@overload
def hint(
    puzzle: Puzzle,
    moves: Sequence[Move] = (),
    time_limit: float | None = None,
    *,
    status: Literal[False] = False,
) -> Hint | None: ...
@overload
def hint(
    puzzle: Puzzle, moves: Sequence[Move] = (), time_limit: float | None = None, *, status: Literal[True]
) -> HintStatus: ...
def hint(
    puzzle: Puzzle, moves: Sequence[Move] = (), time_limit: float | None = None, *, status: bool = False
) -> Hint | HintStatus | None:
    """The next move after `moves`, or None if the puzzle is solved or cannot be solved from there.

    With `status`, the result is never None, and its `status` tells those cases apart.
    """
    reply = _ask("hint", time_limit, puzzle=puzzle, moves=moves)
    if status:
        return cast(HintStatus, {"status": reply["status"], **(reply["hint"] or {})})
    return cast("Hint | None", reply["hint"])


def generate(
    like: Name | Puzzle,
    *,
    size: tuple[int, int] | None = None,
    seed: int = 1,
    moves: int | None = None,
    shape: str | None = None,
    chips: int | None = None,
    colors: int | None = None,
    unique: bool = False,
    time_limit: float | None = None,
    **flags: Any,
) -> dict[str, Any]:
    """A new puzzle of a name, or one like another: with its wiring and goal, colours or chips.

    With `moves`, its fewest moves are proved to be that many, and with `unique` it has one shortest solution. A seed
    gives the same puzzle as in the command.
    """
    subject = {"name" if isinstance(like, str) else "like": like}
    order = {"size": size, "seed": seed, "moves": moves, "shape": shape, "chips": chips, "colors": colors}
    return dict(_ask("generate", time_limit, flags=flags, unique=unique, **subject, **order)["puzzle"])


def levels(
    like: Name | Puzzle,
    count: int,
    *,
    moves: int | tuple[int, int] | None = None,
    size: tuple[int, int] | None = None,
    seed: int = 1,
    chips: int | None = None,
    colors: int | None = None,
    unique: bool = False,
    time_limit: float | None = None,
    **flags: Any,
) -> Pack:
    """New puzzles in rising order, spread from the fewest to the most `moves`, and no two alike."""
    if isinstance(moves, range):
        raise PuzzleError("`moves` is a number, or the fewest and the most as a pair", "moves")
    subject = {"name" if isinstance(like, str) else "like": like}
    order = {"count": count, "moves": moves, "size": size, "seed": seed, "chips": chips, "colors": colors}
    reply = _ask("levels", time_limit, flags=flags, unique=unique, **subject, **order)
    return {
        "levels": [{"puzzle": level["puzzle"], "moves": fewest} for level, fewest in reply["levels"]],
        "shortfall": reply["shortfall"],
    }


def analyze(
    puzzle: Name | Puzzle,
    *,
    size: tuple[int, int] | None = None,
    distances: bool = False,
    time_limit: float | None = None,
    **flags: Any,
) -> Analysis:
    """How many boards can be solved, and in how many ways: for a puzzle's wiring, or for a name and a size."""
    if isinstance(puzzle, str):
        return cast(
            Analysis,
            _ask("analyze_size", time_limit, name=puzzle, size=size, flags=flags, distances=distances),
        )
    if size is not None or flags:
        raise PuzzleError("a puzzle has its own size and rule; these are for a name", "puzzle")
    return cast(Analysis, _ask("analyze", time_limit, puzzle=puzzle, distances=distances))


def draw(
    puzzle: Puzzle,
    answer: str | Mapping[str, Any] | None = None,
    *,
    method: Method = "best",
    explain: bool = False,
    frames: int | None = None,
    time_limit: float | None = None,
) -> Drawing:
    """An SVG storyboard of a solution or a proof, or of `answer` up to where it goes wrong."""
    details = {"answer": answer, "method": method, "explain": explain, "frames": frames}
    return Drawing(_ask("draw", time_limit, puzzle=puzzle, **details)["svg"])


def lesson(puzzle: Puzzle, method: Method = "best", time_limit: float | None = None) -> Lesson:
    """A method, taught on this puzzle. Each step has its text, the moves that it tells you to make, and a picture."""
    reply = _ask("lesson", time_limit, puzzle=puzzle, method=method)
    for step in reply["steps"]:
        step["svg"] = Drawing(step["svg"])
    return cast(Lesson, reply)

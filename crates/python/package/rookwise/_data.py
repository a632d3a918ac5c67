"""Generated from the Rust types by `crates/api/tests/types`. Rows, columns and lights count from 1."""

from __future__ import annotations

from typing import Any, Literal, Optional, TypedDict, Union

Name = Union[Literal["fridge"], Literal["chips"], Literal["paint"], Literal["toggle"], Literal["lights-out"], Literal["flip"], Literal["wired"], Literal["json"]]

Method = Union[Literal["best"], Literal["classic"], Literal["bfs"]]

Verdict = Union[Literal["accepted"], Literal["wrong"], Literal["malformed"]]

Move = dict[str, Any]

Proof = dict[str, Any]

State = Union[int, str]

States = list[list[Optional[int]]]


class Closest(TypedDict):
    """The presses that leave the fewest lights wrong. No presses leave fewer than `least_wrong`."""

    wrong: int
    least_wrong: int
    count: int
    optimal: bool
    moves: list[Move]



class Answer(TypedDict, total=False):
    status: Literal["solved"] | Literal["impossible"] | Literal["unknown"]
    count: int
    # No answer has fewer moves.
    lower_bound: int
    optimal: bool
    moves: list[Move]
    summary: str
    # For a board, the presses of each cell. Backward presses are negative.
    presses: States
    proof: Proof
    closest: Closest



class Solution(TypedDict):
    status: Literal["solved"]
    count: int
    lower_bound: int
    optimal: bool
    moves: list[Move]



class Solutions(TypedDict, total=False):
    # It is null if it is `too_large` for 64 bits, or is only known to be `at_least` some number.
    total: int | None
    solutions: list[Solution]
    summary: str
    at_least: int
    prime_powers: list[list[int]]
    too_large: bool



class Hint(TypedDict):
    move: Move
    words: str
    remaining: int
    optimal: bool



class Position(TypedDict):
    # It has the form of the puzzle's `start` or `picture`.
    state: list[State | None] | list[list[State | None]]
    solved: bool
    count: int



class Report(TypedDict):
    """A verdict and its reason."""

    # The verdict.
    verdict: Verdict
    # One short line: where and why the answer fails, or how it compares with the best known.
    message: str
    # The number of moves, if they are legal and reach the goal.
    count: int | None
    # Whether the moves are legal and reach the goal. A toggle puzzle that is solved in more presses than it needs still has the verdict "wrong".
    solved: bool
    # The fewest moves that the checker found, if the answer solves the puzzle.
    par: int | None



class Factored(TypedDict):
    """A number that may be far too large to write out. It displays as `1024`, or as `2^100 * 3^7` if that is too long."""

    # The number, if it fits.
    value: int | None
    # Its prime factors, each with its exponent.
    prime_powers: list[list[int]]



class Analysis(TypedDict, total=False):
    """How many boards can be solved, and in how many ways. The start plays no part. It serializes as the JSON of `rookwise analyze`."""

    # The number of independent quiet patterns, if the modulus is prime.
    nullity: int | None
    # One board in this many can be solved.
    solvable_one_in: Factored
    # Each of those boards has this many solutions.
    solutions_each: Factored
    # Presses that change nothing, each as rows of counts. Buttons that are not cells stand in one row. The patterns generate all others, unless there are more than 64 or the board has over 10,000 cells.
    quiet_patterns: list[list[list[int]]]
    # How many generators `quiet_patterns` leaves out.
    patterns_left_out: int
    # How many boards need 0, 1, 2, … presses, if the distances were asked for and each count fits 64 bits.
    by_distance: list[int]
    # Up to four of the boards that need the most presses, if the distances were asked for. Each is rows of states, with `None` for a hole.
    hardest: list[list[list[int | None]]]
    # The fewest presses of the hardest boards, if the distances were asked for.
    most_presses: int


"""Many starts as bytes, and their results from bytes. NumPy is imported only if the caller gave an array."""

from __future__ import annotations

import importlib
import math
import struct
from collections.abc import Sequence
from numbers import Real
from typing import Any

from ._types import Answers, PuzzleError

_HOLE = 255


def is_array(value: Any) -> bool:
    return hasattr(value, "__array__")


def packed(starts: Any) -> tuple[bytes, list[int]]:
    """A byte for each cell, and the shape of one start."""
    if is_array(starts):
        return _packed_array(starts)
    if isinstance(starts, memoryview):
        # A view of several dimensions cannot be iterated.
        starts = starts.tolist()
    if not _is_list(starts):
        raise PuzzleError(f"`starts` is an array or a list, and not a {type(starts).__name__}", "starts")
    states = bytearray()
    first_shape: list[int] = []
    for number, start in enumerate(starts, 1):
        cells, shape = _flattened(start, number)
        first_shape = first_shape or shape
        if shape != first_shape:
            raise PuzzleError(
                f"start {number} has the shape {shape}, but start 1 has {first_shape}", "starts"
            )
        states += _packed_cells(cells, number)
    return bytes(states), first_shape


def _is_list(value: Any) -> bool:
    return type(value) is list or (isinstance(value, Sequence) and not isinstance(value, str))


def _flattened(start: Any, number: int) -> tuple[Sequence[Any], list[int]]:
    rows = start.tolist() if hasattr(start, "tolist") else start
    if not _is_list(rows):
        raise PuzzleError(f"start {number} is a {type(rows).__name__}; give a list of starts", "starts")
    if not rows or not (_is_list(rows[0]) or getattr(rows[0], "ndim", 0) > 0):
        return rows, [len(rows)]
    rows = [row.tolist() if hasattr(row, "tolist") else row for row in rows]
    if not all(_is_list(row) and len(row) == len(rows[0]) for row in rows):
        raise PuzzleError(f"the rows of start {number} differ in length", "starts")
    return [cell for row in rows for cell in row], [len(rows), len(rows[0])]


def _packed_cells(cells: Sequence[Any], number: int) -> bytes:
    def state(cell: Any) -> int:
        if cell is None:
            return _HOLE
        value: Any = cell.item() if hasattr(cell, "item") else cell
        if not (isinstance(value, Real) and value in range(_HOLE)):
            raise PuzzleError(f"in start {number}, {cell!r} is not a state", "starts")
        return int(float(value))

    # Nearly all starts are small integers, which `bytes` converts at once.
    try:
        states = bytes(cells)
        if _HOLE not in states:
            return states
    except (TypeError, ValueError):
        pass
    return bytes(map(state, cells))


def _packed_array(starts: Any) -> tuple[bytes, list[int]]:
    numpy = importlib.import_module("numpy")
    array = numpy.asanyarray(starts)
    if array.ndim < 2:
        raise PuzzleError("an array of starts has a row or a grid for each start", "starts")
    if array.dtype.kind not in "biuf" or numpy.ma.is_masked(array):
        return packed(array.tolist())
    is_whole = array.dtype.kind != "f" or (array == array.round()).all()
    if array.size and not (is_whole and array.min() >= 0 and array.max() < _HOLE):
        # The slow way finds the start at fault.
        return packed(array.tolist())
    return array.astype(numpy.uint8, copy=False).tobytes(), list(array.shape[1:])


def as_arrays(results: bytearray, starts: int, shape: list[int], is_signed: bool) -> Answers:
    numpy = importlib.import_module("numpy")
    presses = numpy.frombuffer(results, "<i2" if is_signed else "u1", starts * math.prod(shape))
    return {
        "counts": numpy.frombuffer(results, "<i4", starts, presses.nbytes).copy(),
        "optimal": numpy.frombuffer(results, "?", starts, presses.nbytes + 4 * starts).copy(),
        "presses": presses.reshape(starts, *shape),
    }


def as_lists(results: bytearray, starts: int, shape: list[int], is_signed: bool) -> Answers:
    length = starts * math.prod(shape)
    values = struct.unpack(f"<{length}{'h' if is_signed else 'B'}{starts}i{starts}?", results)
    presses: list[Any] = list(values[:length])
    for depth in reversed(range(len(shape))):
        side, lists = shape[depth], starts * math.prod(shape[:depth])
        presses = [presses[index * side : (index + 1) * side] for index in range(lists)]
    return {
        "counts": list(values[length : length + starts]),
        "optimal": list(values[length + starts :]),
        "presses": presses,
    }

"""Python values as JSON. A value is converted faithfully, or refused by its type.

Arrays and data frames are known by their methods, so that NumPy and pandas need not be imported.
"""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from collections.abc import Set as AbstractSet
from numbers import Integral, Real
from typing import Any


def dumps(request: Mapping[str, Any]) -> str:
    """Raises TypeError or ValueError for a value that has no faithful form."""
    return _ENCODER.encode(_prepared(request))


def _prepared(value: Any, field: str = "") -> Any:
    """Converts the keys of mappings, and the sets in fields where the order does not matter."""
    if field == "buttons":
        return _buttons(value)
    if field in ("edges", "locked", "stops", "two_way") and isinstance(value, (AbstractSet, list, tuple)):
        return [_listed(pair) if field == "edges" else pair for pair in _listed(value)]
    # The first test is many times as fast as the second, and decides for most values.
    if type(value) in (list, str, int, bool) or not isinstance(value, Mapping):
        return value
    matrix: Any = value.get("matrix")
    if (
        _is_frame(matrix)
        and not _is_numbered(matrix.columns)
        and [*matrix.columns] != [*value.get("lights", ())]
    ):
        raise ValueError("the columns of `matrix` have labels, which must be the `lights` in their order")
    return {_key(key): _prepared(item, key) for key, item in value.items()}


def _buttons(buttons: Any) -> Any:
    def reach(lights: Any) -> Any:
        return _amounts(lights) if isinstance(lights, Mapping) else _listed(lights)

    if isinstance(buttons, Mapping):
        return [[_key(name), reach(lights)] for name, lights in buttons.items()]
    if isinstance(buttons, (list, tuple)):
        # An item is the lights of a cell in Flip, and a name with its lights in a wiring.
        return [
            list(map(reach, item)) if isinstance(item, (list, tuple)) else reach(item) for item in buttons
        ]
    return buttons


def _amounts(amounts: Mapping[Any, Any]) -> dict[str, Any]:
    converted = {_key(light): amount for light, amount in amounts.items()}
    if len(converted) < len(amounts):
        raise ValueError("a light is given both as a number and as a string")
    return converted


def _listed(value: Any) -> Any:
    return sorted(value, key=repr) if isinstance(value, AbstractSet) else value


def _key(key: Any) -> str:
    if isinstance(key, str):
        return str.__str__(key)
    if isinstance(key, Integral) and not isinstance(key, bool):
        return str(int(key))
    raise TypeError(f"a {type(key).__name__} cannot name a field, a button or a light")


def _is_frame(value: Any) -> bool:
    return hasattr(value, "columns") and hasattr(value, "to_numpy")


def _is_numbered(labels: Any) -> bool:
    """Whether the labels of a data frame or a series are just its positions, counted from 0."""
    return [str(label) for label in labels] == [str(place) for place in range(len(labels))]


def _plain(value: Any) -> Any:
    if _is_frame(value):
        # pandas makes a repeated label unique by a suffix, as in "1.1".
        cells = {"0", "1", "on", "off", "true", "false", "+", "-"}
        are_cells = all(str(label).split(".")[0].lower() in cells for label in value.columns)
        if are_cells and not _is_numbered(value.columns):
            raise ValueError("the labels of this DataFrame look like its first row; read it with header=None")
        return value.to_numpy().tolist()
    if hasattr(value, "to_numpy") and hasattr(value, "index") and not _is_numbered(value.index):
        return _amounts(dict(value.items()))
    # A `longdouble` is its own `tolist()`. A value that a `float` cannot hold exactly is refused below.
    if isinstance(value, Real) and not isinstance(value, Integral):
        if math.isnan(value) or float(value) == value:
            return float(value)
    elif hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return _prepared(value)
    if isinstance(value, range):
        return list(value)
    if isinstance(value, AbstractSet):
        raise TypeError(
            "a set has no order, so it can only be a button's lights, `edges`, `locked`, `stops` or `two_way`"
        )
    raise TypeError(f"a {type(value).__name__} cannot be part of a puzzle")


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False)

"""Reading what the user's function or model answers."""

import math
import operator
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from _noughts.core import Position

Weights = list[tuple[int, float]]

FORMS = "return a cell, several cells, a dict from cells to weights, or a chance for every cell"

# How far from 1 chances may add up, which allows for half precision.
ROUNDING = 0.01


def asking(function: Callable[[Position], object]) -> Callable[[Position], Weights]:
    """The function, with its answers in one form and the position noted on its exceptions."""

    def ask(position: Position) -> Weights:
        try:
            found = weights(function(position), position)
            for index, _ in found:
                position.play(index)  # refuses an illegal move
            return found
        except Exception as error:
            error.add_note(f"The player was asked about {position!r}.")
            raise

    return ask


def weights(answer: Any, position: Position) -> Weights:
    if hasattr(answer, "tolist"):
        answer = as_array(answer).squeeze().tolist()
    if isinstance(answer, Mapping):
        return checked([(cell(key), weight) for key, weight in answer.items()])
    if isinstance(answer, Iterable) and not isinstance(answer, str | bytes):
        return several(list(answer), position)
    return [(cell(answer), 1.0)]


def several(items: list[Any], position: Position) -> Weights:
    """A list of cells, or a number for each action."""
    actions = len(position.action_mask())
    if len(items) == actions and all(isinstance(item, bool | np.bool_) for item in items):
        return checked(list(enumerate(items)))
    if len(items) == actions and any(isinstance(item, float | np.floating) for item in items):
        chances, total = checked(list(enumerate(items))), sum(items)
        if abs(total - 1) > ROUNDING:
            raise ValueError(f"the chances add up to {total}, not 1; for scores, return the best")
        return chances
    cells = dict.fromkeys(map(cell, items), 1.0)
    if len(items) == actions > len(cells) and set(cells) <= {0, 1}:  # a mask
        return checked(list(enumerate(items)))
    if len(items) == actions > len(cells):
        raise ValueError(f"{items} may be cells or chances; return chances as floats")
    return checked(list(cells.items()))


def cell(value: Any) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise ValueError(f"{value!r} is no cell; {FORMS}")
    if abs(value) > sys.maxsize:
        raise ValueError(f"there is no cell {value}")
    return operator.index(value)


def checked(pairs: list[tuple[int, Any]]) -> Weights:
    """The cells that have a chance."""
    for index, weight in pairs:
        if not (hasattr(weight, "__float__") and 0 <= float(weight) < math.inf):
            raise ValueError(f"cell {index} has chance {weight!r}; a chance is a number from 0 up")
    found = [(index, float(weight)) for index, weight in pairs if weight]
    if not found:
        raise ValueError(f"the answer names no cell; {FORMS}")
    return found


def as_array(values: Any) -> NDArray[Any]:
    """NumPy's view of an array, or of a PyTorch tensor wherever it lives."""
    return np.asarray(values.detach().cpu() if hasattr(values, "detach") else values)

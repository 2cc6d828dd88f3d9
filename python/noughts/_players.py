"""Players: ours by name, and the user's as functions or arrays."""

import os
import random
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _noughts import core
from _noughts.core import Position

from ._answers import as_array, asking


class Player:
    """Anything that plays. `noughts.player` makes one."""

    def __init__(self, inner: core.Player, remake: Callable[[], "Player"] | None = None) -> None:
        self._inner = inner
        self._remake = remake

    @property
    def name(self) -> str:
        return self._inner.name

    @property
    def board(self) -> str | None:
        """The one board on which it can play, or None if it plays on all."""
        return self._inner.board

    def chances(self, position: Position, *, seed: int | None = None) -> NDArray[np.float64]:
        """The chance of each cell. A search gives all of it to the move that it finds."""
        return np.array(self._inner.chances(position, dice(seed)))

    def move(self, position: Position, *, seed: int | None = None) -> int:
        """A cell, drawn by its chance. Without a seed, Python's `random` rolls the dice."""
        return self._inner.choose(position, dice(seed))

    def __repr__(self) -> str:
        return f"<Player {self.name}>"

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Callable[[], "Player"], tuple[()]]:
        if self._remake is None:
            raise TypeError(f"{self!r} cannot be pickled; save its model, and pass the path")
        return self._remake, ()


Source: TypeAlias = Player | str | os.PathLike[str] | Callable[[Position], object] | ArrayLike


def player(
    source: Source,
    board: str | None = None,
    *,
    name: str | None = None,
    chances: bool = False,
    call: str | None = None,
    marks: str | None = None,
    form: str | None = None,
) -> Player:
    """The player that `source` stands for.

    - A name, as on the command line: `"forks"`, `"mcts:1000"`, `"zero@400"`, a run's folder.
    - A function from a `Position` to a cell, several cells or their chances.
    - An array with a score for each cell in each of `observations(board)`. It plays the free cells
      with the highest score, or with `chances=True` reads each row as chances.

    `call`, `marks` and `form` say how to call a `python:` player, as the flags of those names do.
    """
    if isinstance(source, Player):
        if name is None:
            return source
        inner = source._inner
    elif isinstance(source, str | os.PathLike):
        inner = core.Player.named(text_of(source), board_for([source], board), call, marks, form)
    elif callable(source):
        own_name = getattr(source, "__name__", type(source).__name__).strip("<>")
        inner = core.Player.from_function(own_name, asking(source))
    else:
        board = board_for([], board)
        inner = core.Player.from_array("array", board, rows_of(source, board), chances)
    remake = partial(
        player, source, board, name=name, chances=chances, call=call, marks=marks, form=form
    )
    return Player(inner if name is None else inner.renamed(name), remake)


def board_for(sources: Iterable[Source], board: str | None) -> str:
    """The board that is asked for, or else the one that the players bring, or else 3x3."""
    if board is not None:
        return board
    brought = list(dict.fromkeys(filter(None, map(board_of, sources))))
    if len(brought) > 1:
        raise ValueError(f"the players are for {' and '.join(brought)}; name the `board` to use")
    return brought[0] if brought else "3x3"


def board_of(source: Source) -> str | None:
    if isinstance(source, str | os.PathLike):
        return core.board_of(text_of(source))
    return source.board if isinstance(source, Player) else None


def text_of(name: str | os.PathLike[str]) -> str:
    # `Path("./mlp")` drops its dot, and would then name the built-in model.
    return name if isinstance(name, str) else os.path.join(".", name)


def listed(sources: Source | Iterable[Source]) -> list[Any]:
    """One player or several, as a list."""
    return list(sources) if isinstance(sources, list | tuple | set) else [sources]


def rows_of(source: ArrayLike, board: str) -> NDArray[np.float64]:
    array = as_array(source)
    if array.dtype.kind not in "biuf":
        raise TypeError(
            f"a player is a name, a function or an array of numbers, not {source!r:.60}"
        )
    if array.ndim == 3 and array.shape[1:] == Position(board=board).observation().shape[:2]:
        array = array.reshape(len(array), -1)
    if array.ndim != 2:
        raise ValueError(
            f"an array has a row for each of observations('{board}') and a column for each cell,"
            f" not shape {array.shape}"
        )
    return array.astype(np.float64, copy=False)


def dice(seed: int | None) -> int:
    return random.getrandbits(64) if seed is None else whole("seed", seed)


def whole(name: str, number: int) -> int:
    if not 0 <= number < 1 << 64:
        raise ValueError(f"`{name}` must be a whole number from 0 up to 2**64 - 1, not {number}")
    return number

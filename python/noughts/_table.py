"""What both environments share: a game in progress, its rewards and its picture."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from _noughts.core import Position, feature_range

from ._image import image, rows

RENDER_MODES = ["ansi", "human", "rgb_array"]


class Table:
    """A game in which an illegal move loses, as in PettingZoo."""

    def __init__(self, board: str, render_mode: str | None) -> None:
        if render_mode not in [None, *RENDER_MODES]:
            raise ValueError(f"`render_mode` is one of {RENDER_MODES}, not {render_mode!r}")
        self.render_mode = render_mode
        self.start = self.position = Position(board=board)
        self.actions = len(self.start.action_mask())
        self.has_grid = self.start.observation().ndim == 3
        self.has_gravity = self.has_grid and self.start.board.endswith("-gravity")
        self.forfeited = False
        if render_mode == "rgb_array" and not self.has_grid:
            raise ValueError(f"{board} has no grid to draw; `ansi` gives its own picture")

    def observation_space(self) -> spaces.Space[Any]:
        shape = self.start.observation().shape
        if self.has_grid:
            return spaces.Box(0, 1, shape, np.int8)
        least, most = feature_range(self.start.board)
        return spaces.Box(least, most, shape, np.float32)

    def clear(self) -> None:
        self.position, self.forfeited = self.start, False

    @property
    def is_over(self) -> bool:
        return self.forfeited or self.position.is_over

    def play(self, action: SupportsIndex) -> None:
        index = operator.index(action)
        if self.is_over:
            raise ValueError("the game is over; call reset()")
        if not 0 <= index < self.actions:
            noun = "column" if self.has_gravity else "cell" if self.has_grid else "move"
            raise ValueError(f"there is no {noun} {index}; they run from 0 to {self.actions - 1}")
        try:
            self.position = self.position.play(index)
        except ValueError:
            self.forfeited = True

    def reward(self, seat: str) -> int:
        """1 for a win and -1 for a loss. A forfeit earns the other side nothing."""
        if self.forfeited:
            return -1 if seat == self.position.turn else 0
        winner = self.position.winner
        return 0 if winner is None else 1 if winner == seat else -1

    def render(self) -> str | NDArray[np.uint8] | None:
        if self.render_mode == "rgb_array":
            return image(self.position)
        picture = str(self.position)
        if self.has_grid:
            picture = "\n".join(" ".join(row.upper()) for row in rows(self.position))
        if self.render_mode == "human":
            print(picture, end="\n\n")
        return picture if self.render_mode == "ansi" else None

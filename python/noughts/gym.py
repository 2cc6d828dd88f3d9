"""The Gymnasium environment `noughts/TicTacToe-v0`."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from _noughts.core import Position

from ._players import Source, board_for, player
from ._table import RENDER_MODES, Table

Observation = NDArray[Any]

SEATS = ("x", "o", "random")


class TicTacToeEnv(gymnasium.Env[Observation, SupportsIndex]):
    """A game against `opponent`, who may be any player. A step is your move and any replies.

    `seat` is `x`, `o`, or `random` for a new draw in each game.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}

    def __init__(
        self,
        opponent: Source = "random",
        seat: str = "random",
        board: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        if str(seat).lower() not in SEATS:
            raise ValueError(f"`seat` is one of {SEATS}, not {seat!r}")
        board = board_for([opponent], board)
        self.opponent = player(opponent, board)
        self._table = Table(board, render_mode)
        if self.opponent.board not in (None, self.position.board):
            raise ValueError(f"the opponent is for {self.opponent.board}, not {board}")
        self._seating = seat.lower()
        self.seat = "x" if self._seating == "random" else self._seating
        self.render_mode = render_mode
        self.observation_space = self._table.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self._table.actions)

    @property
    def position(self) -> Position:
        return self._table.position

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib looks for."""
        return self.position.action_mask().view(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if self._seating == "random":
            self.seat = "xo"[self._dice() % 2]
        self._table.clear()
        return self._await_turn()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._table.play(action)
        observation, info = self._await_turn()
        return observation, float(self._table.reward(self.seat)), self._table.is_over, False, info

    def render(self) -> Any:
        return self._table.render()

    def _await_turn(self) -> tuple[Observation, dict[str, Any]]:
        table = self._table
        while table.position.turn != self.seat and not table.is_over:
            table.position = table.position.play(
                self.opponent.move(table.position, seed=self._dice())
            )
        if self.render_mode == "human":
            self.render()
        return table.position.observation(self.seat), {"action_mask": table.position.action_mask()}

    def _dice(self) -> int:
        return self.np_random.bit_generator.random_raw()

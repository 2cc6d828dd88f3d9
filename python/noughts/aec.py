"""The PettingZoo environment, for two agents."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from _noughts.core import Position

from ._table import RENDER_MODES, Table


class TicTacToeAEC(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    """On any board, the agents, observations and rewards of PettingZoo's own tic-tac-toe or, under
    gravity, of its Connect Four."""

    metadata = {"name": "noughts_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}

    def __init__(self, board: str = "3x3", render_mode: str | None = None) -> None:
        super().__init__()
        self._table = table = Table(board, render_mode)
        self.render_mode = render_mode
        self.possible_agents = (
            ["player_0", "player_1"] if table.has_gravity else ["player_1", "player_2"]
        )
        self._seats = dict(zip(self.possible_agents, "xo", strict=True))
        self.action_spaces = {agent: spaces.Discrete(table.actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                action_mask=spaces.Box(0, 1, (table.actions,), np.int8),
                observation=table.observation_space(),
            )
            for agent in self._seats
        }
        self.reset()

    @property
    def position(self) -> Position:
        return self._table.position

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no dice, so a seed goes to the action spaces, for their samples."""
        if seed is not None:
            for offset, space in enumerate(self.action_spaces.values()):
                space.seed(2 * seed + offset)
        self._table.clear()
        self.agents = list(self._seats)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self._seats, 0)
        self._cumulative_rewards = dict.fromkeys(self._seats, 0)
        self.terminations = dict.fromkeys(self._seats, False)
        self.truncations = dict.fromkeys(self._seats, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self._seats}

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        position = self._table.position
        mask = position.action_mask()
        if agent != self.agent_selection or self._table.forfeited:
            mask[:] = 0
        return {"observation": position.observation(self._seats[agent]), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        agent, table = self.agent_selection, self._table
        if not self.agents:
            raise ValueError("the game is over; call reset()")
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"the game is not over, so {agent} must move")
        table.play(action)
        if table.is_over:
            self.rewards = {name: table.reward(seat) for name, seat in self._seats.items()}
            self.terminations = dict.fromkeys(self._seats, True)
            self.truncations = dict.fromkeys(self._seats, bool(table.forfeited))
            self._accumulate_rewards()
        moves_again = table.position.turn == self._seats[agent] and not table.is_over
        if not moves_again:
            self.agent_selection = self.possible_agents[self._seats[agent] == "x"]
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return self._table.render()

    def close(self) -> None:
        """There is nothing to release."""

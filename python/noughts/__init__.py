"""Exact answers about any tic-tac-toe player, and environments to train one in.

>>> import noughts
>>> noughts.audit("forks").optimal
4414
>>> noughts.audit(lambda position: position.free[0]).unbeatable
False

Cells count from 0, row by row.
"""

import importlib.util
from importlib.metadata import version
from typing import TYPE_CHECKING

from _noughts.core import Position, observations, positions

from ._judging import audit, diff, distil, explain, matchup, review
from ._players import Player, player
from ._records import Audit, Diff, Distilled, Hunt, Match, SampledDiff
from ._reviews import Explanation, GameReview, Review
from ._training import Trained, train

if TYPE_CHECKING:
    from .aec import TicTacToeAEC

__version__ = version("noughts")
__all__ = [
    "Audit",
    "Diff",
    "Distilled",
    "Explanation",
    "GameReview",
    "Hunt",
    "Match",
    "Player",
    "Position",
    "Review",
    "SampledDiff",
    "Trained",
    "aec_env",
    "audit",
    "diff",
    "distil",
    "explain",
    "matchup",
    "observations",
    "player",
    "positions",
    "review",
    "train",
]


def aec_env(board: str = "3x3", render_mode: str | None = None) -> "TicTacToeAEC":
    """A PettingZoo environment, in which `player_1` is X and `player_2` is O."""
    if importlib.util.find_spec("pettingzoo") is None:
        raise ModuleNotFoundError("aec_env needs PettingZoo: pip install pettingzoo")
    from .aec import TicTacToeAEC

    return TicTacToeAEC(board, render_mode)


if importlib.util.find_spec("gymnasium"):
    import gymnasium

    gymnasium.register("noughts/TicTacToe-v0", entry_point="noughts.gym:TicTacToeEnv")

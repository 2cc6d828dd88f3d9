"""Training our learners."""

import itertools
import math
import os
from collections.abc import Callable
from typing import Any

import numpy as np

from _noughts import core

from ._players import Player, Source, listed, player, text_of

MOST_SIMULATIONS = 10_000_000


class Trained(Player):
    """A trained model, which plays its best move."""

    metrics: list[dict[str, float]]
    """The rows of `metrics.csv`, ready for `pandas.DataFrame`. What was not measured is NaN."""

    def __init__(self, trained: core.Trained, name: str) -> None:
        super().__init__(trained.player(name))
        self._trained = trained
        self.metrics = [
            {column: figure(column, value) for column, value in row} for row in trained.rows()
        ]

    @property
    def games(self) -> int:
        return self._trained.games

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the model file, whose path then names this player."""
        self._trained.save(path)

    def searching(self, simulations: int) -> Player:
        """A `zero` model that looks ahead with so many simulations a move."""
        if not 1 <= simulations <= MOST_SIMULATIONS:
            raise ValueError(f"`simulations` must be from 1 to {MOST_SIMULATIONS}")
        inner = self._trained.searching(simulations)
        if inner is None:
            raise ValueError(f"only zero models can search, and this is {self._trained.learner}")
        return Player(inner.renamed(f"{self.name}@{simulations}"))

    def __repr__(self) -> str:
        return f"<Trained {self._trained.learner} for {self.board}, after {self.games:,} games>"


def train(
    *,
    out: str | os.PathLike[str] | None = None,
    callback: Callable[[dict[str, float]], object] | None = None,
    **settings: Any,
) -> Trained:
    """Trains a learner. The settings are the keys of a config, with `from_` for `from`.

    `opponents` and `rivals` take any players, functions too. With `out`, the run fills that new
    folder as `noughts train` does. Without it, no file is written.

    `callback` gets each evaluation as it is made, as a dict of the figures that were measured. If
    it returns True, the run ends there, and any folder is that of a run with so many games.
    """
    given = {key.removesuffix("_"): value for key, value in settings.items() if value is not None}
    cast = Cast(given.get("board"))
    for key in ("opponents", "rivals"):
        if key in given:
            given[key] = [cast.name(source) for source in listed(given[key])]
    if isinstance(given.get("init"), os.PathLike):
        given["init"] = text_of(given["init"])

    def watch(row: list[tuple[str, float]]) -> bool:
        answer = callback and callback({column: figure(column, value) for column, value in row})
        return isinstance(answer, bool | np.bool_) and bool(answer)

    trained = core.train(list(given.items()), list(cast.players.values()), out, callback and watch)
    return Trained(trained, f"trained_{trained.learner}")


class Cast:
    """The players that settings cannot describe, each under a name that means nobody else."""

    def __init__(self, board: str | None) -> None:
        self.board = board
        self.players: dict[int, core.Player] = {}

    def name(self, source: Source) -> str:
        if isinstance(source, str | os.PathLike):
            return text_of(source)
        if id(source) not in self.players:
            inner = player(source, self.board)._inner
            stem = "".join(symbol if symbol.isalnum() else "_" for symbol in inner.name)
            names = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
            self.players[id(source)] = inner.renamed(next(filter(self.is_free, names)))
        return self.players[id(source)].name

    def is_free(self, name: str) -> bool:
        if name.lower() == "self" or any(name == other.name for other in self.players.values()):
            return False
        try:
            player(name)
        except (ValueError, OSError):
            return True
        return False


def figure(column: str, value: float | None) -> float:
    if value is None:
        return math.nan
    return int(value) if column == "games" else value

"""The judge: the questions of the commands, about any player."""

import json
import os
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from _noughts import core

from ._players import Source, board_for, listed, player, whole
from ._records import Audit, Diff, Distilled, Hunt, Match, SampledDiff
from ._reviews import Explanation, GameReview, Review

MOST_SECONDS = 10_000_000


def audit(
    source: Source,
    board: str | None = None,
    *,
    chances: bool = False,
    rivals: Source | Sequence[Source] | None = None,
    budget: float = 4,
    seed: int = 1,
) -> Audit | Any:
    """Whether a player can be beaten, how, and where it is wrong. See `player` for the sources.

    The result is an exact `Audit`, with scores against the `rivals`. For a search, or on a large
    game, it is a `Hunt`: what `budget` seconds could prove, with the search's dice set by `seed`.
    """
    board = board_for([source], board)
    judged, *others = started([source, *rivals_on(board, rivals)], board, chances)
    text, report = core.audit(judged, others, board, seconds(budget), whole("seed", seed))
    found = json.loads(text) | {"report": report}
    return (Audit if "optimal" in found else Hunt)._read(found, board)


def matchup(
    x: Source,
    o: Source,
    board: str | None = None,
    *,
    chances: bool = False,
    games: int | None = None,
    seed: int = 1,
) -> Match:
    """The chance of each result when `x` moves first.

    It is exact where it can be, unless you ask for a sample of so many `games`.
    """
    board = board_for([x, o], board)
    first, second = started([x, o], board, chances)
    games = games and whole("games", games)
    found = core.matchup(first, second, board, games, whole("seed", seed))
    return Match._read(json.loads(found), board)


def diff(
    a: Source,
    b: Source,
    board: str | None = None,
    *,
    chances: bool = False,
    rivals: Source | Sequence[Source] | None = None,
) -> Diff | Any:
    """Where two players play differently, and whether it matters.

    The result is an exact `Diff`. For a search, or on a large game, it is a `SampledDiff`.
    """
    board = board_for([a, b], board)
    one, other, *others = started([a, b, *rivals_on(board, rivals)], board, chances)
    if one.name == other.name:
        one, other = one.renamed(f"{one.name}_a"), other.renamed(f"{other.name}_b")
    text, report = core.diff(one, other, others, board)
    found = json.loads(text) | {"report": report}
    return (SampledDiff if "disputes" in found else Diff)._read(found, board)


def distil(
    source: Source,
    board: str | None = None,
    *,
    chances: bool = False,
    rivals: Source | Sequence[Source] | None = None,
    everywhere: bool = False,
) -> Distilled:
    """A player as a few rules and their exceptions, on a board of up to 16 cells.

    They cover the positions that it can reach, or with `everywhere` all of them.
    """
    board = board_for([source], board)
    judged, *others = started([source, *rivals_on(board, rivals)], board, chances)
    text, report = core.distil(judged, others, board, everywhere)
    found = json.loads(text) | {"report": report}
    for name in ("original", "distilled"):
        found[name]["report"] = ""
    return Distilled._read(found, board)


def explain(
    position: core.Position | str,
    *sources: Source,
    board: str | None = None,
    chances: bool = False,
    budget: float = 4,
    seed: int = 1,
) -> Explanation:
    """The true value of each move in a position, beside each player's choice and learned values."""
    if isinstance(position, str):
        position = core.Position(position, board_for(sources, board))
    players = started(sources, position.board, chances)
    text, report = core.explain(position, players, seconds(budget), whole("seed", seed))
    found = json.loads(text) | {"position": position, "report": report}
    return Explanation._read(found, position.board)


def review(
    *paths: str | os.PathLike[str],
    board: str | None = None,
    game: int | str | None = None,
    first_cell: int | None = None,
    moves_column: str | None = None,
    game_column: str | None = None,
    mark_column: str | None = None,
    layout: str | None = None,
    budget: float = 4,
) -> Review | Any:
    """The results and mistakes in logs, records or folders of them, as a `Review`.

    With the number of a `game`, it is a `GameReview` of that one. The other arguments are for
    files whose layout cannot be worked out.
    """
    if not paths:
        raise ValueError("`review` needs the path of a log")
    first_cell = first_cell and whole("first_cell", first_cell)
    wanted = None if game is None else str(game)
    hints = [moves_column, game_column, mark_column, layout]
    text, report = core.review(paths, board, wanted, first_cell, hints, seconds(budget))
    found = json.loads(text) | {"report": report}
    return (Review if game is None else GameReview)._read(found, "")


def rivals_on(board: str, rivals: Source | Sequence[Source] | None) -> list[Source]:
    if rivals is not None:
        return listed(rivals)
    return ["corners", "forks", "random"] if core.is_k_in_a_row(board) else ["random"]


def seconds(budget: float) -> timedelta:
    if not 0 <= budget <= MOST_SECONDS:
        raise ValueError(f"`budget` is a number of seconds from 0 to {MOST_SECONDS}, not {budget}")
    return timedelta(seconds=budget)


def started(sources: Sequence[Source], board: str, chances: bool) -> list[core.Player]:
    return [player(source, board, chances=chances)._inner for source in sources]

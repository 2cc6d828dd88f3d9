"""The judge: `audit`, `matchup` and `diff`."""

import json
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from _noughts import core

from ._players import Source, board_for, listed, player, whole
from ._records import Audit, Diff, Hunt, Match

RIVALS = ("corners", "forks", "random")

MOST_SECONDS = 10_000_000


def audit(
    source: Source,
    board: str | None = None,
    *,
    chances: bool = False,
    rivals: Source | Sequence[Source] = RIVALS,
    budget: float = 4,
    seed: int = 1,
) -> Audit | Any:
    """Whether a player can be beaten, how, and where it is wrong. See `player` for the sources.

    The result is an exact `Audit`, with scores against the `rivals`. For a search, or beyond 16
    cells, it is a `Hunt`: what `budget` seconds could prove, with the search's dice set by `seed`.
    """
    if not 0 <= budget <= MOST_SECONDS:
        raise ValueError(f"`budget` is a number of seconds from 0 to {MOST_SECONDS}, not {budget}")
    board = board_for([source], board)
    judged, *others = started([source, *listed(rivals)], board, chances)
    text, report = core.audit(judged, others, board, timedelta(seconds=budget), whole("seed", seed))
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
    rivals: Source | Sequence[Source] = RIVALS,
) -> Diff:
    """Where two players play differently, and whether it matters, on a board of up to 16 cells."""
    board = board_for([a, b], board)
    one, other, *others = started([a, b, *listed(rivals)], board, chances)
    if one.name == other.name:
        one, other = one.renamed(f"{one.name}_a"), other.renamed(f"{other.name}_b")
    text, report = core.diff(one, other, others, board)
    return Diff._read(json.loads(text) | {"report": report}, board)


def started(sources: Sequence[Source], board: str, chances: bool) -> list[core.Player]:
    return [player(source, board, chances=chances)._inner for source in sources]

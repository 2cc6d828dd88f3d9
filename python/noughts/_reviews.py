"""The results of `explain` and `review`, in the same form as those of `_records`."""

from dataclasses import field
from typing import Literal

from _noughts.core import Position

from ._record import Cell, Record


class Opinion(Record):
    """One player's choice. `values` are what it has learned or searched, if it keeps any."""

    player: str
    moves: dict[Cell, float]
    optimal: bool | None
    reason: str | None
    values: dict[Cell, float] | None = field(repr=False)
    averages: dict[Cell, float] | None = field(repr=False)
    visits: dict[Cell, int] = field(repr=False)
    beads: dict[Cell, int] = field(repr=False)
    chances: dict[Cell, float] = field(repr=False)


class Explanation(Record):
    """A value is the mover's score under best play. `true_values` is None unless all are proven."""

    position: Position
    turn: Literal["x", "o"] | None
    result: str | None
    best_play: str | None
    true_values: dict[Cell, float] | None
    proven_values: dict[Cell, float] = field(repr=False)
    estimates: dict[Cell, float] = field(repr=False)
    moves_to_win: dict[Cell, int] = field(repr=False)
    players: list[Opinion]
    report: str = field(repr=False)


class SeatRecord(Record):
    """One player's games in one seat."""

    player: str
    seat: Literal["x", "o"]
    games: int
    x_wins: int
    draws: int
    o_wins: int
    moves: int
    mistakes: dict[str, int]


class FirstMove(Record):
    cell: Cell
    games: int
    x_wins: int
    draws: int
    o_wins: int


class InvalidGame(Record):
    file: str
    line: int
    reason: str


class Mistake(Record):
    """`move` is its place in the game, from 1."""

    move: int
    seat: Literal["x", "o"]
    played: Cell
    kind: str
    right: list[Cell]
    proven: bool


class GameReview(Record):
    line: int = field(repr=False)
    x: str
    o: str
    opener: Literal["x", "o"] = field(repr=False)
    moves: list[Cell]
    result: str | None
    declared: str | None
    mistakes: list[Mistake]
    turning_move: int | None
    complete: bool = field(repr=False)
    unproven_moves: int = field(repr=False)
    report: str = field(repr=False)


class Review(Record):
    """The totals of some games. If there is just one, `game` is its review."""

    board: str
    games: int
    x_wins: int
    draws: int
    o_wins: int
    unfinished: int
    winner_unknown: int = field(repr=False)
    declared: int = field(repr=False)
    opened_by_o: int = field(repr=False)
    invalid: int
    invalid_games: list[InvalidGame] = field(repr=False)
    mistakes: dict[str, int]
    players: list[SeatRecord] = field(repr=False)
    openings: list[FirstMove] = field(repr=False)
    searched_games: int = field(repr=False)
    unproven_moves: int = field(repr=False)
    training: bool = field(repr=False)
    game: GameReview | None = field(repr=False)
    report: str = field(repr=False)

"""The judge's results. Their fields are the keys of the command's JSON, with cells counted from 0.

A `report` is the command's text, which numbers cells from 1.
"""

from dataclasses import field
from typing import Any, Literal

from _noughts.core import Position

from ._record import Cell, Record

Variation = Literal["none", "none_seen", "seen", "dice", "runs"]


class SeatAudit(Record):
    """How a player fares in one seat against its worst enemy."""

    worst_case_loss: float
    exploitability: float = field(repr=False)
    lost_by_force: bool = field(repr=False)
    losing_line: list[Cell] | None


class Example(Record):
    position: Position
    played: Cell
    right: list[Cell]


class Mistakes(Record):
    kind: str
    count: int
    examples: list[Example] = field(repr=False)


class Score(Record):
    """The chance of a win less that of a loss, beside the most that flawless play can score."""

    against: str
    seat: Literal["x", "o"]
    score: float
    ceiling: float


class Intervals(Record):
    """How far the figures of a player whose answers vary may be off."""

    optimal: list[int]
    worst_case_loss_x: list[float] | None
    worst_case_loss_o: list[float] | None
    games: int


class Audit(Record):
    """The verdict on a player in every position."""

    player: str
    board: str
    unbeatable: bool
    flawless: bool = field(repr=False)
    optimal: int
    positions: int
    exact: bool
    variation: Variation = field(repr=False)
    as_x: SeatAudit
    as_o: SeatAudit
    mistakes: list[Mistakes] = field(repr=False)
    wins_put_off: int = field(repr=False)
    scores: list[Score] = field(repr=False)
    intervals: Intervals | None = field(repr=False)
    error: str | None
    report: str = field(repr=False)

    @property
    def optimal_share(self) -> float:
        return self.optimal / self.positions


class SeatHunt(Record):
    verdict: Literal["loses", "safe", "wins", "unknown"]
    losing_line: list[Cell] | None
    lost_by_force: bool = field(repr=False)
    safe_for_moves: int | None
    can_be_held: bool = field(repr=False)
    positions: int = field(repr=False)


class Hunt(Record):
    """What came of following a player's moves against every reply."""

    player: str
    board: str
    unbeatable: bool | None
    seed: int | None
    exact: bool = field(repr=False)
    variation: Variation = field(repr=False)
    as_x: SeatHunt
    as_o: SeatHunt
    error: str | None
    report: str = field(repr=False)


class Match(Record):
    """The chance of each result. A sample also has its number of games and 95% intervals."""

    x: str
    o: str
    x_wins: float
    draws: float
    o_wins: float
    exact: bool
    games: int | None
    distinct_games: int | None = field(repr=False)
    x_wins_interval: list[float] | None = field(repr=False)
    draws_interval: list[float] | None = field(repr=False)
    o_wins_interval: list[float] | None = field(repr=False)
    x_score_interval: list[float] | None = field(repr=False)
    x_forfeits: float = field(repr=False)
    o_forfeits: float = field(repr=False)

    @property
    def x_score(self) -> float:
        return self.x_wins - self.o_wins


class Choice(Record):
    moves: dict[Cell, float]
    reason: str | None
    mistake: str | None


class Trap(Record):
    by: str
    rival: str
    gain: float


class Shape(Record):
    """A position in which two players differ. It stands for its mirror images too."""

    position: Position
    images: int = field(repr=False)
    verdict: str
    chance: float
    a: Choice
    b: Choice
    trap: Trap | None


class DecisiveGame(Record):
    x: str
    o: str
    moves: list[Cell]
    chance: float


class Diff(Record):
    """Where two players play differently. The `shapes` that matter most come first."""

    a: str
    b: str
    board: str
    exact: bool
    positions: int
    different: int
    disjoint: int = field(repr=False)
    verdicts: dict[str, int]
    rules_of_a: dict[str, dict[str, int]] = field(repr=False)
    rules_of_b: dict[str, dict[str, int]] = field(repr=False)
    score_as_x: float
    score_as_o: float
    decisive_game: DecisiveGame | None = field(repr=False)
    shapes: list[Shape] = field(repr=False)
    report: str = field(repr=False)


class Valuation(Record):
    """A `score` from -1 for a loss to 1 for a win. It is an estimate unless it is `proven`."""

    score: float
    proven: bool


class DisputedMove(Record):
    move: Cell
    reason: str | None
    value: Valuation


class Dispute(Record):
    position: Position
    verdict: str
    value: Valuation
    a: DisputedMove
    b: DisputedMove


class SampledDiff(Record):
    """Where two players differ in a sample of positions. The worst `disputes` come first."""

    a: str
    b: str
    board: str
    exact: bool
    positions: int
    different: int
    different_interval: list[float]
    verdicts: dict[str, int]
    verdict_intervals: dict[str, list[float]] = field(repr=False)
    duel: dict[str, Any] = field(repr=False)
    estimator: str = field(repr=False)
    disputes: list[Dispute] = field(repr=False)
    report: str = field(repr=False)


class CardException(Record):
    position: Position
    play: list[Cell]
    why: str


class Distilled(Record):
    """A player as rules, and the positions in which it departs from them."""

    board: str
    rules: list[str]
    mirrors: bool = field(repr=False)
    exceptions: list[CardException] = field(repr=False)
    covered: int
    agreement: float
    likeliest_share: float = field(repr=False)
    original: Audit = field(repr=False)
    distilled: Audit = field(repr=False)
    report: str = field(repr=False)

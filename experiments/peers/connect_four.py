"""Judges a Connect Four model, and noughts's own proofs, by the solver `bitbully`.

    pip install bitbully
    python3 experiments/peers/connect_four.py [PLAYER ...] [--games 100] [--proofs]

The positions come from games of 2 to 30 moves, each optimal or random with equal chance. They are
those in which the mover cannot win at once, and some move loses value.
"""

import argparse
import functools
import itertools
import json
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bitbully import BitBully, Board

ROOT = Path(__file__).resolve().parents[2]
NOUGHTS = ROOT / "target" / "release" / "noughts"
SOLVER = BitBully()
POSITIONS = 1000
LEAST_MARKS_TO_PROVE = 14


Columns = tuple[int, ...]
"""A game's moves, counted from 0."""


@functools.cache
def value(columns: Columns) -> int:
    """1 if the mover wins under best play, 0 for a draw and -1 for a loss."""
    board = Board(list(columns))
    if board.is_game_over():
        return -1 if board.has_win() else 0
    score = 1 if board.can_win_next() else int(SOLVER.negamax(board, -1, 1))
    return (score > 0) - (score < 0)


def keeps_value(columns: Columns, column: int) -> bool:
    return value(columns) == -1 or value((*columns, column)) == -value(columns)


def legal(columns: Columns, dice: random.Random) -> list[int]:
    moves = sorted(Board(list(columns)).legal_moves())
    return dice.sample(moves, len(moves))


def positions(dice: random.Random) -> Iterator[Columns]:
    while True:
        columns: Columns = ()
        for _ in range(dice.randint(2, 30)):
            is_random, moves = dice.random() < 0.5, legal(columns, dice)
            columns += (next(one for one in moves if is_random or keeps_value(columns, one)),)
            if Board(list(columns)).is_game_over():
                break
        else:
            is_easy = Board(list(columns)).can_win_next()
            if not is_easy and not all(keeps_value(columns, one) for one in legal(columns, dice)):
                yield columns


def explain(columns: Columns, player: str, seconds_to_prove: float, seed: int = 1) -> Any:
    moves = "".join(str(column + 1) for column in columns)
    flags = ["--board", "connect-four", "--budget", str(seconds_to_prove), "--seed", str(seed)]
    return json.loads(
        subprocess.check_output([NOUGHTS, "explain", moves, player, *flags, "--json"])
    )


def move(columns: Columns, player: str, seed: int = 1) -> int:
    cell, *_ = explain(columns, player, 0.001, seed)["players"][0]["moves"]
    return column_of(cell)


def column_of(cell: str) -> int:
    return (int(cell) - 1) % 7


def defence(columns: Columns, dice: random.Random) -> int:
    """Any move that keeps the value or, when lost, scores within 2 of the longest defence."""
    if value(columns) >= 0:
        return next(one for one in legal(columns, dice) if keeps_value(columns, one))
    scores = SOLVER.score_all_moves(Board(list(columns)))
    return next(one for one in legal(columns, dice) if scores[one] >= max(scores.values()) - 2)


def game_as_x(player: str, seed: int) -> int:
    dice = random.Random(seed)
    columns: Columns = ()
    while not Board(list(columns)).is_game_over():
        columns += (defence(columns, dice) if len(columns) % 2 else move(columns, player, seed),)
    return -value(columns) if len(columns) % 2 else value(columns)


def check_proofs(drawn: list[Columns]) -> None:
    late = [columns for columns in drawn if len(columns) >= LEAST_MARKS_TO_PROVE]
    proven = wrong = 0
    for columns in late:
        # The position itself gets three quarters of the budget.
        told = explain(columns, "random", 4 / 3)
        proven += told["best_play"] is not None
        values = told["proven_values"].items()
        wrong += any(value((*columns, column_of(cell))) != -score for cell, score in values)
    print(f"Proven within a second: {proven} of {len(late)}. With a wrong value: {wrong}.\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("players", nargs="*", default=["zero@0.1s"])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--proofs", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)

    drawn = list(itertools.islice(positions(random.Random(chosen.seed)), POSITIONS))
    if chosen.proofs:
        check_proofs(drawn)
    print("| Player | Moves that lose value | Wins, draws, losses as X |\n| --- | --- | --- |")
    for player in chosen.players:
        lost = sum(not keeps_value(columns, move(columns, player)) for columns in drawn)
        games = [game_as_x(player, 1000 * chosen.seed + game) for game in range(chosen.games)]
        results = ", ".join(str(games.count(score)) for score in (1, 0, -1))
        print(f"| {player} | {lost / len(drawn):.1%} | {results} |", flush=True)


if __name__ == "__main__":
    main()

"""Checks our ultimate tic-tac-toe against OpenSpiel's, move for move, and times both searches.

pip install . open_spiel
python3 experiments/peers/ultimate.py
"""

import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import pyspiel
from mcts_bot import make_bot

import noughts

GAME = pyspiel.load_game("ultimate_tic_tac_toe")
GAMES = 10_000
SIMULATIONS = 100_000
ROUNDS = 5


def cell(board: int, place: int) -> int:
    return 27 * (board // 3) + 3 * (board % 3) + 9 * (place // 3) + place % 3


def their_moves(state: Any, last_cell: int | None) -> dict[int, list[int]]:
    """OpenSpiel's actions for each of our cells. It takes two for a free choice of board."""
    actions = state.legal_actions()
    if last_cell is None or state.action_to_string(actions[0]).startswith("Choose"):
        return {
            cell(board, place): [board, place]
            for board in actions
            for place in state.child(board).legal_actions()
        }
    board = 3 * (last_cell // 9 % 3) + last_cell % 3
    return {cell(board, place): [place] for place in actions}


def check_game(rng: random.Random) -> int:
    """Plays a random game in both, and returns its number of moves."""
    ours = noughts.Position(board="ultimate")
    theirs = GAME.new_initial_state()
    played: list[int] = []
    while not theirs.is_terminal():
        moves = their_moves(theirs, played[-1] if played else None)
        assert ours.free == sorted(moves), played
        assert ours.turn == "xo"[theirs.current_player()], played
        played.append(rng.choice(ours.free))
        ours = ours.play(played[-1])
        for action in moves[played[-1]]:
            theirs.apply_action(action)
    assert ours.is_over and ours.winner == {1: "x", 0: None, -1: "o"}[theirs.returns()[0]], played
    return len(played)


def rate(search: Callable[[], object]) -> float:
    started = time.perf_counter()
    search()
    return SIMULATIONS / (time.perf_counter() - started)


def main() -> None:
    rng = random.Random(1)
    moves = sum(check_game(rng) for _ in range(GAMES))
    print(f"The legal moves, movers and results agree in {GAMES:,} games of {moves:,} moves.")

    player = noughts.player(f"mcts:{SIMULATIONS}", "ultimate")
    start = noughts.Position(board="ultimate")
    bot = make_bot(GAME, SIMULATIONS)
    rates = [
        (rate(lambda: player.move(start)), rate(lambda: bot.step(GAME.new_initial_state())))
        for _ in range(ROUNDS)
    ]
    ours, theirs = map(statistics.median, zip(*rates, strict=True))
    print(f"Simulations a second: {ours:,.0f} against {theirs:,.0f}, or {ours / theirs:.1f} times.")


if __name__ == "__main__":
    main()

"""OpenSpiel's MCTS bot as a noughts player: "cmd:python mcts_bot.py SIMULATIONS"."""

import os
import re
import sys
from itertools import zip_longest
from typing import Any

import pyspiel


def load_game(board: str) -> Any:
    width, height, *k = map(int, re.findall(r"\d+", board))
    return pyspiel.load_game(f"mnk(m={width},n={height},k={k[0] if k else min(width, height, 5)})")


def make_bot(game: Any, simulations: int) -> Any:
    """The settings of OpenSpiel's own MCTS example."""
    evaluator = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=1)
    return pyspiel.MCTSBot(
        game,
        evaluator,
        uct_c=2,
        max_simulations=simulations,
        max_memory_mb=1000,
        solve=True,
        seed=1,
        verbose=False,
    )


def state_of(game: Any, position: str) -> Any:
    """Nobody has a line yet, so the marks can be played in any order."""
    cells = position.strip().replace("/", "")
    xs, os_ = ([index for index, cell in enumerate(cells) if cell == mark] for mark in "xo")
    state = game.new_initial_state()
    for pair in zip_longest(xs, os_):
        for action in pair:
            if action is not None:
                state.apply_action(action)
    return state


def main() -> None:
    game = load_game(os.environ["NOUGHTS_BOARD"])
    bot = make_bot(game, int(sys.argv[1]))
    for position in sys.stdin:
        print(bot.step(state_of(game, position)) + 1, flush=True)


if __name__ == "__main__":
    main()

"""Steps a second of our environments beside PettingZoo's, and the time of an audit.

It needs `pip install "pettingzoo[classic]"`, or just pettingzoo and pygame.
"""

import random
import statistics
import time
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from pettingzoo.classic.tictactoe import tictactoe

import noughts

ROUNDS = 5
GAMES = 2000


def aec_game(env: Any) -> int:
    """Plays a game of random moves by the usual loop, and counts them."""
    env.reset()
    moves = 0
    for _ in env.agent_iter():
        seen, _, is_over, _, _ = env.last()
        env.step(None if is_over else random.choice(seen["action_mask"].nonzero()[0]))
        moves += not is_over
    return moves


def gym_game(env: Any) -> int:
    """The same, but only the agent's own moves count."""
    (_, info), is_over, moves = env.reset(), False, 0
    while not is_over:
        _, _, is_over, _, info = env.step(random.choice(info["action_mask"].nonzero()[0]))
        moves += 1
    return moves


def steps_a_second(game: Callable[[], int]) -> float:
    started = time.perf_counter()
    return sum(game() for _ in range(GAMES)) / (time.perf_counter() - started)


def main() -> None:
    games = {
        "PettingZoo, wrapped": partial(aec_game, tictactoe.env()),
        "PettingZoo, raw": partial(aec_game, tictactoe.raw_env()),
        "noughts.aec_env": partial(aec_game, noughts.aec_env()),
        "Gymnasium, against corners": partial(
            gym_game, gymnasium.make("noughts/TicTacToe-v0", opponent="corners")
        ),
    }
    # In turns, so that a slow spell of the machine falls on all alike.
    rounds = [[steps_a_second(game) for game in games.values()] for _ in range(ROUNDS)]
    speeds = np.median(rounds, axis=0)
    for name, speed in zip(games, speeds, strict=True):
        print(f"{name:28} {speed:9,.0f} steps a second, {speed / speeds[0]:4.1f}x")

    scores = np.random.default_rng(1).normal(size=(len(noughts.positions()), 9))
    audits: dict[str, Callable[[], object]] = {
        "an array": lambda: noughts.audit(scores),
        "a function": lambda: noughts.audit(lambda position: position.free[0]),
    }
    for name, audit in audits.items():
        seconds = statistics.median(timeit.repeat(audit, number=1, repeat=51))
        print(f"{'Audit of ' + name:28} {1000 * seconds:9.1f} ms")


if __name__ == "__main__":
    main()

"""Nim. Type a stick's number to take it and all to its right. Whoever takes the last stick wins.

Try: noughts train --board python:examples/nim.py
"""

PILES = (1, 3, 5, 7)

# An action is a pile, and the number of sticks to leave in it.
MOVES = [(pile, left) for pile, size in enumerate(PILES) for left in range(size)]
ACTIONS = len(MOVES)

# The sticks in each pile, and the player to move.
State = tuple[tuple[int, ...], int]


def start() -> State:
    return PILES, 0


def mover(state: State) -> int:
    return state[1]


def legal(state: State) -> list[int]:
    piles, _ = state
    return [action for action, (pile, left) in enumerate(MOVES) if left < piles[pile]]


def play(state: State, action: int) -> State:
    piles, player = state
    pile, left = MOVES[action]
    return piles[:pile] + (left,) + piles[pile + 1 :], 1 - player


def result(state: State) -> "int | None":
    piles, player = state
    if any(piles):
        return None
    return 1 if player == 1 else -1


def show(state: State) -> str:
    piles, _ = state
    sticks = [
        [MOVES.index((pile, left)) + 1 for left in range(size)] for pile, size in enumerate(piles)
    ]
    return "\n".join("|" + "".join(f"{number:3}" for number in row) for row in sticks)

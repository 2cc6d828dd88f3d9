"""Dots and boxes. Type the number of an edge to draw it. Whoever completes a box owns it, and moves
again. Whoever owns more boxes wins.

Try: noughts train --board python:examples/dots_and_boxes.py
"""

from typing import NamedTuple

ACTIONS = 12
BOXES = [{0, 2, 3, 5}, {1, 3, 4, 6}, {5, 7, 8, 10}, {6, 8, 9, 11}]
ACROSS = {0, 1, 5, 6, 10, 11}
PICTURE = """\
 +{0}+{1}+
{2} {box[0]} {3} {box[1]} {4}
 +{5}+{6}+
{7} {box[2]} {8} {box[3]} {9}
 +{10}+{11}+"""


class State(NamedTuple):
    edges: frozenset[int]
    owners: str  # X, O or a space for each box
    player: int


def start() -> State:
    return State(frozenset(), "    ", 0)


def mover(state: State) -> int:
    return state.player


def legal(state: State) -> list[int]:
    return [edge for edge in range(ACTIONS) if edge not in state.edges]


def play(state: State, action: int) -> State:
    edges = state.edges | {action}
    owners = "".join(
        "XO"[state.player] if action in box and box <= edges else state.owners[index]
        for index, box in enumerate(BOXES)
    )
    has_scored = owners != state.owners
    return State(edges, owners, state.player if has_scored else 1 - state.player)


def result(state: State) -> "int | None":
    if len(state.edges) < ACTIONS:
        return None
    lead = state.owners.count("X") - state.owners.count("O")
    return (lead > 0) - (lead < 0)


def show(state: State) -> str:
    def text(edge: int) -> str:
        if edge in ACROSS:
            return "-----" if edge in state.edges else f"{edge + 1:^5}"
        return " | " if edge in state.edges else f"{edge + 1:^3}"

    return PICTURE.format(*map(text, range(ACTIONS)), box=state.owners)

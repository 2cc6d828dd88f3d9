"""Hex on 3×3. X joins the top to the bottom, and O the left to the right."""

SIDE = 3
ACTIONS = SIDE * SIDE
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, -1), (-1, 1)]


def start():
    return "." * ACTIONS


def mover(state):
    return state.count("X") - state.count("O")


def legal(state):
    return [cell for cell in range(ACTIONS) if state[cell] == "."]


def play(state, action):
    return state[:action] + "XO"[mover(state)] + state[action + 1 :]


def joins(state, mark, axis):
    own = {divmod(cell, SIDE) for cell in range(ACTIONS) if state[cell] == mark}
    reached = [place for place in own if place[axis] == 0]
    for row, column in reached:
        neighbours = {(row + down, column + right) for down, right in STEPS}
        reached.extend((neighbours & own) - set(reached))
    return any(place[axis] == SIDE - 1 for place in reached)


def result(state):
    if joins(state, "X", 0):
        return 1
    return -1 if joins(state, "O", 1) else None


def show(state):
    rows = [state[row * SIDE : (row + 1) * SIDE] for row in range(SIDE)]
    return "\n".join(" " * index + " ".join(row) for index, row in enumerate(rows))

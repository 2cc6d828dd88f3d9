"""Othello on 4×4, in which a pass is a move."""

SIDE = 4
PASS = SIDE * SIDE
ACTIONS = PASS + 1
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def start():
    return "....." + "OX..XO" + ".....", 0


def mover(state):
    return state[1]


def turned(board, player, cell):
    mine, theirs = "XO"[player], "OX"[player]
    found = []
    for down, right in STEPS:
        row, column = cell // SIDE + down, cell % SIDE + right
        run = []
        while 0 <= row < SIDE and 0 <= column < SIDE and board[row * SIDE + column] == theirs:
            run.append(row * SIDE + column)
            row, column = row + down, column + right
        if 0 <= row < SIDE and 0 <= column < SIDE and board[row * SIDE + column] == mine:
            found += run
    return found


def moves(board, player):
    return [cell for cell in range(PASS) if board[cell] == "." and turned(board, player, cell)]


def legal(state):
    return moves(*state) or [PASS]


def play(state, action):
    board, player = state
    won = [] if action == PASS else [action, *turned(board, player, action)]
    return "".join(
        "XO"[player] if cell in won else disc for cell, disc in enumerate(board)
    ), 1 - player


def result(state):
    board, _ = state
    if moves(board, 0) or moves(board, 1):
        return None
    lead = board.count("X") - board.count("O")
    return (lead > 0) - (lead < 0)


def show(state):
    return "\n".join(" ".join(state[0][row * SIDE : (row + 1) * SIDE]) for row in range(SIDE))

"""A small bot to copy and improve. Try it with:

noughts audit "cmd:python3 examples/bot.py"
"""

import sys

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def completing(cells: str, mark: str) -> set[int]:
    """The free cells that would give `mark` a line."""
    nearly = [line for line in LINES if [cells[index] for index in line].count(mark) == 2]
    return {index for line in nearly for index in line if cells[index] == "."}


def choose(cells: str) -> set[int]:
    """Win, else block, else take the centre, else play anywhere."""
    me, other = ("x", "o") if cells.count("x") == cells.count("o") else ("o", "x")
    free = {index for index, cell in enumerate(cells) if cell == "."}
    return completing(cells, me) or completing(cells, other) or (free & {4}) or free


for position in sys.stdin:
    # Naming every equally good cell, in place of picking one at random, keeps results exact.
    choices = choose(position.strip().replace("/", ""))
    print(*sorted(index + 1 for index in choices), flush=True)

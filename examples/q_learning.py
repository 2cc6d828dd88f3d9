"""Q-learning by self-play in plain Python, with its exact learning curve."""

import random
from collections import defaultdict

import noughts
from noughts import Position

value: defaultdict[tuple[Position, int], float] = defaultdict(float)  # for the mover


def best_cells(position: Position) -> list[int]:
    best = max(value[position, cell] for cell in position.free)
    return [cell for cell in position.free if value[position, cell] == best]


random.seed(1)
for game in range(1, 100_001):
    position = Position()
    while not position.is_over:
        cell = random.choice(position.free if random.random() < 0.7 else best_cells(position))
        after = position.play(cell)
        # The rules hold no chance, so each target can replace the old value outright.
        future = max((value[after, reply] for reply in after.free), default=0.0)
        value[position, cell] = 1.0 if after.winner else -future
        position = after
    if game in (100, 300, 1000, 3000, 10_000, 30_000, 100_000):
        audit = noughts.audit(best_cells)
        worst = audit.as_o.worst_case_loss
        print(f"{game:7,} games: {audit.optimal_share:7.2%} optimal, loses {worst:4.0%} as O")

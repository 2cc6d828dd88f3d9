"""A position as an image, for `render_mode="rgb_array"`."""

import numpy as np
from numpy.typing import NDArray

from _noughts.core import Position

SIDE = 64
PAPER, GRID, BLUE, ORANGE = (255, 255, 255), (190, 190, 190), (0, 114, 178), (213, 94, 0)


def image(position: Position) -> NDArray[np.uint8]:
    """Height by width by RGB, with `SIDE` pixels for each cell."""
    down, across = np.abs(np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j])
    from_centre = np.maximum(down, across)
    tiles = {mark: np.full((SIDE, SIDE, 3), PAPER, np.uint8) for mark in "xo."}
    tiles["x"][(abs(down - across) < 0.12) & (from_centre < 0.6)] = BLUE
    tiles["o"][abs(np.hypot(down, across) - 0.55) < 0.09] = ORANGE
    for tile in tiles.values():
        tile[from_centre == 1] = GRID
    return np.vstack([np.hstack([tiles[mark] for mark in row]) for row in rows(position)])


def rows(position: Position) -> list[str]:
    """The rows of a grid, with `x`, `o` or `.` for each cell."""
    planes = position.observation("x")
    return ["".join("x" if x else "o" if o else "." for x, o, *_ in row) for row in planes]

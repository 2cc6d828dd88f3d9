"""The ways in which move functions take a board and give a cell."""

from __future__ import annotations

import inspect
import itertools
import numbers
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

Function = Callable[..., object]
Marks = tuple[object, object]

HAS_GRAVITY = os.environ.get("NOUGHTS_BOARD", "").endswith("-gravity")

TEN, FLAT, ROWS, STRING = "a list with an unused first item", "a list", "rows of cells", "a string"
DICT, ARRAY, GRID = "a dict with keys from 1", "a NumPy array", "a NumPy array of rows"

# Where marks fall, programs also hold a board upside down, or column by column.
AS_SEEN, RISING = "", "from the bottom row up"
FALLING_COLUMNS, RISING_COLUMNS = "by columns from the top", "by columns from the bottom"
ORDERS = [AS_SEEN, RISING, FALLING_COLUMNS, RISING_COLUMNS] if HAS_GRAVITY else [AS_SEEN]

LETTERS = [("X", "O"), ("x", "o")]
NUMBERS = [(-1, 1), (1, -1), (1, 2), (2, 1)]
# Some boards hold a free cell's own number, counted from 1 or 0.
OWN_NUMBERS: dict[str, tuple[int, Callable[[int], object]]] = {
    "its number": (1, int),
    "its index": (0, int),
    "its number as a text": (1, str),
    "its index as a text": (0, str),
}
BLANKS = [" ", "", None, "-", ".", "_", 0, *OWN_NUMBERS]

BOARD, MARK, OTHER = "the board", "its mark", "the other mark"
IS_X, IS_O = "whether it is X", "whether it is O"
ARGUMENTS: list[tuple[str, ...]] = [(BOARD, MARK), (MARK, BOARD), (BOARD, MARK, OTHER)]
ARGUMENTS += [(BOARD, IS_X), (BOARD, IS_O), (BOARD,), ()]


class Asking(NamedTuple):
    """How a function is told the position."""

    arguments: tuple[str, ...]
    shape: str
    marks: Marks
    blank: object
    order: str

    def __str__(self) -> str:
        blank = self.blank if self.blank in OWN_NUMBERS else repr(self.blank)
        cells = f"{self.marks[0]!r} for X, {self.marks[1]!r} for O and {blank} for a free cell"
        given = " and ".join(self.arguments) or "nothing but the global `board`"
        shape = f"{self.shape}, taken {self.order}" if self.order else self.shape
        return f"It is given {given}. The board is {shape}, with {cells}."

    def ask(self, function: Function, picture: str, mover: int) -> object:
        """The answer in a position such as `x../.o./...`, with X as mover 0 and O as mover 1."""
        picture = self.turned(picture)
        board = self.board(picture)
        values = {BOARD: board, MARK: self.marks[mover], OTHER: self.marks[1 - mover]}
        values |= {IS_X: mover == 0, IS_O: mover == 1}
        if not self.arguments:
            inspect.unwrap(function).__globals__["board"] = board
        try:
            answer = function(*(values[name] for name in self.arguments))
        except SystemExit:
            # Some mark the board, and leave if that ends the game.
            if (answer := self.change(picture, board)) is None:
                raise
        return self.change(picture, board) if answer is None or answer is board else answer

    def turned(self, picture: str) -> str:
        rows = picture.split("/")[:: -1 if self.order in (RISING, RISING_COLUMNS) else 1]
        is_by_columns = self.order in (FALLING_COLUMNS, RISING_COLUMNS)
        return "/".join(map("".join, zip(*rows)) if is_by_columns else rows)

    def board(self, picture: str) -> Any:
        cells, width = self.cells(picture), len(picture.partition("/")[0])
        if self.shape == TEN:
            return [" " if self.blank in OWN_NUMBERS else self.blank, *cells]
        if self.shape == STRING:
            return "".join(map(str, cells))
        if self.shape == DICT:
            return dict(enumerate(cells, 1))
        if self.shape in (ROWS, GRID):
            cells = [cells[first : first + width] for first in range(0, len(cells), width)]
        return sys.modules["numpy"].array(cells) if self.shape in (ARRAY, GRID) else cells

    def cells(self, picture: str) -> list[object]:
        letters, marks = picture.replace("/", ""), {"x": self.marks[0], "o": self.marks[1]}
        if self.blank not in OWN_NUMBERS:
            return [marks.get(letter, self.blank) for letter in letters]
        first, kind = OWN_NUMBERS[str(self.blank)]
        return [marks.get(letter, kind(number)) for number, letter in enumerate(letters, first)]

    def change(self, picture: str, board: Any) -> Marked | None:
        """The one cell that a function has filled in, if that is how it answers."""
        now = list(board.values() if self.shape == DICT else board)[self.shape == TEN :]
        if self.shape in (ROWS, GRID):
            now = [cell for row in now for cell in row]
        changed = [cell for cell, old in enumerate(self.cells(picture)) if now[cell] != old]
        return Marked(changed[0]) if len(changed) == 1 else None


class Marked(int):
    """A cell, counted from 0, that was written into the board."""


def askings(function: Function, letters: Sequence[Marks] = LETTERS) -> Iterator[Asking]:
    """Every way of asking that fits the function's parameters, the commonest first."""
    shapes = [FLAT, TEN, ROWS, STRING, DICT] + [ARRAY, GRID] * ("numpy" in sys.modules)
    cells = [*itertools.product(letters, BLANKS), *itertools.product(NUMBERS, [0, None])]
    for arguments in ARGUMENTS:
        try:
            inspect.signature(function).bind(*arguments)
        except TypeError:
            continue
        for order, shape, (marks, blank) in itertools.product(ORDERS, shapes, cells):
            is_text = marks in LETTERS and blank in (" ", "-", ".", "_")
            if (shape != STRING or is_text) and (order == AS_SEEN or shape in (ROWS, GRID)):
                yield Asking(arguments, shape, marks, blank, order)


NUMBER, ROW_FIRST, COLUMN_FIRST = "a number", "a row and a column", "a column and a row"
COLUMN, MARKING = "a column", "by marking the board"


class Reading(NamedTuple):
    """How an answer names a cell."""

    kind: str
    first: int
    part: int | None = None
    """Of a pair such as a score and a move."""

    def __str__(self) -> str:
        if self.kind == MARKING:
            return f"It answers {MARKING}."
        pair = "" if self.part is None else f", as the {['first', 'second'][self.part]} of a pair"
        return f"It answers with {self.kind} from {self.first}{pair}."

    def cell(self, answer: Any, picture: str) -> int | None:
        """Counted from 0, if the answer names a cell of the board."""
        width, height = len(picture.partition("/")[0]), picture.count("/") + 1
        if self.part is not None:
            answer = answer[self.part] if is_pair(answer) else None
        if isinstance(answer, Marked) != (self.kind == MARKING):
            return None
        if self.kind == COLUMN:
            column = index(answer, self.first, width)
            return None if column is None else landing(picture, column)
        if self.kind in (NUMBER, MARKING):
            return index(answer, self.first, width * height)
        if not is_pair(answer):
            return None
        down, across = answer if self.kind == ROW_FIRST else answer[::-1]
        row, column = index(down, self.first, height), index(across, self.first, width)
        return None if row is None or column is None else row * width + column


READINGS = [Reading(MARKING, 0)] + [
    Reading(kind, first, part)
    for part in (None, 1, 0)
    for kind in [COLUMN] * HAS_GRAVITY + [NUMBER, ROW_FIRST, COLUMN_FIRST]
    for first in (0, 1)
]


def landing(picture: str, column: int) -> int | None:
    """The lowest free cell of a column."""
    rows = picture.split("/")
    free = [place for place, row in enumerate(rows) if row[column] == "."]
    return free[-1] * len(rows[0]) + column if free else None


def legal_cell(reading: Reading, answer: object, picture: str) -> int | None:
    cell, width = reading.cell(answer, picture), len(picture.partition("/")[0])
    if cell is None or (HAS_GRAVITY and cell != landing(picture, cell % width)):
        return None
    return cell if picture.replace("/", "")[cell] == "." else None


def readings_for(asking: Asking) -> list[Reading]:
    """Only a column means the same however the board is held."""
    return [one for one in READINGS if asking.order == AS_SEEN or one.kind == COLUMN]


def is_pair(answer: object) -> bool:
    if isinstance(answer, (tuple, list)):
        return len(answer) == 2
    return getattr(answer, "shape", None) == (2,)


def index(number: object, first: int, count: int) -> int | None:
    if isinstance(number, str) and number.isdecimal():
        number = int(number)
    if isinstance(number, bool) or not isinstance(number, numbers.Integral):
        return None
    return int(number) - first if 0 <= int(number) - first < count else None

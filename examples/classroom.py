"""Plays a bot in the classroom form: a file with getComputerMove(board, letter).

noughts audit "ann=cmd:python3 examples/classroom.py ann.py"

`board` is a list of ten strings, "X", "O" or " ", whose first is unused, and the function returns
a cell from 1 to 9. The file may also run a game at its top level; that part is left out.
"""

import ast
import builtins
import contextlib
import sys
import tokenize
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn


class AskedForInputError(BaseException):
    """The file waited for a person. `except Exception` in its own code must not catch this."""


def refuse_input(_prompt: object = "") -> NoReturn:
    raise AskedForInputError


def starts_a_game(statement: ast.stmt) -> bool:
    """A `while` loop, or a call such as main(). Other statements may set up what the bot needs."""
    call = statement.value if isinstance(statement, ast.Expr) else None
    is_plain_call = isinstance(call, ast.Call) and isinstance(call.func, ast.Name)
    has_loop = not isinstance(statement, ast.FunctionDef | ast.ClassDef) and any(
        isinstance(part, ast.While) for part in ast.walk(statement)
    )
    return is_plain_call or has_loop


def load(path: Path) -> Callable[[list[str], str], object]:
    with tokenize.open(path) as file:
        module = ast.parse(file.read(), str(path))
    sys.path.insert(0, str(path.parent))
    names: dict[str, Any] = {"__name__": path.stem, "__file__": str(path)}
    for statement in module.body:
        if not starts_a_game(statement):
            # A statement that needs a person, or what a person would have typed, is skipped.
            with contextlib.suppress(AskedForInputError, NameError):
                exec(compile(ast.Module([statement], []), str(path), "exec"), names)
    if "getComputerMove" not in names:
        sys.exit(f"{path} has no function getComputerMove(board, letter)")
    function: Callable[[list[str], str], object] = names["getComputerMove"]
    return function


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: classroom.py BOT.py")
    replies = sys.stdout
    builtins.input = refuse_input
    # What the bot prints is no reply.
    with contextlib.redirect_stdout(None):
        get_move = load(Path(sys.argv[1]))
        for position in sys.stdin:
            cells = position.strip().replace("/", "").replace(".", " ").upper()
            letter = "X" if cells.count("X") == cells.count("O") else "O"
            print(get_move([" ", *cells], letter), file=replies, flush=True)


if __name__ == "__main__":
    main()

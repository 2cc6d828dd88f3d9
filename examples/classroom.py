"""Plays a bot in the classroom form: a file with getComputerMove(board, letter).

noughts audit "ann=cmd:python3 examples/classroom.py ann.py"

`board` is a list of ten strings, "X", "O" or " ", whose first is unused, and the function returns
a cell from 1 to 9. The file may also run a game at its top level; that part is left out.
"""

import ast
import builtins
import contextlib
import io
import sys
import tokenize
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn


class AskedForInputError(BaseException):
    """The file waited for a person. `except Exception` in its own code must not catch this."""


def refuse_input(_prompt: object = "") -> NoReturn:
    raise AskedForInputError


def has_loop(code: ast.AST) -> bool:
    return any(isinstance(part, ast.While) for part in ast.walk(code))


def starts_a_game(statement: ast.stmt, module: ast.Module) -> bool:
    """A `while` loop, or a bare call of a function with one. The rest may set up the bot."""
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return False
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        called = ast.unparse(statement.value.func)
        functions = (part for part in module.body if isinstance(part, ast.FunctionDef))
        return any(has_loop(function) for function in functions if function.name == called)
    return has_loop(statement)


def load(path: Path) -> Callable[[list[str], str], object]:
    with tokenize.open(path) as file:
        module = ast.parse(file.read(), str(path))
    sys.path.insert(0, str(path.parent))
    names: dict[str, Any] = {"__name__": path.stem, "__file__": str(path)}
    for statement in module.body:
        if not starts_a_game(statement, module):
            # A statement that needs a person, or what a person would have typed, is skipped.
            with contextlib.suppress(AskedForInputError, NameError, SystemExit):
                exec(compile(ast.Module([statement], []), str(path), "exec"), names)
    if "getComputerMove" not in names:
        sys.exit(f"{path} has no function getComputerMove(board, letter)")
    function: Callable[[list[str], str], object] = names["getComputerMove"]
    return function


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: classroom.py BOT.py")
    # The bot gets an input of its own, which it may read or close.
    positions, replies, sys.stdin = sys.stdin, sys.stdout, io.StringIO()
    builtins.input = refuse_input
    # What the bot prints is no reply.
    with contextlib.redirect_stdout(None):
        get_move = load(Path(sys.argv[1]))
        for position in positions:
            cells = position.strip().replace("/", "").replace(".", " ").upper()
            letter = "X" if cells.count("X") == cells.count("O") else "O"
            print(get_move([" ", *cells], letter), file=replies, flush=True)


if __name__ == "__main__":
    main()

"""Plays a bot in the classroom form: a file with getComputerMove(board, letter).

noughts audit "ann=cmd:python3 examples/classroom.py ann.py"

`board` is a list of ten strings, "X", "O" or " ", whose first is unused, and the function returns
a cell from 1 to 9. The file may also run a game at its top level; that part is left out.
"""

import ast
import builtins
import contextlib
import io
import os
import sys
import tokenize
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn


class AskedForInputError(BaseException):
    """The file waited for a person. `except Exception` in its own code must not catch this."""


def refuse_input(_prompt: object = "") -> NoReturn:
    raise AskedForInputError


def names_in(code: ast.AST) -> set[str]:
    words = (getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(code))
    return {word for word in words if word}


def leading_to(names: set[str], functions: list[ast.FunctionDef]) -> set[str]:
    """These names, and those of all the functions that come to use one."""
    while more := {each.name for each in functions if names_in(each) & names} - names:
        names = names | more
    return names


def has_game_loop(code: ast.AST, asking: set[str]) -> bool:
    """A game's loop waits for a person or has no end. Any other may set up the bot."""
    for loop in ast.walk(code):
        if isinstance(loop, ast.While):
            has_exit = any(isinstance(part, (ast.Break, ast.Return)) for part in ast.walk(loop))
            if names_in(loop) & asking or (isinstance(loop.test, ast.Constant) and not has_exit):
                return True
    return False


def without_its_game(module: ast.Module) -> list[ast.stmt]:
    functions = [part for part in ast.walk(module) if isinstance(part, ast.FunctionDef)]
    asking = leading_to({"input", "stdin", "event"}, functions)
    looping = {each.name for each in functions if has_game_loop(each, asking)}
    games = leading_to(looping | {"mainloop"}, functions)
    return [
        statement
        for statement in module.body
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef))
        or not (has_game_loop(statement, asking) or names_in(statement) & games)
    ]


def load(path: Path) -> Callable[[list[str], str], object]:
    with tokenize.open(path) as file:
        module = ast.parse(file.read(), str(path))
    sys.path.insert(0, str(path.parent))
    names: dict[str, Any] = {"__name__": path.stem, "__file__": str(path)}
    for statement in without_its_game(module):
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
    with Path(os.devnull).open("w", encoding="utf-8") as sink, contextlib.redirect_stdout(sink):
        get_move = load(Path(sys.argv[1]))
        for position in positions:
            cells = position.strip().replace("/", "").replace(".", " ").upper()
            letter = "X" if cells.count("X") == cells.count("O") else "O"
            print(get_move([" ", *cells], letter), file=replies, flush=True)


if __name__ == "__main__":
    main()

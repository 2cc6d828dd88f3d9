"""Runs a student's file or notebook for its definitions, leaving out any game that it starts."""

from __future__ import annotations

import ast
import builtins
import json
import linecache
import os
import re
import sys
import time
import tokenize
import traceback
import types
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn, TextIO


class AskedForInputError(BaseException):
    """The file waited for a person. `except Exception` in its own code must not catch this."""


@dataclass
class Submission:
    code: ast.Module
    names: dict[str, Any]
    skipped: list[str]
    """Each statement or cell that failed, and why."""


def isolate() -> tuple[TextIO, TextIO]:
    """Takes standard input and output for the protocol. The student's code gets an empty file."""
    questions, replies = open(os.dup(0), encoding="utf-8"), open(os.dup(1), "w", encoding="utf-8")
    nowhere = open(os.devnull, "r+", encoding="utf-8")
    os.dup2(nowhere.fileno(), 0)
    os.dup2(nowhere.fileno(), 1)
    sys.stdin, sys.stdout, sys.stderr = (open(os.devnull, way, encoding="utf-8") for way in "rww")
    # Clearing the screen and pausing are for people.
    vars(os)["system"] = vars(time)["sleep"] = lambda *_: 0
    os.environ["MPLBACKEND"] = "agg"
    return questions, replies


def load(path: Path) -> Submission:
    path = path.absolute()
    module = types.ModuleType(path.stem)
    module.__file__ = str(path)
    sys.modules.setdefault(path.stem, module)
    # Last, so that a classmate's `random.py` hides nothing.
    sys.path.append(str(path.parent))
    sys.dont_write_bytecode = True
    os.chdir(path.parent)

    submission = Submission(ast.Module([], []), vars(module), [])
    statements = []
    for place, text in sources(path):
        linecache.cache[place] = (len(text), None, text.splitlines(keepends=True), place)
        try:
            statements += [(place, statement) for statement in ast.parse(text, place).body]
        except SyntaxError as error:
            if place == path.name:
                raise
            submission.skipped.append(f"{place} was skipped: {last_line(error)}")
    submission.code.body = [statement for _, statement in statements]

    is_game, has_asked = Games(submission.code).include, False
    vars(builtins)["input"] = refuse_input
    for place, statement in statements:
        try:
            if not is_game(statement):
                exec(compile(ast.Module([statement], []), place, "exec"), submission.names)
        except (AskedForInputError, SystemExit):
            has_asked = True
        except Exception as error:
            # What a person would have typed is missing, as it must be.
            if not (has_asked and isinstance(error, NameError)):
                where = f"Line {statement.lineno} of {place}"
                submission.skipped.append(f"{where} was skipped: {last_line(error)}")
    vars(builtins)["input"] = lambda *_: ""
    return submission


def refuse_input(_prompt: object = "") -> NoReturn:
    raise AskedForInputError


def last_line(error: BaseException) -> str:
    return traceback.format_exception_only(type(error), error)[-1].strip()


def sources(path: Path) -> list[tuple[str, str]]:
    """The file, or each cell of a notebook, under the name that a traceback gives it."""
    if path.suffix.lower() != ".ipynb":
        with tokenize.open(path) as file:
            return [(path.name, file.read())]
    cells = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    # `%time` and `!pip` are for the notebook.
    texts = [re.sub(r"(?m)^([ \t]*)[%!]+[a-z].*", r"\1pass", "".join(c["source"])) for c in cells]
    return [(f"{path.name}, cell {number}", text) for number, text in enumerate(texts, 1)]


def names_in(code: ast.AST) -> set[str]:
    words = (getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(code))
    return {word for word in words if word}


def leading_to(names: set[str], code: ast.Module) -> set[str]:
    """These names, and those of all the functions that come to use one."""
    uses = [(part.name, names_in(part)) for part in ast.walk(code) if type(part) is ast.FunctionDef]
    while more := {name for name, used in uses if used & names} - names:
        names = names | more
    return names


class Games:
    """The code that plays with a person. A game's loop waits for one or has no end."""

    def __init__(self, code: ast.Module) -> None:
        self.asking = leading_to({"input", "stdin", "event"}, code)
        functions = [part for part in ast.walk(code) if isinstance(part, ast.FunctionDef)]
        looping = {function.name for function in functions if self.loop_in(function)}
        self.names = leading_to(looping | {"mainloop"}, code)

    def include(self, statement: ast.stmt) -> bool:
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            return False
        return self.loop_in(statement) or bool(names_in(statement) & self.names)

    def loop_in(self, code: ast.AST) -> bool:
        for loop in ast.walk(code):
            if isinstance(loop, ast.While):
                has_exit = any(isinstance(part, (ast.Break, ast.Return)) for part in ast.walk(loop))
                is_endless = isinstance(loop.test, ast.Constant) and not has_exit
                if is_endless or names_in(loop) & self.asking:
                    return True
        return False

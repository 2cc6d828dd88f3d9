"""Lists every position of a game in a Python file, for `game/other/listing.rs` to check."""

import enum
import importlib.machinery
import json
import numbers
import operator
import os
import sys
import traceback
from collections.abc import Hashable
from types import ModuleType
from typing import Any, Callable, TextIO

NAMES = ("ACTIONS", "start", "mover", "legal", "play", "result", "show")
USE_A_TUPLE = "build a state of numbers, strings, tuples, frozensets or frozen dataclasses"


class Flaw(Exception):
    """What is wrong with the rules, as a sentence without its full stop."""


class Lister:
    def __init__(self, game: ModuleType, path: str) -> None:
        self.game = game
        self.path = path
        self.has_features = hasattr(game, "features")
        self.states: list[Hashable] = []
        self.indices: dict[Hashable, int] = {}
        self.picture = ""

    def run(self, send: Callable[[object], None]) -> None:
        actions = whole_number(self.game.ACTIONS, "ACTIONS is")
        about = (self.game.__doc__ or "").strip().split("\n\n")[0]
        send({"game": {"actions": actions, "about": about}})
        self.add_the_start()
        # The list grows while it is gone through.
        for state in self.states:
            send({"position": self.describe(state, actions)})
        for state in reversed(self.states.copy()):
            send({"position": self.describe(state, actions)})

    def add_the_start(self) -> None:
        start = self.ask("start")
        self.picture = self.show(start)
        self.index_of(start, "start()")
        equality: object = type(start).__eq__
        has_no_equal = equality is object.__eq__ and not isinstance(start, enum.Enum)
        if has_no_equal and start is not None:
            kind = type(start).__name__
            raise Flaw(f"two states of the class {kind} are never equal; {USE_A_TUPLE}")
        if self.ask("start") != start:
            raise Flaw(f"start() answers differently when it is asked again; {USE_A_TUPLE}")

    def describe(self, state: Hashable, action_count: int) -> dict[str, object]:
        self.picture = ""
        self.picture = self.show(state)
        before = hash(state)
        result = self.ask("result", state)
        mover = 0.0
        actions: list[int] = []
        children: list[Any] = []
        features: list[float] = []
        try:
            if result is None:
                mover = number(self.ask("mover", state), "mover() gives")
                actions = sorted(
                    whole_number(one, "legal() gives") for one in self.items("legal", state)
                )
                if self.has_features:
                    features = [
                        number(one, "features() gives") for one in self.items("features", state)
                    ]
                playable = [action for action in actions if 0 <= action < action_count]
                children = [self.ask("play", state, action) for action in playable]
            elif isinstance(result, bool):
                raise Flaw(f"result() gives {result}; give None until the end, and then 1, 0 or -1")
            else:
                result = number(result, "result() gives")
        finally:
            # That also explains any other failure that has followed from it.
            if hash(state) != before:
                raise Flaw("the rules change a state in place; play() must return a new one")
        return {
            "result": result,
            "picture": self.picture,
            "mover": mover,
            "actions": actions,
            "children": [self.index_of(child, "play()") for child in children],
            "features": features,
        }

    def index_of(self, state: Any, source: str) -> int:
        if state is None:
            raise Flaw(f"{source} gives None; it must return the state")
        try:
            index = self.indices.setdefault(state, len(self.states))
        except (TypeError, ValueError) as error:
            raise Flaw(
                f"{source} gives a state that cannot be hashed ({error}); {USE_A_TUPLE}"
            ) from None
        if index == len(self.states):
            self.states.append(state)
        return index

    def show(self, state: Hashable) -> str:
        picture = self.ask("show", state)
        if not isinstance(picture, str):
            raise Flaw(f"show() gives {picture!r:.60}; it must return the picture as a string")
        return picture

    def items(self, name: str, state: Hashable) -> list[Any]:
        answer = self.ask(name, state)
        if not hasattr(answer, "__iter__"):
            raise Flaw(f"{name}() gives {answer!r:.60}; it must return a list")
        try:
            return list(answer)
        except Exception as error:
            raise Flaw(f"{name}(state) {raised(error, self.path)}") from None

    def ask(self, name: str, *arguments: object) -> Any:
        try:
            return getattr(self.game, name)(*arguments)
        except (Exception, SystemExit) as error:
            shown = ", ".join(["state", *map(repr, arguments[1:])][: len(arguments)])
            raise Flaw(f"{name}({shown}) {raised(error, self.path)}") from None


def number(value: Any, source: str) -> float:
    is_a_number = (
        isinstance(value, (int, float, numbers.Real)) or getattr(value, "shape", None) == ()
    )
    if not is_a_number or not abs(float(value)) < 1e38:
        raise Flaw(f"{source} {value!r:.60}, which is no finite number")
    return float(value)


def whole_number(value: Any, source: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise Flaw(f"{source} {value!r:.60}, which is no whole number") from None


def raised(error: BaseException, path: str) -> str:
    """Says what went wrong, and at which line of the game's file."""
    lines = [
        frame.lineno
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename == path
    ]
    place = f" at line {lines[-1]}" if lines else ""
    return f"raised {type(error).__name__}{place}: {error}".rstrip(": ")


def load(path: str) -> ModuleType:
    sys.path.insert(0, os.path.dirname(path))
    loader = importlib.machinery.SourceFileLoader("noughts_game", path)
    game = ModuleType(loader.name)
    game.__file__ = path
    sys.modules[loader.name] = game
    try:
        # Compiled afresh, since a cached copy would miss an edit within the same second.
        exec(loader.source_to_code(loader.get_data(path), path), vars(game))
    except (Exception, SystemExit) as error:
        raise Flaw(f"loading it {raised(error, path)}") from None
    if missing := [name for name in NAMES if not hasattr(game, name)]:
        raise Flaw(
            f"it lacks {', '.join(missing)}. A game has {', '.join(NAMES)}; see docs/games.md"
        )
    return game


def take_over_the_output() -> TextIO:
    """Whatever the rules print goes to standard error from now on, and they can read nothing."""
    output = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    sys.stdin = open(os.devnull)  # noqa: SIM115 - it stays open to the end.
    return output


def main(path: str) -> None:
    output = take_over_the_output()
    encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

    def send(message: object) -> None:
        output.write(encode(message) + "\n")

    lister = None
    try:
        lister = Lister(load(path), path)
        lister.run(send)
    except Flaw as flaw:
        send({"fault": {"problem": str(flaw)[:2000], "picture": lister.picture if lister else ""}})


if __name__ == "__main__":
    main(sys.argv[1])

"""Finds a submission's move function and its form, by asking about a few late positions.

Legal answers show the board's shape and the numbering. They cannot show that the function sees the
marks, so forms are then told apart by how well it plays in them: a wrong form never plays better.
"""

from __future__ import annotations

import ast
import math
import os
import random
import re
import sys
import time
from collections.abc import Iterator
from types import FrameType
from typing import Any, NamedTuple

from noughts_forms import (
    IS_O,
    IS_X,
    LETTERS,
    NUMBERS,
    Asking,
    Function,
    Reading,
    askings,
    legal_cell,
    readings_for,
)
from noughts_loading import Games, Submission, leading_to, names_in

LEAST_LEGAL = 0.75
MARGIN = 0.1
"""A smaller lead in the share of right moves may be luck."""
STEP_LIMITS = [3_000, 3_000_000]
"""A wrong form may send a function round for ever. Only one that thinks hard needs the second."""
LONGEST_SEARCH = 20
IS_MISERE = os.environ.get("NOUGHTS_BOARD", "").endswith("-misere")

MOVE_NAME = re.compile(
    r"move|minimax|negamax|alpha|best|choose|comp|bot|agent|strateg|(^|_)ai", re.I
)
HELPER_NAME = re.compile(r"moves|valid|legal|undo|print|show|display|^test|^(is|has)[_A-Z]", re.I)


class UnclearError(Exception):
    """The file has no move function that can be used without guessing."""


class OutOfStepsError(BaseException):
    pass


class Probe(NamedTuple):
    picture: str
    mover: int
    right: list[int]


class Bot(NamedTuple):
    name: str
    function: Function
    asking: Asking
    reading: Reading
    only_seat: int | None
    """The one seat that it knows, if it does not know both."""

    def answer(self, picture: str, mover: int) -> object:
        if self.only_seat in (None, mover):
            return self.asking.ask(self.function, picture, mover)
        return self.asking.ask(self.function, swapped(picture), 1 - mover)


class Trial(NamedTuple):
    """How a form fared, as shares of the probes."""

    bot: Bot
    legal: float
    cells: list[int | None]
    hits: list[bool]
    """For each probe, whether it played as one that sees the marks would."""

    @property
    def right(self) -> float:
        return sum(self.hits) / len(self.hits)


def swapped(picture: str) -> str:
    return picture.translate(str.maketrans("xo", "ox"))


def find_bot(submission: Submission, probes: list[Probe], wanted: str) -> Bot:
    names = [wanted] if wanted else candidates(submission)
    if not names or not all(callable(submission.names.get(name)) for name in names):
        what = f"called `{wanted}`" if wanted else "that takes a board and returns a move"
        raise UnclearError(f"it has no function {what} at its top level")
    prober = Prober(submission, probes)
    trials = [trial for name in names if (trial := prober.best_form(name))]
    # Beside a function that may have failed, one that plays badly may be only a helper.
    if len(trials) == 1 and (len(names) == 1 or trials[0].right >= LEAST_LEGAL):
        return trials[0].bot
    listed = ", ".join(f"`{name}`" for name in names)
    if trials:
        raise UnclearError(f"any of {listed} may be its move function; add :FUNCTION to its path")
    fix = "if another function chooses the move, add :FUNCTION to its path"
    problem = f"{listed} gives no legal moves in any form that noughts knows; {fix}"
    raise UnclearError(problem) from prober.furthest[1]


def candidates(submission: Submission) -> list[str]:
    """The functions that may choose a move, and serve no other that may."""
    code = submission.code
    functions = {part.name: part for part in code.body if isinstance(part, ast.FunctionDef)}
    if "getComputerMove" in functions:
        return ["getComputerMove"]
    asking = {name for name, function in functions.items() if uses_what_is_typed(function)}
    for_people = leading_to(asking, code) | Games(code).names
    names = [name for name in functions if name not in for_people and not HELPER_NAME.search(name)]
    names = [name for name in names if next(askings(submission.names[name]), None)]
    # A function with no board to take is a move function only by its name.
    with_board = [name for name in names if functions[name].args.args]
    names = [name for name in names if MOVE_NAME.search(name)] or with_board

    def serves(helper: str, other: str) -> bool:
        return other != helper and other in leading_to({helper}, code)

    # Functions that call each other, as max and min do, serve nobody else by that.
    return [a for a in names if not any(serves(a, b) and not serves(b, a) for b in names)]


def uses_what_is_typed(function: ast.FunctionDef) -> bool:
    """A bare `input()` is only a pause."""
    pauses = [part.value for part in ast.walk(function) if isinstance(part, ast.Expr)]
    calls = [part for part in ast.walk(function) if isinstance(part, ast.Call)]
    return any("input" in names_in(call.func) and call not in pauses for call in calls)


class Prober:
    def __init__(self, submission: Submission, probes: list[Probe]) -> None:
        self.names, self.probes = submission.names, probes
        nodes = ast.walk(submission.code)
        self.written = {node.value for node in nodes if isinstance(node, ast.Constant)}
        self.letters = [marks for marks in LETTERS if self.written.intersection(marks)]
        self.crashed: set[Asking] = set()
        self.furthest: tuple[float, Exception | None] = (0, None)
        """The error that came after the most steps, and so likely in the right form."""
        self.steps = self.step_limit = 0
        self.deadline = time.monotonic() + LONGEST_SEARCH

    def best_form(self, name: str) -> Trial | None:
        trials: list[Trial] = []
        untried = list(askings(self.names[name], self.letters or LETTERS))
        for self.step_limit in STEP_LIMITS:
            unfinished = []
            for asking in untried:
                if time.monotonic() > self.deadline:
                    raise UnclearError(f"`{name}` takes too long over the last moves of a game")
                try:
                    trials += self.trials(name, asking)
                except OutOfStepsError:
                    unfinished.append(asking)
                if trials and trials[-1].right == 1 and trials[-1].bot.only_seat is None:
                    return trials[-1]
            # A form that is often illegal may be quick only because it is wrong.
            if any(trial.legal == 1 for trial in trials):
                break
            untried = unfinished
        sighted = [trial for trial in trials if not self.hides_a_crash(trial, trials)]
        return self.choose(sighted) if sighted else None

    def hides_a_crash(self, trial: Trial, trials: list[Trial]) -> bool:
        """Whether it crashes on its own letters, and survives numbers by not seeing them."""
        asking = trial.bot.asking
        alike = {other.bot.asking for other in trials if other.cells == trial.cells}
        is_blind = all(asking._replace(marks=marks) in alike for marks in NUMBERS)
        crashes = any(asking._replace(marks=marks) in self.crashed for marks in self.letters)
        return asking.marks in NUMBERS and is_blind and crashes

    def choose(self, trials: list[Trial]) -> Trial:
        most_right = max(trial.right for trial in trials)
        trials = [trial for trial in trials if trial.right >= most_right - MARGIN]

        def likelihood(trial: Trial) -> tuple[object, ...]:
            asking, seat = trial.bot.asking, trial.bot.only_seat
            is_written = {abs(m) if isinstance(m, int) else m for m in asking.marks} <= self.written
            is_plain = not {IS_X, IS_O} & set(asking.arguments)
            are_letters = is_written and isinstance(asking.marks[0], str)
            return (seat is None, trial.legal, are_letters, is_written, is_plain, trial.right)

        best = max(trials, key=likelihood)
        for other in trials:
            if likelihood(other) == likelihood(best) and other.cells != best.cells:
                forms = [f"\n  {trial.bot.asking} {trial.bot.reading}" for trial in (best, other)]
                problem = f"`{best.bot.name}` plays differently in two forms, and as well in each:"
                raise UnclearError(problem + "".join(forms))
        return best

    def trials(self, name: str, asking: Asking) -> Iterator[Trial]:
        """One for each reading under which most answers are legal."""
        function, probes = self.names[name], self.probes
        readings, answers = readings_for(asking), []
        for seed, probe in enumerate(probes):
            answers.append(self.ask(function, asking, probe.picture, probe.mover, seed))
            # Most forms are hopeless, and that shows early.
            if seed in (5, 15):
                readings = [one for one in readings if self.fits_a_seat(one, answers, 0.6)]
                if not readings:
                    return
        readings = [one for one in readings if self.fits_a_seat(one, answers, LEAST_LEGAL)]
        # The same tasks for the other seat show whether it minds which it is.
        mirrored = [
            self.ask(function, asking, swapped(probe.picture), 1 - probe.mover, seed)
            for seed, probe in enumerate(probes if readings else [])
        ]
        for reading in readings:
            bots = [Bot(name, function, asking, reading, seat) for seat in (None, 1, 0)]
            both, *single = [self.trial(bot, answers, mirrored) for bot in bots]
            best = max(single, key=lambda trial: (trial.right, trial.legal))
            trial = best if self.is_better(best, both) or both.legal < LEAST_LEGAL else both
            if trial.legal >= LEAST_LEGAL:
                yield trial

    def is_better(self, one: Trial, other: Trial) -> bool:
        """By a margin, or more than once and never worse."""
        leads = [ours - theirs for ours, theirs in zip(one.hits, other.hits)]
        return one.right > other.right + MARGIN or (sum(leads) > 1 and min(leads) == 0)

    def fits_a_seat(self, reading: Reading, answers: list[object], share: float) -> bool:
        misses, asked = [0, 0], [0, 0]
        for probe, answer in zip(self.probes, answers):
            asked[probe.mover] += 1
            misses[probe.mover] += legal_cell(reading, answer, probe.picture) is None
        return any(misses[seat] < (1 - share) * asked[seat] for seat in (0, 1))

    def trial(self, bot: Bot, answers: list[object], mirrored: list[object]) -> Trial:
        cells, legal = [], []
        for probe, answer, mirror in zip(self.probes, answers, mirrored):
            is_own = bot.only_seat in (None, probe.mover)
            cells.append(legal_cell(bot.reading, answer if is_own else mirror, probe.picture))
            legal += [cells[-1] is not None] * is_own
        hits = [cell in probe.right for cell, probe in zip(cells, self.probes)]
        if IS_MISERE:
            # A bot for the usual rule shows that it sees the marks by always losing.
            losses = [cell is not None and not hit for cell, hit in zip(cells, hits)]
            hits = max(hits, losses, key=sum)
        return Trial(bot, sum(legal) / max(1, len(legal)), cells, hits)

    def ask(self, function: Function, asking: Asking, picture: str, mover: int, seed: int) -> Any:
        # With the same dice, two forms differ only if the function minds which it gets.
        random.seed(seed)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(seed)
        self.steps = 0
        sys.settrace(self.count_step)
        try:
            return asking.ask(function, picture, mover)
        except (Exception, SystemExit) as error:
            self.crashed.add(asking)
            # No form is to blame for a missing name.
            progress = math.inf if isinstance(error, NameError) else self.steps
            if progress > self.furthest[0] and isinstance(error, Exception):
                self.furthest = (progress, error)
            return None
        finally:
            sys.settrace(None)

    def count_step(self, frame: FrameType, _event: str, _argument: object) -> Any:
        if frame.f_globals is not self.names:
            return None
        self.steps += 1
        if self.steps > self.step_limit:
            raise OutOfStepsError
        return self.count_step

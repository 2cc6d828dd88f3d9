"""Speaks for a submission, a line of JSON for each line. `../python.rs` is the other end."""

from __future__ import annotations

import json
import random
import time
import traceback
from pathlib import Path

from noughts_forms import legal_cell
from noughts_loading import isolate, load
from noughts_probing import Bot, Probe, UnclearError, find_bot

LONGEST_BATCH = 0.005
"""Seconds after which no more answers are added to a reply."""
MOST_FRAMES = 8


def main() -> None:
    questions, replies = isolate()
    task = json.loads(questions.readline())
    bot, greeting = start(Path(task["path"]), task["function"], task["probes"])
    print(json.dumps(greeting), file=replies, flush=True)
    while bot and (line := questions.readline()):
        picture, count = line.split()
        print(json.dumps(reply(bot, picture, int(count))), file=replies, flush=True)


def start(path: Path, function: str, probes: list[Probe]) -> tuple[Bot | None, object]:
    skipped = []
    try:
        submission = load(path)
        skipped = submission.skipped[:MOST_FRAMES]
        bot = find_bot(submission, [Probe(*probe) for probe in probes], function)
    except UnclearError as unclear:
        cause = [f"It got furthest with:\n{trace(unclear.__cause__)}"] if unclear.__cause__ else []
        return None, {"Err": "\n".join([str(unclear), *skipped, *cause])}
    except Exception as error:
        return None, {"Err": f"it cannot be read:\n{trace(error)}"}
    random.seed(0)
    form, seat = f"{bot.asking} {bot.reading}", {0: "x", 1: "o", None: None}[bot.only_seat]
    return bot, {"Ok": {"function": bot.name, "form": form, "only_seat": seat, "skipped": skipped}}


def reply(bot: Bot, picture: str, count: int) -> object:
    """Up to `count` answers to one position, and the seconds that each took."""
    mover, started = picture.count("x") - picture.count("o"), time.perf_counter()
    cells: list[int] = []
    while not cells or (len(cells) < count and time.perf_counter() - started < LONGEST_BATCH):
        try:
            answer = bot.answer(picture, mover)
        except (Exception, SystemExit) as error:
            return {"Err": f"crashed:\n{trace(error)}"}
        cell = legal_cell(bot.reading, answer, picture)
        if cell is None:
            return {"Err": f"returned {answer!r:.60}, which is no legal move"}
        cells.append(cell)
    return {"Ok": {"cells": cells, "seconds": (time.perf_counter() - started) / len(cells)}}


def trace(error: BaseException) -> str:
    """A traceback of the student's code alone."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith("<")]
    lines = [] if isinstance(error, SyntaxError) else traceback.format_list(own[-MOST_FRAMES:])
    return "".join(lines + traceback.format_exception_only(type(error), error)).rstrip()[:4000]

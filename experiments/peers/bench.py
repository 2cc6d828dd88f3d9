"""Measures noughts against OpenSpiel in one run, and prints a Markdown table.

    python3 experiments/peers/bench.py [memory] [rules] [learning] [search] [strength]

With no arguments it runs every part. It needs Linux, cargo, g++ and Python's shared library, and
installs OpenSpiel from PyPI into a virtual environment under target/.
"""

import csv
import json
import os
import shlex
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
ENVIRONMENT = ROOT / "target" / "peers"
NOUGHTS = ROOT / "target" / "release" / "noughts"
REPEATS = 5

# The measure, our figure, the peer's, and how they compare.
Row = tuple[str, str, str, str]


def output(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def noughts(*arguments: object) -> Any:
    return json.loads(output(NOUGHTS, *arguments, "--json"))


def seconds_for(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def train(flags: str) -> tuple[Any, float, float]:
    """A run's result, the seconds that the whole process took, and its peak megabytes."""
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        command = [str(NOUGHTS), "train", "--json", "--out", out, *flags.split()]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            assert process.stdout
            result = json.load(process.stdout)
            usage = os.wait4(process.pid, 0)[2]
        return result, time.perf_counter() - start, usage.ru_maxrss / 1024


def memory() -> Iterator[Row]:
    # This part runs before OpenSpiel is imported, because a child's peak starts at its parent's.
    for learner, games in [("qtable", 100_000), ("mlp", 40_000), ("zero", 5_000)]:
        peaks = [train(f"--learner {learner} --games {games * times}")[2] for times in (1, 10)]
        ours = "{:.0f} MB and {:.0f} MB".format(*peaks)
        yield f"Peak memory, `{learner}`, default and tenfold games", ours, "", ""


def rules() -> Iterator[Row]:
    """Has noughts replay every game that OpenSpiel knows, with the result as the players' name."""
    import pyspiel

    legal: dict[str, set[int]] = {}

    def games(state: Any) -> Iterator[list[str]]:
        if state.is_terminal():
            result = {1: "x_wins", 0: "draws", -1: "o_wins"}[state.returns()[0]]
            yield [result, result, " ".join(map(str, state.history()))]
            return
        legal[str(state).replace("\n", "/")] = set(state.legal_actions())
        for action in state.legal_actions():
            yield from games(state.child(action))

    with tempfile.NamedTemporaryFile("w", suffix=".csv") as log:
        start = pyspiel.load_game("tic_tac_toe").new_initial_state()
        csv.writer(log).writerows([["x", "o", "moves"], *games(start)])
        log.flush()
        review = noughts("review", log.name, "--first-cell", 0)
    agreed = sum(player[player["player"]] for player in review["players"] if player["seat"] == "x")
    _, *policy = csv.reader(output(NOUGHTS, "policy", "random").splitlines())
    ours = {row[0]: {cell for cell in range(9) if float(row[1 + cell]) > 0} for row in policy}
    if agreed != review["games"] or ours != legal:
        sys.exit("noughts and OpenSpiel disagree about the rules")
    yield "Games and their results", f"{agreed:,}", f"{review['games']:,}", "the same"
    yield "Unfinished positions and their moves", f"{len(ours):,}", f"{len(legal):,}", "the same"


def build_q_learner() -> Path:
    packages, program = Path(sysconfig.get_path("platlib")), ENVIRONMENT / "q_learner"
    headers = ["", "open_spiel/abseil-cpp", "open_spiel/json/include"]
    library, version = map(sysconfig.get_config_var, ["LIBDIR", "LDVERSION"])
    output(
        *["g++", "-O3", "-DNDEBUG", "-std=c++20", "-fno-access-control", "-o", program],
        *[f"-I{packages / folder}" for folder in headers],
        *[HERE / "q_learner.cc", packages / "pyspiel.so"],
        *[f"-L{library}", f"-lpython{version}", f"-Wl,-rpath,{library}:{packages}"],
    )
    return program


def learning() -> Iterator[Row]:
    peer = build_q_learner()
    theirs = 300_000 / median(float(output(peer, "speed", 300_000)) for _ in range(REPEATS))
    # The last setting makes the table redo every update, even of values that are final.
    for options in ["--log none", "--log all", "--log none --learning-rate 0.99"]:
        flags = f"--learner qtable --opponent self --games 10000000 {options}"
        ours = 1e7 / median(train(flags)[1] for _ in range(REPEATS))
        measure = f"Table, self-play games a second, `{options}`"
        yield measure, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.0f}×"

    seeds = range(1, 11)
    trials = [output(peer, "flawless", seed).split() for seed in seeds]
    games, seconds = (median(map(float, column)) for column in zip(*trials, strict=True))
    runs = [train(f"--opponent self --games 10000 --seed {seed}")[0] for seed in seeds]
    flawless = sum(run["metrics"]["optimal_share"] == 1 for run in runs)
    ours = median(run["learning_seconds"] for run in runs)
    yield (
        "Network's 10,000 games, against the peer's time to flawless",
        f"{ours:.2f} s, {flawless} of {len(runs)} flawless",
        f"{seconds:.2f} s, {games:,.0f} games",
        f"{seconds / ours:.1f}×",
    )


def search() -> Iterator[Row]:
    import mcts_bot

    simulations = 20_000
    for board in ["6x6k4", "9x9k5"]:
        command = ["explain", "", f"mcts:{simulations}", "--board", board]
        ours = simulations / median(seconds_for(noughts, *command) for _ in range(REPEATS))
        game = mcts_bot.load_game(board)
        step, start = mcts_bot.make_bot(game, simulations).step, game.new_initial_state()
        theirs = simulations / median(seconds_for(step, start) for _ in range(3))
        measure = f"MCTS simulations a second, {board}"
        yield measure, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.0f}×"


def strength() -> Iterator[Row]:
    bot = "cmd:" + shlex.join([sys.executable, str(HERE / "mcts_bot.py"), "1000"])
    for player, board, games in [
        ("mcts:1000", "6x6k4", 100),
        ("zero@400", "6x6k4", 100),
        ("mcts:1000", "9x9k5", 10),
    ]:
        result = noughts("compare", player, bot, "--board", board, "--games", games, "--no-mirror")
        score = next(row["score"] for row in result["ranking"] if row["player"] == player)
        distinct = sum(match["distinct_games"] for match in result["matches"])
        measure = f"`{player}` against `MCTSBot` at 1,000, {board}"
        yield measure, f"{score:+.2f}", f"{-score:+.2f}", f"{distinct} of {2 * games} distinct"


def main() -> None:
    parts = {part.__name__: part for part in [memory, rules, learning, search, strength]}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"unknown part {unknown.pop()}; choose from {', '.join(parts)}")
    if Path(sys.prefix) != ENVIRONMENT:
        python = ENVIRONMENT / "bin" / "python"
        venv.create(ENVIRONMENT, with_pip=not python.exists(), symlinks=True)
        output(python, "-m", "pip", "install", "-q", "open_spiel==2.0.2")
        manifest = ROOT / "Cargo.toml"
        output(
            "cargo",
            "build",
            "--release",
            "--quiet",
            "--manifest-path",
            manifest,
            "--target-dir",
            ROOT / "target",
        )
        os.execv(python, [str(python), *sys.argv])

    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print("| Measure | noughts | OpenSpiel | Comparison |\n| --- | --- | --- | --- |")
    for name, part in parts.items():
        if name in sys.argv[1:] or len(sys.argv) == 1:
            for row in part():
                print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()

"""Measures a model against any Gomocup engine on 15x15, and prints a Markdown table.

    python3 experiments/peers/gomoku.py ./pbrain-engine [--model runs/zero-1] [--openings FILE]

Both sides play through the protocol, one game at a time, on one thread each. With 50 openings it
takes an hour, most of it at a second a move.
"""

import argparse
import json
import os
import shlex
import subprocess
from pathlib import Path
from statistics import median
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
NOUGHTS = ROOT / "target" / "release" / "noughts"

# Our limit, and the engine's.
MEETINGS = [("4000", "10000"), ("0.1s", "0.1s"), ("1s", "1s")]
SECONDS = 0.2


def noughts(*arguments: object) -> Any:
    command = [str(NOUGHTS), *map(str, arguments), "--board", "15x15", "--json"]
    return json.loads(subprocess.check_output(command, env=os.environ | {"RAYON_NUM_THREADS": "1"}))


def simulations_a_second(model: str, opening: str) -> float | None:
    """None if the search ended early, with a proof or with one move left."""
    visits = noughts("explain", opening, f"{model}@{SECONDS}s")["players"][0]
    if "found" in visits["reason"] or len(visits["visits"]) < 2:
        return None
    return float(sum(visits["visits"].values())) / SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("engine", type=Path)
    parser.add_argument("--model", default="zero")
    parser.add_argument(
        "--openings", type=Path, default=ROOT / "experiments" / "openings-15x15.txt"
    )
    chosen = parser.parse_args()
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)

    rates = (
        simulations_a_second(chosen.model, line)
        for line in chosen.openings.read_text().splitlines()
    )
    print(f"Simulations a second, median of the openings: {median(filter(None, rates)):,.0f}\n")
    print(
        "| Ours | The engine's | Wins, draws, losses | Score | 95% interval |\n"
        + "| --- " * 5
        + "|"
    )
    engine = shlex.quote(str(chosen.engine.resolve()))
    own = shlex.join([str(NOUGHTS), "engine", f"{chosen.model}@10000000"])
    for ours, theirs in MEETINGS:
        players = [f"gomocup:{own}@{ours}", f"gomocup:{engine}@{theirs}"]
        duel = noughts("compare", *players, "--openings", chosen.openings, "--no-mirror")["duels"][
            0
        ]
        results = ", ".join(str(duel[key]) for key in ["wins", "draws", "losses"])
        low, high = duel["score_interval"]
        print(
            f"| {ours} | {theirs} | {results} | {duel['score']:+.2f} | {low:+.2f} to {high:+.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()

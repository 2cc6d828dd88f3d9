"""Measures a model against any Gomocup engine, and prints a row of a Markdown table for each match.

    python3 experiments/peers/gomoku.py ./pbrain-engine [--model runs/zero-1] [--only 15x15@1s]

Both sides play through the protocol with the same `timeout_turn`, on one thread each. Each opening
is played from both seats. All the matches together take over three hours.
"""

import argparse
import json
import shlex
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NOUGHTS = ROOT / "target" / "release" / "noughts"

# Each is a board and its time for a move.
MATCHES = ["15x15@0.1s", "15x15@1s", "20x20@0.1s", "15x15-exact@0.1s", "15x15-renju@0.1s"]
OPENINGS = 100


def row(match: str, model: str, engine: Path) -> str:
    board, time = match.split("@")
    own = shlex.join([str(NOUGHTS), "engine", f"{model}@10000000"])
    players = [f"ours=gomocup:{own}@{time}", f"theirs=gomocup:{shlex.quote(str(engine))}@{time}"]
    openings = ROOT / "experiments" / f"openings-{board}.txt"
    flags = ["--board", board, "--openings", str(openings), "--games", str(OPENINGS)]
    command = [str(NOUGHTS), "compare", *players, *flags, "--no-mirror", "--json"]
    result = json.loads(subprocess.check_output(command))
    duel, seconds = result["duels"][0], result["seconds_a_move"]
    low, high = duel["score_interval"]
    cells = [
        f"`{board}`",
        time,
        ", ".join(f"{1000 * seconds[side]:.0f} ms" for side in ["ours", "theirs"]),
        ", ".join(str(duel[key]) for key in ["wins", "draws", "losses"]),
        f"{duel['score']:+.2f}",
        f"{low:+.2f} to {high:+.2f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("engine", type=Path)
    parser.add_argument("--model", default="zero")
    parser.add_argument("--only", choices=MATCHES, nargs="+", default=MATCHES)
    chosen = parser.parse_args()
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)

    print("| Board | Limit | Used by us, by it | Wins, draws, losses | Score | 95% interval |")
    print("| --- " * 6 + "|")
    for match in chosen.only:
        print(row(match, chosen.model, chosen.engine.resolve()), flush=True)


if __name__ == "__main__":
    main()

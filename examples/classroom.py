"""Plays a file with getComputerMove(board, letter) by the protocol of `cmd:` players.

noughts audit "ann=cmd:python3 examples/classroom.py ann.py"

`board` is a list of ten strings, "X", "O" or " ", whose first is unused, and the function returns
a cell from 1 to 9. `noughts audit python:ann.py` needs no such script, and knows more forms.
"""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).absolute().parent.parent / "src/program/adapter"))

from noughts_loading import isolate, load

if len(sys.argv) != 2:
    sys.exit("usage: classroom.py BOT.py")
positions, replies = isolate()
names = load(Path(sys.argv[1])).names
sys.stderr = sys.__stderr__
if "getComputerMove" not in names:
    sys.exit(f"{sys.argv[1]} has no function getComputerMove(board, letter)")
for position in positions:
    cells = position.strip().replace("/", "").replace(".", " ").upper()
    letter = "X" if cells.count("X") == cells.count("O") else "O"
    print(names["getComputerMove"]([" ", *cells], letter), file=replies, flush=True)

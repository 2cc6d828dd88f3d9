"""The compiled core and the command. They stand apart from `noughts`, which imports NumPy and
Gymnasium, so that the command starts at once."""

import signal
import sys

from . import core


def main() -> int:
    """The `noughts` command."""
    # The command handles Ctrl-C itself, and Python must not raise it again afterwards.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return core.command(["noughts", *sys.argv[1:]])

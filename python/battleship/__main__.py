"""The `battleship` command, which `python -m battleship` runs too."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command with this process's arguments, and returns its exit status."""
    # Python's own handling would hold Ctrl-C back until the command ended, and reach programs that it runs.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    return _native.main(["battleship", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

"""The `slidebase` command: `slidebase query ...` and `slidebase gen ...`."""

import os
import signal
import sys

from . import _engine


def main() -> int:
    """Runs the command that the arguments name, and gives its exit status."""
    # Python's handler would only note a Ctrl-C, and leave the command running.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # As in any Rust program, a file must not get the number of a standard stream that is closed.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(spare)
    return _engine.run_command(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())

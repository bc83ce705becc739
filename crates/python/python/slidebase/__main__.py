"""The `slidebase` command: `slidebase query ...` and `slidebase gen ...`."""

import signal
import sys

from . import _engine


def main() -> int:
    """Runs the command that the arguments name, and gives its exit status."""
    # Python's handler would only note a Ctrl-C, and leave the command running.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _engine.run_command(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())

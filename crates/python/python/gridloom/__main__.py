"""The command line, as `gridloom` and as `python -m gridloom`."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line on this process's arguments, and returns its exit code."""
    # Python's handler only notes a Ctrl-C for later, and the native program expects to be ended by it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command_line([sys.executable, "-m", "gridloom"], sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())

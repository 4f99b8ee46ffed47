"""The `revenant` command of the wheel. It gives way to the program that is packed beside it."""

import os
import shutil
import signal
import sys

PROGRAM = os.path.join(os.path.dirname(__file__), "bin", "revenant")


def main() -> None:
    # The program would inherit that Python ignores these.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    # The commands that it prints begin with this name.
    name = sys.argv[0] if os.access(sys.argv[0], os.X_OK) else PROGRAM
    os.execv(PROGRAM, ["revenant" if shutil.which("revenant") == name else name, *sys.argv[1:]])


if __name__ == "__main__":
    main()

"""Runs Bunco from a clone: `python3 start.py`, with any of `bunco`'s own arguments."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit("Bunco needs Python 3.11 or later: https://www.python.org/downloads/")

    from scripts.environment import hand_over, prepare

    prepare(for_tests=False)
    hand_over("bunco", sys.argv[1:])

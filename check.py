"""Runs the tests from a clone: `python3 check.py`, with any of pytest's own arguments."""

import os
import sys

from scripts.environment import ROOT, hand_over, prepare
from scripts.programs import provide_browser, provide_proxies

if __name__ == "__main__":
    prepare(for_tests=True)
    provide_browser()
    provide_proxies()
    os.chdir(ROOT)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each test's server would compile Bunco afresh
    # More workers than cores, since browser tests spend much of their time waiting.
    hand_over("pytest", ["--numprocesses", "4", "--dist", "worksteal", "-m", "not long and not systems", *sys.argv[1:]])

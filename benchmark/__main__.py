"""Runs the benchmark and prints its table: .venv/bin/python -m benchmark [PART …] [--runs 5] [--data DIR]"""

import argparse
import tempfile
from pathlib import Path

import uvloop

from benchmark import browser_edition, live, pad, saved, season, seating, shared, stalls
from benchmark.figures import Figures
from bunco.launch.listening import allow_many_phones

PARTS = {
    "live": live,
    "seating": seating,
    "saved": saved,
    "pad": pad,
    "stalls": stalls,
    "season": season,
    "shared": shared,
    "browser": browser_edition,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
parser.add_argument("--runs", type=int, default=5, choices=range(1, 18), metavar="1-17")
parser.add_argument("--data", type=Path, default=Path(), help="a folder on the disk to measure")
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()}")

allow_many_phones()
figures = Figures()
with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=options.data) as folder:
    for part in options.parts or PARTS:
        uvloop.run(PARTS[part].measure(figures, Path(folder), options.runs))
print(figures.table())

"""The long version of the chaos test: .venv/bin/python -m scripts.chaos [--nights 4] [--seed 1]"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from playwright.sync_api import expect

from tests.support.chaos import play_a_night
from tests.support.chromium import Devices, chromium
from tests.support.server import Server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=4, help="of 18 rounds and 54 kills each")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    expect.set_options(timeout=20_000)
    count = Counter[str]()
    with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server, chromium() as browser:
        for night in range(options.nights):
            with Devices(browser) as devices:
                count += play_a_night(server, devices, options.seed * 1000 + night * 3, games=3, kills_a_round=3)
            print(", ".join(f"{what}: {number}" for what, number in sorted(count.items())), flush=True)
    print("Every sheet equals what was tapped.")


if __name__ == "__main__":
    main()

"""Takes the handbook's pictures, or with --all every screen in every phase.

uv run python -m scripts.screenshots
uv run python -m scripts.screenshots --all OUT [--dark] [--guests 200] [--awkward] [--only pad]
"""

import argparse
import io
import itertools
import re
import tempfile
from pathlib import Path

from PIL import Image

from tests.support import scenes
from tests.support.chromium import (
    LAPTOP,
    PHONE,
    PHONE_ON_ITS_SIDE,
    PROJECTOR,
    TABLET,
    TABLET_ON_ITS_SIDE,
    Devices,
    chromium,
)
from tests.support.server import Server

HANDBOOK = Path("docs/handbook")


def in_the_handbook() -> set[str]:
    text = "".join(page.read_text(encoding="utf-8") for page in HANDBOOK.glob("*.md"))
    return set(re.findall(r"pictures/([\w-]+)\.webp", text))


def save_small(picture: bytes, path: Path) -> None:
    """The browser edition fetches them all before its first night."""
    with Image.open(io.BytesIO(picture)) as image:
        image.thumbnail((800, 800))
        image.save(path, quality=55, method=6)


def sizes(name: str) -> list[tuple[int, int]]:
    if name.startswith("screen"):
        return [PROJECTOR, PHONE]
    if name.startswith("home"):
        return [TABLET_ON_ITS_SIDE, LAPTOP, TABLET, PHONE]
    return [PHONE, PHONE_ON_ITS_SIDE] if name.startswith(("pad", "player")) else [LAPTOP, TABLET, PHONE]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--all", type=Path, metavar="OUT")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--guests", type=int, default=12)
    parser.add_argument("--awkward", action="store_true", help="long and odd names")
    parser.add_argument("--only", nargs="*", default=[""], help="scenes whose names start so")
    options = parser.parse_args()
    out = options.all or HANDBOOK / "pictures"
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server, chromium() as browser:
        evening = scenes.evening(server, scenes.AWKWARD if options.awkward else options.guests)
        with Devices(browser) as devices:
            scheme = "dark" if options.dark else "light"
            pages = {
                size: devices.open(size=size, color_scheme=scheme)
                for size in (PHONE, PHONE_ON_ITS_SIDE, TABLET, TABLET_ON_ITS_SIDE, LAPTOP, PROJECTOR)
            }
            for scene in itertools.chain(evening, scenes.elsewhere(server)):
                if not options.all and scene.name in in_the_handbook():
                    page = pages[TABLET_ON_ITS_SIDE if sizes(scene.name)[0] == LAPTOP else sizes(scene.name)[0]]
                    with scene.shown(page):
                        save_small(page.screenshot(), out / f"{scene.name}.webp")
                for size in sizes(scene.name) if options.all and scene.name.startswith(tuple(options.only)) else ():
                    name, page = f"{scene.name}-{size[0]}", pages[size]
                    with scene.shown(page):
                        page.screenshot(path=out / f"{name}.png", full_page=True)
                        for leaf in range(1, page.locator("[data-leaf]").count()):
                            page.evaluate(scenes.TURN_TO, leaf)
                            page.screenshot(path=out / f"{name}-{leaf}.png")


if __name__ == "__main__":
    main()

"""Installs Bunco away from the checkout, and runs a night on it: .venv/bin/python -m scripts.check_package"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.environment import ROOT, find_uv, program
from tests.support.server import Server


def install(folder: Path, from_git: bool, lowest: bool) -> Path:
    def run(*command: str | Path) -> None:
        subprocess.run([*command, "--quiet"], cwd=ROOT, check=True)

    uv, environment, pinned = find_uv(), folder / "environment", folder / "pinned.txt"
    run(uv, "venv", "--python", sys.executable, environment, *(["--seed"] if from_git else []))
    if from_git:
        run(program("pip", environment), "install", f"git+{ROOT.as_uri()}")
        return environment
    # The lowest or the locked versions, so that a library's new release cannot fail an unrelated change.
    if lowest:
        oldest_wheels = ("--resolution", "lowest", "--only-binary", ":all:", "--python", environment)
        run(uv, "pip", "compile", "pyproject.toml", *oldest_wheels, "--output-file", pinned)
    else:
        run(uv, "export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", "--output-file", pinned)
    run(uv, "build", "--wheel", "--out-dir", folder)
    run(uv, "pip", "install", "--python", environment, "--constraint", pinned, *folder.glob("*.whl"))
    return environment


def play(server: Server) -> None:
    night = server.night(8, games=1, targets=[1], prizes=["door_prize"])
    night.do("start_round")
    pages = "".join(night.page(path) for path in ("/speaker", "/screen", "/table/1", "/rules"))
    assets = set(re.findall(r'"(/static/[^"]+)"', pages))
    imported = min(assets).rsplit("/", 2)[0] + "/party/sound.js"  # no page names it
    for asset in (*assets, imported, "/host", "/docs", "/handbook", "/handbook/pictures/home-race.webp"):
        server.http.get(asset).raise_for_status()
    night.play()
    night.do("award", prize="door_prize")
    assert night.summary()["phase"] == "finished"
    assert night.form("/speaker/kit", parts=["signs", "sheets"], tables=2).content.startswith(b"%PDF")
    assert night.form("/speaker/results", kind="pdf").content.startswith(b"%PDF")
    assert night.form("/speaker/results", kind="xlsx").content.startswith(b"PK")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--git", action="store_true", help="with pip from a git URL, instead of a wheel")
    how.add_argument("--lowest", action="store_true", help="with the lowest versions that pyproject.toml allows")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        environment = install(Path(folder), options.git, options.lowest)
        themes = (f"themes/{path.name}" for path in (ROOT / "src/bunco/themes").glob("*.*"))
        for shipped in ("py.typed", "FONTS-LICENSE.txt", "web/icons/bunco.ico", *themes):
            assert list(environment.glob(f"**/site-packages/bunco/{shipped}")), f"{shipped} is not in the package"
        os.chdir(folder)
        subprocess.run([program("bunco", environment), "--help"], check=True, stdout=subprocess.DEVNULL)
        with Server(Path(folder) / "data", (str(program("bunco", environment)),)) as server:
            play(server)
        os.chdir(ROOT)
    print("The installed package ran a night.")


if __name__ == "__main__":
    main()

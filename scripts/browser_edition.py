"""Writes the browser edition, a folder for any HTTPS host: python3 -m scripts.browser_edition OUT

It needs Python 3.11, Node.js and the internet.
"""

import argparse
import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from scripts.environment import ROOT
from scripts.locked import wheel, with_their_needs

PYODIDE = ROOT / "node_modules" / "pyodide"
SOURCE = ROOT / "src" / "bunco"
_APP = ("chardet", "fastapi", "jinja2", "markdown-it-py", "pydantic", "python-multipart", "segno", "xlsxwriter")
_APART = {"python_calamine": "python-calamine", "typst": "typst"}  # by the name that a job imports
# MarkupSafe has neither of the first two, but works without its compiled part.
_ENDINGS = ("-cp314-pyemscripten_2026_0_wasm32.whl", "-abi3-pyemscripten_2026_0_wasm32.whl", "-none-any.whl", ".whl")
# Other systems' builds, and parts that Bunco never loads. FastAPI does without pydantic's old version.
_UNUSED = re.compile(r"\.dist-info/|\.(pyi|c|pyd)$|-(darwin|gnu)\.so$|^pydantic/(v1/|mypy)|^anyio/_backends/_trio")
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".png": "image/png",
    ".woff2": "font/woff2",
    ".webmanifest": "application/manifest+json",
}


def _install(names: set[str], folder: Path) -> str:
    """Gives their licenses."""
    licenses = ""
    for name in sorted(names):
        with zipfile.ZipFile(wheel(name, *_ENDINGS)) as archive:
            for member in archive.namelist():
                if ".dist-info/" in member and any(word in member.upper() for word in ("LICEN", "COPYING")):
                    licenses += f"\n\n===== {member} =====\n\n{archive.read(member).decode(errors='replace')}"
                elif not _UNUSED.search(member):
                    archive.extract(member, folder)
    return licenses


def _bundle(folder: Path) -> bytes:
    """As `browser/python.js` unpacks it."""
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()
    }
    index = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    return b"".join([len(index).to_bytes(4, "big"), index, *files.values()])


def _ship(out: Path, name: str, data: bytes, packed: bool) -> dict[str, Any]:
    """A large file is packed here, since not every host would. Its name has its hash, so no cache can be stale."""
    kind = _TYPES.get(Path(name).suffix, "application/octet-stream")
    if packed:
        data = gzip.compress(data, mtime=0)
        name = f"{name}-{hashlib.sha256(data).hexdigest()[:12]}.packed"
    (out / name).write_bytes(data)
    return {
        "from": name,
        "bytes": len(data),
        "sha256": hashlib.sha256(data).hexdigest(),
        "type": kind,
        "packed": packed,
    }


def copy_bunco(to: Path) -> None:
    shutil.copytree(SOURCE, to, ignore=shutil.ignore_patterns("__pycache__", "cli", "icons"))
    shutil.copytree(ROOT / "docs" / "handbook", to / "web" / "manual")


def build(out: Path, work: Path) -> int:
    """Gives the bytes that a first visit fetches."""
    licenses = _install(with_their_needs(_APP), work / "app")
    copy_bunco(work / "app" / "bunco")
    subprocess.run(["node", ROOT / "scripts" / "compile_for_pyodide.mjs", work], cwd=ROOT, check=True)

    small = [path for path in (ROOT / "browser").iterdir() if path.suffix in _TYPES and path.name != "worker.js"]
    small += [path for path in (SOURCE / "web" / "static" / "fonts").iterdir() if path.suffix in (".css", ".woff2")]
    files = {path.name: _ship(out, path.name, path.read_bytes(), packed=False) for path in sorted(small)}
    files["icon.png"] = _ship(out, "icon.png", (SOURCE / "web" / "icons" / "bunco.png").read_bytes(), packed=False)
    large = {name: (PYODIDE / name).read_bytes() for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")}
    large |= {"python_stdlib.zip": (work / "python_stdlib.zip").read_bytes(), "app.bundle": _bundle(work / "app")}
    large["pyodide-lock.json"] = json.dumps(
        json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    ).encode()
    files |= {name: _ship(out, name, data, packed=True) for name, data in large.items()}
    libraries = {}
    for module, name in _APART.items():
        licenses += _install({name}, work / module)
        libraries[module] = _ship(out, module, _bundle(work / module), packed=True)

    version = hashlib.sha256(json.dumps([files, libraries]).encode()).hexdigest()[:12]
    filled = json.dumps(json.dumps({"version": version, "files": files, "libraries": libraries}))
    worker = (ROOT / "browser" / "worker.js").read_text(encoding="utf-8")
    (out / "worker.js").write_text(worker.replace('JSON.parse("{}")', f"JSON.parse({filled})"), encoding="utf-8")
    pyodide = "Pyodide is under the Mozilla Public License 2.0. Its source is at https://github.com/pyodide/pyodide."
    own = [pyodide, (work / "PYTHON.txt").read_text("utf-8"), (SOURCE / "FONTS-LICENSE.txt").read_text("utf-8")]
    own.append((ROOT / "scripts" / "TYPST-FONTS-LICENSE.txt").read_text("utf-8"))
    (out / "licenses.txt").write_text("\n\n".join(own) + licenses, encoding="utf-8")
    return sum(file["bytes"] for file in (*files.values(), libraries["python_calamine"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="a new or empty folder, or an earlier build")
    out = parser.parse_args().out.resolve()
    if out.exists() and not (out.is_dir() and ((out / "worker.js").exists() or not any(out.iterdir()))):
        sys.exit(f"{out} holds something else. Choose a new folder.")
    if out == ROOT / "browser":
        sys.exit("That is the edition's source. Choose a new folder.")
    if not (npm := shutil.which("npm")):
        sys.exit("Building the browser edition needs Node.js, with npm.")
    pinned = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]["pyodide"]
    if not PYODIDE.exists() or json.loads((PYODIDE / "package.json").read_bytes())["version"] != pinned:
        subprocess.run([npm, "ci", "--no-audit", "--no-fund", "--loglevel=error"], cwd=ROOT, check=True)
    out.mkdir(parents=True, exist_ok=True)
    for earlier in out.glob("*.packed"):
        earlier.unlink()
    with tempfile.TemporaryDirectory() as work:
        print(f"Wrote {out}. A first visit fetches {build(out, Path(work)) / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()

"""Runs those of the pages' scripts that need no browser."""

import importlib.util
import json
import shutil
import subprocess
from pathlib import Path

import bunco

STATIC = Path(bunco.__file__).parent / "web" / "static"


def node():
    if found := shutil.which("node"):
        return found
    driver = Path(importlib.util.find_spec("playwright").origin).parent / "driver"
    return next(path for path in (driver / "node", driver / "node.exe") if path.exists())


def run_script(script, given):
    """The script reads `given` from its input, and writes its answer, both as JSON."""
    command = [node(), "--input-type=module", "-e", script]
    ran = subprocess.run(command, input=json.dumps(given), capture_output=True, encoding="utf-8", timeout=60)
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)

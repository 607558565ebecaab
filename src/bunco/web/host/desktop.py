"""A desktop icon that starts Bunco with no terminal."""

import shlex
import sys
from pathlib import Path

from bunco.store.folder import DataFolder
from bunco.web.http.assets import WEB


def make_icon(folder: DataFolder) -> None:
    if sys.platform == "win32":
        import pythoncom

        # Windows makes shortcuts through COM, which each thread must start for itself.
        pythoncom.CoInitialize()
    from pyshortcuts import make_shortcut

    python = Path(sys.executable)
    if sys.platform == "win32":
        quiet = python.with_name("pythonw.exe")
        executable, data = str(quiet if quiet.exists() else python), f'"{folder.path}"'
    else:
        # pyshortcuts pastes these into a command line as they are.
        executable, data = shlex.quote(str(python)), shlex.quote(str(folder.path))
    make_shortcut(
        f"-m bunco --data {data}",
        name="Bunco",
        description="Run a Bunco night",
        icon=str(WEB / "icons" / {"win32": "bunco.ico", "darwin": "bunco.icns"}.get(sys.platform, "bunco.png")),
        terminal=False,
        startmenu=False,
        executable=executable,
    )

"""Where nights are kept, unless --data names a folder."""

import shutil
import sys
from pathlib import Path

from platformdirs import user_data_path

from bunco.store.folder import DataFolder, FolderError


def data_folder(asked: Path | None) -> Path:
    usual = user_data_path("bunco", appauthor=False)
    # A desktop icon names the folder that was in use when it was made.
    if sys.platform != "win32" or asked not in (None, usual):
        return asked or usual
    return on_windows(usual, Path.home() / "Bunco", is_from_the_store="windowsapps" in sys.base_prefix.lower())


def on_windows(usual: Path, safe: Path, is_from_the_store: bool) -> Path:
    """The Microsoft Store's Python keeps %LOCALAPPDATA% inside its own package, which goes when it is uninstalled."""
    if (safe / "bunco.db").exists():
        return safe
    if not is_from_the_store:
        return usual
    old = DataFolder(usual)
    if not old.database.exists():
        return safe
    if not old.claim():
        return usual  # an older Bunco is running on it
    try:
        # The database goes last, since its presence marks the copy as complete.
        shutil.copytree(usual, safe, ignore=shutil.ignore_patterns("lock", "bunco.db"), dirs_exist_ok=True)
        shutil.copyfile(old.database, safe / ".bunco.db.draft")
        (safe / ".bunco.db.draft").replace(safe / "bunco.db")
    except OSError as error:
        raise FolderError(f"Bunco could not copy its nights from {usual.resolve()} to {safe}: {error}.") from None
    finally:
        old.release()
    return safe

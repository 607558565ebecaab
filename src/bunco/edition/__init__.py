"""Bunco runs on a laptop, or inside a browser. `edition` says which, and does the work that differs."""

import sys

from bunco.edition.interface import Edition

if sys.platform == "emscripten":
    from bunco.edition.browser import BrowserEdition as _ThisEdition
else:
    from bunco.edition.laptop import LaptopEdition as _ThisEdition

edition: Edition = _ThisEdition()

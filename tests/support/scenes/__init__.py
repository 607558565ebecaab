"""Every screen in every phase, for the accessibility tests and the screenshots."""

from tests.support.scenes.event import evening
from tests.support.scenes.other_nights import elsewhere
from tests.support.scenes.scene import Scene

__all__ = ["AWKWARD", "TURN_TO", "Scene", "elsewhere", "evening"]

AWKWARD = [
    "<b>Ann</b>", "=1+1", "#panic()", "O'Neil", "Nguyễn Thị Minh Khai", "W" * 60, "Mary Smith", "Mary Smith",
    "Wilhelmina Featherstonehaugh-Cholmondeley", "Marie-Antoinette de la Croix-Beaumont", "Bo",
]  # fmt: skip

TURN_TO = """(shown) => document.querySelectorAll("[data-leaf]").forEach((leaf, at) => leaf.hidden = at !== shown)"""

"""The colors that a host can give an event. Each is dark enough to carry white text."""

from typing import Literal, NamedTuple

Color = Literal["berry", "coral", "gold", "forest", "teal", "royal", "plum"]


class Swatch(NamedTuple):
    label: str
    hex: str


COLORS: dict[Color, Swatch] = {
    "berry": Swatch("Berry", hex="#a3184a"),
    "coral": Swatch("Coral", hex="#b23a1a"),
    "gold": Swatch("Gold", hex="#805400"),
    "forest": Swatch("Forest", hex="#22643a"),
    "teal": Swatch("Teal", hex="#0b6470"),
    "royal": Swatch("Royal", hex="#2748a8"),
    "plum": Swatch("Plum", hex="#6d2d91"),
}

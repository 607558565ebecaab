"""Templates, and what they can call."""

import json
import unicodedata
import zlib
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from bunco.edition import edition
from bunco.game.errors import Refused
from bunco.game.rules import terms
from bunco.printing.typeset import Pdf, PrintError
from bunco.themes import all_themes, theme_named
from bunco.web.http.assets import WEB, asset, build
from bunco.web.http.heavy import aside
from bunco.words.counts import FACES, counted
from bunco.words.days import short_day
from bunco.words.money import METHODS, dollars

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places in a 3 by 3 grid


@lru_cache(32)
def die(face: int, label: str = "") -> Markup:
    pips = "".join(
        f'<circle cx="{27 + int(place) % 3 * 23}" cy="{27 + int(place) // 3 * 23}" r="{13 if face == 1 else 9}"/>'
        for place in _PIPS[face]
    )
    start = Markup('<svg class="die" viewBox="0 0 100 100" role="img" aria-label="{}">').format(label or face)
    return start + Markup(f'<rect x="3" y="3" width="94" height="94" rx="20"/>{pips}</svg>')


@lru_cache(4096)  # one takes longer than the page around it, and a shared server has one for each night
def qr(link: str, label: str) -> Markup:
    import segno

    code = segno.make(link, error="l", encoding="utf-8")  # left to choose, segno prefers Latin-1 and Shift JIS
    picture = code.svg_inline(omitsize=True, border=3, dark="#000", light="#fff")
    return Markup('<span class="qr" role="img" aria-label="{}">{}</span>').format(label, Markup(picture))


def wifi_code(name: str, password: str) -> str:
    from segno.helpers import make_wifi_data

    return make_wifi_data(name, password or None, "WPA" if password else "nopass")


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own ChainMap is slow to copy, which it does for every page, include and import."""
        return {**self.globals, **(d or {})}


_templates = _Templates(
    loader=FileSystemLoader(WEB / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(
    asset=asset,
    root=edition.root,
    has_phones=edition.has_phones,
    keeps_backups=edition.keeps_backups,
    in_a_browser=edition.is_in_a_browser,
    build=build,
    die=die,
    qr=qr,
    wifi_code=wifi_code,
    t=terms.USUAL,
    METHODS=METHODS,
    all_themes=all_themes,
    theme_named=theme_named,
)
_templates.filters.update(
    json=lambda value: json.dumps(value, separators=(",", ":")),
    counted=counted,
    dollars=dollars,
    day=short_day,
    faces=FACES.get,
    checksum=lambda text: zlib.crc32(text.encode()),
)


def keep_compiled_in(folder: Path) -> None:
    """For a build that ships its templates compiled."""
    _templates.bytecode_cache = FileSystemBytecodeCache(str(folder))


def compile_ahead() -> None:
    """For a thread: a template's first use would otherwise hold up every table."""
    for name in _templates.list_templates():
        _templates.get_template(name)
    qr("", "")


def fragment(template: str, **context: Any) -> str:
    return _templates.get_template(template).render(context)


def page(template: str, status: int = 200, **context: Any) -> Response:
    return HTMLResponse(fragment(template, **context), status, {"Cache-Control": "no-store"})


async def pdf(make: Callable[[], Pdf], title: str, ending: str) -> Response:
    try:
        made = await aside(make)
    except PrintError as error:
        raise Refused("against_rules", error.message) from None
    response = download(made.data, title, ending, "application/pdf")
    response.headers["Bunco-Warning"] = json.dumps(" ".join(made.warnings)[:600])
    return response


def download(data: bytes, title: str, ending: str, kind: str) -> Response:
    """Named after the user's title, less whatever a file system or a header would choke on."""
    words = "".join(letter if letter.isalnum() else " " for letter in unicodedata.normalize("NFC", title)).split()
    name = "-".join(words or ["bunco"]) + ending
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
    return Response(data, 200, {"Content-Disposition": disposition, "Cache-Control": "no-store"}, kind)


def holding(file: Response, progress: dict[str, str]) -> Response:
    """Tells the page which nights a file holds, by code, so that it can say which have no file."""
    if not edition.keeps_backups:
        file.headers["Bunco-Holds"] = json.dumps(progress)
    return file

"""Styles and scripts, at addresses that change whenever the app does, so that phones can keep them for good."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request
from starlette.responses import Response

from bunco.edition import edition
from bunco.live.errors import NO_SUCH_PAGE, Denied
from bunco.themes import Theme, all_themes

WEB = Path(__file__).parents[1]
# Not from `mimetypes`: on Windows it reads the registry, where scripts are often text/plain.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".woff2": "font/woff2"}

router = APIRouter()


def _palette(theme: Theme) -> str:
    # Browsers start this address from the sheet that sets it or the one that uses it, so each is one folder deep.
    border = f"url(../themes/{theme.name}.svg) 0 0 / auto 100% repeat-x {theme.backdrop}" if theme.border else "none"
    return (
        f'[data-color="{theme.name}"]{{--accent:{theme.accent};--accent-deep:{theme.deep};'
        f"--accent-pale:{theme.pale};--accent-mist:{theme.mist};--border:{border}}}\n"
    )


@cache
def _files() -> dict[str, bytes]:
    paths = (path for path in sorted((WEB / "static").glob("*/*")) if path.suffix in _TYPES)
    found = {f"{path.parent.name}/{path.name}": path.read_bytes() for path in paths}
    borders = {f"themes/{theme.name}.svg": theme.border for theme in all_themes() if theme.border}
    return found | borders | {"themes/palette.css": "".join(map(_palette, all_themes())).encode()}


@cache
def build() -> str:
    """An open page reloads when this is not the one that it came with."""
    templates = (path.read_bytes() for path in sorted((WEB / "templates").rglob("*.html")))
    return hashlib.blake2b(b"".join((*_files().values(), *templates)), digest_size=6).hexdigest()


def asset(name: str) -> str:
    return f"{edition.root}/static/{build()}/{name}"


def contents(name: str) -> bytes:
    return _files()[name]


@cache
def _packed(name: str) -> bytes:
    return gzip.compress(_files()[name])


@router.get("/static/{version}/{name:path}")
async def static(request: Request, version: str, name: str) -> Response:
    if name not in _files():
        raise Denied("not_found", NO_SUCH_PAGE)
    kept = "max-age=31536000, immutable" if version == build() else "no-store"
    headers = {"Cache-Control": kept, "Vary": "Accept-Encoding"}
    kind = _TYPES[Path(name).suffix]
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(_packed(name), 200, headers | {"Content-Encoding": "gzip"}, kind)
    return Response(_files()[name], 200, headers, kind)

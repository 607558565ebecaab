"""The page that a host's device shows when this server is out of reach, and the service worker that keeps that page."""

import json

from fastapi import APIRouter, Request
from starlette.responses import Response

from bunco.live.errors import NO_SUCH_PAGE, Denied
from bunco.web.http import assets
from bunco.web.http.render import page

router = APIRouter()

_PAGE = "offline.html"
# All that the page loads. They have addresses of their own here, so that the worker need answer no other page's.
_FILES = (
    *("spare/offline.js", "spare/kept.js", "page/dom.js", "page/files.js", "page/old_dialogs.js", "phone/outbox.js"),
    *("themes/palette.css", "style/base.css", "style/parts.css", "style/controls.css", "style/desk.css"),
    *("host/host.css", "style/icon.svg", "fonts/fonts.css", "fonts/figtree.woff2", "fonts/fraunces.woff2"),
    *("fonts/figtree-ext.woff2", "fonts/fraunces-ext.woff2"),
)


def _folder() -> str:
    return f"/spare-copy/{assets.build()}/"


@router.get("/spare-copy.js")
async def service_worker() -> Response:
    """Its text names the build, so a browser installs it again after an upgrade."""
    kept = json.dumps({"folder": _folder(), "page": _PAGE, "files": _FILES})
    script = f"const OFFLINE = {kept};\n".encode() + assets.contents("spare/worker.js")
    return Response(script, 200, {"Cache-Control": "no-cache"}, "text/javascript")


@router.get("/spare-copy/{version}/{name:path}")
async def kept_by_the_worker(request: Request, version: str, name: str) -> Response:
    """Refuses another build's, so that an upgrade in mid-install cannot leave a page with the wrong files."""
    if version != assets.build() or name not in (_PAGE, *_FILES):
        raise Denied("not_found", NO_SUCH_PAGE)
    if name == _PAGE:
        return page("shared/offline.html", folder=_folder())
    return await assets.static(request, version, name)

"""The hosts' handbook, as pages of the app, so that it opens with no internet."""

import re
from functools import cache
from itertools import pairwise

from fastapi import APIRouter
from markupsafe import Markup
from starlette.responses import Response

from bunco.edition import edition
from bunco.live.errors import Denied
from bunco.web.http.assets import WEB
from bunco.web.http.render import page

router = APIRouter()

CONTENTS = {
    "at-home": "At home",
    "big-event": "A big event",
    "online": "Online",
    "trouble": "When something goes wrong",
    "money-and-prizes": "Money and prizes",
    "groups": "Your group",
    "rules": "The rules",
    "getting-bunco": "Getting Bunco",
}
# A package has its own copy, and a clone has the originals.
_FOLDER = WEB / "manual" if (WEB / "manual").is_dir() else WEB.parents[2] / "docs" / "handbook"


@cache
def _as_html(name: str) -> Markup:
    from markdown_it import MarkdownIt

    text = (_FOLDER / f"{name}.md").read_text(encoding="utf-8")
    text = text.replace("](pictures/", f"]({edition.root}/handbook/pictures/")
    text = re.sub(r"\]\(([\w-]+)\.md", rf"]({edition.root}/handbook/\1", text)
    markdown = MarkdownIt("js-default")
    tokens = markdown.parse(text)
    for heading, words in pairwise(tokens):
        if heading.type == "heading_open":
            heading.attrSet("id", re.sub(r"[^\w-]", "", words.content.lower().replace(" ", "-")))
    html = markdown.renderer.render(tokens, markdown.options, {})
    return Markup(
        html.replace("<table>", '<div class="scrolls" tabindex="0"><table>').replace("</table>", "</table></div>")
    )


@router.get("/handbook")
@router.get("/handbook/{name}")
async def handbook(name: str = "start") -> Response:
    if name not in ("start", *CONTENTS):
        raise Denied("not_found", "The handbook has no such page.")
    return page("handbook.html", name=name, contents=CONTENTS, text=await edition.aside(_as_html, name))


@router.get("/handbook/pictures/{name}")
async def picture(name: str) -> Response:
    for path in (path for path in (_FOLDER / "pictures").iterdir() if path.name == name):
        return Response(path.read_bytes(), 200, {"Cache-Control": "max-age=3600"}, "image/webp")
    raise Denied("not_found", "The handbook has no such picture.")

import html
import io
import re

from pypdf import PdfReader

from bunco.printing.contents import PARTS
from tests.support.scenes import evening
from tests.support.server import Server

ODD = {
    "bunco": "Bunko",
    "bell": "gong",
    "mini": "trip",
    "wipeout": "crash",
    "foam_die": "bear",
    "game": "set",
    "speaker": "Caller",
    "head_table": "top spot",
    "tables": ["High", "Middle", "Low"],
}
USUAL = (
    r"\b(?:buncos?|bells?|ring(?:s|ing)?|r[au]ng|minis?|wipeouts?|foam die|games?|speaker|head.table|tables? [123])\b"
)
# Here "Bunco" is the app, the game or the night's own title.
THE_APP = r"(?:Spring|for|play|·|run|[Ss]tart|join this) Bunco|Bunco(?: (?:needs|night|adds|can't|is starting)|: front)"
NOT_OURS = r"\b(?:she|her|hers|tick|ticked|untick|level|supper|colour)\b"


def read(page):
    """What a person would see or hear of a page."""
    labels = re.findall(r'(?:aria-label|data-ask|data-announce|placeholder)="([^"]*)"', page)
    return html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *labels]))


def test_every_page_and_the_kit_take_the_terms_from_one_place_and_speak_american(tmp_path):
    with Server(tmp_path) as server:
        seen = {}
        for scene in evening(server, words=ODD):
            if scene.name == "speaker-house-rules":  # it names the usual words, to ask for others
                continue
            server.http.cookies.clear()
            page = server.http.get(scene.link.replace(server.url, ""), follow_redirects=True)
            page = server.http.get(scene.path) if scene.path else page
            if page.status_code == 403:  # a guest's own page, which the host's key does not open
                page = server.http.get(page.url, headers={"Authorization": f"Bearer {scene.link.rsplit('/', 1)[1]}"})
            seen[scene.name] = read(page.raise_for_status().text)
        night = server.night(4, wipeout=True, prizes=["most_minis", "last_bunco"], words=ODD)
        kit = night.form("/speaker/kit", parts=list(PARTS), tables=2).content
        seen["kit"] = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(kit)).pages)
    assert all(any(word in text for text in seen.values()) for word in [*ODD.values()][:-1] + ODD["tables"])
    seen = {name: re.sub(f"{THE_APP}|http://bunco", "", text) for name, text in seen.items()}
    strays = {name: re.findall(f".{{0,20}}(?:{USUAL}|{NOT_OURS})", text, re.I) for name, text in seen.items()}
    assert {name: found for name, found in strays.items() if found} == {}


def test_only_the_speaker_reads_the_fine_points(server):
    night = server.night(4)
    for role in ("room", "speaker"):
        server.http.cookies.clear()
        key = night.link(role).rsplit("/", 1)[1]
        page = read(server.http.get(f"{night.base}/rules", headers={"Authorization": f"Bearer {key}"}).text)
        assert "Questions? Raise a hand." in page
        assert ("A ghost moves like a player" in page) == (role == "speaker")


def test_the_rules_at_home_name_the_host_and_no_speaker(server):
    night = server.night(4)
    night.form("/speaker/kind", kind="home", phones="yes")
    kit = night.form("/speaker/kit", parts=["rules", "fine-points"], tables=1).content
    printed = " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(kit)).pages).split())
    for text in (printed, read(night.page("/rules")), html.unescape(night.page("/speaker/wording"))):
        assert "The host, who runs the night" in text and "the Speaker" not in text
    usual = re.search(r"Questions\? Raise a hand\. The host.*? final say\.", printed)[0]
    night.form("/speaker/wording", line="speaker", text=usual)
    assert "Put the usual line back" not in night.page("/speaker/wording")

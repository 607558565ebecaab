"""Nothing crosses between hosts."""

import io
import itertools
import json
import re
import zipfile

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from bunco.web.shared import ROUTERS
from tests.support.routes import routes
from tests.support.server import Night, bearer
from tests.support.shared import reply_key

ROUTES = [route for route in routes(ROUTERS) if not route[1].startswith("/go/")]
NAMED = [route for route in ROUTES if re.search("CODE|/groups/1", route[1])]
SECRET = "Zelda Secret"
_addresses = (f"192.0.2.{n % 250 + 1}" for n in itertools.count())


class Ann:
    """A host with a group of two nights, and a night outside it."""

    def __init__(self, server):
        self.host = server.host()
        self.group, self.night = self.host.group([SECRET, "Bea", "Cora", "Dot"])
        self.private = self.host.night(["Private Person", "Eve"], title="Private party")

    def path(self, path, night=None):
        return path.replace("CODE", (night or self.night).code).replace("/groups/1", f"/groups/{self.group}")

    def everything(self):
        archive = zipfile.ZipFile(io.BytesIO(self.host.http.get("/host/everything").content))
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def ann(shared):
    return Ann(shared)


@pytest.fixture(scope="module")
def ask(shared):
    with httpx.Client(base_url=shared.local, trust_env=False) as client:

        def ask(method, path, headers):
            client.cookies.clear()
            return client.request(method, path, headers=headers | {"X-Forwarded-For": next(_addresses)})

        yield ask


def ways(*keys):
    return [*map(bearer, keys), {"Cookie": "; ".join(f"bunco-{n}={key}" for n, key in enumerate(keys))}]


def test_no_key_of_another_hosts_opens_any_route_of_hers(shared, ann, ask):
    bob = shared.host()
    group, night = bob.group()
    before = ann.everything()
    keys = (bob.key, bob.group_key(group), bob.night(4).speaker_key, night.key("p1"), reply_key(night))
    assert len(NAMED) > 100
    for (method, path), headers in itertools.product(NAMED, ways(*keys)):
        assert ask(method, ann.path(path), headers).status_code == 401, (method, path)
    assert ann.everything() == before


def test_no_route_of_his_own_shows_or_changes_anything_of_hers(shared, ann, ask):
    before = ann.everything()
    for method, path in (route for route in ROUTES if route not in NAMED):
        bob = shared.host()
        answer = ask(method, path, bearer(bob.key))
        assert answer.status_code < 500, path
        for hers in (SECRET, "Private", ann.night.code, ann.host.key, str(shared.folder)):
            assert hers.encode() not in answer.content, path
    assert ann.everything() == before


def test_another_hosts_key_hears_nothing(shared, ann):
    for seat in ("speaker", "screen", "door", "1", "me"):
        with ann.night.socket(seat, shared.host().key) as socket, pytest.raises(ConnectionClosed):
            socket.recv(20)


def test_a_stranger_has_only_the_public_pages(ask):
    public = {(method, path) for method, path in ROUTES if ask(method, path, {}).status_code < 400}
    pages = {("GET", path) for path in ("/", "/healthz", "/docs", "/openapi.json", "/handbook", "/spare-copy.js")}
    assert public == pages | {("POST", "/start")}


def test_a_groups_link_opens_that_group_and_nothing_else(shared, ask):
    ann = Ann(shared)
    key, other = ann.host.group_key(ann.group), ann.host.group()[0]
    for method, path in ROUTES:
        if path.startswith(("/host", "/n/", "/api/")):
            outside = path.replace("/groups/1", f"/groups/{other}").replace("CODE", ann.private.code)
            assert ask(method, outside, bearer(key)).status_code == 401, path
    for path in ("/host/groups/1", "/host/nights/CODE/again", "/n/CODE/speaker", "/api/nights/CODE"):
        answer = ask("GET", ann.path(path), bearer(key))
        assert answer.status_code == 200 and "Private" not in answer.text, path
    for path, fields in (("/host/groups/1", {"night": ann.private.code}), ("/host/groups/1/link", {})):
        assert ann.host.http.post(ann.path(path), data=fields, headers=bearer(key)).status_code == 401
    shown = re.search(r"speaker-\w{24}", ask("GET", ann.path("/n/CODE/speaker/phones"), bearer(key)).text)[0]
    with ann.night.socket("speaker", key) as socket, pytest.raises(ConnectionClosed):
        ann.host.http.post(ann.path("/host/groups/1/link"))
        while socket.recv(20):
            pass
    assert ask("GET", ann.path("/host/groups/1"), bearer(key)).status_code == 401
    assert ask("GET", ann.night.api, bearer(shown)).status_code == 401


@pytest.mark.parametrize("by", ["the API", "the form", "the group's file"])
def test_her_file_in_his_hands_is_a_copy_with_its_own_code_and_keys(shared, ann, ask, by):
    bob, before = shared.host(), ann.everything()
    file = ann.host.http.get(ann.path("/host/groups/1/file" if "group" in by else "/host/nights/CODE/file")).content
    assert ann.night.code.encode() in file
    if by == "the API":
        bob.http.post("/api/nights", content=file)
    else:
        assert bob.http.post("/host/restore", files={"file": ("a.jsonl", file)}).status_code == 200
    home = bob.http.get("/host").text
    assert ann.night.code not in home and f'/groups/{ann.group}"' not in home
    codes = set(re.findall(r"/n/([A-Z]{6})/", home))
    assert len(codes) == 1 + ("group" in by)
    for copy in (Night(bob, code) for code in codes):
        copy.do("decorate", title="Taken over")
        for who in ("p1", "room", "screen", 1):
            assert ask("GET", f"{ann.night.base}/rules", bearer(copy.key(who))).status_code == 401
            assert ask("GET", f"{copy.base}/rules", bearer(ann.night.key(who))).status_code == 401
    for group in re.findall(r"/host/groups/(\d+)", home):
        bob.http.post(f"/host/groups/{group}/words", data={"title": "Taken over"})
    assert ann.everything() == before


def test_a_made_up_file_cannot_claim_her_code(shared, ann):
    bob = shared.host()
    night = bob.night(4)
    first, rest = bob.http.get(f"/host/nights/{night.code}/file").content.split(b"\n", 1)
    header = json.loads(first)
    header["carry_on"] |= {"code": ann.night.code, "secret": "ab" * 32}
    made = bob.http.post("/api/nights", content=json.dumps(header).encode() + b"\n" + rest).json()
    assert made["code"] != ann.night.code
    assert ann.night.summary()["players"]["p1"]


def test_her_own_file_comes_back_with_the_same_links(shared):
    ann = shared.host()
    night = ann.night(4)
    key, file = night.key("p1"), ann.http.get(f"/host/nights/{night.code}/file").content
    ann.http.post(f"/host/nights/{night.code}/delete")
    ann.http.post("/host/erase-deleted")
    assert ann.http.get(night.api).status_code == 404
    assert ann.http.post("/api/nights", content=file).json()["code"] == night.code
    assert night.key("p1") == key

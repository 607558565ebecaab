"""Online, one phone has each name, whether it came by the list of names or by a personal link."""

import html
import re
import time

import httpx
import pytest

from tests.support.server import RiggedServer, eventually


class Phone:
    """A browser's cookies, and the page that it is on."""

    def __init__(self, night, link):
        self.night = night
        self.http = httpx.Client(base_url=night.server.local, follow_redirects=True, trust_env=False)
        self.open(link)

    def open(self, link):
        answer = self.http.get(link.replace(self.night.server.url, ""))
        self.address, self.text = answer.url, html.unescape(answer.text)
        return self

    def reload(self):
        return self.open(str(self.address)).text

    def post(self, action, **fields):
        answer = self.http.post(f"{self.address.path}/{action}", data=fields).json()
        if answer.get("go"):
            self.open(answer["go"])
        return answer

    @property
    def token(self):
        return self.address.params["asked"]

    @property
    def plays_as(self):
        page = self.http.get(f"{self.night.base}/me")
        return re.search(r"<h1>(\w+)", page.text)[1] if page.is_success else None


@pytest.fixture
def night(server):
    return server.night(4, dice="app")


def joined(night, player):
    phone = Phone(night, night.link("room"))
    phone.post("name", player=player)
    return phone


def answer(night, token, **fields):
    return night.form("/speaker/names", token=token, allow="yes", **fields).json()


def somebody_asks(night):
    return "is asking to play as" in night.page("/speaker")


@pytest.mark.parametrize("way", ["own name", "typed name", "personal link", "not me"])
def test_a_request_for_the_wrong_name_is_withdrawn_and_a_late_yes_does_nothing(night, way):
    ann, bea = joined(night, "p1"), joined(night, "p1")
    token = bea.token
    assert somebody_asks(night)
    match way:
        case "own name":
            bea.post("name", player="p2")
        case "typed name":
            bea.post("name", name="Wilma Young")
        case "personal link":
            bea.open(night.link("p2")).post("name")
        case "not me":
            bea.post("withdraw")
    assert not somebody_asks(night)
    assert "isn't asking anymore" in answer(night, token)["error"]["message"]
    assert ann.plays_as == "Ann"


def test_a_yes_needs_confirming_while_the_names_phone_is_connected(night):
    ann, other = joined(night, "p1"), joined(night, "p1")
    with night.socket("me", night.key("p1")) as socket:
        socket.recv(20)
        night.do("start_round")
        assert "Ann Abbott is connected on another phone right now" in night.page("/speaker")
        assert "ask" in answer(night, other.token)
        assert ann.plays_as == "Ann"
        answer(night, other.token, sure="yes")
    other.post("name", player="p1")
    assert (ann.plays_as, other.plays_as) == (None, "Ann")


def test_a_request_lapses_once_its_page_is_closed_and_in_the_end_anyway(tmp_path):
    with RiggedServer(tmp_path, unwatched=2, request=6, tick=0.05) as server:
        night = server.night(4, dice="app")
        _, _, closed, watched = (joined(night, player) for player in ("p1", "p2", "p1", "p2"))
        eventually(lambda: watched.reload() and "play as Ann" not in night.page("/speaker"))
        assert "request to join ran out" in closed.reload()
        time.sleep(0.5)
        assert "Waiting for the host" in watched.reload()
        eventually(lambda: "request to join ran out" in watched.reload())
        assert not somebody_asks(night)


def test_a_wrong_name_that_was_free_is_swapped_or_given_up_without_the_speaker(night):
    bea, first_key = joined(night, "p1"), night.key("p1")
    swap, _ = bea.open(night.link("room")).post("name", player="p2")["choices"]
    bea.post("name", player="p2", **swap["fields"])
    assert (bea.plays_as, joined(night, "p1").plays_as) == ("Bea", "Ann")
    assert night.key("p1") != first_key
    bea.open(night.link("room")).post("give-up", player="p2")
    bea.post("name", name="Wilma Young")
    assert bea.plays_as == "Wilma" and not somebody_asks(night)


def test_only_the_phone_that_has_a_name_can_give_it_up(night):
    ann, bea = joined(night, "p1"), joined(night, "p2")
    bea.open(night.link("room")).post("give-up", player="p1")
    bea.post("name", player="p3", instead_of="p1")
    assert "Waiting for the host" in bea.text and ann.plays_as == "Ann"


def test_a_personal_link_goes_to_the_first_to_tap_and_not_to_the_first_to_open_it(night):
    link = night.link("p1")
    preview, first, second = (Phone(night, link) for _ in range(3))
    assert "Play as Ann" in second.text
    first.post("name")
    second.post("name")
    assert [phone.plays_as for phone in (preview, first, second)] == [None, "Ann", None]
    assert "Waiting for the host" in second.text and somebody_asks(night)
    assert link.rsplit("/", 1)[1] not in second.text
    assert first.open(link).address.path.endswith("/me/pad")
    night.do("start_round")
    assert night.send("roll", key=night.key("p1"), table=1, seat=1).status_code == 200


def test_after_a_yes_the_old_link_opens_only_on_the_new_phone(night):
    link = night.link("p1")
    old, new = Phone(night, link), Phone(night, link)
    old.post("name")
    new.post("name")
    answer(night, new.token)
    assert "has let you in" in new.reload()
    new.post("name")
    assert new.open(link).address.path.endswith("/me/pad")
    assert "no longer works" in old.open(link).text and old.plays_as is None


def test_a_personal_link_opens_no_other_name_and_not_the_list(night):
    phone = Phone(night, night.link("p1"))
    for path in ("join", "join/link/2", "join/link/0", "join/link/99"):
        assert phone.http.get(f"{night.base}/{path}").status_code == 401
    assert "no longer works" in phone.open(f"/go/{night.code}/player1-{'a' * 24}").text


def test_online_guests_are_sent_to_the_host_and_never_to_a_speaker(server):
    night = server.night(4, dice="app")
    key = {"Authorization": f"Bearer {night.key('p1')}"}
    server.http.cookies.clear()
    answers = [
        server.http.get(f"{night.base}/me/pad", headers=key),
        server.http.get(f"{night.base}/screen", headers=key),
        server.http.get(f"/go/{night.code}/nonsense"),
        server.http.post(f"/api/nights/{night.code}/commands", json={"do": "start_round"}, headers=key),
        night.form("/me/hand", night.key("p1"), up="yes"),
    ]
    for answer in answers:
        assert "the host" in answer.text and "Speaker" not in answer.text

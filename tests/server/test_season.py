import io
import json
import re

from pypdf import PdfReader
from python_calamine import CalamineWorkbook

from tests.support.server import Night, Server


def sheet(server, name):
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(server.http.get("/host/groups/1/season.xlsx").content))
    return workbook.get_sheet_by_name(name).to_python()


def test_a_group_plays_twice_and_a_new_name_is_a_correction_or_a_substitute(own_server):
    first = own_server.night(["Ann", "Bea", "=Cora", "Dot"], games=1, movement="ladder")
    first.do("update_player", player="p4", stays_at=1)
    first.do("start_round")
    first.do("result", table=1, winners=["p1", "p3"], buncos=["p1", "p1"])
    first.do("end_round")

    second = again(own_server, first)
    assert second.file().splitlines()[0] == first.file().splitlines()[0]
    ids = {guest["name"]: id for id, guest in second.summary()["players"].items()}
    assert [line["name"] for line in second.commands("add_player") if line["stays_at"]] == ["Dot"]
    for was, now, answer in (("Ann", "Anne", 0), ("Bea", "Sue", 1)):
        asked = second.form("/speaker/guest", player=ids[was], name=now).json()
        second.form("/speaker/guest", player=ids[was], name=now, **asked["choices"][answer]["fields"])
    second.do("start_round")
    second.do("result", table=1, winners=[ids["Ann"], ids["Bea"]])
    second.do("end_round")
    assert sheet(own_server, "Season")[1:] == [
        ["Anne", 2, 2, 2, 0, 2, 0, 1, 1],
        ["=Cora", 2, 2, 1, 1, 0, 0, 0.5, 0],
        ["Sue", 1, 1, 1, 0, 0, 0, 1, 0],
        ["Bea", 1, 1, 0, 1, 0, 0, 0, 0],
        ["Dot", 2, 2, 0, 2, 0, 0, 0, 0],
    ]
    assert len(sheet(own_server, "Nights")) == 9
    assert "2 Buncos" in own_server.http.get("/host/groups/1").text

    third = again(own_server, second)
    dot = re.search(r'person=(\w+)" aria-label="Edit Dot"', own_server.http.get("/host/groups/1").text)[1]
    own_server.http.post(
        "/host/groups/1/person", data={"person": dot, "name": "Dottie", "footing": "regular", "hosts": "yes"}
    )
    assert {guest["name"] for guest in third.summary()["players"].values()} == {"Anne", "Bea", "=Cora", "Dottie"}
    [page] = PdfReader(io.BytesIO(own_server.http.post("/host/groups/1/schedule").content)).pages
    assert page.extract_text().count("Dottie") >= 12 and "=Cora" in page.extract_text()


def again(server, night):
    return Night(server, server.http.post(f"/host/nights/{night.code}/again").json()["go"].split("/")[2])


def pass_on(giver, taker, change=bytes):
    file = change(giver.http.get("/host/groups/1/file").content)
    return taker.http.post("/host/restore", files={"file": ("group", file)}).json()


def test_a_groups_file_must_be_whole_and_what_it_changed_stays_on_the_page(own_server, tmp_path):
    planned = again(own_server, own_server.night(4))
    with Server(tmp_path / "other") as other:
        assert "file is missing" in pass_on(own_server, other, lambda file: file[:-400])["error"]["message"]
        assert "Your nights" not in other.http.get("/host").text
        as_notepad_saves_it = pass_on(own_server, other, lambda f: f.decode().replace("\n", "\r\n").encode("utf-16"))
        assert "2 nights and" in as_notepad_saves_it["say"]
        Night(other, planned.code).play(2)
        planned.do("decorate", colour="teal")
        pass_on(other, own_server)
        assert planned.summary() == Night(other, planned.code).summary()
        assert "nothing new" in pass_on(other, own_server)["say"]
        own_server.restart()
        page = own_server.http.get("/host/groups/1").text
        assert "2 rounds played" in page and "is under Deleted nights" in page
        replaced = re.search(r"nights/(\w+)/bring-back", own_server.http.get("/host/restore").text)[1]
        own_server.http.post(f"/host/nights/{replaced}/bring-back")
        assert own_server.http.get("/host/groups/1").text.count('class="dated"') == 2
        assert "offer-" not in own_server.http.get("/host").text


def test_a_night_can_be_added_to_a_season_and_taken_out(own_server):
    again(own_server, own_server.night(4))
    loose = own_server.night(4)
    loose.play()
    loose.do("pay", cents=500)
    assert "the same people?" in own_server.http.post("/host/groups/1", data={"night": loose.code}).json()["ask"]
    own_server.http.post("/host/groups/1", data={"night": loose.code, "same": "yes"})
    assert len(sheet(own_server, "Season")) == 5
    loose.play()
    assert sheet(own_server, "Season")[1][2] == 2
    assert "$5 out of the group's kitty" in own_server.http.post(f"/host/nights/{loose.code}/delete").json()["ask"]
    own_server.http.post("/host/groups/1", data={"night": loose.code, "out": "yes"})
    assert (len(sheet(own_server, "Season")), sheet(own_server, "Kitty")[-1][2]) == (1, 5)
    own_server.http.post("/host/groups/1", data={"night": loose.code, "leave": "yes"})
    assert sheet(own_server, "Kitty")[-1][2] == 0


def test_the_forecast_answers_for_this_night(own_server):
    def forecast(night):
        return json.loads(night.form("/speaker/plan").text.splitlines()[-1])["html"]

    rules = {"games": 1, "targets": [1], "bell_at": 3}
    assert "we guessed 12 guests" in forecast(own_server.night(0, **rules))
    hall = forecast(own_server.night(48, **rules))
    assert all(words in hall for words in ("For 48 guests", "12 tables", "pencils", "a bell", "foam die"))
    assert "dice" not in forecast(own_server.night(4, dice="app", **rules))

    lines = [{"format": "bunco-night", "version": 1, "rules": rules | {"games": 3}}]
    for minute in (0, 10, 20):
        lines += [{"do": "start_round", "on_paper": True, "at": f"2026-03-14T19:{minute:02}:00Z"}, {"do": "end_round"}]
    played = own_server.http.post("/api/nights", content="\n".join(map(json.dumps, lines))).json()["code"]
    own_pace = forecast(again(own_server, Night(own_server, played)))
    assert "about <b>30 min</b>" in own_pace and "own pace" in own_pace

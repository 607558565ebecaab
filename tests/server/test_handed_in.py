"""A sheet that is handed in belongs to the phone that sent it, whatever name is on it."""

import html
import json
import re

import httpx

from tests.support.server import bearer


def with_no_list(server, *buncos):
    night = server.night(0, games=3, prizes=["most_wins", "most_buncos"])
    for number in range(18):
        night.do("start_round", on_paper=True)
        for name in buncos if number == 0 else ():
            assert night.form("/speaker/bunco", name=name, round=0, again="new").is_success
        night.do("end_round")
    night.do("buncos_caught", all=True)
    return night


def hand_in(night, name, wins, buncos=0):
    """From a phone of its own."""
    with httpx.Client(base_url=night.server.local, headers=bearer(night.key("room")), trust_env=False) as phone:
        totals = {"name": name, "wins": wins, "losses": 18 - wins, "buncos": buncos, "whose": "other"}
        assert phone.post(f"{night.base}/join/claim", data=totals).is_success


def answering(night, path, *labels, **fields):
    for label in labels:
        choices = night.form(path, **fields).json()["choices"]
        fields |= next(choice["fields"] for choice in choices if choice["label"].startswith(label))
    answer = night.form(path, **fields)
    assert answer.is_success, answer.text


def test_totals_under_a_mistyped_name_can_be_removed(server):
    night = server.night(0)
    night.do("start_round", on_paper=True)
    night.do("end_round")
    night.do("end_night")
    with httpx.Client(base_url=server.local, headers=bearer(night.key("room")), trust_env=False) as phone:
        phone.post(f"{night.base}/join/claim", data={"name": "Ann Tpyo", "wins": 1, "losses": 0, "buncos": 0})
        (address,) = re.findall(r'data-post="([^"]+)"[^>]*>Wrong name', phone.get(f"{night.base}/join").text)
        assert "Ann Tpyo" in night.page("/speaker/paper")
        phone.post(address, data={"name": "Ann Tpyo"})
    assert "Ann Tpyo" not in night.page("/speaker/paper")


def to_accept(night):
    """The forms of the Accept buttons, best sheet first."""
    buttons = re.findall(r'speaker/claims"\s+data-fields="(.*?)"', night.page("/speaker/paper"))
    return [json.loads(html.unescape(button)) for button in dict.fromkeys(buttons)]


def sheets(night):
    return [(each["name"], each["wins"], each["buncos"]) for each in night.summary()["players"].values()]


def test_two_marys_each_keep_their_sheet(server):
    night = with_no_list(server)
    for name, wins in (("Mary", 9), ("Mary", 15), ("Joan", 12)):
        hand_in(night, name, wins)
    answering(night, "/speaker/claims", **to_accept(night)[2])
    assert to_accept(night)[0]["accept"].startswith("15 wins")
    answering(night, "/speaker/claims", "Somebody else", **to_accept(night)[0])
    assert sheets(night) == [("Mary", 9, 0), ("Mary", 15, 0)]


def test_typing_in_a_name_discards_no_sheet_unless_the_speaker_says_that_it_is_the_same(server):
    night = with_no_list(server)
    hand_in(night, "Pat Lee", 15)
    answering(night, "/speaker/paper", "No, somebody else", name="Pat Lee", wins=9, losses=9, buncos=0)
    assert len(to_accept(night)) == 1
    answering(night, "/speaker/paper", "Yes, the guest", "Somebody else", name="Pat Lee", wins=14, losses=4, buncos=0)
    assert (to_accept(night), sheets(night)) == ([], [("Pat Lee", 9, 0), ("Pat Lee", 14, 0)])


def test_a_sheet_keeps_recorded_buncos_if_the_speaker_says_so_and_gives_the_whole_name(server):
    night = with_no_list(server, "Sue", "Sue")
    hand_in(night, "Sue Ray", 15)
    answering(night, "/speaker/claims", "Sue, who rolled 2 Buncos", "Keep 2 Buncos", **to_accept(night)[0])
    assert sheets(night) == [("Sue Ray", 15, 2)]


def test_typing_the_total_that_the_app_had_settles_a_sheet(server):
    night = with_no_list(server, "Carol")
    hand_in(night, "Carol", 9, buncos=5)
    answering(night, "/speaker/paper", claim=to_accept(night)[0]["claim"], name="Carol", wins=9, losses=9, buncos=1)
    assert (to_accept(night), sheets(night)) == ([], [("Carol", 9, 1)])


def test_a_second_sheet_from_one_phone_replaces_the_first_only_if_she_says_so(server):
    night = with_no_list(server)
    with httpx.Client(base_url=night.server.local, headers=bearer(night.key("room")), trust_env=False) as phone:

        def send(wins, **answer):
            totals = {"name": "Sue", "wins": wins, "losses": 18 - wins, "buncos": 0}
            return phone.post(f"{night.base}/join/claim", data=totals | answer).json()

        send(9)
        assert "Is this the same score sheet?" in send(12)["ask"]
        assert "Add an initial" in send(12, whose="friend")["error"]["message"]
        assert to_accept(night)[0]["accept"].startswith("9 wins")
        send(12, whose="again")
    assert [each["accept"][:7] for each in to_accept(night)] == ["12 wins"]


def test_the_foam_die_does_not_go_unasked_to_a_namesake_of_a_sheet_from_a_phone(server):
    night = with_no_list(server, "Sue")
    hand_in(night, "Sue", 9)
    assert night.form("/speaker/foam-die", name="Sue").json()["ask"] == "Who is Sue?"

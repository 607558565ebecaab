"""The link in a group's reminder."""

import html
import re

import httpx

from bunco.running.guests.door import NEW
from tests.support.server import bearer
from tests.support.shared import reply_key

NAMES = ["Ann", "Bea", "Cora", "Dot", "Edie", "Flo", "Gail", "Ann"]


class Replies:
    def __init__(self, host, night):
        self.host, self.night, self.key = host, night, reply_key(night)
        self.ids = dict(map(reversed, re.findall(r'who=([^"]+)">\s*<span><b>([^<]+)', self.page())))

    def page(self, query=""):
        return html.unescape(self.host.http.get(f"{self.night.base}/reply{query}", headers=bearer(self.key)).text)

    def say(self, name, answer, **more):
        return self.night.form("/reply", self.key, who=self.ids[name], answer=answer, **more)

    def seated(self):
        players = self.night.summary()["players"]
        return sorted(players[id]["name"] for seats in self.night.seating() for id in seats if id)


def test_the_list_and_the_seats_follow_each_reply_and_each_change_of_mind(shared):
    host = shared.host()
    group, night = host.group(NAMES)
    replies = Replies(host, night)
    for _ in range(2):  # a double tap
        replies.say("Ann (2)", "away")
        replies.say("Bea", "sub", sub="Sue")
        replies.say("Cora", "coming")
    assert replies.seated() == ["Ann", "Cora", "Dot", "Edie", "Flo", "Gail", "Sue"]
    said = re.findall(r'<span class="soft">(.*?)</span>', replies.page())
    assert said[:5] == ["No answer yet", "Can't come", "Can't come. Sub: Sue", "✓ Coming", "No answer yet"]
    assert "Sub: Sue" in night.page("/speaker/invite") and "Sue" in host.http.get(f"/host/groups/{group}").text
    for taken in ("Sue", "Cora"):
        assert "already playing" in replies.say("Dot", "sub", sub=taken).text
    assert "let Sue know" in replies.say("Bea", "sub", sub="Tess").text
    replies.say("Dot", "away")
    replies.say("Dot", "none")
    assert "Undo this answer" not in replies.page(f"?who={replies.ids['Dot']}")
    assert "won't know which to tap" in night.page("/speaker/invite")
    assert f'id="open-the-night" href="{night.base}/speaker"' in host.http.get(f"/host/groups/{group}").text
    assert "Sue" not in replies.seated()
    replies.say("Bea", "coming")
    replies.say("Ann (2)", "coming")
    assert replies.seated() == sorted(NAMES)
    night.do("start_round")
    assert replies.say("Dot", "away").status_code == 409
    assert "already started" in replies.page()


def test_a_sub_whom_the_host_named_gives_way_when_the_regular_can_come_after_all(shared):
    host = shared.host()
    _, second = host.group(NAMES)
    bea = Replies(host, second).ids["Bea"]
    fields = {"date": "2031-04-03", "away": bea, f"for:{bea}": "Sue", "another": "yes"}
    code = host.http.post(f"/host/nights/{second.code}/again", data=fields).json()["go"].split("/")[2]
    replies = Replies(host, type(second)(host, code))
    assert "Sub: Sue" in replies.page()
    replies.say("Bea", "coming")
    assert replies.seated() == sorted(NAMES)


def test_one_who_has_paid_keeps_her_payment_and_loses_her_seat(shared):
    host = shared.host()
    _, night = host.group(NAMES)
    night.do("set_rules", rules={"fee": 500})
    bea = next(id for id, each in night.summary()["players"].items() if each["name"] == "Bea")
    night.do("pay", player=bea, cents=500)
    replies = Replies(host, night)
    replies.say("Bea", "away")
    assert "Bea" not in replies.seated() and "refund" in night.page("/speaker/money")
    replies.say("Bea", "coming")
    assert replies.seated() == sorted(NAMES) and night.summary()["money"]["taken"] == 500
    assert bea in night.summary()["players"] and "no longer on the guest list" not in night.page("/speaker/money")


def test_replies_agree_with_what_the_host_has_done_by_hand(shared):
    host = shared.host()
    group, night = host.group(NAMES)
    replies = Replies(host, night)

    def id_of(name):
        return next(id for id, each in night.summary()["players"].items() if each["name"] == name)

    replies.say("Bea", "away")
    night.do("add_player", player="typed", name="Bea")
    assert "same person" in replies.say("Bea", "coming").json()["ask"]
    replies.say("Bea", "coming", same="yes")
    night.do("add_player", player="sue", name="Sue")
    replies.say("Cora", "sub", sub="Sue")
    assert replies.seated() == ["Ann", "Ann", "Bea", "Dot", "Edie", "Flo", "Gail", "Sue"]

    night.do("remove_player", player="sue")
    replies.say("Dot", "sub", sub="Sue")
    replies.say("Cora", "coming")
    night.form("/speaker/guest", player=id_of("Edie"), name="Tess", who=NEW)
    assert "Sub: Tess" in replies.page()
    host.http.post(f"/host/groups/{group}/people", data={"name": "Edith", "footing": "regular"})
    edith = Replies(host, night).ids["Edith"]
    host.http.post(f"/host/groups/{group}/same", data={"person": replies.ids["Edie"], "into": edith, "agreed": "yes"})
    Replies(host, night).say("Edith", "coming")
    assert replies.seated() == ["Ann", "Ann", "Bea", "Cora", "Edith", "Flo", "Gail", "Sue"]
    assert "Tess" not in replies.page(f"?who={edith}")


def test_the_link_opens_nothing_else_and_can_be_replaced(shared):
    host = shared.host()
    _, night = host.group()
    key = reply_key(night)
    for path in ("/speaker", "/screen", "/join", "/me", "/door"):
        assert host.http.get(night.base + path, headers=bearer(key)).status_code == 403
    assert night.send("start_round", key=key).status_code == 403
    assert night.form("/reply", night.key("p1")).status_code == 403
    night.form("/speaker/keys", tag="reply")
    assert night.form("/reply", key).status_code == 401


def test_the_next_host_is_called_from_her_dice_and_a_guest_is_not(shared):
    host = shared.host()
    group, night = host.group()
    night.do("set_rules", rules={"dice": "app"})
    me, friend, *_ = night.summary()["players"]
    night.form("/me/hand", key=night.key(friend), up="yes")

    def is_called(*keys):
        cookies = "; ".join(f"bunco-{number}={key}" for number, key in enumerate((night.key(me), *keys)))
        return (
            "A friend needs you"
            in httpx.get(f"{shared.local}{night.base}/me", headers={"Cookie": cookies}, trust_env=False).text
        )

    assert (is_called(host.group_key(group)), is_called()) == (True, False)
    assert host.http.get("/host").text.count("Get ready for") == 1

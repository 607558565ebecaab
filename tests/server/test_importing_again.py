"""A night keeps the host's answers about its guest lists, and knows which row brought each guest."""

import json
import sqlite3
from contextlib import closing

from tests.support.lists import Preview
from tests.support.server import Night, Server

ANN, BO, CY, PLUS, MARY = "Ann Lee", "Bo Ray", "Cy Orr", "Guest of Ann Lee", "Mary Lee"
EVENT = {"kind": "event"}


def sent(source):
    preview = source if isinstance(source, Preview) else Preview(source)
    return {"names": preview.source, "choices": json.dumps(preview.choices)}


def door(night):
    return [sheet["name"] for sheet in night.summary()["players"].values()]


def new_night(server, source):
    answer = server.http.post("/host/nights", data=EVENT | sent(source))
    assert answer.status_code == 200, answer.text
    return Night(server, answer.json()["go"].split("/")[2])


def again(night, source):
    answer = night.form("/speaker/guests", **sent(source))
    assert answer.status_code == 200, answer.text
    return door(night)


def test_a_list_with_an_open_question_is_not_saved(server):
    night, fields = server.night(0), sent("Name,Status\nAnn Lee,Going\nBo Ray,Invited")
    for answer in (server.http.post("/host/nights", data=EVENT | fields), night.form("/speaker/guests", **fields)):
        assert "Which of these mean they're coming?" in answer.json()["error"]["message"]
    assert door(night) == []


def test_answers_from_the_first_page_outlast_a_restart_and_hold_no_address(tmp_path):
    first = "Name,Email,Ticket type\nAnn Lee,ann@example.org,Player\nBo Ray,bo@example.org,Cheering Section"
    preview = Preview(first).answer("Cheering", "Doesn't").retype(2, "Ann B. Lee ann@example.org 555-010-0100")
    preview.choices["role ann@example.org"] = "555-010-0100"
    with Server(tmp_path) as server:
        night = new_night(server, preview)
        server.restart()
        later = "Ticket type,Name,Email\nPlayer,Cy Orr,\n"
        later += "Cheering Section,Bo Ray,bo@example.org\nPlayer,Ann Lee,ann@example.org"
        assert again(night, later) == ["Ann B. Lee", CY]
        file = night.file().decode()
    with closing(sqlite3.connect(tmp_path / "bunco.db")) as database:
        everything = "".join(database.iterdump())
        (notes,) = database.execute("select notes from nights").fetchone()
    assert "example.org" not in everything
    assert "010-0100" not in everything
    assert json.loads(notes)["list_answers"]["salt"] not in file


def test_companions_and_a_split_row_stay_as_she_left_them(server):
    text = "Name,Quantity,Paid\nAnn Lee,1,$50\nTom & Jerry,0,$50"
    night = server.night(0)
    preview = Preview(text).role("Quantity", "extra").retype(3, "Tom Fox; Jerry Fox")
    assert again(night, preview) == [ANN, PLUS, "Tom Fox", "Jerry Fox"]
    assert again(night, text.replace("\n", "\nCy Orr,0,\n", 1)) == [ANN, PLUS, "Tom Fox", "Jerry Fox", CY]
    assert again(night, "Name,Quantity,Status\nTom & Jerry,0,Cancelled") == [ANN, PLUS, CY]


def test_of_two_namesakes_the_one_who_cancelled_is_removed(server):
    text = "Order #,Name,Status\n71,Mary Lee,Paid\n72,Mary Lee,Paid"
    for later in ("72,Mary Lee,Paid\n71,Mary Lee,Cancelled", "71,Mary Lee,Cancelled"):
        night = server.night(0)
        assert again(night, Preview(text).answer("more than once", "Another")) == [MARY, MARY]
        again(night, f"Order #,Name,Status\n{later}")
        assert list(night.summary()["players"]) == ["p2"]


def test_a_pasted_name_does_not_cancel_a_companion(server):
    night = new_night(server, "Order #,Name,Quantity,Total\n71,Ann Lee,2,$50")
    assert again(night, "Ann Lee - paid\nBo Ray\nCy Orr") == [ANN, PLUS, BO, CY]


def test_with_no_check_in_new_guests_are_seated_and_the_cancelled_are_not(server):
    rows = "Name,Status\nAnn Lee,Going\nBo Ray,Going\nCy Orr,Going\nDi Fox,Going"
    night = new_night(server, rows)
    again(night, rows.replace("Bo Ray,Going", "Bo Ray,Cancelled") + "\nEd Orr,Going\nFlo Orr,Going")
    seated = {night.sheet(player)["name"] for table in night.seating() for player in table if player}
    assert seated == {ANN, CY, "Di Fox", "Ed Orr", "Flo Orr"}


def test_a_cancelled_guest_whom_she_kept_is_kept_again(server):
    night = new_night(server, "Name,Status\nAnn Lee,Going\nBo Ray,Going")
    preview = Preview("Name,Status\nAnn Lee,Going\nBo Ray,Cancelled")
    preview.choices["guest cancelled p2"] = "no"
    assert again(night, preview) == again(night, preview.source) == [ANN, BO]
    preview.choices["guest cancelled p2"] = "yes"
    assert again(night, preview) == [ANN]


def test_a_row_counter_is_not_a_booking(server):
    night = new_night(server, "Ticket #,Name\n1,Ann Lee\n2,Bo Ray\n3,Cy Orr")
    assert again(night, "Ticket #,Name\n1,Ann Lee\n2,Cy Orr\n3,Di Fox") == [ANN, BO, CY, "Di Fox"]


def test_a_night_without_the_salt_goes_by_names_and_then_by_bookings(server):
    """One that was restored from its file, and one whose guests came before there were bookings."""
    text = "Email,Name,Status\nm@example.org,Mary Lee,Going\nn@example.org,Mary Lee,Going\na@example.org,Ann Lee,Going"
    restored = Night(server, server.http.post("/api/nights", content=new_night(server, text).file()).json()["code"])
    for night in (restored, server.night([MARY, MARY, ANN])):
        assert again(night, text) == [MARY, MARY, ANN]
        again(night, "Email,Name,Status\nn@example.org,Mary Lee,Cancelled")
        assert list(night.summary()["players"]) == ["p1", "p3"]

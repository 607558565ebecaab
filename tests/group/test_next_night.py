"""A group's next night, its date, and what tells the group of it."""

import time
from datetime import UTC, date, datetime, timedelta

import pytest

from bunco.game.state.night import Night
from bunco.group import edits, next_night
from bunco.group.schedule import days_to_come, year_ahead
from bunco.printing.calendar_file import calendar_file
from bunco.running.notes import Notes
from bunco.running.setup.when import day_of, reminder
from tests.support.groups import edited, group_of, ids
from tests.support.running import Evening, after_a_round, refusal_of


def titled(title, **look):
    evening = after_a_round(4)
    evening.do("decorate", title=title, **look)
    return evening


@pytest.mark.parametrize(
    ("title", "days", "then", "day"),
    [
        ("January Bunco", ["2027-01-12"], "February Bunco", "2027-02-09"),
        ("Bunco, December 2026", ["2026-12-31"], "Bunco, January 2027", "2027-01-28"),
        ("May’s place", ["2027-01-05", "2027-01-19"], "May’s place", "2027-02-02"),
        ("OCTOBER", ["2026-10-06"], "JANUARY", "2027-01-05"),
    ],
)
def test_the_title_and_the_date_move_on(title, days, then, day):
    group = group_of(*(titled(title) for _ in days), days=list(map(date.fromisoformat, days)))
    suggested = next_night.suggestion(group, today=date(2027, 1, 1))
    assert (suggested.title, str(suggested.day)) == (then, day)


@pytest.mark.parametrize(
    ("days", "then"),
    [
        (["2027-05-27", "2027-06-24"], ["2027-07-29", "2027-08-26", "2027-09-30"]),
        (["2027-04-29", "2027-05-27", "2027-06-24"], ["2027-07-29", "2027-08-26", "2027-09-30"]),
        (["2027-04-22", "2027-05-27", "2027-06-24"], ["2027-07-22", "2027-08-26", "2027-09-23"]),
    ],
)
def test_the_last_thursday_stays_the_last_and_the_fourth_the_fourth(days, then):
    coming = days_to_come(list(map(date.fromisoformat, days)), date(2027, 1, 1))
    assert [str(next(coming)) for _ in then] == then


def test_hosting_goes_on_from_the_last_host_who_has_a_turn():
    hosts = [("P2", "2 Elm St"), ("p1", "1 Oak St"), ("The hall", None)]
    evenings = [titled("T", host=host, place=place) for host, place in hosts]
    for evening in evenings[1:]:
        for name, id in ids(group_of(evenings[0])).items():
            evening.do("update_player", player=name.lower(), member=id)
    group = group_of(*evenings)
    group = edited(group, edits.all_take_turns(group))
    group = edited(group, edits.host_sooner(group, ids(group)["P4"]))
    suggested, year = next_night.suggestion(group, date(2027, 4, 1)), year_ahead(group, date(2027, 4, 1))
    assert (suggested.host, suggested.place, len(year)) == ("P2", "2 Elm St", 12)
    assert [night.host for night in year[:5]] == ["P2", "P4", "P3", "P1", "P2"]


def test_the_reminder_ends_in_the_groups_own_words():
    assert "substitute" not in reminder(titled("T").night)
    assert reminder(titled("T").night, "Find your own sub!").endswith(". Find your own sub!")


def test_it_starts_from_the_regulars_with_the_look_the_rules_and_the_cause():
    last = after_a_round(4, games=2, movement="ladder")
    last.do("decorate", colour="teal", gifts={"most_wins": "Jam"}, donors={"most_wins": "Al"}, goal=5000)
    last.do("sponsor", sponsor="s", name="Rose Salon")
    last.do("set_raffles", raffles=[{"id": "a", "name": "50/50", "half_of": "50/50"}, {"id": "b", "name": "Wine"}])
    last.do("update_player", player="p1", stays_at=1)
    last.do("add_player", player="missed", name="Missed Once", here=False)
    last.do("add_player", player="sub", name="Sue Sub", walk_in=True)
    group = group_of(last)
    people = ids(group)
    assert [member.name for member in group.regulars] == ["Missed Once", "P1", "P2", "P3", "P4"]
    assert [member.name for member in group.substitutes] == ["Sue Sub"]
    assert refusal_of(next_night.subs_for, group, "n", {people["P2"]: "p3"}, {}.get) == "malformed"

    playing = next_night.who_plays(
        group, next_night.subs_for(group, "n", {people["P2"]: "sue sub", people["P3"]: ""}, {}.get)
    )
    plan = next_night.NextNight("n", "Next", {"host": "P4"}, playing)
    opening = next_night.opening(last.night, Notes(pause=30, break_after=1), plan)
    again = Evening(0)
    again.night = Night.opened(opening.header)
    again.press(opening)
    night = again.night
    assert {p.name: p.stays_at for p in night.present} == {"Missed Once": None, "P1": 1, "P4": None, "Sue Sub": None}
    assert all(guest.member == people[guest.name] for guest in night.present)
    assert (night.rules, opening.notes, len(night.coming)) == (last.night.rules, Notes(pause=30), 1)
    assert night.details._replace(sponsors={}) == last.night.details._replace(title="Next", host="P4", sponsors={})
    assert ([each.name for each in night.raffles], list(night.details.sponsors)) == (["50/50"], ["s"])


@pytest.fixture
def in_auckland(monkeypatch):
    monkeypatch.setenv("TZ", "NZDT-13")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


def test_the_day_is_the_local_day_of_play_unless_the_host_says_otherwise(in_auckland):
    planned, typed_in_later = Evening(4, False), Evening(4, False)  # at 19:00 UTC on March 14
    planned.do("decorate", date="2026-03-20")
    typed_in_later.do("decorate", date="2026-02-10")
    assert day_of(planned.night) == date(2026, 3, 20)
    for evening in (planned, typed_in_later):
        evening.send({"do": "start_round", "on_paper": True})
    assert (day_of(planned.night), day_of(typed_in_later.night)) == (date(2026, 3, 15), date(2026, 2, 10))
    planned.do("decorate", date="2026-03-14")
    assert day_of(planned.night) == date(2026, 3, 14)
    assert planned.refusal("decorate", date="2026-02-30") == planned.refusal("decorate", time="7pm") == "malformed"


def test_a_wrong_clock_does_not_outrank_the_planned_date():
    evening = Evening(4, False)
    evening.do("decorate", date="2033-02-24")
    evening.do("start_round")
    assert day_of(evening.night) == date(2033, 2, 24)


def test_a_calendar_file_keeps_text_as_text():
    evening = titled("Dice; wine, \\ " + "é" * 60, date="2027-02-09", time="19:30", host="Ann", place="1 Oak St")
    now, about = datetime(2027, 1, 1, tzinfo=UTC), reminder(evening.night)
    file = calendar_file(evening.night, date(2027, 2, 9), timedelta(hours=-6), "x", now, about)
    assert max(map(len, file.split(b"\r\n"))) <= 75
    lines = file.decode().replace("\r\n ", "").split("\r\n")
    assert {"DTSTART:20270210T013000Z", "LOCATION:1 Oak St", "SUMMARY:Dice\\; wine\\, \\\\ " + "é" * 60} <= set(lines)
    assert "February 9 at 7:30 pm. Ann is hosting." in "".join(lines)


def test_a_month_in_a_charitys_name_is_not_a_date():
    assert next_night.group_name("March of Dimes Bunco, March 2027") == "March of Dimes Bunco"

from typing import get_args

import pytest

from bunco.views.guest.big_screen import prizes, rounds, slides
from bunco.views.guest.big_screen.screen import big_screen
from bunco.web.http.assets import WEB
from tests.support.running import Evening, adding, after_a_round

JOIN = "http://laptop/join"
WIFI = ("Hall", "secret")


def shown(evening, later=0, other_devices=True, **notes):
    return big_screen(evening.now(**notes)._replace(other_devices=other_devices), evening.time / 1000 + later, JOIN)


def kinds(view):
    return list(dict.fromkeys(slide.kind for slide in view.stage.slides))


def listed(evening, **notes):
    return [[seat.label for seat in page.seats] for page in slides.seat_slides(evening.now(**notes))]


@pytest.mark.parametrize(
    ("template", "types"),
    [
        ("rounds", get_args(rounds.RoundStage)),
        ("prizes", (*get_args(prizes.PrizeStage), prizes.RaffleDrawn)),
        ("slides", get_args(slides.Slide)),
    ],
)
def test_every_stage_and_slide_has_its_macro(template, types):
    text = (WEB / "templates" / "big_screen" / f"{template}.html").read_text("utf-8")
    assert [each for each in types if f"macro {each._field_defaults['kind']}(" not in text] == []


def test_a_round_goes_from_the_seats_to_the_race_the_bell_and_the_seats_again():
    evening = Evening(start=False)
    assert kinds(shown(evening)) == ["seats", "how_to_play"]
    evening.do("start_round")
    assert shown(evening).stage.kind == "rolling"
    evening.roll("mini")
    assert [lane.points for lane in shown(evening).stage.lanes] == [5, 0]
    evening.do("bell")
    assert shown(evening).is_ringing
    between = shown(after_a_round())
    assert (kinds(between), between.panel.game[:5], between.panel.round) == (["seats"], "Next:", "Round 2")


def test_on_paper_the_bell_gives_way_to_the_next_round_or_to_adding_up():
    evening = Evening(0, games=1, targets=[1, 2])
    evening.send({"do": "start_round", "on_paper": True}, {"do": "bell"})
    assert (shown(evening).stage.waiting, shown(evening).panel.target) == ("Then change tables", 1)
    moving = shown(evening, later=30)
    assert (moving.stage.kind, moving.panel.target, moving.is_ringing) == ("change_tables", 2, False)
    evening.send({"do": "end_round"}, {"do": "start_round", "on_paper": True}, {"do": "bell"})
    assert shown(evening, later=30).stage.kind == "add_up"


def test_guests_are_shown_how_to_join_if_phones_join():
    view = shown(Evening(start=False), wifi=WIFI)
    assert "scan to follow along" in view.panel.scan.words and "wifi" in kinds(view)
    assert [entry.value for entry in view.footer.entries] == list(WIFI)
    assert shown(Evening(204, start=False)).panel.scan.words == "Scan to find your seat"


@pytest.mark.parametrize(
    "night",
    [
        {"scoring": "paper"},
        {"scoring": "head_table"},
        {"other_devices": False},
        {"no_speaker": True, "phones_at_home": False},
    ],
)
@pytest.mark.parametrize("guests", [0, 8])
def test_other_nights_show_no_link_and_no_wifi(night, guests):
    view = repr(shown(Evening(guests, start=False), wifi=WIFI, **night))
    assert JOIN not in view and "Hall" not in view


def test_a_paper_night_shows_its_link_and_wifi_once_sheets_can_be_handed_in():
    evening = Evening(0, games=1, targets=[1])
    evening.paper_rounds(1)
    stage = shown(evening, scoring="paper", wifi=WIFI).stage
    assert (stage.kind, stage.link, stage.wifi[:2]) == ("hand_in", JOIN, WIFI)
    assert shown(evening, scoring="paper", other_devices=False).stage.kind == "drumroll"


def test_the_last_winner_stays_up_before_all_the_winners_are_shown():
    evening = after_a_round(games=1, targets=[1], prizes=[{"id": "door", "name": "Door", "for": "draw"}])
    assert shown(evening).footer.entries == [("Door", "?")]
    evening.do("award", prize="door")
    assert shown(evening).stage.afterword == "Thank you for playing!"
    assert (kinds(shown(evening, later=11)), shown(evening, later=11).footer) == (["winners"], None)


def test_seats_are_listed_by_surname():
    evening = Evening(0)
    evening.send(*adding(["Ann Young", "Zoe Abbott", "Bea Moss"], here=True), {"do": "seat"})
    assert listed(evening) == [["Zoe Abbott", "Bea Moss", "Ann Young"]]


@pytest.mark.parametrize(("players", "lengths"), [(30, [30]), (31, [15, 16]), (64, [21, 21, 22])])
def test_a_draw_lists_everyone_once_on_even_pages(players, lengths):
    pages = listed(Evening(players, start=False))
    assert list(map(len, pages)) == lengths and len({name for page in pages for name in page}) == players


def test_a_large_room_lists_only_the_exceptions_except_in_a_break():
    assert not shown(after_a_round(60)).stage.slides[0].signs
    evening = after_a_round(63)
    assert shown(evening).stage.slides[0].signs and listed(evening) == [[]]
    evening.do("add_player", player="new", name="New")
    assert listed(evening) == [["New"]]
    assert sum(map(len, listed(evening, break_after=1))) == 64


def test_the_latest_buncos_are_this_rounds_newest_first():
    evening = Evening()
    evening.roll("bunco", table=2)
    evening.roll("miss bunco mini")
    evening.roll("miss bunco", table=2)
    assert [bunco[1:] for bunco in rounds.latest_buncos(evening.night)] == [("p6", 2), ("p2", 1), ("p5", 2)]
    assert shown(evening).stage.ringer == f"Bunco! {evening.now().names['p2']}"
    evening.roll("bunco " * 12)
    assert [bunco.player for bunco in rounds.latest_buncos(evening.night)] == ["p2"] * 12
    evening.finish()
    assert shown(evening).cheers == []

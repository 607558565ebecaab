import re

import pytest

from bunco.live.score_news import score_news
from bunco.views.guest.pad import Afterwards, BottomRow, pad_page
from bunco.views.guest.pad_state import Connection, Entry, PadState, Score
from bunco.views.guest.pad_waiting import waiting_page
from bunco.views.guest.phone import Device
from tests.support.node import STATIC
from tests.support.running import Evening, after_a_round


def pad(evening, table=1, **notes):
    connection = Connection(night="NIGHT", key="key", score=score_news(evening.night, table, 1) | {"opening": "o"})
    return pad_page(evening.now(**notes), Device(table=table), connection)


@pytest.mark.parametrize("record", [PadState, Score, Entry])
def test_the_script_declares_the_fields_that_it_is_sent(record):
    declared = re.search(rf"interface {record.__name__} {{(.*?)\n}}", (STATIC / "page/types.d.ts").read_text(), re.S)
    assert set(re.findall(r"^  (\w+)\??:", declared[1], re.M)) == set(record.__annotations__) - {"type"}


def test_the_news_of_a_score_has_the_declared_fields():
    score = pad(Evening()).state["score"]
    assert (set(score), set(score["entries"][0])) == (Score.__required_keys__, Entry.__required_keys__)


def test_real_dice_are_counted_and_the_apps_are_rolled():
    real, online = pad(Evening()), pad(Evening(dice="app"))
    assert (real.bottom_row, real.has_options) == (BottomRow(undo=True, finish=True), True)
    assert (online.bottom_row, online.has_options, online.state["appThrows"]) == (BottomRow(roll=True), False, True)
    assert [team.name for team in real.teams] == ["P1 & P3", "P2 & P4"]


def test_a_table_with_its_result_is_told_where_to_go():
    assert pad(Evening()).afterwards.moves.tables == ["Stay", "Table 2"]
    assert pad(Evening(4)).afterwards == Afterwards(words="Stay here. Change partners.")
    assert pad(Evening(games=1, targets=[1])).afterwards.words.startswith("That was the last round.")


def test_at_home_no_phone_is_sent_to_a_speaker_and_each_leads_to_all_the_tables():
    page = pad(Evening(), table=2, no_speaker=True)
    assert (page.state["words"]["speaker"], page.phone.to_the_room) == ("host", "All tables")


def test_between_rounds_a_table_sees_who_leaves_and_who_comes():
    page = waiting_page(after_a_round().now(), Device(table=1))
    assert [(move.name, move.to) for move in page.moves] == [
        ("P1", "Stays"),
        ("P3", "Stays"),
        ("P2", "Table 2"),
        ("P4", "Table 2"),
    ]
    assert (len(page.coming.pairs), page.to_roll, page.why_nobody_comes) == (2, None, None)


def test_a_table_with_nobody_to_come_is_told_why():
    assert waiting_page(Evening().now(), Device(table=3)).why_nobody_comes == "Nobody plays at this table this round."
    head = waiting_page(Evening(0).now(scoring="head_table"), Device(table=1))
    assert head.why_nobody_comes == "This device counts the head table's points. It will ring the bell at 21."


def test_after_the_last_round_only_the_prizes_show():
    page = waiting_page(after_a_round(games=1, targets=[1]).now(), Device(table=1))
    assert page.ending.heading == "Time for the prizes"
    assert not any((page.moves, page.to_roll, page.coming, page.why_nobody_comes))

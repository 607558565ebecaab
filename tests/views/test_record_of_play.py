from bunco.running.rounds.buncos import BuncoLine, lines_of
from bunco.running.rounds.results import RoundTable
from bunco.views.speaker.buncos import bunco_form, bunco_list
from bunco.views.speaker.history import history_page
from bunco.views.speaker.result import result_form
from bunco.views.speaker.sheets import paper_sheets, standings_page
from tests.support.running import Evening, after_a_round

SECOND_TABLE = RoundTable(game=1, round=1, table=2)


def test_the_list_of_buncos_leaves_out_rounds_that_had_none():
    assert bunco_list(Evening(start=False).now()).add is None
    evening = after_a_round()
    evening.do("start_round")
    evening.roll("bunco", table=2)
    shown = bunco_list(evening.now())
    assert (shown.add.page, [each.at for each in shown.rounds]) == ("bunco?at=1", [1])
    assert shown.rounds[0].rows[0].name == shown.die_holder


def test_a_bunco_is_asked_for_by_name_if_there_is_no_guest_list():
    evening = Evening(0)
    evening.paper_rounds(1)
    form = bunco_form(evening.now(), BuncoLine(0))
    assert (form.guests, form.name_label, form.remove) == ({}, "Who rolled it?", None)


def test_a_buncos_order_is_asked_only_if_its_round_had_another():
    evening = Evening()
    evening.roll("bunco", table=2)
    alone = bunco_form(evening.now(), lines_of(evening.night, 0)[0])
    assert (alone.spots, alone.name_label, "spot-was" in alone.hidden) == ({}, None, False)
    evening.roll("bunco")
    first = bunco_form(evening.now(), lines_of(evening.night, 0)[0])
    assert (list(first.spots.values()), first.hidden["spot-was"]) == (["First", "Last", "I'm not sure"], "1")


def test_history_shows_the_last_round_that_ended_and_offers_earlier_steps():
    assert history_page(Evening().now(), []).round is None
    evening = after_a_round()
    evening.paper_rounds(1)
    page = history_page(evening.now(), evening.story, steps=2)
    assert (page.round.tables, [each.is_shown for each in page.round.games[1]]) == ([], [False, True])
    assert (len(page.steps), page.more_steps) == (2, 8)
    assert history_page(evening.now(), evening.story, 0).round.tables[1].page == "result?game=1&round=1&table=2"


def test_a_table_that_is_playing_sends_its_counts_with_its_winners():
    evening = Evening()
    evening.roll("mini", table=2)
    form = result_form(evening.now(), SECOND_TABLE)
    assert [team.won for team in form.teams] == ["won? They have 5 points", "won? They have 0 points"]
    assert (form.saves_counts_alone, form.pad, [box.value for box in form.rollers[0].boxes]) == (False, 2, ["0", "1"])
    ended = result_form(after_a_round().now(), SECOND_TABLE)
    assert (ended.saves_counts_alone, ended.pad, ended.undo) == (True, None, None)


def test_only_a_long_list_of_sheets_has_a_search_box_and_online_nights_have_no_paper():
    assert (standings_page(Evening().now()).search, standings_page(Evening(28).now()).search) == (None, "")
    assert standings_page(Evening().now()).takes_paper
    assert not standings_page(Evening(start=False, dice="app").now()).takes_paper


def test_a_typed_sheet_that_does_not_add_up_is_doubted():
    assert paper_sheets(Evening().now()) is None
    evening = Evening(start=False)
    evening.paper_rounds(2)
    evening.do("sheet", player="p1", wins=1, losses=0)
    rows = {row.player: row for row in paper_sheets(evening.now()).every.rows}
    assert (rows["p1"].doubt, [box.total for box in rows["p1"].boxes]) == (
        "Wins and losses add up to 1, not 2",
        [1, 0, None],
    )
    assert rows["p2"].doubt is None and standings_page(evening.now()).is_unranked

from datetime import date

from bunco.views.host.again import again_form
from bunco.views.host.group import News, group_page
from bunco.views.host.people import person_page
from tests.support.groups import edited, group_of, night_of
from tests.support.running import Evening, after_a_round


def page_of(group):
    return group_page(1, group, News())


def test_the_standings_appear_once_a_round_has_been_played():
    assert page_of(group_of(Evening(start=False))).standings is None
    standings = page_of(group_of(after_a_round())).standings
    assert standings.rows[0].cells == ["1 of 1", "1", "1", "0", "0", "0", "100%", "0.00"]
    assert (len(standings.bars), standings.left_out) == (6, [])
    assert standings.records[0].holders.endswith(" and 2 more")


def test_rounds_on_paper_are_named_as_left_out():
    evening = after_a_round()
    evening.paper_rounds(1)
    (left_out,) = page_of(group_of(evening)).standings.left_out
    assert left_out.what.startswith("Rounds scored on paper at") and not left_out.only_buncos


def test_the_weekday_is_asked_only_once_it_would_be_used():
    group = group_of(after_a_round())
    meets = page_of(group).meets
    assert (meets.weekdays, meets.weekday) == ({}, group.nights[-1].day.weekday())
    meets = page_of(edited(group, [{"about": "group", "rhythm": "first", "weekday": 3}])).meets
    assert meets.weekdays[meets.weekday] == "Thursday"


def test_a_persons_page_offers_everyone_else_as_the_same_person():
    group = group_of(after_a_round())
    page = person_page(1, group, group.members[0].id)
    assert list(page.others) == [member.id for member in group.members[1:]]
    assert person_page(1, group, "nobody") is None


def test_a_long_list_is_not_asked_who_is_away():
    def form(guests):
        group = group_of(Evening(guests, start=False))
        regulars = [{"about": "person", "person": member.id, "footing": "regular"} for member in group.members]
        return again_form("CODE", None, edited(group, regulars), date(2026, 4, 1))

    assert (form(8).heading, len(form(8).regulars)) == ("Who can't come?", 8)
    assert (form(104).heading, form(104).regulars) == ("104 guests on the list", [])


def test_somebody_who_is_only_on_a_list_is_not_said_to_have_played():
    coming = Evening(0)
    coming.do("add_player", player="p1", name="Sue")
    group = group_of(night_of("Ann", "Bea"), night_of("Kay", "Lou"), coming)
    assert {each.heading: [one.name for one in each.people] for each in page_of(group).people.lists} == {
        "Regulars": ["Ann", "Bea"],
        "Others who have played": ["Kay", "Lou"],
        "Others who haven't played yet": ["Sue"],
    }

"""A group's people and its seasons."""

from datetime import date

import pytest

from bunco.group import edits
from bunco.group.digest import digest
from bunco.group.facts import History
from bunco.group.members import likenesses
from bunco.group.old_books import OldBook, people_facts
from bunco.group.overview import Overview
from bunco.running.actions import Question
from tests.support.groups import dated, edited, group_of, ids, night_of, table
from tests.support.running import Evening


def linked(*names, later):
    """A group whose later nights were set up from its first."""
    first = night_of(*names)
    members = [ids(group_of(first))[name] for name in names]
    return group_of(first, *(night_of(*names, members=members, **renamed) for renamed in later))


@pytest.mark.parametrize(("was", "now"), [("Amy Lea", "Amy Lee"), ("Jo Smith", "Jo Smythe")])
def test_a_name_that_is_corrected_on_a_night_is_the_members_name_until_it_is_typed_again(was, now):
    group = linked(was, later=[{"p1": now}, {}])
    assert table(group) == {now: (3, 0)}
    assert table(edited(group, edits.change_person(group, ids(group)[now], was, "regular", False))) == {was: (3, 0)}


def test_namesakes_are_two_members():
    first = night_of("Mary Smith", "Mary Smith")
    one, other = (visit.person for member in group_of(first).members for visit in member.visits)
    group = group_of(first, night_of("Mary Smith", "Mary Smith", members=[one, other]))
    assert sorted(table(group)) == ["Mary Smith (1)", "Mary Smith (2)"]
    assert sorted(total for each in table(group).values() for total in each) in ([0, 0, 2, 2], [1, 1, 1, 1])


def test_a_walk_ins_name_only_suggests_a_link():
    group = group_of(night_of("José Ruiz"), night_of("Ruiz, Jose"))
    [(newcomer, [known])] = likenesses(group.history, group.members)
    assert len(table(group)) == 2
    assert table(edited(group, edits.join(group, newcomer.id, known.id, agreed=False))) == {"José Ruiz": (2, 0)}
    apart = edited(group, edits.tell_apart(group, newcomer.id))
    assert (len(table(apart)), list(likenesses(apart.history, apart.members))) == (2, [])


def test_two_who_played_on_one_night_are_joined_only_on_asking():
    group = group_of(night_of("Ann", "Anne"))
    with pytest.raises(Question, match="both played on 1 night"):
        edits.join(group, ids(group)["Anne"], ids(group)["Ann"], agreed=False)
    assert table(edited(group, edits.join(group, ids(group)["Anne"], ids(group)["Ann"], True))) == {"Ann": (1, 1)}


def test_two_laptops_joins_are_both_kept_and_each_can_be_undone():
    group = group_of(night_of("A"), night_of("B"), night_of("C"))
    a, b, c = ids(group).values()
    mine, theirs = edited(group, edits.join(group, a, b, False)), edited(group, edits.join(group, b, c, False))
    both = Overview(mine.history.plus(theirs.history.facts), group.nights)
    assert table(both) == {"C": (3, 0)}
    assert table(edited(both, edits.separate(both, b))) == {"B": (2, 0), "C": (1, 0)}
    assert table(edited(both, edits.separate(both, a))) == {"C": (2, 0), "A": (1, 0)}


def test_a_regular_who_is_checked_out_before_round_1_did_not_come():
    evening = Evening(5, start=False)
    evening.do("update_player", player="p5", here=False)
    evening.do("start_round")
    evening.finish()
    assert "P5" not in table(group_of(evening))


def test_a_new_season_keeps_the_people_and_the_kitty_and_the_old_one_can_be_seen():
    january, february = night_of("Ann"), night_of("Bea")
    january.do("pay", cents=500)
    group = group_of(january)
    twice = [*edits.new_season(group, 1, "Fall", date.min), *edits.new_season(group, 1, "Fall", date.min)]
    group = edited(group, [*twice, {"about": "night", "night": "2027-02-01", "season": 2}])
    group = Overview(group.history, dated([january, february]))
    assert (list(group.history.seasons.values()), table(group)) == (["Season 1", "Fall"], {"Bea": (1, 0)})
    assert (group.regulars[0].name, group.in_the_kitty) == ("Ann", 500)
    assert table(Overview(group.history, group.nights, season=1)) == {"Ann": (1, 0)}
    assert len(table(edited(group, [{"about": "season", "number": 2, "removed": True}]))) == 2


def test_a_night_that_is_taken_out_of_the_standings_stays_in_the_kitty():
    evening = night_of("Ann")
    evening.do("pay", cents=500)
    group = edited(group_of(evening), [{"about": "night", "night": "2027-01-01", "counted": False}])
    assert (table(group), group.in_the_kitty) == ({}, 500)


def test_rounds_on_paper_count_only_once_every_sheet_is_in():
    evening = Evening(4)
    evening.finish()
    evening.send({"do": "start_round", "on_paper": True}, {"do": "end_round"})
    evening.do("sheet", player="p2", wins=1, losses=1, buncos=0)
    assert (table(group_of(evening))["P2"], "wins" in digest(evening.night).on_paper) == ((0, 1), True)
    for player, wins in (("p1", 2), ("p3", 1), ("p4", 0)):
        evening.do("sheet", player=player, wins=wins, losses=2 - wins, buncos=0)
    assert (table(group_of(evening))["P2"], digest(evening.night).on_paper) == ((1, 1), ["minis"])


@pytest.mark.parametrize(
    ("nights", "merges", "expected"),
    [
        ([night_of("José Ruiz"), night_of("Ruiz, Jose")], {}, {"José Ruiz": (2, 0)}),
        (
            [night_of("Mrs Pat Kemp"), night_of("Pat Kemp", "Mrs Pat Kemp")],
            {},
            {"Mrs Pat Kemp": (1, 1), "Pat Kemp": (1, 0)},
        ),
        ([night_of("Bea Castilo"), night_of("Bea Castilo", p1="Bea Castillo")], {}, {"Bea Castillo": (2, 0)}),
        ([night_of("Joan Ray"), night_of("Joan Ray", p1="John Ray")], {}, {"Joan Ray": (1, 0), "John Ray": (1, 0)}),
        ([night_of("A"), night_of("B"), night_of("C")], {"a": "B", "b": "C"}, {"C": (3, 0)}),
        ([night_of("Mary"), night_of("Mary", "Mary")], {"mary": "Mary (1)"}, {"Mary (1)": (2, 0), "Mary (2)": (0, 1)}),
    ],
)
def test_a_book_of_format_1_gives_the_standings_that_it_gave(nights, merges, expected):
    facts = people_facts(OldBook(uid="g", name="Ours", merges=merges), dated(nights))
    assert table(Overview(History(facts), dated(nights))) == expected

from bunco.running.setup.choosing import Chosen
from bunco.views.host.new_night import new_night
from bunco.views.speaker.get_ready import get_ready, kind_page
from bunco.views.speaker.house_rules import house_rules
from bunco.views.speaker.printouts import printouts
from tests.support.running import Evening


def asked(chosen, step="", reaches_other_homes=False):
    return new_night(chosen, "", step, True, reaches_other_homes)


def test_at_home_only_the_names_are_asked_and_an_event_is_offered_paper_first():
    assert (asked(Chosen("home")).step, asked(Chosen("home")).progress) == ("names", "")
    first = asked(Chosen("event"))
    assert (first.step, first.answers[0].value, first.carried) == (
        "scoring",
        "paper",
        [("kind", "event"), ("step", "extras")],
    )
    assert asked(Chosen("event", extras=["money"]), "guests").checks_in


def test_she_is_told_before_setting_up_if_friends_cannot_reach_her():
    assert asked(Chosen("online"), "names").step == "out_of_reach"
    assert asked(Chosen("online"), reaches_other_homes=True).step == "names"


def test_a_night_can_go_online_only_where_friends_can_reach_it():
    def offers_online(reaches_other_homes, **rules):
        page = kind_page(Evening(start=False, **rules).now(), reaches_other_homes)
        return "online" in [each.value for each in page.kinds]

    assert [offers_online(True), offers_online(False), offers_online(False, dice="app")] == [True, False, True]


def test_get_ready_lists_only_what_this_night_uses():
    def last_two(now):
        return [each.label for each in get_ready(now).to_do[-2:]]

    hall = Evening(start=False)
    assert last_two(hall.now()) == ["Printouts", "Phones and links"]
    assert last_two(hall.now(scoring="paper")) == ["Printouts", "Other devices"]
    assert last_two(hall.now()._replace(other_devices=False)) == ["House rules", "Printouts"]
    assert last_two(Evening(start=False, dice="app").now()) == ["House rules", "Phones and links"]


def test_an_extra_that_is_in_use_cannot_be_put_away():
    money, raffles, _ = kind_page(Evening(start=False, fee=500).now(extras=["raffles"])).extras
    assert (money.is_chosen, money.is_fixed, raffles.is_chosen, raffles.is_fixed) == (True, True, True, False)


def test_a_night_at_home_prints_no_door_list_and_paper_no_codes():
    evening = Evening(start=False)
    assert not {"door", "script"} & {part.value for part in printouts(evening.now(no_speaker=True)).parts}
    assert [printouts(evening.now(scoring=each)).offers_codes for each in ("tables", "paper")] == [True, False]


def test_the_rules_of_play_wait_for_the_end_of_the_round():
    assert [bool(house_rules(Evening(start=start).now()).locked) for start in (False, True)] == [False, True]

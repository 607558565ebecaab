from bunco.views.speaker.door import door_view
from tests.support.running import Evening


def labels(view):
    return [action.label for action in (*view.actions, *(switch.actions[0] for switch in view.switches))]


def test_only_an_event_has_a_door():
    evening = Evening(start=False)
    evening.do("update_player", player="p1", note="Owes for a table")
    event = door_view(evening.now())
    assert labels(event) == [
        "Add a list of guests",
        "Let a helper check guests in",
        "Uncheck everyone and start check-in",
    ]
    assert (event.adding.label, [row.note for row in event.guests if row.note]) == (
        "Add a walk-in",
        ["Owes for a table"],
    )
    for now in (evening.now(no_speaker=True), Evening(start=False, dice="app").now()):
        view = door_view(now)
        assert labels(view) == ["Add a list of guests"]
        assert "walk-in" not in repr(door_view(now, "Zzyzx").adding).lower()
        assert not any(row.note for row in view.guests) and all(row.page for row in view.guests)


def test_checking_in_can_be_stopped_on_a_night_with_no_door():
    evening = Evening(start=False)
    evening.do("guest_list", check_in=True)
    view = door_view(evening.now(no_speaker=True))
    assert labels(view) == ["Check everyone in", "Add a list of guests", "Stop checking guests in"]


def test_a_helper_can_edit_nothing():
    view = door_view(Evening(start=False).now(), for_a_helper=True)
    assert labels(view) == [] and not any(row.page for row in view.guests)


def test_enter_checks_in_the_one_match_but_never_a_near_miss():
    evening = Evening(start=False)
    evening.do("add_player", player="w", name="Wilhelmina Stone", here=False)
    assert [row.is_the_match for row in door_view(evening.now(), "wilh").guests] == [True]
    near = door_view(evening.now(), "Wilhelmena Stone")
    assert [(row.name, row.is_the_match) for row in near.guests] == [("Wilhelmina Stone", False)]
    assert near.adding.searched == "Add “Wilhelmena Stone” as a walk-in"

"""Who gets a name, and what each kind of night offers a phone and its host."""

import pytest

from bunco.running.actions import Question
from bunco.running.notes import Notes
from bunco.running.online import joining
from bunco.running.online.telling import waits_for_phones
from bunco.running.rounds.results import RoundTable, scored_by_hand
from tests.support.running import Evening, after_a_round, refusal_of

ONE_ROUND = {"games": 1, "targets": [1]}


@pytest.fixture
def online():
    return Evening(4, start=False, dice="app")


def answered(online, notes, token, answer, connected=(), is_sure=False):
    return joining.with_answer(online.now()._replace(notes=notes, connected=connected), token, answer, is_sure)


def test_only_online_are_names_guarded_and_table_codes_refused(online):
    assert not joining.is_free(Evening(4).now(), "p1")
    assert refusal_of(joining.check_table_codes, online.now().allows) == "against_rules"
    assert joining.may_add_themselves(online.night, held=[])
    assert not joining.may_add_themselves(online.night, held=["p1"])


def test_once_the_rounds_are_over_nobody_joins_and_the_speaker_watches_the_phones(online):
    over = after_a_round(4, dice="app", **ONE_ROUND)
    assert not joining.may_add_themselves(over.night, held=[])
    assert [waits_for_phones(each.now()) for each in (online, over, after_a_round(4, **ONE_ROUND))] == [0, 1, 0]


def test_a_typed_name_is_matched_or_asked_about_before_it_is_added(online):
    online.do("add_player", player="jose", name="José Ruiz")
    assert joining.guest_who_typed(online.night, "jose ruiz", True, ()) == "jose"
    assert joining.guest_who_typed(online.night, "Wilma Young", False, ()) is None
    with pytest.raises(Question) as asked:
        joining.guest_who_typed(online.night, "Jose", False, ())
    assert [choice.label for choice in asked.value.choices] == ["I'm José Ruiz", "No, add Jose"]
    assert joining.guest_who_typed(online.night, "Jose", True, ()) is None


def test_a_namesake_of_a_friend_who_has_joined_is_asked_and_can_join_too(online):
    online.do("add_player", player="jose", name="Jose Ruiz")
    with pytest.raises(Question, match="Jose Ruiz has already joined") as asked:
        joining.guest_who_typed(online.night, "Jose Ruiz", False, on_other_phones={"jose"})
    assert [choice.fields for choice in asked.value.choices] == [{"player": "jose"}, {"new": "yes"}]
    assert joining.guest_who_typed(online.night, "Jose Ruiz", True, on_other_phones={"jose"}) is None


@pytest.mark.parametrize(
    ("player", "held", "needs"), [("p2", [], False), ("p1", [], True), ("p1", ["p1"], False), ("p2", ["p1"], True)]
)
def test_a_name_that_is_taken_or_a_second_name_needs_a_yes(player, held, needs):
    assert joining.needs_a_yes(Notes(taken=["p1"]), player, held, asked_for=None) is needs


def test_a_name_is_taken_once(online):
    notes = joining.with_name_taken(Notes(), "p1")
    assert [joining.is_free(online.now()._replace(notes=notes), player) for player in ("p1", "p2")] == [False, True]
    assert joining.with_name_taken(notes, "p1") is notes


@pytest.mark.parametrize(
    ("label", "taken", "replaced"),
    [("Yes, instead of P2", {"p1"}, {"player1", "player2"}), ("Yes, they share a phone", {"p1", "p2"}, {"player1"})],
)
def test_a_yes_shuts_out_the_other_phone_and_lets_in_only_the_one_that_asked(online, label, taken, replaced):
    notes = joining.with_request(Notes(taken=["p1", "p2"]), "p1", ["p2"], "token")
    assert joining.needs_a_yes(notes, "p1", ["p2"], asked_for="p1")
    [notice] = joining.requests_for_names(online.now()._replace(notes=notes))
    assert notice.text.startswith("P2's phone is asking to play as P1. P1's old phone isn't connected")
    [fields] = (action.fields for action in notice.actions if action.label == label)
    notes = answered(online, notes, fields["token"], fields["allow"])
    assert (set(notes.taken), set(notes.key_turns)) == (taken, replaced)
    assert not joining.needs_a_yes(notes, "p1", [], asked_for="p1")
    assert joining.needs_a_yes(notes, "p1", [], asked_for=None)
    assert not joining.requests_for_names(online.now()._replace(notes=notes))


def test_a_no_stands_and_an_answer_to_an_overtaken_request_does_nothing(online):
    notes = joining.with_request(Notes(taken=["p1"]), "p1", [], "first")
    notes = joining.with_request(notes, "p1", [], "second")
    assert refusal_of(answered, online, notes, "first", "yes") == "stale"
    notes = answered(online, notes, "second", "no")
    assert refusal_of(answered, online, notes, "second", "yes") == "stale"
    assert joining.needs_a_yes(notes, "p1", [], asked_for="p1")
    assert notes.key_turns == {}


@pytest.mark.parametrize(("picked", "asking"), [("p3", {}), ("p2", {"p2": "second"}), ("p1", {"p1": "second"})])
def test_a_phone_has_one_request_at_most(online, picked, asking):
    notes = joining.with_pick(Notes(taken=["p1", "p2"]), "p1", [], None, "first")
    notes = joining.with_pick(notes, picked, [], "p1", "second")
    assert {player: each.token for player, each in notes.asking.items()} == asking
    assert set(notes.taken) == {"p1", "p2", picked}
    assert refusal_of(answered, online, notes, "first", "yes") == "stale"


def test_a_yes_is_used_once_and_one_that_is_not_used_leaves_the_name_free(online):
    notes = answered(online, joining.with_request(Notes(taken=["p1"]), "p1", [], "token"), "token", "yes")
    used = joining.with_pick(notes, "p1", [], "p1", "new")
    assert (used.taken, used.asking) == (["p1"], {})
    assert joining.with_pick(notes, "p2", [], "p1", "new").taken == ["p2"]
    assert joining.without_request(notes, "p1").taken == []
    assert joining.with_link_replaced(online.night, notes, "player1").asking == {}


def test_a_yes_that_would_shut_out_a_connected_phone_is_asked_about_twice(online):
    notes = joining.with_request(Notes(taken=["p1"]), "p1", [], "token")
    now = online.now()._replace(notes=notes, connected={"p1"})
    assert waits_for_phones(now)
    assert "P1 is connected on another phone right now" in joining.requests_for_names(now)[0].text
    with pytest.raises(Question, match="P1 is connected"):
        answered(online, notes, "token", "yes", {"p1"})
    assert answered(online, notes, "token", "no", {"p1"}).key_turns == {}
    assert answered(online, notes, "token", "yes", {"p1"}, is_sure=True).key_turns == {"player1": 1}


def test_a_phone_cannot_trade_in_a_name_that_has_passed_to_another(online):
    notes = joining.with_request(Notes(taken=["p1"]), "p2", ["p1"], "mistaken")
    notes = answered(online, joining.with_request(notes, "p1", [], "owner"), "owner", "yes")
    notes = answered(online, notes, "mistaken", "yes")
    assert (set(notes.taken), notes.key_turns["player1"]) == ({"p1", "p2"}, 1)


@pytest.mark.parametrize(("player", "waits"), [("p2", True), ("p3", False)])
def test_a_personal_link_gives_a_second_name_only_if_it_is_free(player, waits):
    assert bool(joining.with_pick(Notes(taken=["p1", "p2"]), player, ["p1"], None, "t", by_link=True).asking) is waits


def test_replacing_a_guests_link_frees_the_name_and_ends_the_link_of_a_joined_entry_too(online):
    online.do("merge_players", player="p3", into="p1")
    notes = joining.with_link_replaced(online.night, Notes(taken=["p1", "p2"], key_turns={"player1": 1}), "player3")
    assert (notes.taken, notes.key_turns) == (["p2"], {"player1": 2, "player3": 1})
    assert joining.with_link_replaced(online.night, Notes(), "door").key_turns == {"door": 1}


def test_the_speaker_takes_over_a_pad_only_with_real_dice():
    at = RoundTable(game=1, round=1, table=1)
    assert scored_by_hand(Evening(4).now(), at)
    assert not scored_by_hand(Evening(4, dice="app").now(), at)

from bunco.views.speaker.prize_list import prize_list_view, prize_view
from tests.support.running import Evening


def test_during_a_round_the_list_is_fixed():
    before, during = (prize_list_view(Evening(start=start).night) for start in (False, True))
    assert before.can_add and [bool(prize.move_up) for prize in before.prizes] == [False, True, True, True]
    assert not during.can_add and not any(prize.move_up or prize.remove for prize in during.prizes)


def test_a_gift_is_shown_once_in_its_box():
    evening = Evening(start=False, prizes=[{"id": "w", "name": "Top", "for": "most_wins", "cents": 2000}])
    evening.do("decorate", gifts={"w": "a pie"}, donors={"w": "Bea"})
    [prize] = prize_list_view(evening.night).prizes
    assert (prize.gift, prize.gift_label) == ("a pie", "A gift to go with the cash for Top")
    assert prize.about.endswith(". $20, given by Bea.") and "pie" not in prize.about


def test_a_usual_name_is_only_a_hint_so_that_it_follows_what_the_prize_is_for():
    night = Evening().night
    view = prize_view(night, "most_wins")
    assert (view.name, view.name_hint) == ("", "Most Wins")
    assert prize_view(night, "").heading == "A new prize" and prize_view(night, "gone") is None

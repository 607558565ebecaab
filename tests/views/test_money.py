from bunco.views.speaker.cause import cause_view
from bunco.views.speaker.money import money_view, payment_view, payout_view
from bunco.views.speaker.raffles import raffle_view, raffles_view
from tests.support.running import Evening


def test_only_guests_who_are_here_can_all_have_paid():
    assert money_view(Evening(start=False).now()).owing is None
    evening = Evening(start=False, fee=500)
    evening.do("update_player", player="p1", here=False)
    owing = money_view(evening.now()).owing
    assert (owing.heading, owing.actions[0].fields) == ("8 guests still owe", {"due": "3500"})


def test_a_cost_is_shown_as_an_amount_that_went_out():
    evening = Evening(start=False)
    evening.do("pay", what="Hall", cents=-1000, method="check", id="hall")
    view = payment_view(evening.night, "hall")
    assert (view.cents, view.direction, view.is_a_fee, view.raffles) == (1000, "out", False, {})


def test_what_is_gone_has_no_page():
    now = Evening().now()
    assert payment_view(now.night, "x") is payout_view(now, "x") is raffle_view(now.night, "x") is None


def test_a_raffle_offers_its_next_winner_until_all_are_drawn():
    evening = Evening(start=False)
    evening.do("set_raffles", raffles=[{"id": "r", "name": "Baskets", "count": 2}])
    evening.do("draw", raffle="r", ticket="12")
    [card] = raffles_view(evening.now()).raffles
    assert (card.about, card.next_number, card.sales) == ("1 of 2 winners drawn.", 2, None)
    evening.do("draw", raffle="r", ticket="13")
    [card] = raffles_view(evening.now()).raffles
    assert (card.next_number, [won.name for won in card.winners]) == (None, ["Ticket 13", "Ticket 12"])


def test_online_a_sponsor_has_no_sign():
    assert cause_view(Evening().now()).signs and not cause_view(Evening(dice="app").now()).signs

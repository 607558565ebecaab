"""A made-up benefit that knows where its real money is, and tells the app only what a host would."""

import contextlib
from collections import Counter
from dataclasses import dataclass

import bunco
from bunco.game.format.reading import command_from
from bunco.game.money import cash_book
from bunco.game.money.raffles import numbers_to_draw, standing
from bunco.guest_list import read_pasted
from bunco.live.errors import Denied
from bunco.live.permission import check_door
from bunco.running.actions import Question
from bunco.running.guests import door, imports, walk_ins
from bunco.running.money import drawing, entries, fees, prize_cash, raffle_list, statement
from bunco.running.names.shown import Names
from bunco.web.forms.guest_form import listed_in
from bunco.words.money import cents_in
from tests.support.running import Evening
from tests.support.server import guests

AGREED = ("no sales", "twice")
PRIZES = [
    {"id": "fixed", "name": "Fixed", "for": "draw", "cents": 1500, "extra": True},
    {"id": "share", "name": "Share", "for": "draw", "share": 37.5, "extra": True},
]


@dataclass
class Order:
    name: str
    seats: int
    price: int
    status: str = "Paid"


class Benefit:
    def __init__(self, chance):
        self.chance, self.names = chance, iter(guests(140))
        self.app = Evening(0, games=1, targets=[1], fee=2000, prizes=PRIZES)
        self.real = Counter()  # by method
        self.site = []  # the ticket site's orders
        self.imported = 0  # what the latest export showed as paid
        self.settled = set()  # guests who have paid, and have had no refund
        self.sold = Counter()  # by 50/50

    @property
    def night(self):
        return self.app.night

    def tap(self, build):
        """The same button is tapped on two devices, and the second page has not heard of the first tap."""
        for device in range(self.chance.choice((1, 2))):
            with contextlib.suppress(bunco.Refused) if device else contextlib.nullcontext():
                if commands := build().commands:
                    self.app.send(*commands)

    def some(self, things):
        things = sorted(things, key=str)
        return [self.chance.choice(things)] if things else []

    def method(self):
        return self.chance.choice(("cash", "cash", "check", "online"))

    def sell_and_import(self):
        for _ in range(self.chance.randrange(3)):
            self.site.append(
                Order(next(self.names), self.chance.choice((1, 1, 2, 3)), self.chance.choice((3500, 4000)))
            )
        rows = (f"{o.name},{o.seats},{o.seats * o.price / 100:.2f},{o.status}" for o in self.site)
        if self.site:
            listed = listed_in(read_pasted("\n".join(["Name,Quantity,Total paid,Status", *rows])))
            self.tap(lambda: imports.add_a_list(self.night, imports.difference(self.night, listed), here=True))
            paid = sum(order.seats * order.price for order in self.site if order.status != "Refunded")
            self.real["online"] += paid - self.imported
            self.imported = paid

    def cancel_on_the_site(self):
        for order in self.some(order for order in self.site if order.status != "Refunded"):
            order.status = self.chance.choice(("Cancelled", "Refunded"))
            self.settled -= {g.id for g in self.night.players.values() if any(order.name in r.name for r in g.rows)}
            self.sell_and_import()

    def change_the_fee(self):
        self.app.do("set_rules", rules={"fee": self.chance.choice((1500, 2000, 2500, 4500))})

    def walk_in(self):
        self.app.press(walk_ins.walk_in(self.night, [next(self.names)], here=True))

    def pay_at_the_door(self):
        for player, due in self.some(cash_book.owing(self.night).items()):
            self.tap(lambda p=player, due=due: fees.mark_paid(self.night, p, due))
            id, answer = self.night.payments[-1].id, self.chance.choice((self.method(), "unpaid"))
            self.tap(lambda id=id, answer=answer: fees.change_the_mark(self.night, id, answer))
            if answer != "unpaid":
                self.real[answer] += due
                self.settled.add(player)

    def pay_another_price(self):
        for player in self.some(cash_book.owing(self.night)):
            method, seen = self.method(), self.paid_by(player)
            self.tap(lambda p=player, m=method, s=seen: fees.record_a_fee(self.night, p, 1000, m, s, "forgiven"))
            self.real[method] += 1000
            self.settled.add(player)

    def paid_by(self, player):
        return cash_book.total(cash_book.fees_by_guest(self.night).get(player, []))

    def misuse_the_doors_key(self):
        for player in self.some([None, *self.night.players]):
            request = command_from({"do": "pay", "player": player, "cents": self.chance.choice((-5_000_000, -1, 7))})
            with contextlib.suppress(Denied):
                check_door(self.night, request)
                self.app.send(request)

    def merge(self):
        for kept in self.some(guest.id for guest in self.night.players.values() if guest.walk_in):
            for double in self.some(set(self.night.players) - {kept}):
                self.app.press(door.merge(self.night, double, kept, sure=True))
                if self.chance.random() < 0.3:
                    self.app.do("take_back", what="merge")
                else:
                    self.settled.discard(kept)

    def remove(self):
        drawn = {each.player for each in self.night.draws}
        for player in self.some(set(self.night.players) - drawn):
            self.app.do("update_player", player=player, sits_with=None)
            self.app.do("remove_player", player=player)
            [undo] = [step.event.reversal for step in self.app.steps if step.command.do == "remove_player"]
            if self.chance.random() < 0.5:
                self.refund(player)
            if self.chance.random() < 0.6:
                self.app.send(*undo)

    def refund(self, only=None):
        offers = (notice.actions[0].fields for notice in fees.refunds_to_consider(self.night))
        for form in self.some(each for each in offers if only in (None, each["player"])):
            player, cents, method, seen = (
                form["player"],
                cents_in(form["amount"]),
                form["method"],
                cents_in(form["paid"]),
            )
            if method == "online":
                # The ticket site makes this refund, so its next export will show it. It refunds only whole orders.
                guest = cash_book.payer(self.night, player)
                order = next((order for order in self.site if [order.name] == [row.name for row in guest.rows]), None)
                if not order or order.seats > 1 or order.price != cents or order.status == "Refunded":
                    return
                order.status, self.imported = "Refunded", self.imported - cents
            elif any(each.listed for each in cash_book.fees_by_guest(self.night)[player]) and cents == seen:
                return  # part of it would have to go back through the site
            self.tap(lambda p=player, c=cents, m=method, s=seen: fees.record_a_fee(self.night, p, -c, m, s, "owed"))
            self.real[method] -= cents
            self.settled.discard(player)

    def other_money(self):
        cents, method = self.chance.choice((-1, 1)) * self.chance.randrange(1, 9000), self.method()
        what = self.chance.choice(("Hall", "Donation", "fee", "50/50"))
        self.app.press(entries.record(self.night, what, cents, method, entries.NO_RAFFLE))
        if self.chance.random() < 0.4:
            removal = {"do": "update_payment", "payment": entries.other_entries(self.night)[0].id, "removed": True}
            self.app.send(removal)
            self.app.send(removal)
        else:
            self.real[method] += cents

    def add_a_50_50(self):
        early, label = self.chance.choice((0, 10_000)), f"50/50 tickets {self.night.moment}"
        if early:
            self.app.press(entries.record(self.night, label, early, "cash", entries.NO_RAFFLE))
        wanted, answers = raffle_list.read_raffles("50/50"), {}
        while True:
            try:
                self.app.press(raffle_list.add_raffles(self.night, wanted, answers.get))
                break
            except Question as question:
                answers |= question.choices[0 if f"“{label}”" in question.text else -1].fields
        self.sold[self.night.raffles[-1].id] = early
        self.real["cash"] += early

    def undrawn(self):
        return self.some(raffle.id for raffle in self.night.raffles if numbers_to_draw(self.night, raffle))

    def remove_a_50_50(self):
        for id in self.undrawn():
            self.tap(lambda id=id: raffle_list.remove_raffle(self.night, id))

    def sell_50_50_tickets(self):
        for id in self.undrawn():
            cents = self.chance.randrange(1, 9000)
            self.app.press(entries.record_sales(self.night, id, cents, "cash"))
            self.sold[id] += cents
            self.real["cash"] += cents

    def draw(self):
        for id in self.undrawn():
            ticket = str(self.night.moment)
            self.tap(lambda id=id, t=ticket: drawing.draw(self.night, id, 1, t, answers=AGREED))
            first, slip = standing(self.night)[-1].id, self.chance.choice(("gone", "undo", None, None))
            if slip == "gone":
                self.tap(lambda id=id, t=ticket, f=first: drawing.draw(self.night, id, 1, f"{t}b", f, AGREED))
            if slip == "undo":
                undo = drawing.latest_winners(self.night, Names(self.night.players))[0].undo
                self.tap(lambda undo=undo: undo)
            else:
                self.real["cash"] -= self.sold[id] // 2

    def give_the_prizes(self):
        self.walk_in()
        self.app.paper_rounds(1)
        for prize in PRIZES:
            self.app.do("award", prize=prize["id"])
            self.real["cash"] -= self.app.summary["prizes"][-1]["cents"]
            self.pay_at_the_door()
            self.change_the_fee()
            for notice in prize_cash.outdated_cash(self.night, Names(self.night.players)):
                was, now = (action.commands[0]["cents"] for action in notice.actions[::-1])
                tops_up = self.chance.random() < 0.5
                self.tap(lambda notice=notice, tops_up=tops_up: notice.actions[not tops_up])
                self.real["cash"] -= (now - was) * tops_up
            self.check()

    def check(self):
        book, held = statement.statement(self.night), statement.held_as(self.night)
        held["check"] += held.pop("written")
        assert held == {method: self.real[method] for method in ("cash", "check", "online", None)}
        assert book.on_hand == sum(each.cents for each in (*book.came_in, *book.went_out)) == self.real.total()
        assert self.settled.isdisjoint(cash_book.owing(self.night))

    def run(self, steps=45):
        acts = [
            *(self.sell_and_import, self.walk_in, self.pay_at_the_door, self.remove, self.sell_50_50_tickets) * 2,
            *(self.cancel_on_the_site, self.change_the_fee, self.pay_another_price, self.misuse_the_doors_key),
            *(self.merge, self.refund, self.other_money, self.add_a_50_50, self.remove_a_50_50, self.draw),
        ]
        for _ in range(steps):
            self.chance.choice(acts)()
            self.check()
        self.give_the_prizes()
        return self

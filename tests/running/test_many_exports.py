"""Made-up events go through several exports, and the door list is right after each."""

import csv
import io
from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from tests.support.lists import ListedNight

# So few that most events have namesakes.
NAMES = ["Mary Lee", "Nell Ashby", "Opal Brandt", "Pia Corwin", "Rae Dunlop", "Sue Ekholm", "Tess Frey"]
KINDS = {"General Admission": True, "Gold Circle": True, "Cheering Section": False, "Raffle tickets": False}
STATUSES = {"Completed": True, "Locked In": True, "Cancelled": False, "Lapsed": False}


@dataclass
class Order:
    number: int
    name: str
    seats: int
    kind: str
    status: str
    is_unchecked: bool = False
    companion: str = ""  # whom the host has named in the preview

    @property
    def counts(self):
        return KINDS[self.kind] and STATUSES[self.status]

    @property
    def guests(self):
        named = [self.name, *filter(None, [self.companion]), *[f"Guest of {self.name}"] * self.seats]
        return named[: self.seats] if self.counts and not self.is_unchecked else []


class Event:
    def __init__(self, seed):
        self.chance, self.orders, self.night = Random(seed), [], ListedNight()
        self.known_by = self.chance.choice([("Order #",), ("Ticket #",), ("Email",), ("Order #", "Email")])
        self.count = self.chance.choice(("Quantity", "Guests"))  # "Guests" leaves out the buyer

    def a_week_passes(self):
        chance = self.chance
        for order in self.orders:
            if chance.random() < 0.2:
                order.status = chance.choice(list(STATUSES))
            if chance.random() < 0.15:
                order.seats = chance.randint(1, 3)
        for _ in range(chance.randint(1, 3) if self.orders else 5):
            names = [name for name in NAMES if sum(order.name == name for order in self.orders) < 2]
            kind = chance.choices(list(KINDS), (6, 2, 1, 1))[0] if self.orders else "General Admission"
            if names:
                self.orders.append(
                    Order(501 + len(self.orders), chance.choice(names), chance.randint(1, 3), kind, "Completed")
                )

    def export(self):
        """The rows and columns come in a new order each time. Gives the orders by row."""
        orders = self.chance.sample(self.orders, len(self.orders))
        headings = ["#", "Name", "Ticket type", "Status", self.count, *self.known_by]
        self.chance.shuffle(headings)
        out = io.StringIO()
        writer = csv.DictWriter(out, headings, extrasaction="ignore", delimiter=self.chance.choice(",;\t"))
        writer.writeheader()
        for place, order in enumerate(orders, 1):
            cells = {"#": place, "Name": order.name, "Ticket type": order.kind, "Status": order.status}
            cells |= {"Quantity": order.seats, "Guests": order.seats - 1, "Email": f"buyer{order.number}@example.org"}
            writer.writerow(cells | {"Order #": order.number, "Ticket #": f"T{order.number}"})
        return self.night.preview(out.getvalue()), dict(enumerate(orders, 2))


def answer_truly(preview):
    """Gives the keys of what was asked."""
    keys = []
    while preview.open:
        asked = preview.open[0]
        if "namesake" in asked.options or "extra" in asked.options:
            preview.choices[asked.key] = "namesake" if "namesake" in asked.options else "extra"
        else:
            preview.choices[asked.key] = "yes" if (KINDS | STATUSES)[asked.about.rpartition(" (")[0]] else "no"
        keys.append(asked.key)
    return keys


@pytest.mark.parametrize("seed", range(30))
def test_the_door_list_is_right_after_every_export(seed):
    event, asked = Event(seed), []
    for _ in range(5):
        event.a_week_passes()
        preview, by_row = event.export()
        asked += answer_truly(preview)
        for row, order in by_row.items():
            luck = event.chance.random()
            if order.counts and luck < 0.08:
                order.is_unchecked = not order.is_unchecked
                preview.tick(row, not order.is_unchecked)
            elif order.guests and order.seats > 1 and not order.companion and luck < 0.25:
                order.companion = f"Flo {chr(order.number - 436)}ox"
                preview.retype(row, "; ".join(order.guests))
        asked += answer_truly(preview)
        door = event.night.save(preview)
        assert Counter(door) == Counter(name for order in event.orders for name in order.guests), preview.source
        coming = [order for order in event.orders if order.guests]
        if coming:
            assert event.night.save(f"{event.chance.choice(coming).name} - paid") == door
    assert len(asked) == len(set(asked))
    assert b"@" not in event.night.file() + event.night.answers.model_dump_json().encode()

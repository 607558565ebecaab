"""The kinds of night and their questions, as the host reads them."""

from collections.abc import Mapping
from typing import NamedTuple


class Option(NamedTuple):
    label: str
    about: str


KINDS: Mapping[str, Option] = {
    "home": Option("At home", about="You play too."),
    "event": Option("A big event", about="Fundraisers and clubs."),
    "online": Option("Online", about="By video call."),
}

# These go through `Terms.fill`.
SCORING: Mapping[str, Option] = {
    "paper": Option("On paper", about="Guests mark their own score sheets, and you {t.ring}."),
    "head_table": Option(
        "On paper, with a phone at the {t.head_table}",
        about="The {t.head_table} sets the pace. Its phone counts the points there, and will {t.ring} for you.",
    ),
    "tables": Option(
        "On a phone at each table",
        about="The app adds up the scores. If a table has no phone, you enter who won on your own screen.",
    ),
}
SCORING_ON_ONE_DEVICE: Mapping[str, Option] = {
    "paper": SCORING["paper"],
    "head_table": Option(
        "On paper, with this device at the {t.head_table}",
        about="The {t.head_table} sets the pace. This device counts the points there, and will {t.ring} for you.",
    ),
    "tables": Option("On this device", about="You tap who won at each table, and the app adds up the scores."),
}

EXTRAS: Mapping[str, Option] = {
    "money": Option("Tickets or an entry fee", about="Keep track of who has paid."),
    "raffles": Option("Raffles", about="Baskets, drawings or a 50/50."),
    "sponsors": Option("Sponsors or a fundraising goal", about="Show them on the big screen."),
}

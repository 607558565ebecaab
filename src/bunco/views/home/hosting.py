"""What only the host's own device offers on the home screen: the tables, the pot, and letting phones in."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from bunco.running.actions import Action, Notice
from bunco.running.guests.sitting_out import sitting_out
from bunco.running.situation import Situation
from bunco.words.money import dollars


class Hosting(NamedTuple):
    table_changes: Sequence[Action] = ()
    pot: str | None = None  # the label of its button, while it can be changed
    fee: str = ""
    namesakes: Sequence[Notice] = ()
    join_link: str | None = None
    lets_phones_in: bool = False  # phones are not in use yet, but could be


def hosting(now: Situation, join_link: str | None = None) -> Hosting:
    night, allows, tables = now.night, now.allows, len(now.roster.seating)

    def have(label: str, most: int) -> Action:
        return Action(label, post="home/tables", fields={"most": str(most)})

    # Once play has begun, these would only crowd the screen. They are under House rules too.
    is_early, has_ghosts = night.phase == "setup", any(None in seats for seats in now.roster.seating)
    fewer = [have("Fewer tables", tables - 1)] if tables > 1 and (is_early or has_ghosts) else []
    more = [have("More tables", tables + 1)] if is_early and sitting_out(now) else []
    sets_the_pot = is_early or (night.played_out and not night.ceremony.awards)
    fee = dollars(night.rules.fee) if night.rules.fee else ""
    may_have_phones = bool(join_link) and allows.other_devices and allows.scoring == "tables"
    return Hosting(
        [*fewer, *more] if night.coming else [],
        pot=(f"Change the {fee} buy-in" if fee else "Set buy-in" if is_early else "Add a buy-in")
        if sets_the_pot
        else None,
        namesakes=_namesakes(now) if is_early else [],
        fee=fee,
        join_link=join_link if allows.phones_join else None,
        lets_phones_in=may_have_phones and not allows.phones_join,
    )


def _namesakes(now: Situation) -> list[Notice]:
    """Guests with the same name are shown numbered, but nobody in the room knows which of them is (1)."""
    numbered = {guest.name: guest.id for guest in now.night.players.values() if now.names[guest.id] != guest.name}
    return [
        Notice(
            f"More than one friend is named {name}.",
            actions=[Action("Add an initial", page=f"guest?{urlencode({'id': player})}")],
        )
        for name, player in list(numbered.items())[:2]
    ]

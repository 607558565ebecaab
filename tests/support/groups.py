"""A group with no laptop: its nights are evenings, and its edits are made in place."""

from datetime import date
from itertools import count

from bunco.group import edits
from bunco.group.digest import digest
from bunco.group.facts import History
from bunco.group.members import GroupNight
from bunco.group.overview import Overview
from tests.support.running import Evening

_IDS = (f"fact{number}" for number in count())


def night_of(*names, members=(), **renamed):
    """The first guest wins the one round, and the second loses it."""
    evening = Evening(0)
    for number, name in enumerate(names, 1):
        evening.do("add_player", player=f"p{number}", name=name, member=dict(enumerate(members, 1)).get(number))
    evening.do("seat", tables=[[*evening.night.players, None, None, None][:4]])
    evening.do("start_round")
    evening.finish()
    for player, name in renamed.items():
        evening.do("update_player", player=player, name=name)
    return evening


def dated(evenings, days=None):
    days = days or [date(2027, month, 1) for month in range(1, 13)]
    return [GroupNight("A", str(day), day, digest(each.night)) for each, day in zip(evenings, days, strict=False)]


def group_of(*evenings, days=None):
    """Begun with the first night."""
    nights = dated(evenings, days)
    return Overview(History(edits.founding(nights[0])), nights)


def edited(group, said):
    return Overview(group.history.plus(group.history.edits(said, _IDS.__next__)), group.nights)


def ids(group):
    return {member.shown: member.id for member in group.members}


def table(group):
    return {member.shown: (member.total("wins"), member.total("losses")) for member in group.standings}

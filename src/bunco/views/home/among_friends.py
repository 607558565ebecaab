"""At home any phone that has joined can do what the room needs. Money, rules and links stay with the host."""

from collections.abc import Iterator

from bunco.running.actions import Action
from bunco.running.situation import Situation
from bunco.views.home.hosting import Hosting
from bunco.views.home.prizes import HomePrizes, home_prizes
from bunco.views.home.screen import HomeScreen, home_screen
from bunco.views.speaker.alerts import Alerts

_FORMS = {"refused", "foam-die", "foam-die/confirm", "roll-off/call", "paper/done"}
_COMMANDS = {
    "seat", "reseat", "update_player", "start_round", "bell", "undo", "take_back", "end_round", "end_night",
    "buncos_caught", "roll_off", "award",
}  # fmt: skip


def _is_shared(action: Action) -> bool:
    if action.page or action.post:
        return action.post in _FORMS or (action.page or "").startswith("#")
    return all(each["do"] in _COMMANDS for each in action.commands)


def _shared(action: Action | None) -> Action | None:
    return action if action and _is_shared(action) else None


def _alerts(alerts: Alerts) -> Alerts:
    return alerts._replace(hands=[], notices=[each for each in alerts.notices if all(map(_is_shared, each.actions))])


def friends_view(now: Situation, search: str = "") -> HomeScreen | HomePrizes:
    if not now.night.played_out:
        screen = home_screen(now, search)
        return screen._replace(main=_shared(screen.main), alerts=_alerts(screen.alerts), hosting=Hosting())
    page = home_prizes(now)
    is_the_hosts = page.prizes.main and not (_is_shared(page.prizes.main) or page.prizes.may_meet_again)
    prizes = page.prizes._replace(
        waiting=page.prizes.waiting + " The host does this step on the main screen." * bool(is_the_hosts),
        main=_shared(page.prizes.main),
        others=list(filter(_is_shared, page.prizes.others)),
        alerts=_alerts(page.prizes.alerts),
        doubts=[],
    )
    return page._replace(prizes=prizes, hosting=Hosting())


def actions_in(view: object) -> Iterator[Action]:
    """Every button of a view, however deep. A friend's phone may send the commands of these, and no others."""
    if isinstance(view, Action):
        yield view
    elif isinstance(view, tuple | list):
        for part in view:
            yield from actions_in(part)

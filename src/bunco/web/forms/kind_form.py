"""The host's answers about what kind of night it is, as her forms and links carry them."""

from typing import get_args

from bunco.edition import edition
from bunco.game.errors import malformed
from bunco.running.kinds import Kind
from bunco.running.notes import Extra, Scoring
from bunco.running.setup.choosing import Chosen
from bunco.web.http.bodies import Form
from bunco.web.http.site import Site


def chosen_in(form: Form) -> Chosen:
    if form["kind"] not in get_args(Kind):
        raise malformed("Choose what kind of night it is.")
    return Chosen(
        next(kind for kind in get_args(Kind) if kind == form["kind"]),
        scoring=next((each for each in get_args(Scoring) if each == form["scoring"]), "tables"),
        extras=[extra for extra in get_args(Extra) if extra in form.all("extra")],
        phones_at_home="phones" in form,
    )


def friends_can_reach(site: Site) -> bool:
    """From their own homes."""
    return edition.has_phones and site.reaches_other_homes


def check_reach(chosen: Chosen, site: Site) -> None:
    if chosen.kind == "online" and not friends_can_reach(site):
        raise malformed("Friends in other homes can't reach this Bunco. To play online, use a Bunco server.")

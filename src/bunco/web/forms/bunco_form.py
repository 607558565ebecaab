"""One line of the list of Buncos, as its forms send it."""

from bunco.game.limits import MAX_GAMES, MAX_TARGETS
from bunco.game.state.night import Night
from bunco.running.actions import Edit
from bunco.running.rounds.buncos import add_bunco, change_bunco, line_at, remove_bunco
from bunco.web.forms.guest_form import named_in
from bunco.web.http.bodies import Form


def bunco_from(night: Night, form: Form) -> Edit:
    """`round` and `line` identify the Bunco, and `to` is the round that it should be in."""
    line = line_at(night, round_in(form), form.raw("line"))
    if "remove" in form:
        return remove_bunco(night, line)
    guest, answers = named_in(night, form), {key: form[key] for key in ("head", "again", "place", "late")}
    to = line_at(night, round_in(form, "to"), "") if "to" in form else line
    if not form.raw("line"):
        return add_bunco(night, to, guest, answers)
    if to.at == line.at and form["spot"] != form["spot-was"]:
        answers["place"] = form["spot"]
    return change_bunco(night, line, guest, to.at, answers)


def round_in(form: Form, field: str = "round") -> int:
    """A round's index, counted from 0 across all the night's games."""
    return form.number(field, "The round", 0, MAX_GAMES * MAX_TARGETS)

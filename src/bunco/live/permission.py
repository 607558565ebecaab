"""Which commands a table's, a player's or the door's key may send."""

from collections import Counter

from bunco.game.errors import Refused
from bunco.game.fields import PlayerId
from bunco.game.format.commands import AtTable, Command, Pay, Reseat, Roll, UpdatePayment
from bunco.game.money.cash_book import fees_by_guest, owing, payment_of
from bunco.game.rules.terms import Terms
from bunco.game.state.night import Night
from bunco.game.state.table import partner_seat
from bunco.live.errors import Denied
from bunco.running.kinds import Allows
from bunco.running.money.fees import doors_mark
from bunco.store.keys import Role

_AT_THE_DOOR = {
    "add_player": {"player", "name", "here", "walk_in"},
    "update_player": {"player", "here"},
    "pay": {"player", "cents", "method"},
    "update_payment": {"payment", "method", "removed"},
}


def player_of(night: Night, role: Role) -> PlayerId | None:
    """None also for a guest who has been removed."""
    return night.numbered[role.number - 1] if role.kind == "player" else None


def check_kind(role: Role, command: Command, t: Terms) -> None:
    """The checks that don't depend on the night's state, and so also apply to a retry."""
    if role.speaks:
        return
    if role.kind == "door":
        given = command.model_fields_set - Command.model_fields.keys()
        if command.do in _AT_THE_DOOR and given <= _AT_THE_DOOR[command.do]:
            return
    if role.kind not in ("table", "player") or not isinstance(command, AtTable | Reseat):
        raise Denied("forbidden", f"Only the {t.speaker} can do that.")
    if role.kind == "table" and command.table != role.number:
        raise Denied(
            "forbidden", f"This link is for {t.table(role.number)}, so it can't score {t.table(command.table)}."
        )


def check_door(night: Night, command: Command) -> None:
    """The door may mark a guest as paid, or undo that, and move no other money."""
    match command:
        case Pay(player=player, cents=cents):
            mark = doors_mark(fees_by_guest(night).get(player or "", []))
            is_a_mark = cents in (owing(night).get(player or ""), mark and -mark.cents)
        case UpdatePayment():
            payment = payment_of(night, command.payment)
            is_a_mark = payment is doors_mark(fees_by_guest(night).get(payment.player or "", []))
        case _:
            return
    if not is_a_mark:
        ask = f"Ask the {night.terms.speaker} to record any other money."
        raise Denied("forbidden", f"At the door, you can only mark a guest as paid, or undo that. {ask}")


def check_seat(night: Night, allows: Allows, command: Command, player: PlayerId | None) -> None:
    """The checks that depend on the current seating. `player` is None for a table's key."""
    assert isinstance(command, AtTable | Reseat)
    if night.playing and command.table <= len(night.tables):
        seats = night.tables[command.table - 1].seats
    elif command.table <= len(night.coming) and isinstance(command, Reseat):
        seats = night.coming[command.table - 1]
    else:
        return  # the game refuses it, with a better reason
    if player and player not in seats:
        raise Denied("forbidden", f"You're not sitting at {night.terms.table(command.table)} now.")
    if isinstance(command, Reseat) and Counter(command.seats) != Counter(seats):
        ask = "Ask the host to bring in anyone else."
        raise Denied("forbidden", f"You can only swap seats at your own table. {ask}")
    if not allows.app_throws:
        return
    if not isinstance(command, Roll) or command.dice or command.outcome:
        raise Denied("forbidden", "The app rolls the dice tonight, so you can't enter scores yourself.")
    if player and player != (seats[command.seat - 1] or seats[partner_seat(command.seat) - 1]):
        raise Denied("forbidden", "You can roll only for your own seat, or for your ghost partner.")
    if night.tables[command.table - 1].call == "over":
        raise Refused("table_done", "The round is over at this table.")


def check_own_roll_off(allows: Allows, t: Terms) -> None:
    if not allows.app_throws:
        tell = f"Tell the {t.speaker} what you rolled."
        raise Denied("forbidden", f"Use real dice for tonight's roll-offs. {tell}")

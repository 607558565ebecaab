"""The door: who is here, walk-ins, and one guest's details."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any, NamedTuple

from bunco.game.fields import PlayerId, tables_of
from bunco.game.format.commands import Command
from bunco.game.format.guest import Player
from bunco.game.format.reading import command
from bunco.game.guests.people import has_played
from bunco.game.play import apply
from bunco.game.seating.proposals import tables_for
from bunco.game.seating.turns import left_over
from bunco.game.state.night import Night
from bunco.running.actions import Action, Choice, Edit, Notice, Question
from bunco.running.names.same_person import same_person
from bunco.running.names.shown import Names
from bunco.running.roll_order import last_holder
from bunco.running.situation import Situation
from bunco.words.counts import counted

NEW = "new"  # the answer that a typed name is nobody on the list


def head_count(night: Night) -> str:
    here = len(night.present)
    if night.planning and here:
        return f"{here:,} of {len(night.players):,} here"
    tables, out = tables_for(here, night.rules.most_tables), left_over(night.rules, here)
    rest = f", {out:,} sitting out" if out else f", {counted(tables * 4 - here, 'ghost')}" if here % 4 else ""
    return f"{here:,} here: {counted(tables, 'table')}{rest}" if here else "Nobody is here yet"


def new_ids(night: Night | None) -> Iterator[PlayerId]:
    taken = {*night.players, *(guest.id for guest in night.removed)} if night else set()
    return (f"p{number}" for number in count(len(night.numbered) + 1 if night else 1) if f"p{number}" not in taken)


def new_guest(night: Night, name: str, here: bool = True) -> Command:
    return command("add_player", player=next(new_ids(night)), name=name, here=here, walk_in=True)


def all_are_here(night: Night, left_too: str = "") -> Edit:
    """Asks about guests who were checked out, since they may have gone home or been tapped by mistake."""
    left = [guest for guest in night.players.values() if guest.left]
    if left and not left_too:
        choices = [
            Choice("No, leave them out", fields={"left": "no"}),
            Choice("Yes, check them in too", fields={"left": "yes"}),
        ]
        who = Names(night.players).few([guest.id for guest in left], 6)
        raise Question(f"You checked out {who} earlier. Check them back in?", choices)
    coming = [*awaited(night), *(left if left_too == "yes" else ())]
    return Edit([command("update_player", player=guest.id, here=True) for guest in coming])


def awaited(night: Night) -> list[Player]:
    return [guest for guest in night.players.values() if not (guest.here or guest.left)]


def door_list(now: Situation, search: str) -> list[Player]:
    """Walk-ins come last, in order of arrival, so that one added by another helper doesn't shift the list."""
    found = [now.night.players[player] for player in now.names.matching(search)]
    return sorted(found, key=lambda guest: guest.walk_in and now.roster.numbers[guest.id])


def check(night: Night, player: PlayerId, here: bool) -> Edit:
    guest = night.player(player)
    return Edit([command("update_player", player=guest.id, here=here)] if guest.here != here else [])


def welcome(before: Night, night: Night) -> tuple[str, str] | None:
    """The names of those who have just been checked in together, and where they go, if that is one table."""
    arrived = [g.id for g in night.present if g.id not in before.players or not before.players[g.id].here]
    tables = {tables_of(night.laid_out).get(player) for player in arrived[:5]}
    if len(tables) != 1 or len(arrived) > 4:
        return None
    return Names(night.players).listed(arrived), night.terms.table(table).cap if (table := tables.pop()) else ""


def list_switches(night: Night, has_a_door: bool = True) -> list[Notice]:
    """What the host can change about the guest list as a whole."""

    def switch(text: str, label: str, ask: str | None = None, **fields: bool) -> Notice:
        return Notice(text, actions=[Action(label, commands=[{"do": "guest_list", **fields}], ask=ask)])

    if not night.players:
        return []
    if night.phase == "setup" and night.check_in:
        ask = "Count everyone on the list as here?"
        return [switch("You're checking guests in as they arrive.", "Stop checking guests in", ask, check_in=False)]
    if night.phase == "setup" and not has_a_door:
        return []
    if night.phase == "setup":
        ask = "Clear every check mark, so you can check guests in as they arrive? Everyone keeps their table."
        text = "You don't have to check anyone in. Go to Play when you're ready. Or, to greet guests as they arrive:"
        return [switch(text, "Uncheck everyone and start check-in", ask, check_in=True)]
    if not night.has_guest_list:
        return [
            switch("This list has only the names you've typed so far.", "Mark this list as complete", complete=True)
        ]
    if night.seating or any(ended.tables for ended in night.past.rounds):
        return []
    return [switch("This list is marked as having every player.", "Mark this list as incomplete", complete=False)]


def merge(night: Night, double: PlayerId, kept: PlayerId, sure: bool) -> Edit:
    names, rounds = Names(night.players), night.past.rounds
    one, other = names[night.player(double).id], names[night.player(kept).id]
    merging = command("merge_players", player=double, into=kept)
    apply(night, merging)  # a refusal comes before the question
    if not sure:
        both = sum(double in ended.table_of and kept in ended.table_of for ended in rounds)
        seats = f" Both had a seat in {counted(both, 'round')}. There, only {other}'s win or loss will count."
        seats = seats if both else ""
        typed = {double, kept} <= {player for player, _ in night.past.typed}
        sheets = f" You typed in a score sheet for both, and we'll keep {other}'s." * typed
        raise Question(
            f"Combine {one} and {other} into one guest, named {other}?{seats}{sheets}",
            [Choice("Combine them", fields={"sure": "yes"})],
        )
    return Edit([merging], say=f"{one} and {other} are now one guest.")


def stands_in(guest: Player, name: str, answer: str) -> bool:
    """In a group, a new name may be a correction or a substitute, and the standings depend on which."""
    if same_person(guest.name, name) or (guest.walk_in and not guest.member):
        return False
    if not answer:
        choices = [
            Choice("The same person: I'm fixing the name", fields={"who": "same"}),
            Choice(f"Somebody else: a sub for {guest.name}", fields={"who": NEW}),
        ]
        raise Question(f"Is {name} the same person as {guest.name}?", choices)
    return answer == NEW


def change_guest(night: Night, player: PlayerId, wanted: Mapping[str, Any]) -> Edit:
    guest = night.player(player)
    changes = {field: value for field, value in wanted.items() if getattr(guest, field) != value}
    return Edit([command("update_player", player=guest.id, **changes)] if changes else [], say="Saved.")


def check_in_or_out(guest: Player, label: str = "") -> Action:
    return Action(label, commands=[{"do": "update_player", "player": guest.id, "here": not guest.here}])


def guest_actions(now: Situation, guest: Player) -> list[Action]:
    night, name = now.night, now.names.short([guest.id])[0]
    actions = [check_in_or_out(guest, f"{name} has gone home" if guest.here else f"{name} is here now")]
    if night.playing and last_holder(night).player != guest.id:
        hand_over = {"do": "foam_die", "player": guest.id}
        actions.append(Action(f"Give {name} the {night.terms.foam_die}", commands=[hand_over]))
    if not has_played(night, guest.id):
        ask = f"Take {now.names[guest.id]} off the guest list? Their personal link will stop working."
        actions.append(Action("Remove from the guest list", post="guest/remove", fields={"player": guest.id}, ask=ask))
    return actions


class DoorCount(NamedTuple):
    heading: str
    expected: int
    tables_differ: bool  # from the number in the round being played
    opens_table: int | None  # if one more guest would need another table in mid-evening


def door_count(now: Situation) -> DoorCount:
    night, here = now.night, len(now.night.present)
    tables = tables_for(here, night.rules.most_tables)
    full = night.phase != "setup" and here > 0 and here == 4 * len(now.roster.seating)
    return DoorCount(
        heading=head_count(night),
        expected=len(awaited(night)),
        tables_differ=bool(night.playing and night.seating) and tables != len(night.tables),
        opens_table=tables_for(here + 1) if full and not left_over(night.rules, here + 1) else None,
    )

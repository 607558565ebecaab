"""The night's steps in plain words, each with the commands that would undo it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bunco.game.fields import Method, Occupant
from bunco.game.format import commands as c
from bunco.game.format.guest import GuestDetails
from bunco.game.format.reading import Fields
from bunco.game.guests.people import without
from bunco.game.money.cash_book import FEE, payer, payment_of
from bunco.game.money.raffles import raffle_of
from bunco.game.play import this_round
from bunco.game.rounds.bunco_list import begun_index, buncos_of
from bunco.game.rounds.corrections import corrected, ended_index
from bunco.game.rules.house_rules import OF_SEATING
from bunco.game.rules.terms import Term
from bunco.game.state.clock import id_of
from bunco.game.state.night import Night
from bunco.game.state.sheets import COLUMNS, ROLLED, Record
from bunco.words.counts import GHOST, counted, listed, marks
from bunco.words.money import PAID, dollars, label_of


class Event(NamedTuple):
    text: str
    subject: str  # a later event on the same subject means that this one cannot be undone
    reversal: Sequence[Fields] = ()  # any but the first may be left out, if it no longer fits
    at: str | None = None
    cents: int | None = None  # of a payment


UNTOLD = ("roll", "tally")  # plain scoring
_TAKEN_BACK = {
    "start_round": "The start of the round",
    "bell": "The {t.bell}",
    "bunco": "{t.bunco.a.cap}",
    "end_round": "The end of the round",
    "end_night": "Stopping early",
    "draw": "A raffle drawing",
    "merge": "Combining two names",
    "roll_off": "A roll in the roll-off",
    "award": "The latest prize",
    "foam_die": "The answer about who has the {t.foam_die}",
}


def tell(night: Night, command: c.Command) -> Event | None:
    """What a command did to `night`, the state before it."""
    if command.do in UNTOLD:
        return None
    event = _of_people(night, command) or _of_rounds(night, command) or _of_corrections(night, command)
    event = event or _of_tables(night, command) or _of_prizes(night, command) or _of_money(night, command)
    return event and event._replace(at=command.at)


def _name(night: Night, player: Occupant) -> str:
    return night.players[player].name if player else GHOST


def _listed(night: Night, players: Iterable[Occupant]) -> str:
    return listed(_name(night, player) for player in players)


def _of_people(night: Night, command: c.Command) -> Event | None:
    t = night.terms
    match command:
        case c.AddPlayer(player=player):
            away = {"do": "remove_player", "player": player}
            return Event(f"{command.name} was added to the guest list.", subject=f"player {player}", reversal=[away])
        case c.RemovePlayer(player=player):
            was = night.players[player]
            back = {
                "do": "add_player",
                "player": player,
                **was.model_dump(include={*GuestDetails.model_fields, "walk_in"}),
            }
            friends = (each.id for each in night.players.values() if each.sits_with == player)
            reversal = [back, *({"do": "update_player", "player": each, "sits_with": player} for each in friends)]
            return Event(f"{was.name} was taken off the guest list.", subject=f"player {player}", reversal=reversal)
        case c.MergePlayers(player=player, into=into):
            text = f"{_name(night, player)} and {_name(night, into)} were combined into one guest."
            return Event(text, subject="merge", reversal=[{"do": "take_back", "what": "merge"}])
        case c.UpdatePlayer(player=player):
            was, changed = night.players[player], command.given(GuestDetails)
            if changed.pop("rows", None) is not None and not changed:
                return None
            words = {
                "name": f"is now called {command.name}",
                "here": "is here" if command.here else "isn't here",
                "stays_at": f"stays at {t.the_table(command.stays_at)}" if command.stays_at else "can change tables",
                "sits_with": f"can start with {_name(night, command.sits_with) if command.sits_with else 'anyone'}",
                "party": f"is in {command.party}" if command.party else "is no longer seated with a party",
                "note": "has a new note",
                "member": "was replaced by a sub" if was.member or "name" in changed else "is in the group",
                "prepaid": "paid ahead" if command.prepaid else "didn't pay ahead",
                "price": "pays the usual fee" if command.price is None else f"pays {dollars(command.price)}",
            }
            text = f"{was.name} {' and '.join(words[field] for field in changed) or 'is unchanged'}."
            back = {"do": "update_player", "player": player, **{field: getattr(was, field) for field in changed}}
            return Event(text, subject=f"player {player}", reversal=[back])
        case c.DescribeList(complete=complete, check_in=check_in):
            if check_in is not None:
                text = f"Check-in at the door was turned {'on' if check_in else 'off'}."
            else:
                text = f"{'Everyone is' if complete else 'Not everyone is'} on the guest list."
            back = {"do": "guest_list", "complete": night.has_guest_list}
            return Event(text, subject="guest_list", reversal=[back] if check_in is None else [])
        case c.Seat():
            again = _the_same_seats(night) if command.by != "server" else []
            return Event(
                f"The seats were {'changed' if night.laid_out else 'chosen'}.", subject="seats", reversal=again
            )
        case c.Reseat(table=table):
            seated = ", ".join(_name(night, player) for player in command.seats)
            back = this_round(night, "reseat", table=table, seats=night.seating[table - 1], was=command.seats)
            brought = set(filter(None, command.seats))
            sent_home = [
                this_round(night, "reseat", table=number, seats=seats, was=without((seats,), brought)[0])
                for number, seats in enumerate(night.seating, 1)
                if number != table and not brought.isdisjoint(seats)
            ]
            text = f"Now at {t.the_table(table)}: {seated}."
            return Event(text, subject=f"seats {table}", reversal=[back, *sent_home])
    return None


def _the_same_seats(night: Night) -> list[Fields]:
    if night.planning:
        return [this_round(night, "seat", tables=night.plan, expected=True)]
    return [this_round(night, "seat", tables=night.coming)] if night.coming else []


def _of_rounds(night: Night, command: c.Command) -> Event | None:
    t = night.terms
    which = t.when(*night.game_and_round).cap
    match command:
        case c.StartRound():
            back = this_round(night, "take_back", what="start_round")
            text = f"{which} began{' on paper' if command.on_paper else ''}."
            return Event(
                text, subject="start_round", reversal=[back, *(_the_same_seats(night) if command.on_paper else [])]
            )
        case c.Bell():
            back = this_round(night, "take_back", what="bell")
            return Event(
                "Time was up." if command.by == "server" else f"{t.bell_has_rung.cap}.",
                subject="bell",
                reversal=[back],
            )
        case c.EndRound():
            text = f"{which} ended{' on paper' if command.on_paper else ''}."
            return Event(text, subject="start_round", reversal=[{"do": "take_back", "what": "end_round"}])
        case c.CallBunco(player=player):
            back = {"do": "take_back", "what": "bunco", "player": player, **({"of": command.id} if command.id else {})}
            late = (
                f" in {t.when(command.game, command.round)}" if command.late and command.game and command.round else ""
            )
            text = f"{_name(night, player)} rolled {t.bunco.a}{late}."
            return Event(text, subject=f"bunco {night.moment}", reversal=[back])
        case c.UpdateBunco():
            return _of_the_list(night, command)
        case c.BuncosCaught():
            text = f"Every {t.bunco} was recorded." if command.all else f"Some {t.bunco.many} may have been missed."
            return Event(text, subject="caught", reversal=[{"do": "buncos_caught", "all": not command.all}])
        case c.TakeBack(what=what):
            is_named = what == "bunco" and command.player
            said = f"{_name(night, command.player)}'s {t.bunco}" if is_named else t.fill(_TAKEN_BACK[what])
            return Event(f"{said} was undone.", subject="start_round" if what == "end_round" else what)
    return None


def _of_the_list(night: Night, command: c.UpdateBunco) -> Event:
    t = night.terms
    at: Fields = {"game": command.game, "round": command.round}
    when, update = t.when(command.game, command.round), {"do": "update_bunco", **at}
    subject = f"buncos of {when}"
    if command.bunco is None:
        text = f"The {t.head_table}'s {t.bunco} in {when} was {'removed' if command.removed else 'put back'}."
        return Event(text, subject=subject, reversal=[update | {"of": command.of, "removed": not command.removed}])
    buncos = buncos_of(night, begun_index(night, command.game, command.round))
    credit = buncos[command.bunco - 1].credit
    whose, place = f"{_name(night, credit.player)}'s {t.bunco} in {when}", None if credit.or_since else command.bunco
    if command.removed:
        again = {"do": "bunco", **at, "late": True, "rolled_then": True, "player": credit.player}
        placed = update | {"bunco": len(buncos), "was": credit.player, "place": place}
        back = [again | {"of": credit.of}] if credit.of else [again, placed]
        return Event(f"{whose} was removed.", subject=subject, reversal=back)
    now = min(command.place or len(buncos), len(buncos)) if command.gives("place") else command.bunco
    undo = update | {"bunco": now, "was": command.player or credit.player, "player": credit.player}
    undo |= {"place": place} if command.gives("place") else {}
    if command.of:
        return Event(f"{whose} is the one that the {t.head_table} tapped.", subject=subject)
    text = (
        f"{whose} was really {_name(night, command.player)}'s."
        if command.player
        else f"{whose} was moved earlier or later in that round."
    )
    return Event(text, subject=subject, reversal=[undo])


def _of_tables(night: Night, command: c.Command) -> Event | None:
    if not isinstance(command, c.AtTable):
        return None
    table, subject = Term(night.terms.the_table(command.table)), f"table {command.table}"
    match command:
        case c.Result():
            won = " & ".join(_name(night, player) for player in command.winners)
            back = this_round(night, "undo", table=command.table, after=command.id)
            return Event(f"{won} won at {table}.", subject=subject, reversal=[back])
        case c.Undo():
            undone = night.tables[command.table - 1].last
            if undone.kind == "result" or undone.outcome == "bunco":
                bunco = night.terms.bunco
                whose = bunco.a if night.on_paper else f"{_name(night, undone.roller)}'s {bunco}"
                what = "its result" if undone.kind == "result" else whose
                return Event(f"{table.cap} undid {what}.", subject=subject)
        case c.Recredit(was=was, player=player):
            back = this_round(night, "recredit", table=command.table, bunco=command.bunco, was=player, player=was)
            text = f"{night.terms.bunco.a.cap} at {table} was {_name(night, player)}'s, not {_name(night, was)}'s."
            return Event(text, subject=f"{subject} bunco {command.bunco}", reversal=[back])
    return None


def differences(night: Night, was: Record, now: Record) -> list[str]:
    found = []
    if Counter(was.winners or ()) != Counter(now.winners or ()):
        before, after = (" & ".join(_name(night, p) for p in record.winners or ()) for record in (was, now))
        found.append(f"{after} won{f', not {before}' if before else ''}" if after else "there's no result")
    if now.points and was.points != now.points:
        found.append("the points are {} to {}".format(*now.points))
    for column in ROLLED:
        mark = night.terms.mark(column)
        had, has = (Counter(credit.player for credit in getattr(record, column)) for record in (was, now))
        found += [f"{_name(night, player)} gains {counted(times, mark)}" for player, times in (has - had).items()]
        found += [f"{_name(night, player)} loses {counted(times, mark)}" for player, times in (had - has).items()]
    return found


def _of_corrections(night: Night, command: c.Command) -> Event | None:
    t = night.terms
    match command:
        case c.Correct(game=game, round=round, table=table):
            was = night.past.rounds[ended_index(night, game, round)].tables[table - 1]
            now = corrected(was, command, night.moment)
            where = f"{t.table(table).cap} of {t.when(game, round)}"
            text = f"{where} was {'put back' if command.as_before else 'corrected'}: "
            back = {"do": "correct", "game": game, "round": round, "table": table, "as_before": True}
            reversal = [] if command.as_before else [back, *(_the_same_seats(night) if command.winners else [])]
            changes = listed(differences(night, was, now), none="nothing changed")
            return Event(f"{text}{changes}.", subject=where, reversal=reversal)
        case c.PaperSheet(player=player):
            typed = [column for column in COLUMNS if command.gives(column)]
            says = ", ".join(marks(t, getattr(command, column), column) for column in typed)
            touched = [*typed, *(command.forget or ())]
            totals = {col: night.past.total(player, col) for col in touched if (player, col) in night.past.typed}
            forget = [column for column in touched if column not in totals]
            back = this_round(night, "sheet", player=player, forget=forget, **totals)
            text = f"{_name(night, player)}'s score sheet " + (f"says {says}." if says else "totals were removed.")
            return Event(text, subject=f"sheet {player}", reversal=[back])
        case c.FoamDie(player=player):
            earlier = f", after {_listed(night, filter(None, command.before))}" if command.before else ""
            text = f"{_name(night, player) if player else 'Nobody'} has the {t.foam_die}{earlier}."
            back = {"do": "take_back", "what": "foam_die", **({"player": player} if player else {})}
            return Event(text, subject="foam_die", reversal=[back])
        case c.SetRules(rules=changes):
            rules = night.rules.model_dump(mode="json", include=changes.model_fields_set)
            length = f"The night is now {counted(changes.games, t.game)}."
            text = length if set(rules) == {"games"} else "The house rules were changed."
            seats = _the_same_seats(night) if rules.keys() & OF_SEATING else []
            return Event(text, subject="rules", reversal=[{"do": "set_rules", "rules": rules}, *seats])
    return None


def _of_prizes(night: Night, command: c.Command) -> Event | None:
    match command:
        case c.EndNight():
            back = {"do": "take_back", "what": "end_night"}
            return Event("The night stopped early.", subject="end_night", reversal=[back, *_the_same_seats(night)])
        case c.Leaders(prize=prize, players=players) if players:
            return Event(
                f"Still standing for {night.prize(prize).label}: {_listed(night, players)}.", subject="leaders"
            )
        case c.RollOff(prize=prize, player=player):
            text = f"{_name(night, player)} rolled {sum(command.dice or ()) or command.total} in the roll-off."
            back = {"do": "take_back", "what": "roll_off", "prize": prize, "player": player}
            return Event(text, subject="roll_off", reversal=[back])
        case c.Award(prize=prize, player=player):
            text = f"{night.prize(prize).label} went to {_listed(night, command.players or filter(None, [player]))}."
            return Event(text, subject="award", reversal=[{"do": "take_back", "what": "award", "prize": prize}])
    return None


def _of_money(night: Night, command: c.Command) -> Event | None:
    match command:
        case c.Pay(cents=cents, player=player):
            id = id_of(command, night.moment)
            back = {"do": "update_payment", "payment": id, "removed": True}
            text = f"{_paid(night, cents, player, command.what, command.method)}."
            return Event(text, subject=f"payment {id}", reversal=[back], cents=cents)
        case c.UpdatePayment(payment=id):
            was, changes = payment_of(night, id), command.given(c.PaymentChanges)
            now = was._replace(**changes)
            did = "Removed" if now.removed else "Put back" if was.removed else "Corrected"
            back = {"do": "update_payment", "payment": id, **{field: getattr(was, field) for field in changes}}
            text = f"{did}: {_paid(night, now.cents, now.player, now.what, now.method)}."
            return Event(text, subject=f"payment {id}", reversal=[back])
        case c.UpdatePayout(of=id, cents=cents):
            paid = {won.id: (night.prize(won.prize).label, won.cents) for won in night.ceremony.awards}
            paid |= {drawn.id: (raffle_of(night, drawn.raffle).name, drawn.cents) for drawn in night.draws}
            back = {"do": "update_payout", "of": id, "cents": paid[id][1]}
            return Event(f"The winner of {paid[id][0]} got {dollars(cents)}.", subject=f"payout {id}", reversal=[back])
        case c.Draw(raffle=raffle, player=player):
            text = f"{raffle_of(night, raffle).name} went to {_name(night, player) if player else command.ticket}."
            back = {"do": "take_back", "what": "draw", "of": id_of(command, night.moment)}
            return Event(text, subject="draw", reversal=[back])
    return None


def _paid(night: Night, cents: int, player: Occupant, what: str, method: Method | None) -> str:
    amount, about = dollars(abs(cents)) + PAID[method], "" if what == FEE and player else f" for {label_of(what)}"
    if player:
        return f"{payer(night, player).name} {'was refunded' if cents < 0 else 'paid'} {amount}{about}"
    return f"{amount} {'went out' if cents < 0 else 'came in'}{about}"

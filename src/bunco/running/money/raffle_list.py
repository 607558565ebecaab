"""Making and editing the list of raffles."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from bunco.game.errors import Refused, malformed
from bunco.game.format.commands import Command, Raffle
from bunco.game.format.reading import command
from bunco.game.limits import MAX_NAME, MAX_RAFFLES
from bunco.game.money.cash_book import FEE, made, total
from bunco.game.money.raffles import is_for, raffle_of
from bunco.game.state.night import Night, Payment
from bunco.running.actions import Choice, Edit, Question
from bunco.running.names.same_person import folded
from bunco.words.counts import counted
from bunco.words.money import dollars

_HALF = r"(?:50 ?[/-] ?50|fifty.fifty|split the pot|half and half)"
_ONLY_A_HALF = re.compile(rf"(?:\w+ )?{_HALF}(?: (?:cash|raffle|draw(?:ing)?|pot|(?:no\.? |#)?\d))*", re.IGNORECASE)
_DONOR = re.compile(
    r"(.+?)(?:,| [-–—])? \(?(?i:(?:donated|given|sponsored) by|courtesy of|from) (?=(?:the )?[^a-z])(.+)"
)
# Between two numbers, an x gives a size.
_TIMES = re.compile(r"(?P<a>\d{1,3}) ?[x×] (?P<first>\D.*)|(?P<last>.*?[^\d\s\"'”’]) \(?[x×] ?(?P<b>\d{1,3})\)?", re.I)
_LEADING_NUMBER = re.compile(r"([2-9]|[1-9]\d{1,2}) (?![x×] ?\d)(\D.*)", re.IGNORECASE)


class RaffleDetails(NamedTuple):
    name: str
    donor: str | None = None
    winners: int | None = 1  # None where only the host can say: "4 tickets to the zoo" may be one prize
    fifty_fifty: bool = False


def read_raffles(text: str) -> list[RaffleDetails]:
    """A first guess at each typed line, for the host to correct."""
    lines = list(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    if not lines:
        raise malformed("Type your raffle prizes first, one on each line.")
    _check_room(len(lines))
    for line in (line for line in lines if len(line) > 3 * MAX_NAME):
        raise malformed(f"“{line[:30]}…” is too long. A raffle's name can have up to {MAX_NAME} characters.")
    return [_guess(re.sub(r"^(?:[-*•] ?|\d{1,3}[.)] )(?=\S)", "", line)) for line in lines]


def _guess(line: str) -> RaffleDetails:
    name, donor = found.groups() if (found := _DONOR.fullmatch(line)) else (line, None)
    donor = donor.removesuffix(")") if donor and "(" not in donor else donor
    if _ONLY_A_HALF.fullmatch(name):
        return RaffleDetails(name, donor=donor, fifty_fifty=True)
    if times := _TIMES.fullmatch(name):
        return RaffleDetails(
            _capital(times["first"] or times["last"]), donor=donor, winners=int(times["a"] or times["b"])
        )
    return RaffleDetails(name, donor=donor, winners=None if _LEADING_NUMBER.fullmatch(name) else 1)


def _capital(name: str) -> str:
    return name[0].upper() + name[1:]


def _check_room(raffles: int) -> None:
    if raffles > MAX_RAFFLES:
        raise Refused("too_large", f"A night can have {MAX_RAFFLES} raffles at most.")


def sounds_like_a_half(what: str, raffle: Raffle) -> bool:
    """A loose match, used only to decide whether to ask the host."""
    return bool(re.search(f"{_HALF}|ticket|raffle|drawing", what, re.IGNORECASE)) or folded(raffle.name) in folded(what)


def fields_of(raffle: Raffle) -> dict[str, Any]:
    return raffle.model_dump(exclude_defaults=True)


def _raffle(id: str, wanted: RaffleDetails) -> Raffle:
    numbered = _LEADING_NUMBER.fullmatch(wanted.name)
    name = _capital(numbered[2]) if numbered and int(numbered[1]) == wanted.winners else wanted.name
    return Raffle(id=id, name=name, donor=wanted.donor, count=wanted.winners or 1, fifty_fifty=wanted.fifty_fifty)


def add_raffles(night: Night, wanted: Sequence[RaffleDetails], answers: Callable[[str], str] = lambda _: "") -> Edit:
    if not wanted:
        raise malformed("There's no raffle to add. Type a name for at least one.")
    _check_room(len(night.raffles) + len(wanted))
    raffles = list(night.raffles)
    # An id that was never used before, so that a page which still shows a removed raffle cannot reach a new one.
    for number, each in enumerate(wanted, 1):
        raffles.append(_told_apart(_raffle(f"r{night.moment}.{number}", each), raffles))
    added = raffles[len(night.raffles) :]
    commands = [_listing(raffles), *_earlier_sales(night, added, answers)]
    return Edit(commands, say=f"Added {counted(len(wanted), 'raffle')}.")


def _told_apart(raffle: Raffle, others: Sequence[Raffle]) -> Raffle:
    """The host is asked which 50/50 money is for, so no two may have one name."""
    taken, name, number = {each.name for each in others if each.pays_half}, raffle.name, 1
    while raffle.pays_half and name in taken:
        name = f"{raffle.name[: MAX_NAME - 8]} no. {(number := number + 1)}"
    return raffle.model_copy(update={"name": name})


def change_raffle(night: Night, id: str, wanted: RaffleDetails, answers: Callable[[str], str] = lambda _: "") -> Edit:
    was = raffle_of(night, id)
    now = _told_apart(_raffle(id, wanted), [each for each in night.raffles if each is not was])
    now = now.model_copy(update={"half_of": was.half_of if wanted.fifty_fifty else None})
    listing = _listing([now if each is was else each for each in night.raffles])
    return Edit([listing, *_earlier_sales(night, [] if was.pays_half else [now], answers)], say="Saved.")


def remove_raffle(night: Night, id: str) -> Edit:
    """With no id, removes every raffle that has no winner."""
    drawn = {each.raffle for each in night.draws}
    kept = [raffle for raffle in night.raffles if (raffle.id != id if id else raffle.id in drawn)]
    return Edit([_listing(kept)])


def _listing(raffles: Sequence[Raffle]) -> Command:
    return command("set_raffles", raffles=list(map(fields_of, raffles)))


def _earlier_sales(night: Night, added: Sequence[Raffle], answers: Callable[[str], str]) -> Iterator[Command]:
    """Money that was recorded before a 50/50 was on the list may be its ticket sales."""
    halves, loose = [raffle for raffle in added if raffle.pays_half], dict[str, list[Payment]]()
    for payment in made(night.payments) if halves else ():
        is_free = payment.what != FEE and payment.cents > 0 and not any(is_for(r, payment) for r in night.raffles)
        if is_free and any(sounds_like_a_half(payment.what, raffle) for raffle in halves):
            loose.setdefault(payment.what, []).append(payment)
    for what, payments in loose.items():
        answer = answers(key := f"sales:{what}")
        if not answer:
            choices = [Choice(f"Yes, count it for {each.name}", fields={key: each.name}) for each in halves]
            question = f"You recorded {dollars(total(payments))} as “{what}”. Does the 50/50 winner get half of that?"
            raise Question(question, [*choices, Choice("No, it's other money", fields={key: "-"})])
        for raffle in (raffle for raffle in halves if raffle.name == answer):
            yield from (command("update_payment", payment=each.id, raffle=raffle.id) for each in payments)

"""Making the list of prizes."""

import re
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple, get_args

from bunco.game.errors import Refused
from bunco.game.format.commands import Command
from bunco.game.format.reading import command
from bunco.game.limits import MAX_CENTS
from bunco.game.rules.prize_list import PRIZE_WORDS, Measure, OwnPrize, key_of, prize_of, spelled_out, usual_name
from bunco.game.rules.terms import Terms
from bunco.game.state.night import Night
from bunco.running.actions import Choice, Edit, Question
from bunco.running.money.prize_cash import shortfall
from bunco.words.counts import listed, what_for
from bunco.words.money import cents_in, dollars

_PLACES = ("Second", "Third", "Fourth", "Fifth", "Sixth")


def measures(t: Terms) -> dict[Measure, str]:
    prizes = (OwnPrize.model_construct(id=each, name=each, measure=each) for each in get_args(Measure))
    said = {prize.measure: what_for(prize_of(prize, t, "buncos"), t) for prize in prizes}
    return {measure: words[0].upper() + words[1:] for measure, words in said.items()}


def listed_prize(night: Night, key: str) -> OwnPrize:
    for prize in night.rules.prizes:
        if key_of(prize) == key:
            return spelled_out(prize, night.terms)
    raise Refused("stale", "That prize is no longer on the list.")


class Wanted(NamedTuple):
    """A prize as its form has it."""

    fields: Mapping[str, Any]  # those of OwnPrize but its id. The name may be blank.
    gift: str | None
    donor: str | None


def _as_listed(night: Night) -> dict[str, Any]:
    return dict(zip(map(key_of, night.rules.prizes), night.rules.model_dump(mode="json")["prizes"], strict=True))


def save_prize(night: Night, key: str | None, wanted: Wanted) -> Edit:
    """With no key, adds a prize at the end. A prize that matches a built-in one is stored by its word."""
    prizes, measure, t = _as_listed(night), wanted.fields["for"], night.terms
    word = "door_prize" if measure == "draw" else measure
    if key:
        listed_prize(night, key)
    else:
        key = next(each for n in count(1) if (each := word if n == 1 else f"{word}_{n}") not in prizes)
    earlier = [listed_prize(night, each).measure for each in [*prizes, key][: [*prizes, key].index(key)]].count(measure)
    name = wanted.fields["name"] or _a_name(measure, earlier, t)
    prize = OwnPrize.model_validate({**wanted.fields, "id": key, "name": name}).model_dump()
    is_a_word = key in PRIZE_WORDS and prize == spelled_out(key, t).model_dump()
    changed = prizes | {key: key if is_a_word else prize}
    rules = [command("set_rules", rules={"prizes": list(changed.values())})] if changed != prizes else []
    details = _described(night, list(changed), {key: wanted.gift}, {key: wanted.donor})
    return Edit([*rules, details], say=f"{name} is saved.")


def _a_name(measure: Measure, earlier: int, t: Terms) -> str:
    if earlier and measure.startswith(("most", "fewest")) and earlier <= len(_PLACES):
        return f"{_PLACES[earlier - 1]} {usual_name(measure, t)}"
    return usual_name(measure, t) + (f" {earlier + 1}" if earlier else "")


def _described(
    night: Night, keys: Sequence[str], gifts: Mapping[str, str | None], donors: Mapping[str, str | None]
) -> Command:
    """Says what these prizes are and who gave them, and forgets it for any other."""
    both = {"gifts": {**night.details.gifts, **gifts}, "donors": {**night.details.donors, **donors}}
    return command("decorate", **{field: {k: said[k] for k in keys if said.get(k)} for field, said in both.items()})


def move_prize(night: Night, key: str, by: int | None) -> Edit:
    """Moves a prize up or down the list. `by=None` removes it."""
    prizes = _as_listed(night)
    keys = list(prizes)
    place = keys.index(listed_prize(night, key).id)
    keys.remove(key)
    if by is not None:
        keys.insert(max(0, place + by), key)
    return Edit(
        [command("set_rules", rules={"prizes": [prizes[each] for each in keys]}), _described(night, keys, {}, {})]
    )


def prize_warnings(night: Night) -> list[str]:
    rules, t, found = night.rules, night.terms, [shortfall(night)]
    if "wipeouts" in night.tracked and not rules.wipeout:
        found.append(f"Nobody can win a prize for {t.wipeout.many} until you turn them on under House rules.")
    if any(prize.share for prize in night.prizes) and not rules.fee:
        found.append("The pot is empty because there's no entry fee. You can set one under Money.")
    for prize in night.prizes:
        number, *_ = night.details.gifts.get(prize.key, "").split() or [""]
        if prize.direction == "draw" and number.isdecimal() and int(number) > 1:
            found.append(f"{prize.label} goes to one guest. For {number} winners, add it under Raffles instead.")
    return list(filter(None, found))


def share_in(text: str) -> float | None:
    typed = re.fullmatch(r"([0-9]{1,3})(?:[.,]([0-9]{1,2}))? ?%(?: of the pot)?", text)
    share = float(f"{typed[1]}.{typed[2] or 0}") if typed else None
    return None if share is None or share > 100 else int(share) if share.is_integer() else share


def _as_cash(gift: str) -> tuple[str, dict[str, float | None]] | None:
    """If a typed gift is really money, its wording and the prize fields that it implies."""
    if share := share_in(gift):
        return f"{share:g}% of the pot", {"cents": None, "share": share}
    cents = cents_in(re.sub("(?i)(in )?cash", "", gift))
    return (dollars(cents), {"cents": cents, "share": None}) if cents and 0 < cents <= MAX_CENTS else None


def describe_gifts(night: Night, gifts: Mapping[str, str], answer: str) -> Edit:
    """Money that is typed as a gift would be handed over and never reach the cash book."""
    typed = {key: _as_cash(gift) for key, gift in gifts.items() if gift != night.details.gifts.get(key)}
    sums = {key: found for key, found in typed.items() if found}
    if sums and not answer:
        choices = [
            Choice("Yes, from the cash box", fields={"cash": "yes"}),
            Choice("No, it's a gift", fields={"cash": "no"}),
        ]
        raise Question(f"Will you pay {listed(said for said, _ in sums.values())} out of tonight's money?", choices)
    prizes, cash = _as_listed(night), sums if answer == "yes" else {}
    for key, (_, fields) in cash.items():
        prizes[key] = listed_prize(night, key).model_copy(update=fields).model_dump()
    rules = [command("set_rules", rules={"prizes": list(prizes.values())})] if cash else []
    return Edit(
        [*rules, command("decorate", gifts={k: gift for k, gift in gifts.items() if k not in cash})], say="Saved."
    )

"""A pot among friends: everyone puts in the same, and the prizes share it."""

from bunco.game.errors import Refused
from bunco.game.fields import PlayerId
from bunco.game.format.reading import command
from bunco.game.guests.people import has_played
from bunco.game.money.cash_book import fees_taken, owing
from bunco.game.money.pot import equal_share, is_shared_equally, pot
from bunco.game.rules.prize_list import spelled_out
from bunco.game.state.night import Night
from bunco.running.actions import Action, Edit, NextStep
from bunco.running.money.fees import paid_in_cash
from bunco.running.money.prize_cash import has_cash_prizes, prize_money
from bunco.running.situation import Situation
from bunco.words.counts import counted
from bunco.words.money import dollars


def set_the_pot(night: Night, cents: int) -> Edit:
    """Prizes that have no cash yet get equal shares."""
    if cents != night.rules.fee and (paid := fees_taken(night)) > 0:
        said = f"Friends have already put in {dollars(paid)}. To change what they paid, go to Money."
        raise Refused("against_rules", said)
    if not cents:
        unshared = _with_shares(night, None) if is_shared_equally(night.prizes) else {}
        return Edit([command("set_rules", rules={"fee": 0, **unshared})], say="There's no pot tonight.")
    if has_cash_prizes(night) or not night.prizes:
        return Edit([command("set_rules", rules={"fee": cents})], say=f"Everyone puts in {dollars(cents)}.")
    shared = _with_shares(night, equal_share(len(night.prizes)))
    said = f"Everyone puts in {dollars(cents)}. Each prize gets an equal share. You can change that under Prizes."
    return Edit([command("set_rules", rules={"fee": cents, **shared})], say=said)


def _with_shares(night: Night, share: float | None) -> dict[str, object]:
    return {"prizes": [spelled_out(each, night.terms).model_dump() | {"share": share} for each in night.rules.prizes]}


def count_the_pot(now: Situation) -> NextStep | None:
    """At home nobody collects fees at a door, so without this step the pot would be empty at prize time."""
    night = now.night
    if not now.allows.players_run_it or fees_taken(night) or night.ceremony.awards:
        return None
    if not (due := _due(night)):
        return None
    return NextStep(
        f"Did everyone put in {dollars(night.rules.fee or max(due.values()))}?",
        waiting=f"With {counted(len(due), 'friend')} tonight, that makes {dollars(sum(due.values()))}.",
        main=Action("Yes, everyone paid", post="home/paid"),
        others=[Action("No, let me mark who paid", page="door")],
    )


def _due(night: Night) -> dict[PlayerId, int]:
    """What is owed by everyone who came, including those who have gone home."""
    return {who: cents for who, cents in owing(night).items() if night.players[who].here or has_played(night, who)}


def everyone_paid(night: Night) -> Edit:
    return Edit(paid_in_cash(_due(night)))


def left_in_the_pot(now: Situation) -> str:
    """Shares are rounded down to whole dollars, and friends will ask where the rest went."""
    night = now.night
    left = pot(night) - prize_money(night) if now.allows.players_run_it and has_cash_prizes(night) else 0
    return f" There's {dollars(left)} left in the pot." if left > 0 else ""

"""What else an action would change. The Speaker is told before it is taken."""

from collections.abc import Iterator, Sequence

from bunco.game.fields import tables_of
from bunco.game.format.commands import Command, Recredit, TakeBack
from bunco.game.money.payouts import prizes_paid
from bunco.game.money.pot import pot
from bunco.game.seating import proposals
from bunco.game.state.night import Night
from bunco.running.actions import Choice, Question
from bunco.running.guests.door import welcome
from bunco.running.guests.seats import unmet_wishes
from bunco.running.incoming import Taken
from bunco.running.names.shown import Names
from bunco.running.prizes.awards import undercut, whom
from bunco.running.roll_order import last_holder
from bunco.running.situation import Roster
from bunco.words.counts import listed, marks
from bunco.words.money import dollars
from bunco.words.rule_book import usual_lines

_NAMED = 6
_AT_THE_DOOR = ("add_player", "update_player", "remove_player", "merge_players")


def check_consequences(before: Night, after: Night, steps: Sequence[Taken], agreed: str) -> None:
    """Raises a Question, unless there are none or `agreed` is the answer to that very question."""
    text = " ".join(consequences(before, after, steps))
    if text and text != agreed:
        raise Question(text, [Choice("Go ahead", fields={"agreed": text})])


def consequences(before: Night, after: Night, steps: Sequence[Taken]) -> list[str]:
    kinds = (_seats, _roll_off, _prizes, _typed_sheets, _results, _cash, _wording)
    return [text for kind in kinds for text in kind(before, after, steps)]


def _seats(before: Night, after: Night, steps: Sequence[Taken]) -> Iterator[str]:
    redone = any(step.proposed or step.command.do in ("correct", "set_rules") for step in steps)
    if steps[0].proposed and before.plan and before.phase == "setup":
        yield "Everyone will get a new table, so any seating chart or score sheets you've printed will be wrong."
        return
    if not (redone and before.coming and after.coming):
        return
    if proposals.needs_a_draw(after):
        if steps[-1].proposed:
            yield "Everyone will get a new seat at random, and any swaps you've made will be lost."
        return
    was, now = Roster(before), Roster(after)
    places = ((player, was.place_of(player), now.place_of(player)) for player in now.table_of)
    moved = [p for p, old, new in places if old and new and (old.table, old.partner) != (new.table, new.partner)]
    out = [guest.id for guest in after.present if guest.id in was.table_of and guest.id not in now.table_of]
    if moved:
        yield f"In the next round, {now.names.few(moved, _NAMED)} will have a different table or partner."
    if out:
        yield f"{now.names.few(out, _NAMED)} will sit out the next round."
    if (moved or out) and before.coming != proposals.propose(before):
        yield "Any seats you've changed since the round ended will change back."


def _roll_off(before: Night, after: Night, steps: Sequence[Taken]) -> Iterator[str]:
    throws, last = before.ceremony.throws, steps[-1].command
    meant = last.do in ("award", "roll_off") or (isinstance(last, TakeBack) and last.what == "roll_off")
    if throws and not meant and after.ceremony.throws != throws:
        yield f"The roll-off for {before.prizes[len(before.ceremony.awards)].label} will no longer count."


def _prizes(before: Night, after: Night, steps: Sequence[Taken]) -> Iterator[str]:
    already = undercut(before) if before.ceremony.awards else []
    for found in undercut(after) if before.ceremony.awards else []:
        if found not in already:
            names = Names(after.players)
            yield (
                f"{after.prize(found.won.prize).label} went to {names.few(found.won.winners, 6)}, but after this "
                f"the scores will point to {whom(names, found.due)}. The prize stays as given unless you undo it."
            )


def _typed_sheets(before: Night, after: Night, steps: Sequence[Taken]) -> Iterator[str]:
    """A typed total stands for every round before it, so a correction to one of those does not reach it."""
    changed = [
        (index, was, now)
        for index, (was, now) in enumerate(zip(before.past.rounds, after.past.rounds, strict=False))
        if was is not now
    ]
    for (player, column), typed in after.past.typed.items() if changed and not after.before_merge else ():
        if any(
            i < typed.rounds and was.counts[column][player] != now.counts[column][player] for i, was, now in changed
        ):
            total = marks(after.terms, after.count_of(player, column), column)
            yield (
                f"{after.players[player].name}'s score sheet was typed in, so it stays at {total}. "
                "If the paper has the same mistake, change it under Score sheets."
            )


def _results(before: Night, after: Night, steps: Sequence[Taken]) -> Iterator[str]:
    """A Bunco's points go with its roller, but a result is what the table itself said."""
    for number in (step.command.table for step in steps if isinstance(step.command, Recredit)):
        was, now = before.tables[number - 1].score, after.tables[number - 1].score
        if now.winners and was.leader != now.leader:
            yield (
                f"That makes it {now.points[0]} to {now.points[1]}. "
                f"{Names(after.players).pair(now.winners)} stay the winners until you change the result."
            )


def _cash(before: Night, after: Night, steps: Sequence[Taken]) -> Iterator[str]:
    if steps[-1].command.do == "award" and prizes_paid(after) > max(pot(after), prizes_paid(before)):
        paid = dollars(prizes_paid(after))
        yield f"The cash prizes would add up to {paid}, but the pot only has {dollars(pot(after))}."


def _wording(before: Night, after: Night, steps: Sequence[Taken]) -> Iterator[str]:
    """Warns if a changed setting affects a line of the rules that the group has reworded."""
    kept = {key: text for key, text in after.rules.wording.items() if text and text == before.rules.wording.get(key)}
    if not kept or before.rules is after.rules:
        return
    # A new word for something changes no rule.
    was, now = usual_lines(before.rules.model_copy(update={"words": after.rules.words})), usual_lines(after.rules)
    stale = [f"“{text}”" for key, text in kept.items() if key in now and was.get(key) != now[key]]
    if stale:
        yield (
            f"You put this rule in your own words, and guests will still read {listed(stale)} "
            "If that's no longer right, change it under House rules, “Reword the rules”."
        )


def _who_moves(before: Night, after: Night) -> str | None:
    was, now, names, t = tables_of(before.laid_out), tables_of(after.laid_out), Names(after.players), after.terms
    told = [f"{names[p]} moves to {t.table(table)}." for p, table in now.items() if was.get(p, table) != table]
    # The door has its own card for those whom it has just let in.
    has_a_card = (card := welcome(before, after)) is not None and bool(card[1])
    told += [
        f"{names[p]} sits at {t.table(table)}." for p, table in now.items() if was and p not in was and not has_a_card
    ]
    told += [f"{names[p.id]} sits this round out." for p in after.present if now and p.id in was and p.id not in now]
    more = ["Go to Seats to see the rest."] if told[_NAMED:] else []
    already = set(unmet_wishes(before, Names(before.players)))
    broken = [text for text in unmet_wishes(after, names) if text not in already]
    return " ".join([*told[:_NAMED], *more, *broken[:2]]) or None


def afterword(before: Night, after: Night, commands: Sequence[Command]) -> str | None:
    """What followed from a change that loses nothing, and so needed no question."""
    if any(command.do in _AT_THE_DOOR for command in commands) or (before.planning and after.coming):
        return _who_moves(before, after)
    if not any(command.do in ("correct", "recredit", "update_bunco") for command in commands):
        return None
    was, now = last_holder(before), last_holder(after)
    if now.known and now.player and now.player != was.player:
        return f"By the scores, {after.players[now.player].name} now has the {after.terms.foam_die}."
    return None

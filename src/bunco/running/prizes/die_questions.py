"""Asking the room about the foam die: who has it, and who had it before."""

import json
from collections.abc import Sequence

from bunco.game.fields import PlayerId
from bunco.game.format.reading import command
from bunco.game.prizes import barred
from bunco.game.rounds.known import all_on_record
from bunco.game.rules.prize_list import Prize
from bunco.game.state.night import Night
from bunco.running.actions import Action, Edit, NextStep, WhoQuestion
from bunco.running.guests.typed_names import Named
from bunco.running.prizes.prize_doubts import prize_stage
from bunco.running.roll_order import Holder, last_holder
from bunco.running.situation import Situation


def who_has_it(now: Situation, question: str) -> WhoQuestion:
    return _asked(now, question, f"Save who has the {now.night.terms.foam_die}", last_holder(now.night), since=())


def _asked(now: Situation, question: str, label: str, holder: Holder, since: Sequence[PlayerId]) -> WhoQuestion:
    fields = {"since": json.dumps(since)}
    likely = [Action(now.names[p], post="foam-die", fields=fields | {"player": p}) for p in holder.maybe[:4]]
    players = [player for player in now.names.by_surname() if player not in since]
    return WhoQuestion(question, label=label, post="foam-die", players=players, fields=fields, likely=likely)


def _why_it_matters(night: Night) -> str:
    t, to_give = night.terms, night.prizes[len(night.ceremony.awards) :]
    decides = next((f"decides who wins {prize.label}" for prize in to_give if prize.follows_the_die), "decides a prize")
    if night.rules.rewords_the_die:
        return f"The {t.foam_die} {decides}."
    return f"The {t.foam_die} goes to whoever rolled the last {t.mark(night.rules.foam_die_on)}, and it {decides}."


def confirm_the_holder(now: Situation) -> NextStep:
    holder, heading = last_holder(now.night), f"Who has the {now.night.terms.foam_die}?"
    roll, why = now.night.terms.mark(now.night.rules.foam_die_on), _why_it_matters(now.night)
    go_on = Action("Nobody has it", post="foam-die/confirm")
    if not holder.known:
        nobody = Action("Nobody has it", post="foam-die", fields={"nobody": "yes"})
        last = len(now.night.past.rounds) - 1
        whole = last < 0 or all_on_record(now.night, last, now.night.rules.foam_die_on)
        cause = f"The app can't tell which {roll} came last" if whole else "Paper score sheets don't show who that was"
        if now.night.rules.rewords_the_die:
            cause = "Your group has its own rule for passing it"
        others = [nobody, go_on._replace(label="Ask me later")] if prize_stage(now) == "foam_die" else [nobody]
        return NextStep(
            heading, waiting=f"{why} {cause}, so ask the room.", main=who_has_it(now, "Who has it?"), others=others
        )
    if holder.player:
        name = now.names[holder.player]
        waiting = f"{why} The scores say that's {name}. Ask the room to be sure."
        return NextStep(heading, waiting=waiting, main=go_on._replace(label=f"Yes, {name} has it"))
    return NextStep(heading, waiting=f"{why} No {roll} was recorded. Ask the room to be sure.", main=go_on)


def ask_who_had_it_before(now: Situation, prize: Prize) -> NextStep:
    night, die = now.night, now.night.terms.foam_die
    holder = last_holder(night, barred(prize, night.ceremony.awards))
    since = list(dict.fromkeys(filter(None, (last_holder(night).player, *holder.passed))))
    has = "already won a prize" if len(since) == 1 else "already won prizes"
    question = f"Who had the {die} before {now.names[since[-1]]}?"
    nobody = Action("Nobody had it before", post="foam-die", fields={"since": json.dumps(since), "nobody": "yes"})
    return NextStep(
        prize.label,
        waiting=f"{now.names.listed(since)} {has}, so this prize goes to whoever had the {die} before. Ask the room.",
        main=_asked(now, question, "Save who had it before", holder, since),
        others=[nobody],
    )


def hand_over_the_die(night: Night, guest: Named | None, since: Sequence[PlayerId] = ()) -> Edit:
    """`guest` had it last, or last before those in `since`. None is nobody."""
    holder, *before = (*since, guest.player if guest else None)
    now = last_holder(night)
    if now.known and now.player == holder and not before:
        return Edit([])
    handed = command("foam_die", player=holder, **({"before": before} if before else {}))
    return Edit([*(guest.adding if guest else ()), handed])

"""What the Speaker should do next, once the rounds are over."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from bunco.game.fields import PlayerId
from bunco.game.format.reading import command
from bunco.game.prizes import Contest, barred, best_for, in_the_draw, named_by_the_room, next_prize
from bunco.game.rounds.known import Known
from bunco.game.rules.prize_list import Prize
from bunco.game.rules.wording import prize_line
from bunco.game.state.night import Night
from bunco.running.actions import Action, Edit, NextStep, TotalQuestion, WhoQuestion
from bunco.running.guests.typed_names import Named
from bunco.running.money.drawing import undrawn
from bunco.running.money.friends_pot import count_the_pot, left_in_the_pot
from bunco.running.prizes.awards import prize_lines
from bunco.running.prizes.claims import Contender, accept, in_words, open_claims, to_check
from bunco.running.prizes.die_questions import ask_who_had_it_before, confirm_the_holder, who_has_it
from bunco.running.prizes.prize_doubts import Doubt, announced_contest, die_matters, doubt_about, prize_stage, tie_of
from bunco.running.prizes.sheets import too_many_rounds
from bunco.running.roll_order import last_holder
from bunco.running.rounds.buncos import needing_names
from bunco.running.setup.house_rules import play_on
from bunco.running.situation import Situation
from bunco.words.counts import counted, figure, listed, what_for

_TYPE_SHEETS = Action("Type in score sheets", page="paper")
_STAND_UP = Action("Find the winners by having guests stand", post="show", fields={"move": "prizes"})

_TIES = {
    "roll_off": "It's a roll-off: each rolls three dice, and the highest total wins.",
    "split": "They share the prize.",
    "draw": "A drawing picks the winner.",
}


def prize_step(now: Situation) -> NextStep:
    stage, contest = prize_stage(now), next_prize(now.night)
    if contest is None and undrawn(now.night):
        waiting = f"You still have {counted(undrawn(now.night), 'raffle winner')} to draw."
        step = NextStep("Time for the raffles", waiting=waiting, main=Action("Draw the raffle winners", page="raffles"))
    elif contest is None:
        notice = Action("Get the winners' page", post="results", fields={"kind": "pdf"})
        waiting = f"You've been through all the prizes.{left_in_the_pot(now)}"
        step = NextStep("That's the night!", waiting=waiting, main=notice)
    elif stage == "phones":
        waiting = "A table's phone has a different score from the one that was saved. Choose the right score first."
        step = NextStep("The rounds are over", waiting=waiting, main=Action("Compare the two scores", page="#alerts"))
    elif pot := count_the_pot(now):
        step = pot
    elif stage == "caught":
        step = _were_all_caught(now)
    elif stage == "sheets":
        step = _collect_the_sheets(now)
    elif stage == "foam_die":
        step = confirm_the_holder(now)
    elif leading := to_check(now, contest.prize):
        step = _check_the_paper(now, contest.prize, leading)
    elif (doubt := doubt_about(now.night, contest)) and not announced_contest(now):
        step = _ask_the_room(now, contest, doubt)
    elif not announced_contest(now):
        step = _tie_on_zero(now, contest)
    else:
        main, *others = _give(now, contest)
        actions = [other for other in others if isinstance(other, Action)]
        reward = prize_lines(now.night)[len(now.night.ceremony.awards)].in_full
        waiting = _standing(now, contest) + (f" The prize is {reward}." if reward else "")
        step = NextStep(contest.prize.label, waiting=waiting, main=main, others=actions)
    return step._replace(others=[*step.others, *undos(now.night)])


def say_all_were_caught(night: Night) -> Action | None:
    """The button that says the list of Buncos is complete, or withdraws that. None while one needs a name."""
    if night.past.caught.all and night.past.caught.rounds == len(night.past.rounds):
        return Action("Change my answer: I missed some", commands=[{"do": "buncos_caught", "all": False}])
    yes = Action("This list is complete", commands=[{"do": "buncos_caught", "all": True}])
    return None if needing_names(night) else yes


def _were_all_caught(now: Situation) -> NextStep:
    night, heading = now.night, f"Is every {now.night.terms.bunco} on the list?"
    rollers = Counter(credit.player for ended in night.past.rounds for credit in ended.buncos)
    who = [now.names[player] + (f" with {times}" if times > 1 else "") for player, times in rollers.most_common(12)]
    more = [counted(len(rollers) - 12, "more guest")] if len(rollers) > 12 else []
    recorded = f"The list has {counted(rollers.total(), night.terms.bunco)}" + (
        f": {listed([*who, *more])}." if who else "."
    )
    no = Action("Not sure, so go by the score sheets", commands=[{"do": "buncos_caught", "all": False}])
    see = Action("See or change the list", page="buncos")
    if unnamed := needing_names(night):
        rolled = counted(len(unnamed), night.terms.bunco)
        waiting = f"The {night.terms.head_table} recorded {rolled} without a name. Ask them who rolled. {recorded}"
        heading = (
            f"Who rolled the {night.terms.head_table}'s {night.terms.bunco.many if unnamed[1:] else night.terms.bunco}?"
        )
        return NextStep(heading, waiting=waiting, main=see, others=[no])
    paper = " Some tables kept score on paper, so ask the room." if any(e.tables for e in night.past.rounds) else ""
    waiting = f"{recorded}{paper} If none are missing, the app can count everyone's {night.terms.bunco.many} for you."
    yes = Action("Yes, the list is complete", commands=[{"do": "buncos_caught", "all": True}])
    return NextStep(heading, waiting=waiting, main=yes, others=[no, see])


def _collect_the_sheets(now: Situation) -> NextStep:
    handed_in = len(open_claims(now))
    if not now.allows.has_a_show and not handed_in:
        return NextStep(
            "The rounds are over",
            waiting="Type in the top scorers' score sheets to find the winners.",
            main=_TYPE_SHEETS,
        )
    if not handed_in:
        waiting = "For each prize, the big screen asks the top scorers to stand, and you pick the winner's name."
        by_phone = " Guests can also scan the code on the big screen to send their totals." * now.allows.other_devices
        return NextStep("The rounds are over", waiting=waiting + by_phone, main=_STAND_UP, others=[_TYPE_SHEETS])
    waiting = (
        f"{counted(handed_in, 'guest')} sent totals by phone. Add any top scorers who didn't, then go to the prizes."
    )
    see = _TYPE_SHEETS._replace(label="See who's ahead and add score sheets")
    return NextStep(
        "The rounds are over", waiting=waiting, main=see, others=[Action("Go to the prizes", post="paper/done")]
    )


def _check_the_paper(now: Situation, prize: Prize, leading: Sequence[Contender]) -> NextStep:
    first, key = leading[0], leading[0].claim or ""
    totals = in_words(now.night, now.notes.claims[key])
    more = (
        f" After that, you'll check {listed(each.name for each in leading[1:5])}{' and more' if leading[5:] else ''}."
        if leading[1:]
        else ""
    )
    return NextStep(
        prize.label,
        waiting=f"{first.name} sent these totals by phone: {totals}. Does the paper score sheet match?{more}",
        main=accept(now, key, "Yes, the totals match"),
        others=[
            Action("Type in the right totals", page=f"paper?{urlencode({'claim': key})}"),
            Action(
                f"Ignore {first.name}'s totals",
                post="claims",
                fields={"claim": key},
                ask=f"Ignore the totals that {first.name} sent? They won't count toward any prize.",
            ),
        ],
    )


def _tie_on_zero(now: Situation, contest: Contest) -> NextStep:
    prize = contest.prize
    leave = Action("Skip this prize", commands=[{"do": "award", "prize": prize.key, "player": None}])
    anyway = Action("Give this prize anyway", post="roll-off/call", fields={"tie": tie_of(contest)})
    none = now.night.terms.mark(prize.column or "buncos").many
    waiting = f"Nobody who can still win has any {none}. You can skip this prize, or give it anyway as a tie."
    return NextStep(prize.label, waiting=waiting, main=leave, others=[anyway])


def _ask_the_room(now: Situation, contest: Contest, doubt: Doubt) -> NextStep:
    night, names, prize = now.night, now.names, contest.prize
    if doubt == "own_rule":
        waiting = f"{night.rules.wording[prize_line(prize.key)]} Ask the room.".strip()
        return NextStep(prize.label, waiting=waiting, main=_who(now, prize, "Who wins this prize?"))
    if doubt == "holder":
        return confirm_the_holder(now)
    if doubt == "pass_back":
        return ask_who_had_it_before(now, prize)
    if doubt == "order":
        question = f"Who rolled {what_for(prize, night.terms)}?"
        waiting = "The app doesn't know who won this prize, so ask the room."
        return NextStep(prize.label, waiting=waiting, main=_who(now, prize, question))
    if doubt == "no_list":
        who = _who(now, prize, "Whose name did you draw?", drawn="yes")
        return NextStep(prize.label, waiting="There's no guest list, so draw a name from a hat.", main=who)
    if doubt == "untyped":
        waiting = f"The app doesn't know yet who has {what_for(prize, night.terms)}. Ask the room."
        main, *others = [_STAND_UP] * now.allows.has_a_show + [_TYPE_SHEETS]
        return NextStep(prize.label, waiting=waiting, main=main, others=others)
    leads = f"{names.few(contest.tied, 8)} {'is' if contest.winner else 'are'} ahead"
    waiting = (
        f"So far, {leads}{_with_total(night, contest)}. Ask if anyone else who can still win did as well or better."
    )
    label = "Start the roll-off" if prize.ties == "roll_off" else "Nobody else did as well"
    roll_off = Action(label, post="roll-off/call", fields={"tie": tie_of(contest)})
    another = _TYPE_SHEETS._replace(label="Type in another score sheet")
    return NextStep(
        prize.label, waiting=waiting, main=_give(now, contest)[0] if contest.winner else roll_off, others=[another]
    )


def _who(now: Situation, prize: Prize, question: str, **fields: str) -> WhoQuestion:
    out = barred(prize, now.night.ceremony.awards)
    players = [player for player in now.names.by_surname() if player not in out]
    return WhoQuestion(
        question, label=f"Give {prize.label}", post="award", players=players, fields={"prize": prize.key, **fields}
    )


def _with_total(night: Night, contest: Contest) -> str:
    """The leaders' total, if they share one. Players tied for the most even sheet may not."""
    figures = {figure(night, contest.prize, player) for player in contest.tied[:50]}
    return f" with {figures.pop()}" if len(figures) == 1 and not named_by_the_room(night) else ""


def _standing(now: Situation, contest: Contest) -> str:
    night, names, prize = now.night, now.names, contest.prize
    if len(contest.left) > 1:
        tied = "tied again" if contest.left != contest.tied else f"tied{_with_total(night, contest)}"
        how = night.rules.wording["prize_ties"] if prize.ties == "choice" else _TIES[prize.ties]
        return f"{names.few(contest.left, 8)} are {tied}. {how}".strip()
    if contest.winner:
        name = names[contest.winner]
        if contest.attempts:
            return f"{name} won the roll-off."
        if named_by_the_room(night):
            return f"You picked {name}."
        return f"{name} {'wins with ' * bool(prize.columns)}{figure(night, prize, contest.winner)}."
    return (
        f"Nobody who can still win has held the {night.terms.foam_die}."
        if prize.follows_the_die
        else "Nobody qualifies for this prize."
        if prize.column or prize.columns
        else "The app draws a name at random from the guests who are here."
        if contest.by_lot
        else "You choose who wins this prize."
    )


def _give(now: Situation, contest: Contest) -> list[Action | TotalQuestion | WhoQuestion]:
    """What the Speaker can do next, best first."""
    award = {"do": "award", "prize": contest.prize.key}
    split = Action(
        f"Split the prize between {now.names.few(contest.left, 4)}", commands=[{**award, "players": contest.left}]
    )
    if contest.to_roll:
        return [*_to_roll(now, contest), split._replace(label="Split the prize instead")]
    if contest.splits:
        return [split]
    if contest.prize.ties == "choice" and contest.left[1:]:
        return [_who(now, contest.prize, "Which of them wins?")._replace(players=contest.left), split]
    if contest.prize.direction == "choice" and not contest.tied:
        return [_who(now, contest.prize, "Who wins this prize?")]
    if contest.winner:
        return [
            Action(f"Give the prize to {now.names[contest.winner]}", commands=[{**award, "player": contest.winner}])
        ]
    if contest.by_lot and in_the_draw(now.night, contest):
        return [Action("Draw a winner", commands=[award])]
    return [Action("Skip this prize", commands=[{**award, "player": None}])]


def _to_roll(now: Situation, contest: Contest) -> list[Action | TotalQuestion]:
    def by_the_app(player: PlayerId, label: str) -> Action:
        return Action(label, commands=[{"do": "roll_off", "prize": contest.prize.key, "player": player}])

    first, name = contest.to_roll[0], now.names[contest.to_roll[0]]
    if not now.allows.app_throws:
        total = TotalQuestion(total_of=name, fields={"prize": contest.prize.key, "player": first})
        return [total, by_the_app(first, f"Let the app roll for {name}")]
    if gone := next((player for player in contest.to_roll if player not in now.connected), None):
        return [by_the_app(gone, f"Roll for {now.names[gone]}, who isn't connected")]
    wait = Action(f"Waiting for {now.names.few(contest.to_roll, 3)} to roll", page="#roll-off")
    return [wait, by_the_app(first, f"Let the app roll for {name}")]


def undos(night: Night) -> list[Action]:
    """Each command names what it undoes, so that two devices tapping at once undo only one thing."""
    ceremony, found = night.ceremony, []
    if ceremony.throws:
        roll = {"prize": night.prizes[len(ceremony.awards)].key, "player": ceremony.throws[-1].player}
        found.append(Action("Undo the last roll", commands=[{"do": "take_back", "what": "roll_off", **roll}]))
    if ceremony.awards:
        prize = night.prize(ceremony.awards[-1].prize)
        found.append(
            Action(
                f"Undo {'giving' if ceremony.awards[-1].winners else 'skipping'} {prize.label}",
                commands=[{"do": "take_back", "what": "award", "prize": prize.key}],
            )
        )
    return found or ([action] if (action := play_on(night)) else [])


class Overruling(NamedTuple):
    """A way to give a different answer from the one that the app suggests."""

    heading: str
    who: WhoQuestion
    nobody: Action | None = None


def overrulings(now: Situation) -> list[Overruling]:
    night, stage, contest, holder = now.night, prize_stage(now), next_prize(now.night), last_holder(now.night)
    if count_the_pot(now):  # a prize that was given now would be paid from an empty pot
        return []
    die = who_has_it(now, "Who has it?")
    if stage == "foam_die" and holder.known:
        return [Overruling("Somebody else has it", who=die)]
    if stage != "prize" or contest is None:
        return []
    key, who = contest.prize.key, _who(now, contest.prize, "Who wins this prize?")
    nobody = Action("Skip this prize", commands=[{"do": "award", "prize": key, "player": None}])
    change_die = Overruling(f"Change who has the {night.terms.foam_die}", who=die._replace(chosen=holder.player))
    return [
        Overruling("Choose the winner myself", who=who, nobody=nobody),
        *([change_die] if contest.prize.follows_the_die and die_matters(night) else []),
    ]


def passed_over(now: Situation) -> list[PlayerId]:
    """Those who would be in the running for the next prize, had they not won already."""
    night, contest = now.night, next_prize(now.night)
    if (
        contest is None
        or prize_stage(now) != "prize"
        or named_by_the_room(night)
        or count_the_pot(now)
        or doubt_about(night, contest) not in (None, "others")
        or to_check(now, contest.prize)
    ):
        return []
    prize, out = contest.prize, barred(contest.prize, night.ceremony.awards)
    if not (prize.columns and contest.tied):
        return [player for player in best_for(night, prize, ()) if player in out]
    sheets, known = night.sheets(), Known(night)
    best = prize.merit(sheets[contest.tied[0]].of) or int(prize.direction == "most")
    return [p for p in now.names.by_surname(out) if known.has(p, prize) and prize.merit(sheets[p].of) >= best]


def doubts(now: Situation) -> list[str]:
    """Warnings about the leaders' sheets for the next prize."""
    contest = next_prize(now.night) if prize_stage(now) == "prize" else None
    return [doubt for player in (contest.tied if contest else ()) if (doubt := too_many_rounds(now.night, player))]


def give_to(prize: str, guest: Named, drawn: bool = False) -> Edit:
    return Edit(
        [*guest.adding, command("award", prize=prize, player=guest.player, **({"drawn": True} if drawn else {}))]
    )

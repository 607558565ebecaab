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

_TYPE_SHEETS = Action("Type in the sheets", page="paper")
_STAND_UP = Action("Ask the room to stand up", post="show", fields={"move": "prizes"})


def prize_step(now: Situation) -> NextStep:
    stage, contest = prize_stage(now), next_prize(now.night)
    if contest is None and undrawn(now.night):
        waiting = f"{counted(undrawn(now.night), 'raffle winner')} still to draw."
        step = NextStep("The prizes are given", waiting=waiting, main=Action("Draw the raffles", page="raffles"))
    elif contest is None:
        notice = Action("Get the winners' page", post="results", fields={"kind": "pdf"})
        waiting = f"Every prize is given.{left_in_the_pot(now)}"
        step = NextStep("That's the night!", waiting=waiting, main=notice)
    elif stage == "phones":
        waiting = "A phone disagrees with a table's saved score. Pick one version, below, before the prizes."
        step = NextStep("The rounds are over", waiting=waiting, main=Action("See both versions", page="#alerts"))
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
    """Or that they were not, after all. Nothing while a Bunco still needs a name."""
    if night.past.caught.all and night.past.caught.rounds == len(night.past.rounds):
        return Action("Change my answer: I missed some", commands=[{"do": "buncos_caught", "all": False}])
    yes = Action("That's all of them", commands=[{"do": "buncos_caught", "all": True}])
    return None if needing_names(night) else yes


def _were_all_caught(now: Situation) -> NextStep:
    night, heading = now.night, f"Did you catch every {now.night.terms.bunco}?"
    rollers = Counter(credit.player for ended in night.past.rounds for credit in ended.buncos)
    who = [now.names[player] + (f" ({times})" if times > 1 else "") for player, times in rollers.most_common(12)]
    more = f", and {len(rollers) - 12} more guests" if len(rollers) > 12 else ""
    recorded = f"The list has {counted(rollers.total(), night.terms.bunco)}" + (
        f": {listed(who)}{more}." if who else "."
    )
    no = Action("No, or not sure", commands=[{"do": "buncos_caught", "all": False}])
    see = Action("See or change the list", page="buncos")
    if unnamed := needing_names(night):
        waiting = f"{recorded} The {night.terms.head_table} tapped {len(unnamed)} with no name."
        return NextStep(heading, waiting=waiting, main=see, others=[no])
    paper = " Some tables kept score on paper, so ask the room." if any(e.tables for e in night.past.rounds) else ""
    waiting = f"{recorded}{paper} If that is all of them, the app can count the {night.terms.bunco.many} itself."
    yes = Action("Yes, every one", commands=[{"do": "buncos_caught", "all": True}])
    return NextStep(heading, waiting=waiting, main=yes, others=[no, see])


def _collect_the_sheets(now: Situation) -> NextStep:
    handed_in = len(open_claims(now))
    if not now.allows.has_a_show and not handed_in:
        return NextStep("The rounds are over", waiting="Type in the best few score sheets.", main=_TYPE_SHEETS)
    if not handed_in:
        waiting = "The big screen can find each winner, so that you only pick a name."
        by_phone = " Or guests can send their sheets by phone, with its code." * now.allows.other_devices
        return NextStep("The rounds are over", waiting=waiting + by_phone, main=_STAND_UP, others=[_TYPE_SHEETS])
    waiting = f"{counted(handed_in, 'sheet')} handed in by phone. Add the contenders who have no phone, then go on."
    see = _TYPE_SHEETS._replace(label="See who leads, and add sheets")
    return NextStep(
        "The rounds are over", waiting=waiting, main=see, others=[Action("On to the prizes", post="paper/done")]
    )


def _check_the_paper(now: Situation, prize: Prize, leading: Sequence[Contender]) -> NextStep:
    first, key = leading[0], leading[0].claim or ""
    more = (
        f" Then {listed(each.name for each in leading[1:5])}{' and more' if leading[5:] else ''}."
        if leading[1:]
        else ""
    )
    return NextStep(
        prize.label,
        waiting=f"Check {first.name}'s paper sheet: {in_words(now.night, now.notes.claims[key])}.{more}",
        main=accept(now, key, "The paper agrees"),
        others=[
            Action(
                "It does not: drop this claim", post="claims", fields={"claim": key}, ask=f"Drop {first.name}'s claim?"
            ),
            Action("Type in the right totals", page=f"paper?{urlencode({'claim': key})}"),
        ],
    )


def _tie_on_zero(now: Situation, contest: Contest) -> NextStep:
    prize = contest.prize
    leave = Action("Leave this prize", commands=[{"do": "award", "prize": prize.key, "player": None}])
    anyway = Action("Give it anyway", post="roll-off/call", fields={"tie": tie_of(contest)})
    none = now.night.terms.mark(prize.column or "buncos").many
    return NextStep(prize.label, waiting=f"Nobody without a prize has any {none}.", main=leave, others=[anyway])


def _ask_the_room(now: Situation, contest: Contest, doubt: Doubt) -> NextStep:
    night, names, prize = now.night, now.names, contest.prize
    if doubt == "own_rule":
        waiting = f"{night.rules.wording[prize_line(prize.key)]} Ask the room.".strip()
        return NextStep(prize.label, waiting=waiting, main=_who(now, prize, "Who wins it?"))
    if doubt == "holder":
        return confirm_the_holder(now)
    if doubt == "pass_back":
        return ask_who_had_it_before(now, prize)
    if doubt == "order":
        question = f"Who rolled {what_for(prize, night.terms)}?"
        waiting = "The record does not say, so ask the room."
        return NextStep(prize.label, waiting=waiting, main=_who(now, prize, question))
    if doubt == "no_list":
        who = _who(now, prize, "Who was drawn?", drawn="yes")
        return NextStep(prize.label, waiting="There is no guest list to draw from, so draw from a hat.", main=who)
    if doubt == "untyped":
        waiting = f"The sheets typed in so far do not say who has {what_for(prize, night.terms)}. Ask the room."
        main, *others = [_STAND_UP] * now.allows.has_a_show + [_TYPE_SHEETS]
        return NextStep(prize.label, waiting=waiting, main=main, others=others)
    leads = f"{names.few(contest.tied, 8)} {'leads' if contest.winner else 'lead'}"
    waiting = (
        f"Of the sheets in so far, {leads}{_on(night, contest, 'with')}. "
        "Ask if anyone else without a prize has done as well."
    )
    label = "Start the roll-off" if prize.ties == "roll_off" else "Nobody else has"
    roll_off = Action(label, post="roll-off/call", fields={"tie": tie_of(contest)})
    another = _TYPE_SHEETS._replace(label="Type in another sheet")
    return NextStep(
        prize.label, waiting=waiting, main=_give(now, contest)[0] if contest.winner else roll_off, others=[another]
    )


def _who(now: Situation, prize: Prize, question: str, **fields: str) -> WhoQuestion:
    out = barred(prize, now.night.ceremony.awards)
    players = [player for player in now.names.by_surname() if player not in out]
    return WhoQuestion(
        question, label=f"Give {prize.label}", post="award", players=players, fields={"prize": prize.key, **fields}
    )


def _on(night: Night, contest: Contest, word: str) -> str:
    """Those who are equally even may have different totals."""
    figures = {figure(night, contest.prize, player) for player in contest.tied[:50]}
    return f" {word} {figures.pop()}" if len(figures) == 1 and not named_by_the_room(night) else ""


def _standing(now: Situation, contest: Contest) -> str:
    night, names, prize = now.night, now.names, contest.prize
    if len(contest.left) > 1:
        how = {"roll_off": "Roll-off", "split": "A split", "draw": "A draw", "choice": "A tie"}[prize.ties]
        tied = "tied again" if contest.left != contest.tied else f"tied{_on(night, contest, 'on')}"
        theirs = night.rules.wording["prize_ties"] if prize.ties == "choice" else ""
        return f"{how}. {names.few(contest.left, 8)} are {tied}. {theirs}".strip()
    if contest.winner:
        rolled = ", and won the roll-off" if contest.attempts else ""
        why = "you picked this name" if named_by_the_room(night) else figure(night, prize, contest.winner)
        return f"{names[contest.winner]}: {why}{rolled}."
    return (
        f"Nobody without a prize has held the {night.terms.foam_die}."
        if prize.follows_the_die
        else "Nobody is in the running."
        if prize.column or prize.columns
        else "Drawn by lot among those who are here."
        if contest.by_lot
        else "This one is yours to choose."
    )


def _give(now: Situation, contest: Contest) -> list[Action | TotalQuestion | WhoQuestion]:
    """What she can do next, best first."""
    award = {"do": "award", "prize": contest.prize.key}
    split = Action(f"Split it: {now.names.few(contest.left, 4)}", commands=[{**award, "players": contest.left}])
    if contest.to_roll:
        return [*_to_roll(now, contest), split._replace(label="They would rather split it")]
    if contest.splits:
        return [split]
    if contest.prize.ties == "choice" and contest.left[1:]:
        return [_who(now, contest.prize, "Which of them wins it?")._replace(players=contest.left), split]
    if contest.prize.direction == "choice" and not contest.tied:
        return [_who(now, contest.prize, "Who wins it?")]
    if contest.winner:
        return [Action(f"Give it to {now.names[contest.winner]}", commands=[{**award, "player": contest.winner}])]
    if contest.by_lot and in_the_draw(now.night, contest):
        return [Action("Draw a winner", commands=[award])]
    return [Action("Leave this prize", commands=[{**award, "player": None}])]


def _to_roll(now: Situation, contest: Contest) -> list[Action | TotalQuestion]:
    def by_the_app(player: PlayerId, label: str) -> Action:
        return Action(label, commands=[{"do": "roll_off", "prize": contest.prize.key, "player": player}])

    first, name = contest.to_roll[0], now.names[contest.to_roll[0]]
    if not now.allows.app_throws:
        total = TotalQuestion(total_of=name, fields={"prize": contest.prize.key, "player": first})
        return [total, by_the_app(first, f"Let the app roll for {name}")]
    if gone := next((player for player in contest.to_roll if player not in now.connected), None):
        return [by_the_app(gone, f"Roll for {now.names[gone]}, who is not connected")]
    wait = Action(f"Waiting for {now.names.few(contest.to_roll, 3)} to roll", page="#roll-off")
    return [wait, by_the_app(first, f"Let the app roll for {name}")]


def undos(night: Night) -> list[Action]:
    """Each names what it takes back, so that two Speakers who tap it take back one thing."""
    ceremony, found = night.ceremony, []
    if ceremony.throws:
        roll = {"prize": night.prizes[len(ceremony.awards)].key, "player": ceremony.throws[-1].player}
        found.append(Action("Take back the last roll", commands=[{"do": "take_back", "what": "roll_off", **roll}]))
    if ceremony.awards:
        prize = night.prize(ceremony.awards[-1].prize)
        found.append(
            Action(f"Take back {prize.label}", commands=[{"do": "take_back", "what": "award", "prize": prize.key}])
        )
    return found or ([action] if (action := play_on(night)) else [])


class Overruling(NamedTuple):
    """Another answer than the one that the app suggests."""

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
    key, who = contest.prize.key, _who(now, contest.prize, "Who?")
    nobody = Action("Give it to nobody", commands=[{"do": "award", "prize": key, "player": None}])
    change_die = Overruling(f"Change who has the {night.terms.foam_die}", who=die._replace(chosen=holder.player))
    return [
        Overruling("Choose a different winner", who=who, nobody=nobody),
        *([change_die] if die_matters(night) else []),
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
    """About the sheets of those who lead for the next prize."""
    contest = next_prize(now.night) if prize_stage(now) == "prize" else None
    return [doubt for player in (contest.tied if contest else ()) if (doubt := too_many_rounds(now.night, player))]


def give_to(prize: str, guest: Named, drawn: bool = False) -> Edit:
    return Edit(
        [*guest.adding, command("award", prize=prize, player=guest.player, **({"drawn": True} if drawn else {}))]
    )

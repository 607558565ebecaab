"""Claims: the totals that guests hand in by phone. They count for nothing until the Speaker accepts them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bunco.game.errors import Refused, malformed
from bunco.game.fields import PlayerId
from bunco.game.prizes import barred, named_by_the_room
from bunco.game.rounds.known import Known
from bunco.game.rules.prize_list import Prize
from bunco.game.rules.terms import Column
from bunco.game.state.night import Night
from bunco.running.actions import Action, Choice, Edit, Question
from bunco.running.guests.door import NEW
from bunco.running.guests.typed_names import Named, named_guest
from bunco.running.names.same_person import same_person
from bunco.running.notes import Claim
from bunco.running.prizes.sheets import has_a_sheet, rounds_to_add_up_to, type_a_sheet
from bunco.running.situation import Situation
from bunco.words.counts import counted, listed, marks

_RANKED = 5


def takes_claims(night: Night) -> bool:
    """Once the rounds are over, while a prize still depends on sheets that are on paper."""
    known, to_come = Known(night), night.prizes[len(night.ceremony.awards) :]
    return night.phase == "prizes" and not all(map(known.decides, to_come))


def claimed(now: Situation, name: str, player: PlayerId | None, totals: Mapping[Column, int], sure: bool) -> Claim:
    """Raises if the totals cannot be right, and asks if they are only unlikely."""
    night, t = now.night, now.terms
    rounds, played = len(night.past.rounds), totals["wins"] + totals["losses"]
    if not takes_claims(night):
        raise Refused("wrong_phase", f"You can't send your totals right now. Show your score sheet to the {t.speaker}.")
    if played > rounds:
        raise malformed(
            f"Your wins and losses add up to {played}, but we played {counted(rounds, 'round')}. Count them again."
        )
    if player and all((player, column) in night.past.typed for column in totals):
        raise Refused("against_rules", f"The {t.speaker} already has your totals. Raise your hand to change them.")
    doubts = (
        [f"Your wins and losses add up to {played}, but we played {counted(rounds, 'round')}."]
        if played < rounds_to_add_up_to(night, player or "").start
        else []
    )
    if totals["buncos"] > max(3, rounds // 2):
        doubts.append(
            f"{counted(totals['buncos'], t.bunco)} is very rare. Make sure you didn't count {t.mini_bunco.many}."
        )
    for column, total in totals.items():
        seen = night.count_of(player, column) if player else total
        if player and (total < seen or (total > seen and Known(night).box(player, column))):
            doubts.append(f"The app has {marks(t, seen, column)} for you.")
    if doubts and not sure:
        raise Question(
            f"{' '.join(doubts)} Are your totals right?", [Choice("Yes, send my totals", fields={"sure": "yes"})]
        )
    return Claim(name=name, player=player, totals=dict(totals), rounds=rounds)


def is_open(night: Night, claim: Claim) -> bool:
    """It is for the whole night, and no typed sheet has answered it."""
    return claim.rounds == len(night.past.rounds) and not claim.dropped and _typed_for(night, claim) is None


def _typed_for(night: Night, claim: Claim) -> PlayerId | None:
    """The claim's guest, if their sheet is typed in. A matching name is not enough: it may be a namesake's."""
    return claim.player if all((claim.player, column) in night.past.typed for column in claim.totals) else None


def how_it_stands(night: Night, claim: Claim) -> str:
    """For the guest who handed it in."""
    speaker = night.terms.speaker
    if player := _typed_for(night, claim):
        totals = {column: night.count_of(player, column) for column in claim.totals}
        what = "accepted these totals" if totals == claim.totals else "corrected your totals"
        return f"{in_words(night, claim.model_copy(update={'totals': totals}))}. The {speaker} has {what}."
    if claim.dropped:
        return f"The {speaker} found that your totals don't match your score sheet. Please count again."
    return f"{in_words(night, claim)}. Keep your score sheet, in case you win."


def replaced_by(now: Situation, key: str, name: str, answer: str) -> set[str]:
    """Other phones' claims under the same name, if the guest says that they are the guest's own."""
    alike = {k for k, claim in open_claims(now).items() if k != key and same_person(claim.name, name)}
    if (earlier := open_claims(now).get(key)) and not answer:
        choices = [
            Choice("Yes, use these new totals", fields={"whose": "again"}),
            Choice("No, it's somebody else's", fields={"whose": "friend"}),
        ]
        raise Question(
            f"This phone already sent {in_words(now.night, earlier)} for {name}. Is this the same score sheet?", choices
        )
    if alike and not answer and key not in now.notes.claims:
        choices = [
            Choice("Yes, use these new totals", fields={"whose": "mine"}),
            Choice("No, it's somebody else's", fields={"whose": "other"}),
        ]
        raise Question(f"Another phone already sent totals for {name}. Were those yours?", choices)
    if answer == "friend":
        raise malformed(f"This phone already sent totals for {name}. Add an initial to tell the two guests apart.")
    return alike if answer == "mine" else set()


def has_handed_in(now: Situation, name: str) -> bool:
    """Whether totals were sent under that name and are not yet matched to a guest."""
    return any(not claim.player and same_person(claim.name, name) for claim in open_claims(now).values())


def open_claims(now: Situation) -> dict[str, Claim]:
    return {key: claim for key, claim in now.notes.claims.items() if is_open(now.night, claim)}


class Contender(NamedTuple):
    name: str
    merit: int
    figure: str
    claim: str | None  # its key; None for a sheet that the Speaker has typed in or accepted


def contenders(now: Situation, prize: Prize) -> list[Contender]:
    """Of those who may still win it, best first."""
    night, known, out = now.night, Known(now.night), barred(prize, now.night.ceremony.awards)

    def contender(name: str, total: Callable[[Column], int], claim: str | None) -> Contender:
        figure = "–".join(str(total(column)) for column in prize.columns)
        return Contender(name=name, merit=prize.merit(total), figure=figure, claim=claim)

    sheets = {p: sheet for p, sheet in night.sheets().items() if p not in out and known.has(p, prize)}
    found = [
        contender(now.names[player], sheet.of, None) for player, sheet in sheets.items() if not known.is_blank(player)
    ]
    for key, claim in open_claims(now).items():
        if claim.player in out or not claim.totals.keys() >= set(prize.columns):
            continue
        claimed = contender(now.names[claim.player] if claim.player else claim.name, claim.totals.__getitem__, key)
        # A claim that beats the stored total is worth checking, unless that total was typed from the same sheet.
        is_typed = all((claim.player, column) in night.past.typed for column in prize.columns)
        if claim.player not in sheets or (not is_typed and claimed.merit > prize.merit(sheets[claim.player].of)):
            found.append(claimed)
    return sorted((each for each in found if each.merit or prize.direction != "most"), key=lambda each: -each.merit)


def rankings(now: Situation) -> dict[str, list[Contender]]:
    """The best few for each prize that is still to come, by its label."""
    to_come = now.night.prizes[len(now.night.ceremony.awards) :]
    return {prize.label: contenders(now, prize)[:_RANKED] for prize in to_come if prize.columns}


def to_check(now: Situation, prize: Prize) -> list[Contender]:
    """The claims that lead, or tie for the lead. Only their paper need be looked at."""
    ranked = contenders(now, prize) if prize.columns and now.notes.claims and not named_by_the_room(now.night) else []
    return [each for each in ranked if each.claim and each.merit == ranked[0].merit]


def accept(now: Situation, key: str, label: str = "Use these totals") -> Action:
    """Names the totals, so that a claim which has just been changed is not accepted unseen."""
    return Action(label, post="claims", fields={"claim": key, "accept": in_words(now.night, now.notes.claims[key])})


def in_words(night: Night, claim: Claim) -> str:
    return listed(marks(night.terms, total, column) for column, total in claim.totals.items())


Answers = Callable[[str], str]


def accepting(now: Situation, key: str, seen: str, answers: Answers) -> tuple[Edit, Claim]:
    """Its commands, and the claim as it stands afterwards."""
    night, claim = now.night, now.notes.claims[key]
    if not is_open(night, claim):
        return Edit([]), claim
    if seen != in_words(night, claim):
        raise Refused("stale", f"{claim.name} just sent different totals. Check the new ones.")
    guest = owner(now, key, answers)
    totals = {column: _agreed(night, guest, column, total, answers) for column, total in claim.totals.items()}
    return type_a_sheet(night, guest, totals), claim.model_copy(update={"player": guest.player})


def owner(now: Situation, key: str, answers: Answers) -> Named:
    """A name alone is enough only if no other sheet, typed or handed in, has it too."""
    night, claim = now.night, now.notes.claims[key]
    if claim.player:
        return Named(player=claim.player, adding=[])
    has_a_namesake = any(k != key and same_person(each.name, claim.name) for k, each in open_claims(now).items())
    return named_guest(night, claim.name, answers("answer"), lambda p: has_a_namesake or has_a_sheet(night, p))


def _agreed(night: Night, guest: Named, column: Column, total: int, answers: Answers) -> int:
    """Asks before lowering a count that was recorded during play."""
    recorded, key = night.count_of(guest.player, column), f"count {column}"
    if total >= recorded or (guest.player, column) in night.past.typed:
        return total
    if not answers(key):
        said, had = marks(night.terms, total, column), marks(night.terms, recorded, column)
        raise Question(
            f"{night.player(guest.player).name}'s score sheet says {said}, but {had} "
            f"{'was' if recorded == 1 else 'were'} recorded during play. Which is right?",
            [Choice(f"Keep {had}", fields={key: "recorded"}), Choice(f"Use {said}", fields={key: "sheet"})],
        )
    return recorded if answers(key) == "recorded" else total


def typed_in(now: Situation, name: str, answer: str) -> str | None:
    """The key of the claim that a typed sheet repeats, if any. Asks the Speaker when the name matches one."""
    alike = {k: c for k, c in open_claims(now).items() if not c.player and same_person(c.name, name)}
    if alike and not answer:
        choices = [
            Choice(f"Yes, the guest with {in_words(now.night, c)}", fields={"claim": k}) for k, c in alike.items()
        ]
        raise Question(
            f"Somebody named {name} already sent totals by phone. Is this the same person?",
            [*choices[:5], Choice("No, somebody else", fields={"claim": NEW})],
        )
    return answer if answer in now.notes.claims else None

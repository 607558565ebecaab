"""A night's rules in a guest's words, for the screens and the printed kit.

Each line has a key, under which a group may reword or drop it. Whatever repeats a line elsewhere goes through
`briefly`, so that it never contradicts the group's own.
"""

from typing import NamedTuple

from bunco.game.rules.house_rules import MOVEMENTS, Rules
from bunco.game.rules.prize_list import Prize
from bunco.game.rules.terms import Term, Terms
from bunco.game.rules.wording import LineKey, prize_line
from bunco.words.counts import FACES, counted, listed, spelled, what_for
from bunco.words.money import dollars

_BRIEF = 100  # characters: three rows on a score pad


class Rule(NamedTuple):
    text: str  # blank if tonight's settings don't call for this line
    key: str = ""  # blank for a line that the group added
    ruling: str | None = None  # a fine point that the usual rule sheet doesn't cover
    short: str | None = None  # for the guests' page, if not `text`. Blank leaves it off that page.

    @property
    def in_full(self) -> str:
        return f"{self.text} {self.ruling}" if self.text and self.ruling else self.text


class Section(NamedTuple):
    heading: str
    rules: list[Rule]


class RollWorth(NamedTuple):
    dice: tuple[int, int, int]  # an example roll for the given target
    key: LineKey
    roll: str
    worth: str  # blank if `roll` is the group's own line, which says it all


def briefly(rules: Rules, key: LineKey, usual: str) -> str:
    """`usual`, or the group's line in its place. Blank if that is dropped, or too long for a sign or a screen."""
    return "" if len(rules.wording.get(key, "")) > _BRIEF else rules.wording.get(key, usual)


def movement(rules: Rules, t: Terms) -> str:
    return briefly(rules, "movement", t.fill(MOVEMENTS[rules.movement]))


def _usual_partners(rules: Rules) -> str:
    if rules.head_winners_stay_partners:
        return f"Take a new partner every round, unless you win and stay at the {rules.terms.head_table}."
    return "Everyone takes a new partner every round."


def change_partners(rules: Rules) -> str:
    return briefly(rules, "partners", _usual_partners(rules))


def at_the_bell(rules: Rules) -> list[str]:
    tied = "The first to score wins." if rules.tie_break == "first_point" else f"One more {rules.tie_break} each."
    steps = [
        briefly(rules, "finish_turn", "Finish the turn you're in."),
        briefly(rules, "once_around", "Everyone gets at least one turn." if rules.once_around else ""),
        briefly(rules, "tie_break", f"Tied? {tied}"),
    ]
    return list(filter(None, steps))


def bell_comes(rules: Rules) -> str:
    """Completes the sentence "The bell rings…"."""
    minutes, seconds = divmod(rules.round_seconds, 60)
    length = counted(rules.round_seconds, "second") if seconds else counted(minutes, "minute")
    return f"after {length}" if rules.round_seconds else f"at {rules.bell_at}"


def the_bell(rules: Rules, t: Terms) -> str:
    if rules.round_seconds:
        return f"{t.bell_rings.cap} for everyone {bell_comes(rules)}. Keep playing until then, no matter your score."
    return (
        f"{t.bell_rings.cap} for everyone as soon as a team at the {t.head_table} reaches {rules.bell_at}. "
        "Other tables keep playing until then, no matter their score."
    )


def the_die(rules: Rules, t: Terms) -> str:
    roll = t.mini_bunco if rules.foam_die_on == "minis" else t.mark(rules.foam_die_on)
    return f"Roll {roll.a} and you hold the {t.foam_die} until someone else rolls one."


def scoring(rules: Rules, t: Terms, target: int) -> list[RollWorth]:
    rows = (
        row._replace(roll=rules.wording[row.key], worth="") if rules.rewords(row.key) else row
        for row in _usual_scoring(rules, t, target)
    )
    return [row for row in rows if row.roll]


def _usual_scoring(rules: Rules, t: Terms, target: int | None) -> list[RollWorth]:
    """With no `target`, the words suit any round."""
    number, hit = f"a {spelled(target)}" if target else "the number to roll", target or 1
    other, another, third = [face for face in (4, 5, 2, 3) if face != hit][:3]
    ends = ", and your turn ends"
    return [
        RollWorth(dice=(hit, other, another), key="roll_one", roll=f"One die shows {number}", worth="1 point"),
        RollWorth(dice=(hit, hit, other), key="roll_two", roll=f"Two dice show {number}", worth="2 points"),
        RollWorth(
            dice=(other, other, other),
            key="roll_mini",
            roll=f"{t.mini_bunco.cap} (three of any other number)",
            worth=counted(rules.mini_points, "point") + ends * rules.mini_ends_turn,
        ),
        RollWorth(
            dice=(hit, hit, hit),
            key="roll_bunco",
            roll=f"{t.bunco.cap} (all three show {number})",
            worth=counted(rules.bunco_points, "point") + ends * rules.bunco_ends_turn,
        ),
        RollWorth(
            dice=(other, another, third),
            key="roll_miss",
            roll=f"No {FACES[target]}, and not three alike" if target else "Anything else",
            worth="pass the dice",
        ),
        RollWorth(
            dice=(1, 1, 1),
            key="roll_wipeout",
            roll=f"{t.wipeout.cap} (three ones, unless we're rolling for ones)" if rules.wipeout else "",
            worth="your team goes back to 0",
        ),
    ]


def rule_book(rules: Rules, t: Terms) -> list[Section]:
    """In full, with the fine points, for the Speaker. Guests get `short_rules`."""
    sections = [Section(heading, rules=_as_worded(rules, lines)) for heading, lines in _sections(rules, t)]
    sections.append(Section("Our own rules", rules=list(map(Rule, rules.lines))))
    return [section for section in sections if section.rules]


def _as_worded(rules: Rules, usual: list[Rule]) -> list[Rule]:
    lines = (Rule(rules.wording[line.key], key=line.key) if rules.rewords(line.key) else line for line in usual)
    return [line for line in lines if line.text]


def usual_book(rules: Rules, t: Terms) -> list[Section]:
    """Every line that a group can reword, as the settings alone would have it."""
    rolls = [Rule(row.roll and f"{row.roll}: {row.worth}", key=row.key) for row in _usual_scoring(rules, t, None)]
    return [Section("What a roll is worth", rules=rolls), *_sections(rules, t)]


def usual_lines(rules: Rules, t: Terms | None = None) -> dict[str, str]:
    return {line.key: line.in_full for section in usual_book(rules, t or rules.terms) for line in section.rules}


def _sections(rules: Rules, t: Terms) -> list[Section]:
    return [
        Section("Getting started", rules=_the_room(rules, t)),
        Section("Your turn", rules=_a_turn(rules, t)),
        Section("The end of a round", rules=_the_end(rules, t)),
        Section(
            "Changing tables",
            rules=[
                Rule(
                    t.fill(MOVEMENTS[rules.movement]),
                    key="movement",
                    ruling="If there's only one table, nobody moves.",
                ),
                Rule(_usual_partners(rules), key="partners", ruling=f"Do the same when a new {t.game} starts."),
                _sitting_out(rules),
            ],
        ),
        Section("Prizes", rules=_the_prizes(rules, t)),
    ]


def _sitting_out(rules: Rules) -> Rule:
    text = f"We have {counted(rules.most_tables, 'table')}, so any extra players take turns sitting out a round."
    return Rule(
        text if rules.most_tables else "",
        key="sitting_out",
        ruling="Nobody sits out twice until everyone has sat out once. Sitting out isn't a win or a loss.",
    )


def _the_room(rules: Rules, t: Terms) -> list[Rule]:
    targets = ", ".join(map(str, rules.targets))
    length = f"{counted(rules.games, t.game)} of {counted(len(rules.targets), 'round')}"
    top = "" if t.table(1) == t.head_table else f" {t.table(1).cap} is the {t.head_table}."
    die = "" if rules.rewords_the_die or rules.ghost_bunco != "partner" else f" That includes holding the {t.foam_die}."
    credit = (
        f"Its partner rolls for it and gets credit for any {t.bunco} or {t.mini_bunco}."
        if rules.ghost_bunco == "partner"
        else "Its partner rolls for it. The team gets the points, "
        f"but nobody marks its {t.bunco.many} or {t.mini_bunco.many}."
    )
    return [
        Rule(f"Sit four to a table, across from your partner.{top}", key="seats"),
        Rule(
            f"Questions? Raise a hand. The {t.speaker}, who runs the night, has the final say.",
            key="speaker",
            short="Questions? Raise a hand.",
        ),
        Rule(
            f"We play {length}. Each round has its own number to roll: {targets}. Keep the same score sheet all night.",
            key="length",
            short=f"We play {length}, rolling for {targets} in order.",
        ),
        Rule(
            "An empty seat gets a ghost, which is a pretend player.",
            key="ghosts",
            ruling=f"A ghost moves like a player but can't win a prize. {credit}{die} "
            "If two ghosts are partners, anyone can roll for them, and nobody gets the credit.",
            short="An empty seat is a ghost. Its partner rolls for it.",
        ),
    ]


def _a_turn(rules: Rules, t: Terms) -> list[Rule]:
    enders = [*[t.mini_bunco.a] * rules.mini_ends_turn, *[t.bunco.a] * rules.bunco_ends_turn]
    also = f" {Term(listed(enders, joined_by='or')).cap} also ends your turn." if enders else ""
    wipeout = f"{t.wipeout.a.cap} takes your team back to 0 and ends your turn."
    return [
        Rule(f"Start when {t.bell_rings}. Anyone at the table can roll first.", key="first_roll", short=""),
        Rule(
            f"Roll three dice. Keep rolling as long as you score, then pass them left.{also}",
            key="turn",
        ),
        Rule(wipeout if rules.wipeout else "", key="wipeout", ruling=f"If {t.bell_has_rung}, the round still ends."),
        Rule(
            f"Partners share their points, but only the player who rolls {t.bunco.a} marks it. "
            f"{t.mini_bunco.a.cap} doesn't count as {t.bunco.a}.",
            key="credit",
            short=f"Partners share points, but only the roller marks {t.bunco.a}.",
        ),
        Rule(f"Rolled {t.bunco.a}? Yell “{t.bunco.cap}!”", key="yell"),
        Rule(the_die(rules, t), key="foam_die"),
    ]


def _the_end(rules: Rules, t: Terms) -> list[Rule]:
    once_around = "No table stops until all four players have had a turn in this round."
    when = bell_comes(rules) if rules.round_seconds else f"when a team at the {t.head_table} reaches {rules.bell_at}"
    each = "take one more turn" if rules.tie_break == "turn" else "roll once more"
    return [
        Rule(
            the_bell(rules, t),
            key="bell",
            ruling=f"Points count as soon as they're rolled, so the {t.bell} can come in the middle of a turn.",
            short=f"Everyone plays until {t.bell_rings}, {when}.",
        ),
        Rule(
            "If you're in the middle of your turn, finish it. Those points count.",
            key="finish_turn",
            ruling=f"Your turn has started if you've already scored, or if your dice were rolling at the {t.bell}.",
            short="Finish the turn you're in.",
        ),
        Rule(
            once_around if rules.once_around else "",
            key="once_around",
            ruling=f"This goes for the {t.head_table} too. Only players who haven't had a turn get one.",
            short="Everyone gets at least one turn.",
        ),
        _first_point(rules, t)
        if rules.tie_break == "first_point"
        else Rule(
            f"If the teams are tied, all four players {each}.",
            key="tie_break",
            ruling=f"Keep passing to the left, and play all four {rules.tie_break}s even if a team pulls ahead. "
            f"Points and {t.bunco.many} count. If you're still tied, go around again.",
            short=f"Tied? All four {each}.",
        ),
        Rule(
            "The higher score wins. Both partners mark a win, and the other two mark a loss.",
            key="winning",
            ruling=f"The team that {t.rang} can still lose.",
            short="The higher score wins. Mark a win or a loss.",
        ),
    ]


def _first_point(rules: Rules, t: Terms) -> Rule:
    wipeout = f" {t.wipeout.a.cap} that breaks the tie loses the round." if rules.wipeout else ""
    return Rule(
        "If the teams are tied, keep passing the dice. The first roll that scores wins.",
        key="tie_break",
        ruling=f"That roll gets its usual points, and nobody rolls again.{wipeout}",
        short="Tied? Keep rolling: the first roll that scores wins.",
    )


def _the_prizes(rules: Rules, t: Terms) -> list[Rule]:
    prizes = rules.prize_list
    if not prizes:
        return [Rule("There are no prizes tonight.", key="prizes")]
    extras = [prize.label for prize in prizes if prize.extra]
    but = f", but anyone can win {listed(extras, joined_by='or')} too" if extras else ""
    return [
        Rule(f"It costs {dollars(rules.fee)} to play." if rules.fee else "", key="fee"),
        Rule(
            f"The prizes are given in this order: {', '.join(prize.label for prize in prizes)}. "
            f"Nobody wins more than one{but}.",
            key="prizes",
            ruling="A round you missed isn't a win or a loss. You can come late or leave early and still win, "
            "but not with a blank score sheet.",
            short=f"We play for {listed(prize.label for prize in prizes)}. Nobody wins two{but}.",
        ),
        Rule(
            "A tie for a prize goes to a roll-off: each player rolls three dice, and the highest total wins.",
            key="prize_ties",
            ruling="If the highest totals are tied, those players roll again. If you lose, you can still win a later "
            "prize. If nobody qualifies for a prize, it can be skipped.",
            short="",
        ),
        *(_explained(prize, t)._replace(key=prize_line(prize.key)) for prize in prizes),
    ]


def _explained(prize: Prize, t: Terms) -> Rule:
    """Who wins this prize. Blank if the prize's name already says so."""
    ties = {"split": " Players who tie split the prize.", "draw": " If there's a tie, we draw a name."}.get(
        prize.ties, ""
    )
    if prize.direction == "draw":
        return Rule(f"{prize.label} goes to a guest who's here, picked at random.")
    if not prize.follows_the_die:
        is_plain = f"the {prize.label}".lower() == what_for(prize, t).lower()
        goes = "goes to" if prize.direction == "choice" else "is for"
        return Rule("" if is_plain and not ties else f"{prize.label} {goes} {what_for(prize, t)}.{ties}")
    return Rule(
        f"{prize.label} goes to whoever is holding the {t.foam_die} at the end.",
        ruling="If that player already won a prize, it goes to the last person who held it and hasn't won. "
        f"If there's nobody like that, the {t.speaker} can draw a name or skip the prize.",
        short=f"{prize.label} goes to whoever holds the {t.foam_die} last.",
    )

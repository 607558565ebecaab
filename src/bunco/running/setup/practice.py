"""The practice game. Its dice follow a script, so that a newcomer meets every rule once, at their own pace."""

from typing import NamedTuple

from bunco.game.fields import tables_of
from bunco.game.format.commands import Command
from bunco.game.format.reading import command, header
from bunco.game.prizes import next_prize
from bunco.game.state.night import Night
from bunco.game.state.table import partner_seat
from bunco.running.names.shown import Names
from bunco.running.notes import Notes
from bunco.running.setup.new_night import Opening

LEARNER = "you"
_OTHERS = ("Bea", "Cora", "Dot", "Edie", "Flo", "Gus")  # one short of two tables, so round 2 has a ghost to meet


class Beat(NamedTuple):
    dice: tuple[int, int, int]
    lesson: str  # about that roll. {left}, {partner} and {right} are those around the learner.
    head: int = 0  # points that the head table gains meanwhile, in a round that the learner plays elsewhere


class Scripted(NamedTuple):
    before: str
    beats: tuple[Beat, ...]


_SCRIPT = (
    Scripted(
        "Let's practice! You and {partner} are partners. In round 1, everyone tries to roll ones.",
        beats=(
            Beat((1, 3, 5), lesson="Each 1 you roll is a point for your team. When you score, you roll again.", head=2),
            Beat(
                (2, 4, 6), lesson="No ones, so that's a miss. Your turn ends, and the dice pass to your left.", head=3
            ),
            Beat((1, 4, 1), lesson="Two ones make 2 points for {left} and {right}.", head=1),
            Beat((2, 3, 6), lesson="A miss. Now your partner has the dice.", head=5),
            Beat(
                (4, 4, 4), lesson="Three of a kind, but not ones, is called a mini Bunco. It's worth 5 points!", head=4
            ),
            Beat(
                (3, 5, 6),
                lesson="A miss. Table 1 is called the head table. When a team there gets 21, they ring a bell.",
                head=4,
            ),
            Beat(
                (6, 1, 2),
                lesson="The head table has 21! The bell ends the round for everyone, but {right} finishes this turn.",
                head=2,
            ),
            Beat((2, 2, 5), lesson="Your team is ahead, so you each mark a W, for a win, on your score sheets."),
        ),
    ),
    Scripted(
        "In round 2, the number to roll is two. You're at the head table, so your table rings the bell.",
        beats=(
            Beat((3, 4, 6), lesson="A miss. Only twos count in this round."),
            Beat((2, 5, 1), lesson="A two! The ghost's points count for its team, just like anyone else's."),
            Beat((1, 1, 6), lesson="A miss. Ones don't count anymore."),
            Beat((4, 5, 3), lesson="{partner} misses too."),
            Beat((6, 3, 1), lesson="Back to you. Feeling lucky?"),
            Beat(
                (2, 2, 2),
                lesson="Three of the number to roll is a Bunco: 21 points! That rings the bell. Finish your turn.",
            ),
            Beat(
                (5, 4, 1), lesson="Whoever rolled the latest Bunco holds a big soft toy, the foam die. Now that's you!"
            ),
        ),
    ),
    Scripted(
        "Now roll threes. This is our last round, but a real night usually has 18.",
        beats=(
            Beat((1, 2, 6), lesson="A miss."),
            Beat(
                (3, 3, 3), lesson="A Bunco for {left}, who takes the foam die from you. That's 21, so the bell rings!"
            ),
            Beat((2, 4, 5), lesson="After the bell, anyone who hasn't had a turn still gets one."),
            Beat((3, 3, 3), lesson="A Bunco for {partner}! The foam die moves again."),
            Beat((1, 5, 5), lesson="It's 21 to 21, and {right} has the last turn."),
            Beat((4, 6, 2), lesson="A tie! To break it, all four players take one more turn."),
            Beat((3, 6, 4), lesson="You're a point ahead. Roll again."),
            Beat((5, 1, 2), lesson="Now the other three have their turns."),
            Beat((6, 6, 1), lesson="{left} misses."),
            Beat((2, 4, 4), lesson="{partner} misses. It's all up to {right}."),
            Beat((1, 5, 6), lesson="You win the tie-break, 22 to 21."),
        ),
    ),
)
_MOVES = (
    "After each round, the winners move up one table and the losers stay. Then everyone changes partners. "
    "We're one player short, so an imaginary player, called a ghost, fills the empty seat. Its partner rolls for it.",
    "Winners at the head table stay, and the losers go to the last table. Everyone changes partners again.",
)
_PRIZES = {
    "most_buncos": "The score sheets decide the prizes, and each player can win only one. A tie is settled by a "
    "roll-off: each tied player rolls three dice, and the highest total wins.",
    "most_wins": "Next is Most Wins. Only players who don't have a prize yet can win it.",
    "most_losses": "Even bad luck gets a prize: Most Losses.",
    "last_bunco": "Last Bunco goes to whoever has the foam die. If they already won a prize, it goes to whoever "
    "had the die before them.",
}


class PracticeStep(NamedTuple):
    lesson: str
    label: str  # of the one button
    commands: list[Command]
    shows_the_head_table: bool = False  # its score, once a lesson has said what the head table is


def practice_game() -> Opening:
    others = [name.lower() for name in _OTHERS]
    return Opening(
        header=header("Practice game", {"games": 1, "targets": [1, 2, 3], "dice": "app"}),
        commands=[
            command("add_player", player=LEARNER, name="You"),
            *(command("add_player", player=name.lower(), name=name) for name in _OTHERS),
            command("seat", tables=[[*others[3:5], None, others[5]], [LEARNER, *others[:3]]]),
            command("start_round"),
        ],
        notes=Notes(practice=True),
    )


def practice_step(night: Night) -> PracticeStep | None:
    """None once it is over, or if it has left the script."""
    if night.played_out:
        return _prize(night)
    if len(night.seating) != 2 or LEARNER not in tables_of(night.seating) or night.round_index >= len(_SCRIPT):
        return None
    if night.playing:
        return _roll(night, _SCRIPT[night.round_index])
    return PracticeStep(_MOVES[night.round_index - 1], label="Start the next round", commands=[command("start_round")])


def _roll(night: Night, script: Scripted) -> PracticeStep:
    number = tables_of(night.seating)[LEARNER]
    table, other, names = night.tables[number - 1], 3 - number, Names(night.players)
    mine, rolls = table.seats.index(LEARNER), table.score.rolls
    around = {who: names[table.seats[(mine + step) % 4]] for step, who in enumerate(("left", "partner", "right"), 1)}
    lesson = (script.beats[min(rolls, len(script.beats)) - 1].lesson if rolls else script.before).format(**around)
    shows = number != 1 and any("head table" in beat.lesson for beat in script.beats[:rolls])
    if rolls >= len(script.beats):
        there = night.tables[other - 1]
        result = [] if there.done else [command("result", table=other, winners=there.team(0), buncos=[], minis=[])]
        label = "Go to the prizes" if script is _SCRIPT[-1] else "Change tables"
        return PracticeStep(lesson, label=label, commands=[*result, command("end_round")], shows_the_head_table=shows)
    beat, seat = script.beats[rolls], table.next_seat or mine + 1
    commands = [command("roll", table=number, seat=seat, dice=list(beat.dice))]
    if beat.head:
        commands.append(command("tally", table=1, team="A", points=beat.head))
    if roller := table.seats[seat - 1]:
        label = "Roll" if roller == LEARNER else f"Let {names[roller]} roll"
    else:
        label = f"Let {names[table.seats[partner_seat(seat) - 1]]} roll for the ghost"
    return PracticeStep(lesson, label=label, commands=commands, shows_the_head_table=shows)


def _prize(night: Night) -> PracticeStep | None:
    if (contest := next_prize(night)) is None:
        return None
    key, lesson = contest.prize.key, _PRIZES.get(contest.prize.key, "")
    if contest.to_roll:
        best = LEARNER if LEARNER in contest.to_roll else contest.to_roll[-1]
        throws = ((p, [6, 5, 4] if p == best else [1 + n % 6, 2, 4]) for n, p in enumerate(contest.to_roll))
        label = "Roll for the prize" if best == LEARNER else "Roll to break the tie"
        return PracticeStep(
            lesson, label=label, commands=[command("roll_off", prize=key, player=p, dice=d) for p, d in throws]
        )
    return PracticeStep(lesson, label=f"Give the {contest.prize.label} prize", commands=[command("award", prize=key)])

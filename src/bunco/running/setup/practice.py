"""The practice game. Its dice follow a script, so that a newcomer meets every rule once, at their own pace."""

from typing import NamedTuple

from bunco.game.fields import tables_of
from bunco.game.format.commands import Command
from bunco.game.format.reading import command, header
from bunco.game.prizes import next_prize
from bunco.game.state.night import Night
from bunco.running.names.shown import Names
from bunco.running.notes import Notes
from bunco.running.setup.new_night import Opening

LEARNER = "you"
_OTHERS = ("Bea", "Cora", "Dot", "Edie", "Flo", "Gus", "Hal")


class Beat(NamedTuple):
    dice: tuple[int, int, int]
    lesson: str  # about that roll. {left}, {partner} and {right} are those around the learner.
    head: int = 0  # points that the head table gains meanwhile, in a round that the learner plays elsewhere


class Scripted(NamedTuple):
    before: str
    beats: tuple[Beat, ...]


_SCRIPT = (
    Scripted(
        "You and {partner} are partners. Roll for ones. These dice are scripted, to show you it all.",
        beats=(
            Beat((1, 3, 5), lesson="Each 1 scores a point for your team. Whoever scores rolls again.", head=2),
            Beat((2, 4, 6), lesson="No ones: a miss. The dice pass to your left.", head=3),
            Beat((1, 4, 1), lesson="Two ones: 2 points for {left} and {right}.", head=1),
            Beat((2, 3, 6), lesson="A miss. Now your partner has the dice.", head=5),
            Beat((4, 4, 4), lesson="Three alike, but not ones, is a mini Bunco: 5 points!", head=4),
            Beat((3, 5, 6), lesson="A miss. Watch the head table: at 21, it rings the bell for everyone.", head=4),
            Beat((6, 1, 2), lesson="The head table has 21: the bell! A turn that has begun is played out.", head=2),
            Beat((2, 2, 5), lesson="Your team is ahead, so you each mark a W for a win."),
        ),
    ),
    Scripted(
        "A new round, a new partner and a new target: twos. Now your table rings the bell.",
        beats=(
            Beat((3, 4, 6), lesson="A miss. Only twos count in this round."),
            Beat((2, 5, 1), lesson="A two for {left}."),
            Beat((1, 1, 6), lesson="Ones are worth nothing now."),
            Beat((4, 5, 3), lesson="{partner} misses too."),
            Beat((6, 3, 1), lesson="Back to you. Feeling lucky?"),
            Beat((2, 2, 2), lesson="Three of the target is a Bunco: 21 points, and the bell! You take the foam die."),
            Beat((5, 4, 1), lesson="Another win. You keep the foam die until somebody else rolls a Bunco."),
        ),
    ),
    Scripted(
        "The last round: threes. A real night has 18 rounds.",
        beats=(
            Beat((1, 2, 6), lesson="A miss."),
            Beat((3, 3, 3), lesson="A Bunco for {left}, who takes the foam die from you. That is 21: the bell!"),
            Beat((2, 4, 5), lesson="After the bell, anyone who has not had a turn still gets one."),
            Beat((3, 3, 3), lesson="A Bunco for {partner}! The foam die moves again."),
            Beat((1, 5, 5), lesson="21 each, and {right} has the last turn."),
            Beat((4, 6, 2), lesson="A tie! All four take one more turn, until one team is ahead."),
            Beat((3, 6, 4), lesson="You are a point ahead. Roll again."),
            Beat((5, 1, 2), lesson="Now the other three have their turns."),
            Beat((6, 6, 1), lesson="{left} misses."),
            Beat((2, 4, 4), lesson="{partner} misses. It is all up to {right}."),
            Beat((1, 5, 6), lesson="You win the tie-break, 22 to 21."),
        ),
    ),
)
_MOVES = (
    "Winners move up one table and losers stay. Then everyone changes partners.",
    "Winners at the head table stay, and its losers go to the last table. Partners change again.",
)
_PRIZES = {
    "most_buncos": "The sheets decide the prizes, one each. For a tie, the highest roll of three dice wins.",
    "most_wins": "Next is Most Wins, among those who have no prize yet.",
    "most_losses": "Bad luck has its prize too: Most Losses.",
    "last_bunco": "Last Bunco goes to whoever holds the foam die, or to the last holder who has no prize yet.",
}


class PracticeStep(NamedTuple):
    lesson: str
    label: str  # of the one button
    commands: list[Command]


def practice_game() -> Opening:
    others = [name.lower() for name in _OTHERS]
    return Opening(
        header=header("Practice game", {"games": 1, "targets": [1, 2, 3], "dice": "app"}),
        commands=[
            command("add_player", player=LEARNER, name="You"),
            *(command("add_player", player=name.lower(), name=name) for name in _OTHERS),
            command("seat", tables=[others[3:], [LEARNER, *others[:3]]]),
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
    if rolls >= len(script.beats):
        there = night.tables[other - 1]
        result = [] if there.done else [command("result", table=other, winners=there.team(0))]
        label = "On to the prizes" if script is _SCRIPT[-1] else "Change tables"
        return PracticeStep(lesson, label=label, commands=[*result, command("end_round")])
    beat, seat = script.beats[rolls], table.next_seat or mine + 1
    commands = [command("roll", table=number, seat=seat, dice=list(beat.dice))]
    if beat.head:
        commands.append(command("tally", table=1, team="A", points=beat.head))
    label = "Roll" if seat == mine + 1 else f"Let {names[table.seats[seat - 1]]} roll"
    return PracticeStep(lesson, label=label, commands=commands)


def _prize(night: Night) -> PracticeStep | None:
    if (contest := next_prize(night)) is None:
        return None
    key, lesson = contest.prize.key, _PRIZES.get(contest.prize.key, "")
    if contest.to_roll:
        best = LEARNER if LEARNER in contest.to_roll else contest.to_roll[-1]
        throws = ((p, [6, 5, 4] if p == best else [1 + n % 6, 2, 4]) for n, p in enumerate(contest.to_roll))
        label = "Roll for the prize" if best == LEARNER else "Roll off the tie"
        return PracticeStep(
            lesson, label=label, commands=[command("roll_off", prize=key, player=p, dice=d) for p, d in throws]
        )
    return PracticeStep(lesson, label=f"Give {contest.prize.label}", commands=[command("award", prize=key)])

"""Who is due each prize, the roll-offs and the awards (rules 16 to 20)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bunco.game.errors import Refused, malformed
from bunco.game.fields import Occupant, PlayerId
from bunco.game.format.commands import Award, Command, EndNight, Leaders, RemovePlayer, RollOff, TakeBack
from bunco.game.guests.people import cannot_be_removed, has_played
from bunco.game.money.pot import pot
from bunco.game.money.unstated_payouts import award_paid
from bunco.game.rounds.known import Known
from bunco.game.rounds.start_and_end import prizes_have_begun
from bunco.game.rules.prize_list import Prize
from bunco.game.settings import check_prize_key
from bunco.game.state.clock import id_of, when_of
from bunco.game.state.night import Ceremony, Night, RoomsWord, Throw, Won


class Contest(NamedTuple):
    """The referee's advice on the next prize."""

    prize: Prize
    tied: tuple[PlayerId, ...]
    left: tuple[PlayerId, ...]  # those of them whom the roll-off has not put out
    to_roll: tuple[PlayerId, ...] = ()
    attempts: tuple[tuple[Throw, ...], ...] = ()  # the roll-off so far; the last attempt may be unfinished

    @property
    def winner(self) -> PlayerId | None:
        return self.left[0] if len(self.left) == 1 else None

    @property
    def splits(self) -> bool:
        return len(self.left) > 1 and self.prize.ties == "split"

    @property
    def by_lot(self) -> bool:
        """Among the tied, or else among all who are here."""
        if self.tied:
            return len(self.left) > 1 and self.prize.ties == "draw"
        return not self.prize.columns and self.prize.direction != "choice"


def winners(awards: Sequence[Won]) -> set[PlayerId]:
    return {player for won in awards for player in won.winners}


def barred(prize: Prize, awards: Sequence[Won]) -> set[PlayerId]:
    """The players who can't win this prize because they won an earlier one."""
    return set() if prize.extra else winners([won for won in awards if not won.extra])


def best_for(night: Night, prize: Prize, out: Collection[PlayerId]) -> tuple[PlayerId, ...]:
    """The best of those who are not out, in the order in which they were added. Empty for a drawn prize."""
    if prize.in_order:
        rollers = night.foam_die_holders() if prize.follows_the_die else night.rollers(prize.in_order)
        rollers = [player for player in rollers if player not in out]
        return tuple(rollers[:1] if prize.direction == "first" else rollers[-1:])
    sheets = night.sheets() if prize.columns else {}
    running = [player for player, sheet in sheets.items() if any(sheet) and player not in out]
    if prize.direction != "most":
        # A box that is still on paper reads as 0, which here would lead.
        known = Known(night)
        running = [p for p in sheets if p not in out and known.has(p, prize) and not known.is_blank(p)] or running
    merits = {player: prize.merit(sheets[player].of) for player in running}
    best = max(merits.values(), default=0)
    return tuple(player for player, merit in merits.items() if merit == best)


def named_by_the_room(night: Night) -> tuple[PlayerId, ...]:
    """The leaders that the Speaker has picked for the next prize."""
    word, to_give = night.ceremony.rooms_word, night.prizes[len(night.ceremony.awards) :]
    if not (word and to_give and (word.prize, word.rounds) == (to_give[0].key, len(night.past.rounds))):
        return ()
    out = barred(to_give[0], night.ceremony.awards)  # a leader may have been merged with a winner since
    return tuple(player for player in word.leaders if player in night.players and player not in out)


def next_prize(night: Night) -> Contest | None:
    if night.phase != "prizes":
        return None
    awards = night.ceremony.awards
    prize = night.prizes[len(awards)]
    tied = named_by_the_room(night) or best_for(night, prize, barred(prize, awards))
    if prize.ties != "roll_off":
        return Contest(prize=prize, tied=tied, left=tied)
    return rolled_off(prize, tied, night.ceremony.throws)


def rolled_off(prize: Prize, tied: tuple[PlayerId, ...], throws: Sequence[Throw]) -> Contest:
    """A recorded throw by somebody whom today's referee would not have asked decides nothing."""
    left, attempts, attempt = tied, list[tuple[Throw, ...]](), dict[PlayerId, Throw]()
    for throw in throws:
        if len(left) > 1 and throw.player in left:
            attempt.setdefault(throw.player, throw)
            if len(attempt) == len(left):
                highest = max(thrown.total for thrown in attempt.values())
                left = tuple(player for player in left if attempt[player].total == highest)
                attempts, attempt = [*attempts, tuple(attempt.values())], {}
    if len(left) > 1:
        to_roll = tuple(player for player in left if player not in attempt)
        return Contest(
            prize=prize, tied=tied, left=left, to_roll=to_roll, attempts=(*attempts, tuple(attempt.values()))
        )
    return Contest(prize=prize, tied=tied, left=left, attempts=tuple(attempts))


def in_the_draw(night: Night, contest: Contest) -> list[PlayerId]:
    """For a prize that is drawn at random, as Last Bunco is when no holder is left."""
    out = barred(contest.prize, night.ceremony.awards)
    return list(contest.left) or [player.id for player in night.present if player.id not in out]


def misfits(night: Night) -> list[tuple[Won, tuple[PlayerId, ...]]]:
    """Awards that no longer fit after a correction, each with the players who would lead now."""
    awards = night.ceremony.awards
    given = enumerate(zip(night.prizes, awards, strict=False))
    due = ((won, best_for(night, prize, barred(prize, awards[:place]))) for place, (prize, won) in given)
    return [
        (won, tied)
        for won, tied in due
        if tied
        and not won.rooms_word
        and tied != won.tied
        and (not won.winners or not set(won.winners) <= set(tied) or not set(tied) <= set(won.tied))
    ]


def contest_for(night: Night, key: str) -> Contest:
    check_prize_key(night, key)
    contest = next_prize(night)
    if contest is None:
        raise night.not_now()
    if contest.prize.key != key:
        raise Refused("wrong_prize", f"The next prize is {contest.prize.label}. Give that prize first.")
    return contest


def judge(night: Night, command: Command) -> None:
    """Holds a new command to the referee's advice on the prizes."""
    match command:
        case RollOff():
            contest, player = contest_for(night, command.prize), night.player(command.player)
            if player.id not in contest.to_roll and not _starts_afresh(night, contest, player.id):
                raise Refused("not_in_roll_off", f"{player.name} doesn't need to roll for this prize right now.")
        case TakeBack(what="roll_off"):
            if not night.ceremony.throws:
                raise _no_throws()
            _check_named(command, night.prizes[len(night.ceremony.awards)].key, night.ceremony.throws[-1].player)
        case TakeBack(what="end_round") if night.ceremony.throws and night.just_ended:
            raise prizes_have_begun()
        case RemovePlayer() if has_played(night, command.player):
            raise cannot_be_removed(night.player(command.player))


def _starts_afresh(night: Night, contest: Contest, player: PlayerId) -> bool:
    """A roll-off that came back with its prize stands, unless the tied choose to roll it again."""
    return bool(night.ceremony.restored) and player in contest.tied and player not in contest.to_roll


def _check_named(command: TakeBack, prize: str, player: Occupant) -> None:
    if command.prize not in (None, prize) or command.player not in (None, player):
        raise Refused("stale", "That was already undone, or something else has happened since. Check the page again.")


def _no_throws() -> Refused:
    return Refused("nothing_to_undo", "Nobody has rolled in this roll-off yet, so there's nothing to undo.")


def end_night(night: Night, command: EndNight) -> Night:
    night.require("between_rounds")
    return night._replace(ceremony=Ceremony(stopped_early=True), coming=())


def _check_none_has_won(night: Night, prize: Prize, players: Sequence[PlayerId]) -> None:
    out = barred(prize, night.ceremony.awards)
    for player in map(night.player, players):
        if player.id in out:
            raise Refused("already_won", f"{player.name} already won a prize. Undo that, or choose somebody else.")


def leaders(night: Night, command: Leaders) -> Night:
    _check_none_has_won(night, contest_for(night, command.prize).prize, command.players)
    word = RoomsWord(command.prize, rounds=len(night.past.rounds), leaders=tuple(dict.fromkeys(command.players)))
    return night._replace(ceremony=night.ceremony._replace(rooms_word=word))


def roll_off(night: Night, command: RollOff) -> Night:
    contest = contest_for(night, command.prize)
    player = night.player(command.player)
    total = sum(command.dice) if command.dice else command.total
    if total is None:
        raise malformed("A roll-off needs dice or a total.")
    ceremony = night.ceremony
    if _starts_afresh(night, contest, player.id):
        ceremony = ceremony._replace(throws=ceremony.throws[ceremony.restored :], restored=0)
    throw = Throw(player=player.id, total=total, dice=tuple(command.dice) if command.dice else None)
    return night._replace(ceremony=ceremony._replace(tied=contest.tied, throws=(*ceremony.throws, throw)))


def award(night: Night, command: Award) -> Night:
    contest = contest_for(night, command.prize)
    ceremony = night.ceremony
    if not (command.gives("player") or command.players):
        raise malformed('The field "player" is missing.')
    players = tuple(command.players or filter(None, [command.player]))
    if len(set(players)) < len(players) or (command.gives("player") and (*players, None)[0] != command.player):
        raise malformed("players must name each winner once, and player the first of them.")
    _check_none_has_won(night, contest.prize, players)
    won = Won(
        id=id_of(command, night.moment),
        prize=command.prize,
        winners=players,
        tied=contest.tied,
        throws=ceremony.throws,
        drawn=command.drawn,
        time=when_of(command, night.moment).time,
        extra=contest.prize.extra,
        cents=award_paid(night, command.prize, len(players)) if command.cents is None else command.cents,
        pot=pot(night),
        rooms_word=ceremony.rooms_word if named_by_the_room(night) else None,
    )
    return night._replace(ceremony=Ceremony(stopped_early=ceremony.stopped_early, awards=(*ceremony.awards, won)))


def drop_stale_throws(night: Night) -> Night:
    """A roll-off stands only while the same players are tied."""
    contest = next_prize(night)
    if contest and contest.tied == night.ceremony.tied:
        return night
    return night._replace(ceremony=night.ceremony._replace(tied=(), throws=(), restored=0))


def take_back_end(night: Night, command: TakeBack) -> Night:
    if not night.ceremony.stopped_early:
        raise Refused("nothing_to_undo", "The night wasn't ended early, so there's nothing to undo.")
    if night.ceremony.awards:
        raise Refused("wrong_phase", "Some prizes have been given. Undo those first, then you can play more rounds.")
    return night._replace(ceremony=Ceremony())


def take_back_throw(night: Night, command: TakeBack) -> Night:
    """There may be none left in a replay, since whether throws lapse is a matter of advice."""
    if night.phase != "prizes":
        raise _no_throws()
    throws = night.ceremony.throws[:-1]
    restored = min(night.ceremony.restored, len(throws))
    return night._replace(ceremony=night.ceremony._replace(throws=throws, restored=restored))


def take_back_award(night: Night, command: TakeBack) -> Night:
    if not night.ceremony.awards:
        raise Refused("nothing_to_undo", "No prize has been given yet, so there's nothing to undo.")
    *awards, won = night.ceremony.awards
    _check_named(command, won.prize, won.winner)
    ceremony = night.ceremony._replace(
        awards=tuple(awards),
        tied=won.tied if won.throws else (),
        throws=won.throws,
        restored=len(won.throws),
        rooms_word=won.rooms_word,
    )
    return night._replace(ceremony=ceremony)

"""Raffles. Unlike prizes they have no order, and winning one bars no prize."""

from bunco.game.errors import Refused, malformed
from bunco.game.fields import PlayerId
from bunco.game.format.commands import Draw, Raffle, SetRaffles, TakeBack
from bunco.game.money.cash_book import total
from bunco.game.money.unstated_payouts import draw_paid
from bunco.game.state.clock import id_of, when_of
from bunco.game.state.night import Drawn, Night, Payment


def raffle_of(night: Night, id: str) -> Raffle:
    for raffle in night.raffles:
        if raffle.id == id:
            return raffle
    raise Refused("wrong_prize", "That raffle is no longer on the list.")


def is_for(raffle: Raffle, payment: Payment) -> bool:
    return payment.raffle == raffle.id if payment.raffle else payment.what == raffle.half_of


def sales(night: Night, raffle: Raffle) -> int:
    """A 50/50's ticket sales."""
    return max(0, total([each for each in night.payments if is_for(raffle, each)])) if raffle.pays_half else 0


def cash_of(night: Night, raffle: Raffle) -> int:
    """The advice on what each of its winners gets."""
    return sales(night, raffle) // 2 // raffle.count


def standing(night: Night) -> list[Drawn]:
    """The drawings that have not been redrawn, oldest first."""
    latest = {(drawn.raffle, drawn.number): drawn for drawn in night.draws}
    return [drawn for drawn in night.draws if latest[drawn.raffle, drawn.number] is drawn]


def drawn_before(night: Night, raffle: str, number: int) -> Drawn | None:
    return next((drawn for drawn in standing(night) if (drawn.raffle, drawn.number) == (raffle, number)), None)


def numbers_to_draw(night: Night, raffle: Raffle) -> list[int]:
    drawn = {each.number for each in night.draws if each.raffle == raffle.id}
    return [number for number in range(1, raffle.count + 1) if number not in drawn]


def in_the_drum(night: Night, id: str) -> list[PlayerId]:
    """Nobody wins twice until all have won, and one who was called and had gone is not called again."""
    stands = set(standing(night))
    passed = {drawn.player for drawn in night.draws if drawn not in stands}
    here = [player.id for player in night.present if player.id not in passed]
    won, won_this = {drawn.player for drawn in stands}, {drawn.player for drawn in stands if drawn.raffle == id}
    return [player for player in here if player not in won] or [player for player in here if player not in won_this]


def set_raffles(night: Night, command: SetRaffles) -> Night:
    counts = {raffle.id: raffle.count for raffle in command.raffles}
    if len(counts) < len(command.raffles):
        raise malformed("Each raffle needs an id of its own.")
    for drawn in night.draws:
        if drawn.number > counts.get(drawn.raffle, 0):
            name = raffle_of(night, drawn.raffle).name
            raise Refused("against_rules", f"A winner has been drawn for {name}. Undo that drawing first.")
    # The money stays in the cash book, and must not pass to a later raffle that is given the same id.
    halves = {None, *(raffle.id for raffle in command.raffles if raffle.pays_half)}
    payments = tuple(each if each.raffle in halves else each._replace(raffle=None) for each in night.payments)
    return night._replace(raffles=tuple(command.raffles), payments=payments)


def number_of(night: Night, command: Draw) -> int:
    """Which winner a draw is for. Unless it says, that is the next one, or the latest if it is drawn `again`."""
    raffle = raffle_of(night, command.raffle)
    drawn = [each.number for each in night.draws if each.raffle == raffle.id]
    fitting = drawn[::-1] if command.again else numbers_to_draw(night, raffle)
    number = command.number or next(iter(fitting), 0)
    if number not in fitting:
        raise Refused("stale", f"{raffle.name} {'has no winner yet' if command.again else 'was already drawn'}.")
    return number


def draw(night: Night, command: Draw) -> Night:
    raffle = raffle_of(night, command.raffle)
    if not (command.player or command.ticket):
        raise malformed("A draw needs a player or a ticket.")
    sold, number = sales(night, raffle), number_of(night, command)
    gone = drawn_before(night, raffle.id, number)
    drawn = Drawn(
        id=id_of(command, night.moment),
        raffle=raffle.id,
        number=number,
        player=command.player and night.player(command.player).id,
        ticket=command.ticket,
        cents=draw_paid(sold, raffle.count) if command.cents is None else command.cents,
        sales=gone.sales if gone and gone.cents == command.cents else sold // raffle.count,
        time=when_of(command, night.moment).time,
    )
    return night._replace(draws=(*night.draws, drawn))


def take_back_draw(night: Night, command: TakeBack) -> Night:
    places = [place for place, drawn in enumerate(night.draws) if command.of in (None, drawn.raffle, drawn.id)]
    if not places:
        raise Refused("nothing_to_undo", "That drawing was already undone.")
    return night._replace(draws=night.draws[: places[-1]] + night.draws[places[-1] + 1 :])

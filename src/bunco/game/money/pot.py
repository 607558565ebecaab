"""How the fees are shared out as cash prizes. This is advice: what a winner got is in the `award`."""

from fractions import Fraction

from bunco.game.money.cash_book import fees_taken
from bunco.game.rules.house_rules import Rules
from bunco.game.rules.prize_list import Prize
from bunco.game.state.night import Night


def pot(night: Night) -> int:
    return for_the_pot(night.rules, max(0, fees_taken(night)))


def for_the_pot(rules: Rules, fees: int) -> int:
    return fees * Fraction(str(rules.pot_percent)) // 100


def fixed_cash(prizes: list[Prize]) -> int:
    return sum(prize.cents for prize in prizes)


def to_share(night: Night) -> int:
    return max(0, pot(night) - fixed_cash(night.prizes))


def equal_share(prizes: int) -> float:
    """As a percentage, which has only two decimals."""
    return 10_000 // prizes / 100


def is_shared_equally(prizes: list[Prize]) -> bool:
    return all(float(prize.share) == equal_share(len(prizes)) for prize in prizes)


def cash_for(night: Night) -> dict[str, int]:
    """By each prize's key, as the pot stands. A share is rounded down to a dollar."""
    left, prizes = to_share(night), night.prizes
    if is_shared_equally(prizes):  # three shares of 33.33% mean thirds
        return {prize.key: left // len(prizes) // 100 * 100 for prize in prizes}
    return {prize.key: prize.cents + left * prize.share // 10_000 * 100 for prize in prizes}


def cash_each(night: Night, prize: str, winners: int) -> int:
    return cash_for(night)[prize] // winners if winners else 0

"""What an `award` or a `draw` with no `cents` paid.

These sums are part of the night file's format, so they share no arithmetic with the advice, and must never change.
"""

from fractions import Fraction

from bunco.game.money.cash_book import fees_taken
from bunco.game.state.night import Night


def award_paid(night: Night, key: str, winners: int) -> int:
    pot = max(0, fees_taken(night)) * Fraction(str(night.rules.pot_percent)) // 100
    left, prize = max(0, pot - sum(each.cents for each in night.prizes)), night.prize(key)
    return (prize.cents + left * prize.share // 10_000 * 100) // winners if winners else 0


def draw_paid(sales: int, winners: int) -> int:
    return sales // 2 // winners

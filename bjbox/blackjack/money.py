"""Money is kept in whole cents, so that every payout is exact.

All text is written with a dollar sign, which `in_currency` changes just before it is shown.
"""

from bjbox.errors import Refused
from bjbox.reasons import Why

Cents = int
DOLLAR: Cents = 100


def dollars(amount: Cents, *, signed: bool = False, currency: str = "$") -> str:
    """As a cashier writes it: "$10", "-$7.50", or "+$10" when `signed`."""
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    whole, cents = divmod(abs(amount), DOLLAR)
    return f"{sign}{currency}{whole}.{cents:02}" if cents else f"{sign}{currency}{whole}"


def in_currency(words: str, sign: str) -> str:
    """Replace each dollar sign with the table's own currency sign."""
    return words.replace("$", sign)


def in_dollars(amount: Cents) -> float:
    """As a number for programs, with no ".0" on whole dollars."""
    return amount / DOLLAR if amount % DOLLAR else amount // DOLLAR


def need_more(shortfall: Cents) -> Refused | None:
    """The refusal to give if the bank is short. A long amount gets fewer words, to fit the LCD."""
    if shortfall <= 0:
        return None
    amount = dollars(shortfall)
    return Why.NEED_MORE(amount) if len(amount) <= 6 else Why.NEED_MUCH_MORE(amount)

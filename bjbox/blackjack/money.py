"""Money is whole cents, so that every payout is exact."""

Cents = int
DOLLAR: Cents = 100


def dollars(amount: Cents, *, signed: bool = False) -> str:
    """As a cashier writes it: "$10", "-$7.50", or "+$10" when `signed`."""
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    whole, cents = divmod(abs(amount), DOLLAR)
    return f"{sign}${whole}.{cents:02}" if cents else f"{sign}${whole}"


def in_dollars(amount: Cents) -> float:
    """As a number for programs, with no ".0" on whole dollars."""
    return amount / DOLLAR if amount % DOLLAR else amount // DOLLAR


def need_more(shortfall: Cents) -> str:
    """Why a stake is refused, within the sixteen columns of an LCD."""
    amount = dollars(shortfall)
    return f"Need {amount} more" if len(amount) <= 6 else f"{amount} short"

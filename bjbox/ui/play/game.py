"""The money of a game: each seat's bank and bet, and who is still in."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Table
from bjbox.blackjack.money import DOLLAR, Cents, need_more
from bjbox.blackjack.payouts import nets
from bjbox.record.entries import Decision
from bjbox.settings import TableSettings


class Game(Struct, frozen=True):
    banks: tuple[Cents, ...] = ()
    """Paid when a round ends. A seat that the settings take away keeps its bank."""
    bets: dict[int, Cents] = {}
    table: Table | None = None
    true_count: float = 0
    """Hi-Lo, before this round was dealt."""
    mistakes: tuple[Decision, ...] = ()
    """Those of this round, for its line in the history."""

    def purse(self, seat: int, limits: TableSettings) -> Cents:
        return self.banks[seat] + limits.credit * DOLLAR

    def seats_in(self, limits: TableSettings) -> list[int]:
        return [
            seat
            for seat, bank in enumerate(self.banks[: limits.seats])
            if bank <= limits.ceiling * DOLLAR
            and self.purse(seat, limits) >= limits.min_bet * DOLLAR
        ]

    def objection(self, seat: int, bet: Cents, limits: TableSettings) -> str | None:
        """Why this seat may not make this bet."""
        if bet < limits.min_bet * DOLLAR:
            return f"Min bet is ${limits.min_bet}"
        if bet > limits.max_bet * DOLLAR:
            return f"Max bet is ${limits.max_bet}"
        short = bet - self.purse(seat, limits)
        return need_more(short) if short > 0 else None

    def without_a_bet(self, limits: TableSettings) -> list[int]:
        """The seats that cannot simply bet the same again."""
        seats = self.seats_in(limits)
        return [seat for seat in seats if self.objection(seat, self.bets.get(seat, 0), limits)]

    def at(self, table: Table) -> Self:
        """The game with this table, paid if its round is over."""
        won = nets(table.round) if table.over else {}
        banks = tuple(bank + won.get(seat, 0) for seat, bank in enumerate(self.banks))
        return replace(self, table=table, banks=banks)

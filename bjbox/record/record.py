"""All that follows from the log: the totals, and each player's own record."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.record.entries import Decision, Entry, Guess, Played, PlayerId, cell_of
from bjbox.record.pile import Pile
from bjbox.record.tally import Score, Tally

RECENT = 20
WEAKEST = 8


class Record(Struct, frozen=True):
    """One player's."""

    tally: Tally = Tally()
    cells: dict[str, tuple[int, int]] = {}
    """How often each chart cell was asked, and how often it was answered rightly."""
    flash: Pile = Pile()
    index: Pile = Pile()
    recent: tuple[Decision | Guess, ...] = ()
    """The latest mistakes, oldest first."""

    @property
    def weakest(self) -> list[tuple[str, Score]]:
        return self.tally.costliest(WEAKEST)

    def after(self, entry: Entry) -> Self:
        record = replace(self, tally=self.tally.after(entry))
        if isinstance(entry, Played):
            return record
        if not entry.correct:
            record = replace(record, recent=(*self.recent, entry)[-RECENT:])
        return record._after_decision(entry) if isinstance(entry, Decision) else record

    def _after_decision(self, decision: Decision) -> Self:
        cell, flash, index = cell_of(decision.spot), self.flash, self.index
        asked, right = self.cells.get(cell, (0, 0))
        if decision.source == "flash":
            flash = flash.answered(decision)
        elif decision.source == "index":
            index = index.answered(decision)
        elif not decision.correct:
            # A right play in Play does not move a card on: it is not timed, and may follow a hint.
            flash = flash.missed_in_play(decision.spot)
            if decision.standard == "indices":
                index = index.missed_in_play(decision.spot)
        cells = self.cells | {cell: (asked + 1, right + decision.correct)}
        return replace(self, cells=cells, flash=flash, index=index)


class Records(Struct, frozen=True):
    """Folding the whole log through `after` gives this again, so it can always be rebuilt."""

    totals: Tally = Tally()
    players: dict[PlayerId, Record] = {}

    def of(self, player: PlayerId) -> Record:
        return self.players.get(player) or Record()

    def after(self, entry: Entry) -> Self:
        shares: dict[PlayerId, Entry] = {}
        if isinstance(entry, Played):
            shares = {player: entry.seen_by(player) for player in entry.players.values()}
        elif entry.player is not None:
            shares = {entry.player: entry}
        players = {player: self.of(player).after(share) for player, share in shares.items()}
        return type(self)(self.totals.after(entry), self.players | players)

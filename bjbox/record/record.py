"""All that follows from the log: the totals, and each player's own record."""

from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.record.course import Course, Pace
from bjbox.record.entries import Decision, Entry, Finish, Guess, Played, PlayerId, Tested, cell_of
from bjbox.record.pile import Lapse, Pile
from bjbox.record.tally import Score, Tally

RECENT = 20
FINISHES = 200
WEAKEST = 8
LEARNT_AFTER = 8
"""So many right answers in a row take a hand off the list of the weakest."""


class Weakness(NamedTuple):
    cell: str
    misses: Score
    lapse: Lapse
    by_count: bool
    """Its right play depends on the count, so it must be asked with one."""


class Record(Struct, frozen=True):
    """One player's."""

    tally: Tally = Tally()
    cells: dict[str, tuple[int, int]] = {}
    """How often each chart cell was asked, and how often it was answered rightly."""
    flash: Pile = Pile()
    index: Pile = Pile()
    recent: tuple[Decision | Guess, ...] = ()
    """The latest mistakes, oldest first."""
    finishes: tuple[Finish, ...] = ()
    """In the latest tournaments, oldest first."""
    course: Course = Course()
    pace: Pace = Pace()

    @property
    def weakest(self) -> list[Weakness]:
        """The hands that have cost most, of those that are still to be learnt."""
        weak: dict[str, Weakness] = {}
        for cell, misses in self.tally.costliest():
            for pile in (self.flash, self.index):
                if (lapse := pile.lapses.get(cell)) and lapse.streak < LEARNT_AFTER:
                    weak.setdefault(cell, Weakness(cell, misses, lapse, pile is self.index))
        return list(weak.values())[:WEAKEST]

    def after(self, entry: Entry) -> Self:
        if isinstance(entry, Finish):
            return replace(self, finishes=(*self.finishes, entry)[-FINISHES:])
        record = replace(self, tally=self.tally.after(entry))
        if isinstance(entry, Played):
            return record
        record = replace(record, course=self.course.after(entry))
        if isinstance(entry, Tested):
            return record
        if isinstance(entry, Guess) and entry.pace:
            record = replace(record, pace=self.pace.after(entry))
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
            if decision.off_chart:
                index = index.missed_in_play(decision)
            else:
                flash = flash.missed_in_play(decision)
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

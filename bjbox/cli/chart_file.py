"""A chart as a spreadsheet keeps it: writing ours, and reading a person's own."""

import csv
import io
from pathlib import Path

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import RANKS, Rank, name_of
from bjbox.cli.advising import UPCARD_NAMES
from bjbox.cli.chart_words import Section, plays_in, rows_in, section_in, upcard_in
from bjbox.errors import Refused
from bjbox.strategy.charts import Grid, Row, from_on
from bjbox.strategy.compare import OwnChart

MAX_CHARACTERS = 200_000
_SEPARATORS = ",;\t| "
_MAX_CELL = 60
"""Anything longer is a note, not a hand or a play."""

Line = list[str]


def as_csv(cells: Grid) -> str:
    """A total to a row: a spreadsheet would take "5-8" for a date."""
    text = io.StringIO()
    lines = [[row.name, *line] for row, line in cells.items()]
    csv.writer(text, lineterminator="\n").writerows([["Hand", *UPCARD_NAMES], *lines])
    return text.getvalue()


def read_chart(path: Path, rules: Rules) -> OwnChart:
    # Hands and plays are ASCII, so a title in another encoding does no harm.
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        text = file.read(MAX_CHARACTERS + 1)
    try:
        if len(text) > MAX_CHARACTERS:
            raise Refused(f"over {MAX_CHARACTERS:,} characters; save the chart alone, as CSV")
        return _Reader(rules).read(_lines(text))
    except Refused as error:
        raise Refused(f"{path}: {error}") from None


def _lines(text: str) -> list[Line]:
    """The separator is the one that makes some line a row of upcards."""
    for separator in _SEPARATORS:
        file = io.StringIO(text, newline=None)
        try:
            lines = list(csv.reader(file, delimiter=separator, skipinitialspace=True))
        except csv.Error:
            continue
        lines = [[cell.strip()[:_MAX_CELL] for cell in line] for line in lines]
        if any(len(_upcards(line)) >= len(RANKS) - 2 for line in lines):
            return lines
    raise Refused(
        "no row lists the dealer's upcards, 2 to 10 and A; put one above the plays, "
        "and save the sheet as CSV UTF-8"
    )


def _upcards(line: Line) -> dict[int, Rank]:
    """By column."""
    return {at: upcard for at, cell in enumerate(line) if (upcard := upcard_in(cell))}


def _cell_name(row: int, column: int) -> str:
    """As a spreadsheet names it: "C12"."""
    letters = ""
    while column >= 0:
        column, letter = column // 26 - 1, column % 26
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


class _Reader:
    """Goes down the sheet, remembering the last row of upcards and the last heading."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.columns: dict[int, Rank] = {}
        self.section: Section = "hard"
        self.plays: OwnChart = {}
        self.surrenders: set[tuple[Row, Rank]] = set()
        self.where: dict[tuple[Row, Rank], str] = {}

    def read(self, lines: list[Line]) -> OwnChart:
        for number, line in enumerate(lines, start=1):
            if len(_upcards(line)) >= len(RANKS) - 2:
                self._take_upcards(number, line)
            elif self.columns and self._is_a_hand(line):
                self._take_hand(number, line)
            elif self._is_plays(line):
                raise Refused(f"row {number} has plays, but no row of upcards above it; add one")
            else:
                self._take_heading([cell for cell in line if cell])
        if not self.plays:
            raise Refused("there are no hands below the upcards; add rows such as 16 or A,7")
        return {key: self._in_full(*key) for key in self.plays}

    def _take_upcards(self, number: int, line: Line) -> None:
        self.columns = _upcards(line)
        listed = list(self.columns.values())
        for upcard in RANKS:
            if listed.count(upcard) != 1:
                fix = "put the tables one below another" if upcard in listed else "add it"
                raise Refused(
                    f"row {number} has {listed.count(upcard)} columns for the upcard "
                    f"{name_of(upcard)}; {fix}"
                )
        self.section = section_in(" ".join(line[: min(self.columns)])) or self.section

    def _take_heading(self, words: Line) -> None:
        # A legend's "Split, P" is no heading.
        if words and not any(map(plays_in, words[1:])):
            self.section = section_in(words[0]) or self.section

    def _is_plays(self, line: Line) -> bool:
        return sum(bool(self._written(cell)) for cell in line) >= len(RANKS) - 2

    def _is_a_hand(self, line: Line) -> bool:
        """Otherwise it is a title, a heading, a legend or a note."""
        label, _ = self._label(line)
        return bool(self._rows(label)) or self._is_plays(line)

    def _label(self, line: Line) -> tuple[Line, int]:
        """The cells before the plays, and how many columns they have pushed the plays along.

        "A,7" takes two cells when it is typed with no quotes.
        """
        first = min(self.columns)
        for pushed in (3, 2, 1):
            label = line[: first + pushed]
            fits = len(line) > max(self.columns) + pushed and label[-1]
            if fits and not self._written(label[-1]) and self._rows(label):
                return label, pushed
        return line[:first], 0

    def _rows(self, label: Line) -> list[Row]:
        cells = [cell for cell in label if cell]
        section = section_in(cells[0]) if len(cells) > 1 else None
        return rows_in(" ".join(cells[1:] if section else cells), section or self.section)

    def _take_hand(self, number: int, line: Line) -> None:
        label, pushed = self._label(line)
        rows, name = self._rows(label), " ".join(filter(None, label))
        if not rows:
            raise Refused(
                f"cell {_cell_name(number, max(len(label) - 1, 0))}: {name!r} is not a hand; "
                "write it like 16, 13-16, A,7 or 8,8, as text"
            )
        self.section = section_in(label[0]) or self.section
        for column, upcard in self.columns.items():
            text = line[column + pushed] if column + pushed < len(line) else ""
            where = f"cell {_cell_name(number, column + pushed)} ({name} v {name_of(upcard)})"
            if self.section == "surrender" and not set(plays_in(text)) - {Action.SURRENDER}:
                if self._surrenders(text, where):
                    self.surrenders |= {(row, upcard) for row in rows}
                continue
            for row in rows:
                self._put(row, upcard, self._plays(row, text, where), where)

    def _surrenders(self, text: str, where: str) -> bool:
        """In a table of surrenders alone, most cells are empty."""
        if plays_in(text) or text.lower() in ("y", "yes"):
            return True
        if text.lower() in ("", "-", "n", "no"):
            return False
        raise Refused(f"{where}: {text!r} is not a surrender; write R, or leave it empty")

    def _written(self, text: str) -> bool:
        return bool(plays_in(text)) or text.lower() in ("y", "yes", "n", "no", "y/n")

    def _plays(self, row: Row, text: str, where: str) -> tuple[Action, ...]:
        """Empty for a pair that is played by its total."""
        plays, after_split = plays_in(text), self.rules.double_after_split
        if row.pair and not plays and self._written(text):
            splits = after_split if text.lower() == "y/n" else text.lower().startswith("y")
            return (Action.SPLIT,) if splits else ()
        if not plays:
            fault = f"{text!r} is not a play" if text else "it is empty"
            raise Refused(f"{where}: {fault}; write H, S, D, P or R, or two as in Dh or Rs")
        if Action.SPLIT in plays and not row.pair:
            raise Refused(f"{where}: only a pair can split; name the row like 8,8")
        # "Ph" is the usual way to write: split if you may double afterwards, and otherwise hit.
        return plays[1:] if plays[0] is Action.SPLIT and plays[1:] and not after_split else plays

    def _put(self, row: Row, upcard: Rank, plays: tuple[Action, ...], where: str) -> None:
        key = (row, upcard)
        if self.plays.setdefault(key, plays) != plays:
            raise Refused(
                f"{where} contradicts {self.where[key]}; remove one, "
                "or put a heading such as Soft or Pairs between them"
            )
        self.where.setdefault(key, where)

    def _in_full(self, row: Row, upcard: Rank) -> tuple[Action, ...]:
        """With what the other tables say of this cell: its total's play, or a surrender."""
        plays = self.plays[row, upcard]
        if not plays:
            row = row._replace(pair=None)
            plays = self.plays.get((row, upcard), ())
        if plays and (row, upcard) in self.surrenders:
            return from_on(Action.SURRENDER, {Action.SURRENDER, *plays})
        return plays

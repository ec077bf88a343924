"""Brings a sheet in any layout to one list of entries: a hand, an upcard and a play.

The upcards may run along the top or down the side, or the sheet may have a row for each entry.
"""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from bjbox.blackjack.cards import RANKS, TEN, Rank, name_of
from bjbox.cli.chart_words import (
    Section,
    flag_in,
    is_hand,
    is_number,
    is_play,
    section_in,
    upcard_in,
)
from bjbox.errors import Refused

SEPARATORS = ",;\t| "
LONGEST_CELL = 60
"""Anything longer is a note, not a hand or a play."""
MOST_CELLS = 50_000
NEARLY_ALL = len(RANKS) - 2
NOT_NUMBERS = "numbers cannot be read as plays, since charts number them differently"

Line = dict[int, str]
"""The cells that are not empty, by column."""
Sheet = dict[int, Line]
CellName = Callable[[int, int], str]


class WrittenPlay(NamedTuple):
    """The hand and the play are as they were written."""

    hand: str
    upcard: Rank
    play: str
    heading: Section | None
    hand_cell: str
    play_cell: str


def entries_in(text: str) -> Iterator[WrittenPlay]:
    sheet = max((_split(text, separator) for separator in SEPARATORS), key=_cells_understood)
    if max(sheet, default=0) * max(map(max, sheet.values()), default=0) > MOST_CELLS:
        raise Refused(f"the sheet spans over {MOST_CELLS:,} cells; save the chart alone, as CSV")
    if _most_upcards(sheet) >= NEARLY_ALL:
        return _from_tables(sheet, _cell_name)
    if columns := _list_columns(sheet):
        return _from_list(sheet, *columns)
    if _most_upcards(turned := _turned(sheet)) >= NEARLY_ALL:
        return _from_tables(turned, lambda column, row: _cell_name(row, column))
    if sum(sum(map(is_number, line.values())) >= NEARLY_ALL for line in sheet.values()) > 2:
        raise Refused(f"{NOT_NUMBERS}; write H, S, D, P or R, below a row of the dealer's upcards")
    # A file of surrenders may list only a few upcards. Rows of a long list can look like that too.
    if _most_upcards(sheet) and len(sheet) < 30:
        return _from_tables(sheet, _cell_name)
    raise Refused(
        "no row lists the dealer's upcards, 2 to 10 and A, or the titles hand, dealer and action; "
        "put one above the plays, name each hand, and save the sheet as CSV UTF-8"
    )


def _split(text: str, separator: str) -> Sheet:
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        return {
            row: {at: cell.strip()[:LONGEST_CELL] for at, cell in enumerate(cells) if cell.strip()}
            for row, cells in enumerate(rows)
            if "".join(cells).strip()
        }
    return {}


def _cells_understood(sheet: Sheet) -> int:
    cells = (cell for line in sheet.values() for cell in line.values())
    return sum(bool(upcard_in(cell)) or is_play(cell) or is_number(cell) for cell in cells)


def _turned(sheet: Sheet) -> Sheet:
    turned: Sheet = {}
    for row, line in sheet.items():
        for column, cell in line.items():
            turned.setdefault(column, {})[row] = cell
    return dict(sorted(turned.items()))


def _cell_name(row: int, column: int) -> str:
    """As a spreadsheet names it: "C12"."""
    letters = ""
    while column >= 0:
        column, letter = column // 26 - 1, column % 26
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


# Tables, with a column for each upcard. A sheet with the upcards down the side is turned first.


@dataclass
class _Table:
    start: int
    """The first column that may hold its hands' names."""
    upcards: dict[int, Rank]
    heading: Section | None = None


def _most_upcards(sheet: Sheet) -> int:
    return max((len(set(_upcards(line).values())) for line in sheet.values()), default=0)


def _upcards(line: Line) -> dict[int, Rank]:
    """By column, if this line lists upcards. A table of surrenders may have only 9, 10 and A."""
    upcards = {at: upcard for at, cell in line.items() if (upcard := upcard_in(cell))}
    # An X is a ten to some people, and to others only marks the corner.
    if upcards and line[min(upcards)].lower() == "x" and list(upcards.values()).count(TEN) > 1:
        del upcards[min(upcards)]
    others = [cell for at, cell in line.items() if at not in upcards]
    different = len(set(upcards.values()))
    # A list of hands also has 2 to 11 in it. One hand is allowed, since "H17" may name the rules.
    if sum(map(is_hand, others)) > 1:
        return {}
    # A line with hundreds of upcards is the dealer's column of a list.
    if different < 3 or len(upcards) > 80:
        return {}
    is_short_list = different == len(upcards) and not any(map(is_play, others[1:]))
    return upcards if different >= NEARLY_ALL or is_short_list else {}


def _from_tables(sheet: Sheet, name: CellName) -> Iterator[WrittenPlay]:
    tables: list[_Table] = []
    headings: dict[int, Section] = {}
    for row, line in sheet.items():
        if upcards := _upcards(line):
            tables = _tables_under(line, upcards, headings)
            for table in tables:
                _check_upcards(table, name(row, min(table.upcards)))
        elif tables:
            for table in tables:
                yield from _from_row(table, row, line, name)
        elif sum(map(is_play, line.values())) >= NEARLY_ALL:
            raise Refused(
                f"the plays from cell {name(row, min(line))} on have no upcards before them; "
                "move the upcards to the start of the table"
            )
        elif not any(map(is_play, list(line.values())[1:])):
            headings |= {at: kind for at, cell in line.items() if (kind := section_in(cell))}
        if tables:
            headings = {table.start: table.heading for table in tables if table.heading}


def _check_upcards(table: _Table, first_cell: str) -> None:
    """One or two that are missing are a slip, and their plays must not be passed over."""
    missing = set(RANKS) - set(table.upcards.values())
    if 0 < len(missing) <= len(RANKS) - NEARLY_ALL:
        raise Refused(f"the upcards from cell {first_cell} on lack {name_of(min(missing))}; add it")


def _tables_under(
    line: Line, upcards: dict[int, Rank], headings: dict[int, Section]
) -> list[_Table]:
    """Tables may stand side by side. Each has the heading in its corner, or else the one above."""
    tables = [_Table(0, {})]
    for column, upcard in upcards.items():
        last = tables[-1].upcards
        if upcard in last.values() and column - 1 not in last and len(last) >= NEARLY_ALL:
            tables.append(_Table(next(reversed(last)) + 1, {}))
        tables[-1].upcards[column] = upcard
    for table in tables:
        corner = [line[at] for at in range(table.start, min(table.upcards)) if at in line]
        above = [kind for at, kind in headings.items() if table.start <= at <= max(table.upcards)]
        table.heading = next(filter(None, [*map(section_in, reversed(corner)), *above]), None)
    return tables


def _from_row(table: _Table, row: int, line: Line, name: CellName) -> Iterator[WrittenPlay]:
    first, last = min(table.upcards), max(table.upcards)
    # "A,7" typed with no quotes takes two cells, and pushes the plays along.
    for pushed in (3, 2, 1, 0):
        label = [line[at] for at in range(table.start, first + pushed) if at in line]
        hand, its_end = _hand_in(label), line.get(first + pushed - 1, "")
        if last + pushed in line and its_end and not is_play(its_end) and is_hand(hand):
            break
    plays = {at + pushed: line.get(at + pushed, "") for at in table.upcards}
    written = sum(map(is_play, plays.values()))
    if (is_hand(hand) and any(plays.values())) or written >= max(3, len(plays) - 2):
        table.heading = next(filter(None, map(section_in, label)), table.heading)
        hand_cell = name(row, max(first + pushed - 1, 0))
        for (at, play), upcard in zip(plays.items(), table.upcards.values(), strict=True):
            yield WrittenPlay(hand, upcard, play, table.heading, hand_cell, name(row, at))
        return
    # The line is a title, a note or a heading. A legend's "Split, P" is no heading.
    words = [cell for at, cell in line.items() if table.start <= at <= last]
    if words and not any(map(is_play, words[1:])):
        table.heading = section_in(words[0]) or table.heading


def _hand_in(label: list[str]) -> str:
    """The hand's name, without any heading or title in the cells before it."""
    words = 0
    while words < len(label) - 1 and re.search(r"[^\W\d]{3}", label[words]):
        if upcard_in(label[words]) or is_hand(label[words]):
            break
        words += 1
    return " ".join(label[words:])


# Lists, with a row for each hand and upcard.

_TITLES = {
    "count": r"count|index|^tc$|^rc$",
    "upcard": r"dealer|up ?card|^up$|^vs?$",
    "kind": r"type|kind|category|section|table|^(is |has )?(soft|hard|pair)|\bace$|can split",
    "play": r"action|decision|move|\bplay\b|strategy|advice|choice",
    "hand": r"hand|player|total|score|sum",
}
"""What a column holds, by its title. The first that matches decides."""


def _list_columns(sheet: Sheet) -> tuple[int, dict[str, list[int]]] | None:
    """The row of titles, and the columns that hold each thing."""
    for row, line in sheet.items():
        columns: dict[str, list[int]] = {}
        for at, cell in line.items():
            title = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", cell).lower()
            if what := next((each for each in _TITLES if re.search(_TITLES[each], title)), None):
                columns.setdefault(what, []).append(at)
        if {"hand", "upcard", "play"} <= columns.keys():
            return row, columns
        match list(line.items()):
            case [(a, hand), (b, upcard), (c, play)]:
                if is_hand(hand) and upcard_in(upcard) and is_play(play):
                    return -1, {"hand": [a], "upcard": [b], "play": [c]}
    return None


def _from_list(sheet: Sheet, titles: int, columns: dict[str, list[int]]) -> Iterator[WrittenPlay]:
    if "count" in columns:
        raise Refused(
            f"cell {_cell_name(titles, columns['count'][0])} gives the plays a count, so these are "
            "indices and not a chart; write them under [indices] in the configuration file"
        )
    hand_at, upcard_at, play_at = (columns[each][0] for each in ("hand", "upcard", "play"))
    heading = None
    for row, line in sheet.items():
        hand, upcard, play = (line.get(at, "") for at in (hand_at, upcard_at, play_at))
        if len(line) == 1:
            heading = section_in(*line.values()) or heading
        # Anything with less than this of an entry is a title, a note or a legend.
        parts = is_hand(hand) + bool(upcard_in(upcard)) + is_play(play)
        if row <= titles or not (parts >= 2 or (parts and hand and upcard and play)):
            continue
        if not (rank := upcard_in(upcard)):
            raise Refused(
                f"cell {_cell_name(row, upcard_at)}: {upcard!r} is not an upcard; write 2 to 10 or "
                "A, and put a hand with a comma in quotes"
            )
        kinds = [_kind(sheet[titles][at], line.get(at, "")) for at in columns.get("kind", [])]
        kind = next(
            (each for each in ("pairs", "soft", "surrender", "hard") if each in kinds), heading
        )
        yield WrittenPlay(
            hand, rank, play, kind, _cell_name(row, hand_at), _cell_name(row, play_at)
        )


def _kind(title: str, cell: str) -> Section | None:
    """A column may name the kind of hand, or say yes or no to its own title, such as "is_soft"."""
    yes, title = flag_in(cell), title.lower()
    if yes is None:
        return section_in(cell)
    if "pair" in title or "split" in title:
        return "pairs" if yes else None
    if re.search("soft|hard|ace", title):
        return "soft" if yes != ("hard" in title) else "hard"
    return None

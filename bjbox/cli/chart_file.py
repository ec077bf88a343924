"""A chart as a spreadsheet keeps it: writing ours, and reading a person's own."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, Rank, name_of
from bjbox.cli.advising import UPCARD_NAMES
from bjbox.cli.chart_layouts import NOT_NUMBERS, WrittenPlay, entries_in
from bjbox.cli.chart_words import (
    Section,
    answer_in,
    is_number,
    kind_in,
    plays_in,
    rows_in,
    section_in,
)
from bjbox.errors import Refused
from bjbox.strategy.charts import Grid, Row, from_on
from bjbox.strategy.compare import OwnChart

MAX_CHARACTERS = 200_000

Plays = tuple[Action, ...]


def as_csv(cells: Grid) -> str:
    """A total to a row: a spreadsheet would take "5-8" for a date."""
    text = io.StringIO()
    lines = [[row.name, *line] for row, line in cells.items()]
    csv.writer(text, lineterminator="\n").writerows([["Hand", *UPCARD_NAMES], *lines])
    return text.getvalue()


def read_chart(paths: Sequence[Path], rules: Rules) -> OwnChart:
    """The one chart that these files make together."""
    plays: OwnChart = {}
    where: dict[tuple[Row, Rank], tuple[Path, str]] = {}
    surrenders: set[tuple[Row, Rank]] = set()
    for path in paths:
        try:
            for row, entry in _with_rows(_with_headings(_entries(path), path)):
                key = row, entry.upcard
                if entry.heading == "surrender" and _only_surrender(entry.play):
                    surrenders |= {key} if _surrenders(entry) else set()
                    continue
                its_plays = _plays(row, entry, rules)
                file, place = where.setdefault(key, (path, _place(entry)))
                if plays.setdefault(key, its_plays) != its_plays:
                    raise Refused(
                        f"{_place(entry)} contradicts {place}{f' of {file}' * (file != path)}; "
                        "remove one, or give each table its heading: Hard, Soft or Pairs"
                    )
        except Refused as error:
            raise Refused(f"{path}: {error}") from None
    if not plays:
        raise Refused("that is only a table of surrenders; add the rest with another --compare")
    return {key: _in_full(plays, surrenders, *key) for key in plays}


def _entries(path: Path) -> list[WrittenPlay]:
    # Hands and plays are ASCII, so a title in another encoding does no harm.
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise Refused(f"over {MAX_CHARACTERS:,} characters; save the chart alone, as CSV")
    entries = list(entries_in(text))
    if not any(entry.play for entry in entries):
        raise Refused("there are no plays; give each hand and upcard one, such as H or S")
    for entry in entries:
        if is_number(entry.play) and entry.heading != "surrender":
            raise Refused(f"{_place(entry)}: {NOT_NUMBERS}; write H, S, D, P or R")
    return entries


def _with_headings(entries: list[WrittenPlay], path: Path) -> list[WrittenPlay]:
    """Supplies the heading that the file leaves out, since 18 alone may be hard, soft or 9,9."""
    loose = [entry for entry in entries if not entry.heading]
    named = {section_in(word) for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", path.stem)} - {None}
    by_name = named.pop() if len(named) == 1 else None
    heading: Section | None
    if all(_only_surrender(entry.play) for entry in loose) and (
        by_name == "surrender" or not any(answer_in(entry.play) for entry in loose)
    ):
        heading = "surrender"
    elif bare := [entry for entry in loose if not kind_in(entry.hand)]:
        has_soft = any((kind_in(each.hand) or each.heading) == "soft" for each in entries)
        heading = _evident_heading(bare) or ("hard" if has_soft else by_name)
        if not heading:
            raise Refused(
                f"cell {bare[0].hand_cell}: {bare[0].hand!r} may be a hard total, a soft total or "
                "a pair; put a heading above the table: Hard, Soft or Pairs"
            )
    else:
        heading = "hard"
    return [entry._replace(heading=entry.heading or heading) for entry in entries]


def _evident_heading(bare: list[WrittenPlay]) -> Section | None:
    """The heading, if no other kind of table could have these rows, even with wrong plays."""
    totals = [(row.points, entry.play) for entry in bare for row in rows_in(entry.hand, "hard")]
    points = {total for total, _ in totals}
    if not points or (min(points) <= 10 and points & {13, 15, 17}):
        return "hard"
    if any(_splits(play) for _, play in totals):
        return "pairs" if {2, 3, 8} <= points or {4, 6, 16} <= points else None
    stands = {total for total, play in totals if plays_in(play) == (Action.STAND,)}
    return "hard" if stands & {13, 14, 15, 16} else None


def _with_rows(entries: list[WrittenPlay]) -> Iterator[tuple[Row, WrittenPlay]]:
    pairs = [each for each in entries if (kind_in(each.hand) or each.heading) == "pairs"]
    _check_way_round(pairs)
    by_total = any(re.fullmatch(r"\D*(1[2468]|20)", each.hand) for each in pairs)
    for entry in entries:
        rows = rows_in(entry.hand, entry.heading or "hard", pairs_by_total=by_total)
        if not rows:
            raise Refused(
                f"cell {entry.hand_cell}: {entry.hand!r} is not a hand; "
                "write it like 16, 13-16, A,7 or 8,8, as text"
            )
        for row in rows:
            is_aces = row == Row(12, soft=True) and Action.SPLIT in plays_in(entry.play)
            yield (row._replace(pair=ACE) if is_aces else row), entry


def _check_way_round(pairs: list[WrittenPlay]) -> None:
    """Pairs named 2 to 11, against upcards of 2 to 11, look the same from the side.

    Every chart splits something against a 5. One on its side seems not to, as 5,5 is never split.
    """
    splits = {entry.upcard for entry in pairs if _splits(entry.play)}
    if {4, 6, 8} <= splits and 5 not in splits and not kind_in(pairs[0].hand):
        raise Refused("it is unclear which way round the pairs' table is; name each pair like 8,8")


def _splits(text: str) -> bool:
    return Action.SPLIT in plays_in(text) or answer_in(text) in ("yes", "if doubling")


def _only_surrender(text: str) -> bool:
    return not set(plays_in(text)) - {Action.SURRENDER}


def _surrenders(entry: WrittenPlay) -> bool:
    """In a table of surrenders alone, most cells are empty."""
    if plays_in(entry.play) or answer_in(entry.play) == "yes":
        return True
    if entry.play in ("", "-") or answer_in(entry.play) == "no":
        return False
    raise Refused(f"{_place(entry)}: {entry.play!r} is not a surrender; write R, or leave it empty")


def _plays(row: Row, entry: WrittenPlay, rules: Rules) -> Plays:
    """Empty for a pair that is played by its total."""
    plays, answer = plays_in(entry.play), answer_in(entry.play)
    if row.pair and answer:
        splits = rules.double_after_split if answer == "if doubling" else answer == "yes"
        return (Action.SPLIT,) if splits else ()
    if not plays:
        fault = f"{entry.play!r} is not a play" if entry.play else "it is empty"
        raise Refused(f"{_place(entry)}: {fault}; write H, S, D, P or R, or two as in Dh or Rs")
    if Action.SPLIT in plays and not row.pair:
        raise Refused(
            f"{_place(entry)}: only a pair can split; name the hand like 8,8, or put the heading "
            "Pairs above its table"
        )
    # "Ph" is the usual way to write: split if you may double afterwards, and otherwise hit.
    if plays[0] is Action.SPLIT and plays[1:] and not rules.double_after_split:
        return plays[1:]
    return plays


def _in_full(chart: OwnChart, surrenders: set[tuple[Row, Rank]], row: Row, upcard: Rank) -> Plays:
    """With what the other tables say of this cell: its total's play, or a surrender."""
    plays = chart[row, upcard]
    if not plays:
        row = row._replace(pair=None)
        plays = chart.get((row, upcard), ())
    if plays and (row, upcard) in surrenders:
        return from_on(Action.SURRENDER, {Action.SURRENDER, *plays})
    return plays


def _place(entry: WrittenPlay) -> str:
    return f"cell {entry.play_cell} ({entry.hand} v {name_of(entry.upcard)})"

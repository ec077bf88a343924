"""Bringing back what bjbox 0.1.0 set aside as `damaged-N.db`.

It did that in two ways. If it found damage when it started, it began a new file, with rounds
numbered from 1 again. If it found damage during play, it kept the game and the totals and went on
numbering the rounds, so only the log was left in the damaged file.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from bjbox.record.record import Records
from bjbox.record.tally import Tally
from bjbox.store import parts, rewrite
from bjbox.store.codec import pack, unpack
from bjbox.store.format import LOST, LogRow
from bjbox.store.saved_file import SavedFile, count

TABLE = ("player", "play", "wiped", "tournament")
"""These parts only make sense together."""


def set_aside(folder: Path) -> list[Path]:
    """The oldest first."""
    numbered = [(re.fullmatch(r"damaged-(\d+)\.db", path.name), path) for path in folder.iterdir()]
    return [path for _, path in sorted((int(name[1]), path) for name, path in numbered if name)]


def recover(folder: Path, old: Sequence[SavedFile], live: SavedFile | None) -> None:
    """Merge the logs into one file. Of the files' games and settings, the newest are kept."""
    files = [*old, live] if live else old
    state: rewrite.StateData = {}
    for file in reversed(files):
        state |= _state_to_take(file, state)
    records = count(Records(), _merged(files))
    # If the live file's totals carried on through the damage, they include the entries that were
    # lost. They are then better than a recount.
    went_on = live.saved.game.records.totals if live and live.saved else Tally()
    records = replace(records, totals=max(went_on, records.totals, key=_entries_in))
    state |= {name: pack(part) for name, part in parts.of_records(records).items()}
    rewrite.replace_file(folder, state, _merged(files), keep_as="before-recover")
    for file in old:
        rewrite.set_aside_as(file.rows.path, "recovered")


def _state_to_take(file: SavedFile, newer: rewrite.StateData) -> rewrite.StateData:
    """This file's state rows that the newer files lack."""
    players = (unpack(data) for name, data in newer.items() if name.startswith("player/"))
    names = (unpack(data) for name, data in newer.items() if name.startswith("name/"))
    table_in_use = any(names) or any(player.get("bank") is not None for player in players)

    def is_wanted(name: str) -> bool:
        if name.partition("/")[0] in TABLE:
            return not table_in_use
        if name == parts.CONTENTS or parts.follows_from_log(name):
            return False
        return name not in newer or unpack(newer[name]) is None

    return {name: row.data for name, row in file.state.items() if is_wanted(name)}


def _entries_in(totals: Tally) -> tuple[int, int]:
    return totals.net.steps, totals.answers.asked


def _merged(files: Sequence[SavedFile]) -> Iterator[LogRow]:
    """Each entry once, although a restored backup can share its beginning with a damaged file."""
    earlier: Counter[int] = Counter()
    id = number = 0
    for file in files:
        here: Counter[int] = Counter()
        for row in file.log():
            if row.kind == LOST:
                continue
            entry = unpack(row.data)
            key = hash((row.at, repr(entry | {"number": 0, "player": 0})))
            here[key] += 1
            if here[key] > earlier[key]:
                id += 1
                if row.kind == "round":
                    entry["number"] = number = max(entry["number"], number + 1)
                yield LogRow(id, row.at, row.kind, pack(entry))
        earlier |= here

"""Format version 3: the tables, and how a row is checked and compressed.

A row holds a value of the game as msgspec writes it. So the names of its fields, and the tags of
its classes, are part of the format. Rename a field with `field(name=...)`, which keeps the name
that is stored. The frozen samples in tests/store fail if one of them is changed by mistake.
"""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

NAME = "bjbox.db"
VERSION = 3
PAGE_SIZE = 4096
SCHEMA = f"""
PRAGMA page_size = {PAGE_SIZE};
CREATE TABLE state (name TEXT, logged INTEGER, data BLOB, crc INTEGER);
CREATE TABLE spare (name TEXT, logged INTEGER, data BLOB, crc INTEGER);
CREATE TABLE log (id INTEGER PRIMARY KEY, at INTEGER, kind TEXT, data BLOB, crc INTEGER);
PRAGMA user_version = {VERSION};
"""

LOST = "lost"
"""The kind of a log row that stands in for a damaged one, so that the ids never have a gap."""

COMMON_TEXT = (
    b'{"type":"guess","source":"true count","asked":"running count","given":0.0,"right":0.0,'
    b'"correct":true,"source":"flash","standard":"indices","split","surrender"],"decline","insure"'
    b'{"type":"round","number":1,"round":{"rules":{"decks":6,"hit_soft_17":false,"double":"any",'
    b'"double_after_split":true,"max_hands":4,"resplit_aces":false,"surrender":false,'
    b'"blackjack_pays":"3:2","dealer_peeks":true,"original_bets_only":false,"early_surrender":"no",'
    b'"hit_split_aces":false,"double_after_hit":false,"charlie":0,"dealer_wins_ties":false},'
    b'"hands":[{"seat":0,"bet":1000,"cards":["TS","6H"],"insurance":null,"split":false,'
    b'"doubled":false,"stood":true,"surrendered":false,"doubled_on":2,"added":false}],'
    b'"purses":{"0":10000},"dealer":["9D","KC"],"hole":"none","hitting":false,"held_play":null},'
    b'"players":{"0":1},"nets":{"0":-1000},"banks":{"0":10000},"true_count":0.0,"mistakes":[]}'
    b'{"type":"decision","source":"play","standard":"basic","spot":{"ranks":[10,6],"upcard":10,'
    b'"legal":["stand","hit","double"],"hands":1},"chosen":"stand","right":"stand","cost":0.0,'
    b'"bet":1000,"seconds":0,"player":1,"count":"TC+0"}'
)
"""The dictionary that every row is compressed with. If it changes, no stored row can be read."""
WINDOW = -12
"""A bare deflate stream that looks back 4 kB. A larger window is slower to set up for each row."""


class StateRow(NamedTuple):
    name: str
    logged: int
    """The id of the log's last row when this one was written."""
    data: bytes


class LogRow(NamedTuple):
    id: int
    at: int
    """Seconds since 1970. It is only a label: a Pi's clock can be wrong, and can run backwards."""
    kind: str
    data: bytes


def deflated(json: bytes) -> bytes:
    stream = zlib.compressobj(wbits=WINDOW, memLevel=4, zdict=COMMON_TEXT)
    return stream.compress(json) + stream.flush()


def inflated(data: bytes) -> bytes:
    return zlib.decompressobj(WINDOW, COMMON_TEXT).decompress(data)


def with_checksum(row: StateRow | LogRow, version: int = VERSION) -> tuple[object, ...]:
    """The row with its checksum added, since SQLite itself would not notice a changed bit.

    Each version's checksums differ, so the rows tell a file's version even if its header is wrong.
    """
    labels = " ".join(map(str, row[:-1]))
    return *row, zlib.crc32(f"{labels} ".encode() + row.data, version - 2)


def checked(values: Sequence[object], version: int = VERSION) -> StateRow | LogRow | None:
    """The row that a rowid and its columns make, or None if they are damaged."""
    row: StateRow | LogRow
    match values:
        case [_, bytes(name), int(logged), bytes(data), crc]:
            row = StateRow(name.decode(errors="replace"), logged, data)
        case [int(id), _, int(at), bytes(kind), bytes(data), crc]:
            row = LogRow(id, at, kind.decode(errors="replace"), data)
        case _:
            return None
    return row if with_checksum(row, version)[-1] == crc else None

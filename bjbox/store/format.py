"""Format version 2: the tables, the rows, and the name under which each field is stored.

No class's name is stored, and no field's but through `FIELDS`. So the game's classes can be renamed
and moved freely, and nothing changes the format except an edit to this file or to real_shoe.py.
"""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from bjbox.blackjack import Round, Rules, Table
from bjbox.blackjack.hand import Hand
from bjbox.blackjack.shoe import Shoe
from bjbox.game.state import drills
from bjbox.game.state.game import Game
from bjbox.game.state.play import Play, Player, Wiped
from bjbox.overrides import Override
from bjbox.record.entries import Decision, Guess, Played
from bjbox.record.pile import Lapse, Pile
from bjbox.record.record import Record
from bjbox.record.tally import Exposure, Score, Tally, Trail
from bjbox.store import real_shoe
from bjbox.store.receipts import Receipt, Receipts
from bjbox.strategy.questions import Spot

NAME = "bjbox.db"
VERSION = 2
PAGE_SIZE = 4096
SCHEMA = f"""
PRAGMA page_size = {PAGE_SIZE};
CREATE TABLE state (name TEXT, logged INTEGER, data BLOB, crc INTEGER);
CREATE TABLE spare (name TEXT, logged INTEGER, data BLOB, crc INTEGER);
CREATE TABLE log (id INTEGER PRIMARY KEY, at INTEGER, kind TEXT, data BLOB, crc INTEGER);
PRAGMA user_version = {VERSION};
"""

FIELDS: dict[type[Struct], str] = {
    Rules: "decks hit_soft_17 double double_after_split max_hands resplit_aces surrender"
    " blackjack_pays dealer_peeks original_bets_only early_surrender hit_split_aces"
    " double_after_hit charlie dealer_wins_ties",
    Hand: "seat bet cards insurance split doubled stood surrendered doubled_on added",
    Round: "rules hands purses dealer hole hitting held_play",
    Shoe: "decks cards last_round",
    Table: "shoe round hole shuffled",
    Spot: "ranks upcard legal hands",
    Played: "number round players nets banks true_count mistakes",
    Decision: "source standard spot chosen right cost bet seconds player count",
    Guess: "source asked given right correct seconds player count",
    Game: "mode position players play wiped quick advisor drill student on_top overrides records",
    Player: "name bank net bet sitting_out",
    Play: "order betting ready table dealt_to true_count mistakes hinted held count_due missed",
    Wiped: "players play",
    Override: "value over source made_for",
    drills.FlashCard: "cards upcard insurance",
    drills.Flash: "name pack card offset asked right missed",
    drills.Counting: "cards shown replays missed",
    drills.TrueCount: "unseen betting missed",
    drills.RealDeck: "stage seconds given aside guess",
    drills.RealTable: "shoe asking missed",
    Record: "tally cells flash index recent",
    Tally: "net rights outcomes exposures kinds sources mistakes",
    Trail: "steps total stride samples",
    Exposure: "rules wagered count_weighted",
    Score: "asked right cost cents",
    Pile: "answers lapses",
    Lapse: "spot level due",
    Receipts: "senders forgotten",
    Receipt: "last refusals commands",
    **real_shoe.FIELDS,
}
"""A field whose attribute has since been renamed is written here as `stored=attribute`."""

TYPES: dict[type[Struct], str] = {
    Played: "round",
    Decision: "decision",
    Guess: "guess",
    drills.Flash: "flash",
    drills.Counting: "counting",
    drills.TrueCount: "true count",
    drills.RealDeck: "real deck",
    drills.RealTable: "real table",
    **real_shoe.TYPES,
}
"""Stored as the field `type`, for values that could be one of several kinds."""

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
"""Each row is deflated as if it followed this text. No row can be read if a byte of it changes."""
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
    """SQLite itself would not notice a card that a bad bit has changed.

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

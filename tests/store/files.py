"""Making saved files, and looking into them."""

import json
import resource
import sqlite3
import zlib
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

from bjbox.game import commands as do
from bjbox.game.actors import KEYPAD, Actor
from bjbox.game.engine import Engine
from bjbox.game.state.game import Game
from bjbox.overrides import Configured
from bjbox.record.entries import Played
from bjbox.store.format import LogRow, StateRow, with_checksum
from bjbox.store.history import entries
from bjbox.store.receipts import Receipts
from bjbox.store.saved import Saved
from bjbox.store.saved_file import SavedFile
from bjbox.store.saver import Saver
from scripts.soak.monkey import quick_answer
from tests.game.playing import send_solving

HERE = Path(__file__).parent
FIRST_TWO = "SELECT json FROM log WHERE id <= 2"


@contextmanager
def no_room(pid=0):
    """The kernel refuses this process any write to a file, as it does on a full disk."""
    limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)


def sql(folder, statement, *values, name="bjbox.db"):
    with closing(sqlite3.connect(folder / name)) as database, database:
        return database.execute(statement, values).fetchall()


def started(folder):
    """Start a box on the folder. Returns what it resumes, and what it says on the LCD."""
    with Saver(folder) as saver:
        return saver.saved, saver.news


def saved_state(folder):
    return SavedFile.inside(folder).saved


def logged(folder):
    return [
        each.entry for each in entries(SavedFile.inside(folder), ["round", "decision", "guess"])
    ]


def contents(folder):
    return saved_state(folder), logged(folder)


def round_numbers(folder):
    return [entry.number for entry in logged(folder) if isinstance(entry, Played)]


def evening(folder, rounds, seed=0):
    """Ann, Bob and a computer play at random. Every mode is then left in mid-game."""
    random = Random(seed)
    engine = Engine(Game("play"), Configured(), Random(seed))
    with Saver(folder) as saver:

        def send(*commands, actor=KEYPAD):
            for command in commands:
                send_solving(engine, command, quick_answer, actor)
            receipts = Receipts().plus("phone", 7, do.Deal(), "No")
            saver.save(Saved(engine.game, b"[]", receipts), engine.entries)
            engine.entries.clear()

        def choose():
            legal = engine.game.play.table.round.legal
            send(do.Choose(random.choice(legal)), actor=Actor(engine.game.play.whose_turn))

        send(do.Set({"rules.decks": 2, "table.computers": 1}), do.Join("Ann"), do.Join("Bob"))
        send(do.BuyIn(1, 9000), do.BuyIn(2, 5000), do.Bet(1, 10), do.Bet(2, 5))
        while engine.game.records.totals.net.steps < rounds or not engine.game.play.in_round:
            choose() if engine.game.play.in_round else send(do.Deal())
        send(do.Switch("quick"), do.Deal(), do.Switch("advisor"), do.Card("5 5 K"))
        send(do.Switch("trainer"), do.Start("true count"), do.Answer(99), do.Switch("play"))
        return saver.saved


def from_dump(folder, sample, name="bjbox.db"):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / name)) as database:
        database.executescript("PRAGMA journal_mode = WAL;" + (HERE / sample).read_text())
    return folder


def put_version_1_row(folder, name, value, file="bjbox.db"):
    text = json.dumps(value)
    crc = zlib.crc32(f"{name}{text}".encode())
    sql(folder, "INSERT OR REPLACE INTO state VALUES (?, ?, ?)", name, text, crc, name=file)


def long_version_1(folder, rounds, name="bjbox.db", first=1):
    """The frozen file, with its one round and its decision repeated, and totals to match."""
    from_dump(folder, "version-1/bjbox.sql", name)
    with closing(sqlite3.connect(folder / name)) as database, database:
        decision, played = (json.loads(row) for [row] in database.execute(FIRST_TWO))
        database.execute("DELETE FROM log")
        for number in range(first, first + rounds):
            for entry in (decision, played | {"number": number}):
                kind, text = entry["type"], json.dumps(entry)
                row = (1_700_000_000 + number, kind, text, zlib.crc32(f"{kind}{text}".encode()))
                database.execute("INSERT INTO log VALUES (NULL, ?, ?, ?, ?)", row)
        [[tally]] = database.execute("SELECT json FROM state WHERE name = 'tally'")
    played_in_all = first + rounds - 1
    net = {"steps": played_in_all, "total": -1000 * played_in_all, "stride": 1024, "samples": []}
    totals = json.loads(tally) | {"net": net, "sources": {"play": [played_in_all, 0, 0, 0]}}
    put_version_1_row(folder, "tally", totals, name)
    return folder


def as_version(folder, version):
    """Relabel the file as another version's, both in its header and in its rows' checksums."""
    for table, row in (("state", StateRow), ("spare", StateRow), ("log", LogRow)):
        for rowid, *values, _ in sql(folder, f"SELECT rowid, * FROM {table}"):
            crc = with_checksum(row(*values), version)[-1]
            sql(folder, f"UPDATE {table} SET crc = ? WHERE rowid = ?", crc, rowid)
    sql(folder, f"PRAGMA user_version = {version}")


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def overwrite(path, offset, junk):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(junk)


def flip(path, data, random):
    """Find these bytes in the file, and flip one of their bits at random."""
    whole = path.read_bytes()
    at = whole.index(data) + random.randrange(len(data))
    overwrite(path, at, bytes([whole[at] ^ 1 << random.randrange(8)]))


def holds(new, old):
    """Whether `new` has all that `old` had. It may have more fields too."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old

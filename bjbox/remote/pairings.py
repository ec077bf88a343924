"""The browsers that may use the panel, and whose seats they hold. See docs/dev/storage.md."""

import asyncio
import hashlib
import logging
import os
import secrets
import time
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.files import sync
from bjbox.record.entries import PlayerId

log = logging.getLogger(__name__)

NAME = "pairings.json"
VERSION = 2
"""Version 1 had no guests and no seats, so it reads as a file that has none."""
MAX_PAIRINGS = 32
MAX_NAME = 40
EVERY = "all"


class PairedBrowser(Struct, frozen=True):
    id: str
    name: str
    address: str
    paired: int
    """Unix time."""
    guest: bool = False


class Pairing(PairedBrowser, frozen=True, kw_only=True):
    sha256: str
    """Of the token. That is 256 random bits, so it needs no salt and no slow hash."""


class _Versioned(Struct):
    version: int


class _File(_Versioned):
    pairings: list[Pairing]
    seats: dict[PlayerId, str] = {}
    former: dict[PlayerId, str] = {}
    shared: list[str] = []


class Pairings:
    """With no folder, they last as long as the process."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / NAME if folder else None
        self._saving = asyncio.Lock()
        self._pairings: list[Pairing] = []
        self.seats: dict[PlayerId, str] = {}
        """The id of the browser that plays for each player who has one."""
        self.former: dict[PlayerId, str] = {}
        """For a seat that has been freed, the browser that held it, which may take it back."""
        self.shared: set[str] = set()
        """The browsers that are shared screens."""
        self.fault: str | None = None
        """Why the file cannot be used. Nobody is then paired, and it is not written over."""
        try:
            if file := self._path and _read(self._path):
                self._pairings, self.seats = file.pairings, file.seats
                self.former, self.shared = file.former, set(file.shared)
        except Refused as error:
            self.fault = str(error)

    @property
    def all(self) -> tuple[Pairing, ...]:
        return tuple(self._pairings)

    def find(self, token: str) -> Pairing | None:
        digest = _digest(token)
        return next((pairing for pairing in self._pairings if pairing.sha256 == digest), None)

    def listed(self) -> list[dict[str, str | int]]:
        if self.fault:
            raise Refused(self.fault)
        shown = PairedBrowser.__struct_fields__
        return [{field: getattr(each, field) for field in shown} for each in self._pairings]

    def check_room(self) -> None:
        if len(self.listed()) >= MAX_PAIRINGS:
            raise Refused(f"{MAX_PAIRINGS} browsers are paired; drop one: `bjbox pair --revoke ID`")

    async def add(self, name: str, address: str, *, host: bool = False) -> str:
        """Returns the token, which only the browser keeps. The first browser is always a host."""
        self.check_room()
        token, guest = secrets.token_urlsafe(32), bool(self._pairings) and not host
        # The name is printed in a terminal, which would obey control characters.
        name = "".join(filter(str.isprintable, " ".join(name.split())))[:MAX_NAME] or "A browser"
        self._pairings.append(
            Pairing(
                secrets.token_hex(4), name, address, int(time.time()), guest, sha256=_digest(token)
            )
        )
        await self._save_or_log("pair again after a restart")
        return token

    async def allow(self, which: str, *, host: bool) -> None:
        which = self._known(which)
        self._pairings = [
            replace(each, guest=not host) if each.id == which else each for each in self._pairings
        ]
        await self._save_or_refuse("try again")

    async def revoke(self, which: str) -> int:
        """One by its id, or "all", which also clears a damaged file. Returns how many went."""
        which = EVERY if which.strip().lower() == EVERY else self._known(which)
        before, self.fault = len(self._pairings), None
        self._pairings = [each for each in self._pairings if which not in (each.id, EVERY)]
        for browser in {*self.seats.values(), *self.former.values(), *self.shared}:
            if which in (browser, EVERY):
                self._forget_role(browser)
        gone = before - len(self._pairings)
        await self._save_or_refuse("run `bjbox pair --revoke all`")
        return gone

    def player_of(self, browser: str) -> PlayerId | None:
        return next((who for who, id in self.seats.items() if id == browser), None)

    async def seat(self, player: PlayerId, browser: str) -> None:
        """Give a player's seat to a browser, in place of whatever that browser was before."""
        self._forget_role(browser)
        self.former.pop(player, None)
        self.seats[player] = browser
        await self._save_roles()

    async def share(self, browser: str) -> None:
        self._free_seat(browser)
        self.shared.add(browser)
        await self._save_roles()

    async def release(self, browser: str) -> None:
        """The browser no longer acts for anyone."""
        self._free_seat(browser)
        self.shared.discard(browser)
        await self._save_roles()

    def _free_seat(self, browser: str) -> None:
        if player := self.player_of(browser):
            self.former[player] = self.seats.pop(player)

    def _forget_role(self, browser: str) -> None:
        self.seats = {who: id for who, id in self.seats.items() if id != browser}
        self.former = {who: id for who, id in self.former.items() if id != browser}
        self.shared.discard(browser)

    async def _save_roles(self) -> None:
        if not self.fault:
            await self._save_or_log("each phone will be asked who it is again after a restart")

    def _known(self, which: str) -> str:
        which = which.strip().lower()
        if which not in [pairing["id"] for pairing in self.listed()]:
            raise Refused(f"no pairing has the id {which[:20]!r}; see `bjbox pair --list`")
        return which

    async def _save_or_log(self, fix: str) -> None:
        try:
            await self._save()
        except OSError as error:
            log.error("cannot write %s (%s); %s", self._path, error.strerror, fix)

    async def _save_or_refuse(self, fix: str) -> None:
        try:
            await self._save()
        except OSError as error:
            raise Refused(
                f"cannot write {self._path} ({error.strerror}), so the next start will undo this; "
                f"check the disk, then {fix}"
            ) from None

    async def _save(self) -> None:
        # A write goes on in its thread if its caller is cancelled, so it must keep the lock too.
        await asyncio.shield(self._save_in_turn())

    async def _save_in_turn(self) -> None:
        if self._path:
            async with self._saving:
                roles = dict(self.seats), dict(self.former), sorted(self.shared)
                file = _File(VERSION, list(self._pairings), *roles)
                await asyncio.to_thread(_write, self._path, file)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _read(path: Path) -> _File | None:
    try:
        data = path.read_bytes()
        if msgspec.json.decode(data, type=_Versioned).version > VERSION:
            raise Refused(f"{path} is from a newer bjbox; upgrade, or `bjbox pair --revoke all`")
        return msgspec.json.decode(data, type=_File)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Refused(f"cannot read {path} ({error.strerror}); check who may read it") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refused(f"{path} is damaged; start afresh with `bjbox pair --revoke all`") from None


def _write(path: Path, contents: _File) -> None:
    """Whole or not at all, and on the card before it returns: a power cut undoes no revocation."""
    if contents != _File(VERSION, []):
        draft = path.with_suffix(".new")
        draft.unlink(missing_ok=True)  # It may be another user's.
        with draft.open("xb") as file:
            draft.chmod(0o660)
            file.write(msgspec.json.format(msgspec.json.encode(contents)) + b"\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    elif path.exists():
        path.unlink()  # which a full disk allows
    else:
        return
    sync(path.parent)

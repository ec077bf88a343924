"""The browsers that may use the panel. The file's format is in docs/headless.md."""

import asyncio
import hashlib
import logging
import os
import secrets
import time
from pathlib import Path

import msgspec
from msgspec import Struct

from bjbox.errors import Refused

log = logging.getLogger(__name__)

NAME = "pairings.json"
VERSION = 1
MAX_PAIRINGS = 32
MAX_NAME = 40
EVERY = "all"


class Pairing(Struct, frozen=True):
    id: str
    name: str
    address: str
    paired: int
    """Unix time."""
    sha256: str
    """Of the token. That is 256 random bits, so it needs no salt and no slow hash."""


class _Versioned(Struct):
    version: int


class _File(_Versioned):
    pairings: list[Pairing]


class Pairings:
    """With no folder, they last as long as the process."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / NAME if folder else None
        self._saving = asyncio.Lock()
        self._pairings: list[Pairing] = []
        self.fault: str | None = None
        """Why the file cannot be used. Nobody is then paired, and it is not written over."""
        try:
            self._pairings = _read(self._path) if self._path else []
        except Refused as error:
            self.fault = str(error)

    def admits(self, token: str) -> bool:
        digest = _digest(token)
        return any(pairing.sha256 == digest for pairing in self._pairings)

    def listed(self) -> list[dict[str, str | int]]:
        if self.fault:
            raise Refused(self.fault)
        shown = ("id", "name", "address", "paired")
        return [{field: getattr(each, field) for field in shown} for each in self._pairings]

    def check_room(self) -> None:
        if len(self.listed()) >= MAX_PAIRINGS:
            raise Refused(f"{MAX_PAIRINGS} browsers are paired; drop one: `bjbox pair --revoke ID`")

    async def add(self, name: str, address: str) -> str:
        """Returns the token, which only the browser keeps."""
        self.check_room()
        token = secrets.token_urlsafe(32)
        # The name is printed in a terminal, which would obey control characters.
        name = "".join(filter(str.isprintable, " ".join(name.split())))[:MAX_NAME] or "A browser"
        pairing = Pairing(secrets.token_hex(4), name, address, int(time.time()), _digest(token))
        self._pairings.append(pairing)
        try:
            await self._save()
        except OSError as error:
            log.error(
                "cannot write %s (%s); pair again after a restart", self._path, error.strerror
            )
        return token

    async def revoke(self, which: str) -> int:
        """One by its id, or "all", which also clears a damaged file. Returns how many went."""
        which = which.strip().lower()
        if which != EVERY and which not in [pairing["id"] for pairing in self.listed()]:
            raise Refused(f"no pairing has the id {which[:20]!r}; see `bjbox pair --list`")
        before, self.fault = len(self._pairings), None
        self._pairings = [each for each in self._pairings if which not in (each.id, EVERY)]
        gone = before - len(self._pairings)
        try:
            await self._save()
        except OSError as error:
            raise Refused(
                f"cannot write {self._path} ({error.strerror}), so the next start will undo this; "
                "check the disk, then run `bjbox pair --revoke all`"
            ) from None
        return gone

    async def _save(self) -> None:
        if self._path:
            async with self._saving:
                await asyncio.to_thread(_write, self._path, list(self._pairings))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _read(path: Path) -> list[Pairing]:
    try:
        data = path.read_bytes()
        if msgspec.json.decode(data, type=_Versioned).version > VERSION:
            raise Refused(f"{path} is from a newer bjbox; upgrade, or `bjbox pair --revoke all`")
        return msgspec.json.decode(data, type=_File).pairings
    except FileNotFoundError:
        return []
    except OSError as error:
        raise Refused(f"cannot read {path} ({error.strerror}); check who may read it") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refused(f"{path} is damaged; start afresh with `bjbox pair --revoke all`") from None


def _write(path: Path, pairings: list[Pairing]) -> None:
    """Whole or not at all, and on the card before it returns: a power cut undoes no revocation."""
    if pairings:
        draft = path.with_suffix(".new")
        draft.unlink(missing_ok=True)  # It may be another user's.
        with draft.open("xb") as file:
            draft.chmod(0o660)
            file.write(msgspec.json.format(msgspec.json.encode(_File(VERSION, pairings))) + b"\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    elif path.exists():
        path.unlink()  # which a full disk allows
    else:
        return
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)

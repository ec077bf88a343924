"""Where the box can be reached: its control socket, and its IP addresses."""

import fcntl
import ipaddress
import os
import socket
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

NAME = "bjbox.sock"
LONGEST = 100
"""A socket's address holds 108 bytes on Linux and 104 on macOS."""

SIOCGIFFLAGS, SIOCGIFADDR = 0x8913, 0x8915
"""These ask Linux for an interface's state and its IPv4 address; see netdevice(7)."""
IFF_RUNNING = 0x40


@contextmanager
def socket_address(folder: Path) -> Iterator[str]:
    """A path to the folder's socket that is short enough to bind or connect to."""
    if len(os.fsencode(folder / NAME)) <= LONGEST:
        yield str(folder / NAME)
        return
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield f"/proc/self/fd/{descriptor}/{NAME}"
    finally:
        os.close(descriptor)


def machine_name() -> str:
    return socket.gethostname().lower().partition(".")[0]


def own_addresses() -> list[str]:
    """The IPv4 address of each network that this machine is connected to. Linux only."""
    found = []
    with suppress(FileNotFoundError), socket.socket() as probe:
        # socket.if_nameindex() would need a netlink socket, which the service may not open.
        for line in Path("/proc/net/dev").read_bytes().splitlines()[2:]:
            request = struct.pack("40s", line.partition(b":")[0].strip())
            with suppress(OSError):  # This interface has no address.
                [flags] = struct.unpack_from("H", fcntl.ioctl(probe, SIOCGIFFLAGS, request), 16)
                address = ipaddress.IPv4Address(fcntl.ioctl(probe, SIOCGIFADDR, request)[20:24])
                if flags & IFF_RUNNING and not address.is_loopback:
                    found.append(str(address))
    return found

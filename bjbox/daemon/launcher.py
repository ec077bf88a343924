"""The process that starts and ends the daemon's children. children.py says why there is one.

Each request is a command with two descriptors. The first is handed to the child. The second is
a pipe on which nothing is written: when its other end closes, the child is killed.

It is run as a script, and imports only the standard library so that it stays small.
"""

import os
import select
import socket
import subprocess
import sys
from contextlib import suppress

LONGEST_COMMAND = 8192


def serve(requests: socket.socket) -> None:
    children: dict[int, subprocess.Popen[bytes]] = {}

    def start(command: list[bytes], connection: int, pipe: int) -> None:
        try:
            children[pipe] = subprocess.Popen([*command, str(connection)], pass_fds=[connection])
        except OSError as error:
            print(f"bjbox: cannot start a process: {error}", file=sys.stderr)
            os.close(pipe)
        os.close(connection)

    def end(pipe: int) -> None:
        child = children.pop(pipe)
        child.kill()
        child.wait()
        os.close(pipe)

    try:
        while True:
            ready, _, _ = select.select([requests.fileno(), *children], [], [])
            for pipe in children.keys() & ready:
                end(pipe)
            if requests.fileno() in ready:
                command, descriptors, _, _ = socket.recv_fds(requests, LONGEST_COMMAND, 2)
                if not command:
                    return
                start(command.split(b"\0"), *descriptors)
    finally:
        for pipe in list(children):
            end(pipe)


if __name__ == "__main__":
    with suppress(ConnectionError):
        serve(socket.socket(fileno=int(sys.argv[1])))

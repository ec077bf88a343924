"""The solver's own process. It answers each question in turn, and drops one that is overtaken."""

import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

from bjbox.strategy.answers import answer
from bjbox.strategy.questions import Question

LOOK_UP_SECONDS = 0.002


class Overtaken(BaseException):
    """A newer question has arrived. No `except Exception` on the way up may swallow this."""


def serve(connection: Connection) -> None:
    working = False

    def look_up(*_: object) -> None:
        nonlocal working
        if working:
            working = False  # so that neither a second signal nor a late one raises again
            if connection.poll():
                raise Overtaken
            working = True

    def attempt(question: Question[object]) -> object:
        nonlocal working
        with suppress(Overtaken):
            working = True
            result = answer(question)
            working = False
            return result
        return None

    signal.signal(signal.SIGALRM, look_up)
    while True:
        question = connection.recv()
        signal.setitimer(signal.ITIMER_REAL, LOOK_UP_SECONDS, LOOK_UP_SECONDS)
        result = attempt(question)
        signal.setitimer(signal.ITIMER_REAL, 0)
        connection.send(result)


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        serve(Connection(int(sys.argv[1])))

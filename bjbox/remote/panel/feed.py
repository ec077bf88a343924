"""What the panel is told. All of it comes from the look on show, so it cannot run ahead."""

import msgspec
from msgspec import Raw

from bjbox.blackjack.money import in_dollars
from bjbox.daemon.loop import Daemon
from bjbox.hardware.digits import encode
from bjbox.record.tally import Tally
from bjbox.strategy.questions import WhatChart


class Feed:
    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon
        self._moment: object = None
        self._parts: dict[str, Raw] = {}

    def parts(self) -> dict[str, Raw]:
        """Each part as JSON, encoded once for however many viewers there are."""
        daemon, look = self._daemon, self._daemon.look
        moment = (daemon.turns, daemon.faults)  # A part can fail while the loop is at rest.
        if look and self._moment != moment:
            rules = look.status.rules
            parts = {
                "status": daemon.status(),
                "segments": encode(look.frame.digits),
                "chart": daemon.ask_in_background(WhatChart(rules)) if rules else None,
                "record": _record(look.game.records.totals),
            }
            self._moment = moment
            self._parts = {name: Raw(msgspec.json.encode(part)) for name, part in parts.items()}
        return self._parts


def _record(tally: Tally) -> dict[str, object]:
    return {
        "net": [(rounds, in_dollars(cents)) for rounds, cents in tally.net.points],
        "right": tally.rights.points,
    }

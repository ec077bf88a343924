"""What the panel is told. All of it comes from the snapshot on show, so it cannot run ahead."""

from collections.abc import Callable

import msgspec
from msgspec import Raw

from bjbox.blackjack.cards import full_shoe
from bjbox.daemon.loop import Daemon
from bjbox.hardware.digits import encode
from bjbox.overrides import Overrides
from bjbox.remote.pairings import Pairings
from bjbox.remote.panel import form, history
from bjbox.remote.panel.plans import Plans
from bjbox.remote.panel.requests import Follow
from bjbox.remote.panel.rights import Browser
from bjbox.settings import Settings
from bjbox.strategy.questions import WhatChart, WhatEdge
from bjbox.ui.snapshot import Snapshot


class Feed:
    def __init__(self, daemon: Daemon, pairings: Pairings, plans: Plans, *, pairs: bool) -> None:
        """`pairs` says whether browsers must pair."""
        self._daemon, self._pairings, self._plans, self._pairs = daemon, pairings, plans, pairs
        self._moment: object = None
        self._encoded: dict[object, Raw] = {}
        self._in_force: tuple[Overrides, Settings] | None = None

    def parts(self, browser: Browser, follow: Follow) -> dict[str, Raw]:
        """Each part as JSON. It is encoded once a moment, however many viewers there are."""
        daemon, snapshot = self._daemon, self._daemon.snapshot
        assert snapshot
        moment = (daemon.turns, daemon.faults)  # A part can fail while the loop is at rest.
        if self._moment != moment:
            self._moment, self._encoded = moment, {}
        rules = snapshot.status.rules
        makers: dict[str, Callable[[], object]] = {
            "status": daemon.status,
            "segments": lambda: encode(snapshot.frame.digits),
            "chart": lambda: daemon.ask_in_background(WhatChart(rules)) if rules else None,
            "record": lambda: history.lines(snapshot.game.records.totals),
            "form": form.form,
            "settings": lambda: self._shown_settings(snapshot),
            "plans": lambda: self._plans.shown(self._settings(snapshot)),
            "browsers": lambda: [] if self._pairings.fault else self._pairings.listed(),
            "history": lambda: history.of_player(
                snapshot.game, follow.player, self._settings(snapshot)
            ),
        }
        topics = [each for each in follow.topics if each != "browsers" or not browser.guest]
        parts = {"me": _json(self._me(browser))}
        for name in ("status", "segments", "chart", "record", *topics):
            key = (name, follow.player) if name == "history" else name
            if key not in self._encoded:
                self._encoded[key] = _json(makers[name]())
            parts[name] = self._encoded[key]
        return parts

    def _me(self, browser: Browser) -> dict[str, object]:
        return browser._asdict() | {"paired": self._pairs, "held": sorted(self._pairings.seats)}

    def _settings(self, snapshot: Snapshot) -> Settings:
        """Those of the game on show. The engine's own may not have been saved yet."""
        engine, overrides = self._daemon.box.engine, snapshot.game.overrides
        if self._in_force is None or self._in_force[0] != overrides:
            self._in_force = overrides, engine.configured.in_force(overrides)
        return self._in_force[1]

    def _shown_settings(self, snapshot: Snapshot) -> dict[str, object]:
        engine, settings = self._daemon.box.engine, self._settings(snapshot)
        rules = settings.rules
        return {
            "values": form.values(settings),
            "defaults": form.values(engine.configured.settings),
            "pinned": sorted(engine.configured.pinned),
            "preset": form.preset_of(settings),
            "house_rules": rules.in_words(),
            "edge": self._daemon.ask_in_background(WhatEdge(rules, full_shoe(rules.decks))),
        }


def _json(part: object) -> Raw:
    return Raw(msgspec.json.encode(part))

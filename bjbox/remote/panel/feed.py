"""What the panel is told. All of it comes from the view that was saved, so it cannot run ahead."""

from collections.abc import Callable

import msgspec
from msgspec import Raw

from bjbox.blackjack.cards import full_shoe
from bjbox.daemon.loop import Daemon, Watching
from bjbox.game.actors import Activity
from bjbox.hardware.digits import encode
from bjbox.remote.panel import form
from bjbox.remote.panel.parts import Browser, RecordTotals
from bjbox.remote.panel.plans import Plans
from bjbox.remote.panel.requests import Follow
from bjbox.remote.panel.roster import Roster
from bjbox.strategy.questions import WhatChart, WhatEdge


class Feed:
    def __init__(self, daemon: Daemon, roster: Roster, plans: Plans) -> None:
        self._daemon, self._roster, self._plans = daemon, roster, plans
        self._moment: object = None
        self._encoded: dict[object, Raw] = {}

    def parts(
        self, viewer: object, browser: Browser, activity: Activity | None, follow: Follow
    ) -> dict[str, Raw]:
        """Each part as JSON. It is encoded once a moment, however many viewers see the same."""
        daemon, view, snapshot = self._daemon, self._daemon.view, self._daemon.snapshot
        assert snapshot
        moment = (daemon.turns, daemon.faults)  # A part can fail while the loop is at rest.
        if self._moment != moment:
            self._moment, self._encoded = moment, {}
        actor, rules = browser.actor, view.settings.rules
        chart = WhatChart(view.status(actor, activity).rules or rules)
        edge = WhatEdge(rules, full_shoe(rules.decks))
        wanted = (chart, edge) if "settings" in follow.topics else (chart,)
        daemon.watch(viewer, Watching(actor, activity, wanted))

        def totals() -> RecordTotals:
            record = view.record(None)
            return RecordTotals(record.net, record.right)

        makers: dict[str, Callable[[], object]] = {
            "status": lambda: daemon.box_status(actor, activity),
            "segments": lambda: encode(snapshot.frame.digits),
            "chart": lambda: view.answers.get(chart),
            "record": totals,
            "form": form.form,
            "settings": lambda: form.shown(view.settings, view.configured, view.answers.get(edge)),
            "plans": lambda: self._plans.shown(view.settings),
            "browsers": self._roster.phones,
            "history": lambda: view.record(follow.player),
            "inputs": lambda: view.inputs,
        }
        differs_by = {"status": (actor, activity), "chart": chart, "history": follow.player}
        topics = [each for each in follow.topics if each != "browsers" or not browser.guest]
        parts = {"me": _json(browser)}
        for name in ("status", "segments", "chart", "record", *topics):
            if (key := (name, differs_by.get(name))) not in self._encoded:
                self._encoded[key] = _json(makers[name]())
            parts[name] = self._encoded[key]
        return parts


def _json(part: object) -> Raw:
    return Raw(msgspec.json.encode(part))

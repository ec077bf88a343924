"""The plans that browsers have asked for. The latest few are kept, to be set side by side."""

import asyncio
import secrets
from typing import Literal, NamedTuple

from msgspec.structs import asdict, replace

from bjbox.daemon.loop import Daemon
from bjbox.errors import Refused
from bjbox.game.commands import Set
from bjbox.overrides import to_bet_by
from bjbox.remote.panel import form, requests
from bjbox.settings import Settings
from bjbox.strategy.bets import Ramp
from bjbox.strategy.counts import CountName
from bjbox.strategy.planner import Plan, WhatPlan, wording

KEPT = 4


class Made(NamedTuple):
    what: WhatPlan
    plan: Plan
    to_use: Set
    """Makes the advisor and the trainer bet by it."""


class Plans:
    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon
        self._made: dict[str, Made] = {}
        self._making: tuple[WhatPlan, asyncio.Task[None]] | None = None
        self._progress = 0.0
        self._failure: str | None = None

    def start(self, asked: requests.MakePlan) -> None:
        settings = self._daemon.engine.settings
        what = _question(asked, settings)
        if self._making and self._making[0] != what:
            raise Refused("A plan is being made")
        if not self._making:
            self._progress, self._failure = 0, None
            making = self._make(what, settings, asked.count or settings.advisor.count)
            self._making = what, asyncio.create_task(making)

    def stop(self) -> None:
        if self._making:
            self._making[1].cancel()
            self._making = None

    def command_to_use(self, id: str) -> Set:
        if id not in self._made:
            raise Refused("That plan is gone; make it again")
        return self._made[id].to_use

    def shown(self, settings: Settings) -> dict[str, object]:
        return {
            "progress": self._progress if self._making else None,
            "failure": self._failure,
            "made": [
                _shown(made) | {"id": id, "in_use": _in_use(made.to_use, settings)}
                for id, made in self._made.items()
            ],
        }

    async def _make(self, what: WhatPlan, settings: Settings, count: CountName) -> None:
        try:
            plan = await self._daemon.planner.plan(what, self._advance)
        except Refused as refusal:
            self._failure = str(refusal)
        else:
            made = Made(what, plan, Set(*to_bet_by(plan, settings, count, typed=bool(what.ramp))))
            others = [each for each in self._made.items() if each[1].what != what]
            self._made = dict([*others, (secrets.token_hex(4), made)][-KEPT:])
        self._making = None
        self._daemon.wake()

    def _advance(self, share: float) -> None:
        # In coarse steps, since each is a turn of the loop.
        if share >= self._progress + 0.05:
            self._progress = round(share, 2)
            self._daemon.wake()


def _in_use(to_use: Set, settings: Settings) -> bool:
    return (to_use.values | (to_use.plan_for or {})).items() <= form.values(settings).items()


def _question(asked: requests.MakePlan, settings: Settings) -> WhatPlan:
    given = {name: value for name, value in asdict(asked).items() if value is not None}
    name, standard, top = given.pop("count", None), given.pop("play"), given.pop("top", None)
    if name == "custom" and not settings.advisor.tags:
        raise Refused("A custom count needs its tags; give them in the settings")
    method = replace(settings.method(standard, name), top=top if standard == "indices" else None)
    if "ramp" in given:
        given["ramp"] = _ramp(given["ramp"])
    return settings.what_plan(method=method, **given)


def _ramp(text: str) -> Ramp | Literal["factor"]:
    return "factor" if text.strip().lower() == "factor" else Ramp.parse(text)


def _shown(made: Made) -> dict[str, object]:
    """The numbers are for the plots. All that is read is text, with the digits that it deserves."""
    what, plan, _ = made
    return {
        "title": wording.method(what.method),
        "game": wording.game(what),
        "verdict": plan.verdict,
        "summary": plan.summary,
        "figures": list(wording.figures(plan).items()),
        "by": wording.BY[plan.by],
        "ramp": [(counts, bet.amount) for counts, bet in plan.steps],
        "bankroll": plan.bankroll,
        "win_per_hour": plan.unit * plan.win_per_hour,
        "deviation_per_hour": plan.unit * plan.deviation_per_hour,
        "counts": [asdict(row) | {"text": wording.row(row)} for row in plan.counts],
    }

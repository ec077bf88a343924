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
from bjbox.remote.panel.parts import ShownPlan, ShownPlans
from bjbox.settings import Settings
from bjbox.strategy.bets import Ramp
from bjbox.strategy.counts import CountName
from bjbox.strategy.planner import Plan, WhatPlan, wording
from bjbox.strategy.planner.comparing import differences
from bjbox.strategy.planner.plans import QUICK_ERROR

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

    def shown(self, settings: Settings) -> ShownPlans:
        made = self._made.values()
        return ShownPlans(
            self._progress if self._making else None,
            self._failure,
            [_shown(id, each, settings) for id, each in self._made.items()],
            *differences([(each.what, each.plan) for each in made]),
        )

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
        # Not for every percent, since each is a turn of the loop and a message to every page.
        if share >= self._progress + 0.02:
            self._progress = round(share, 2)
            self._daemon.wake()


def _in_use(to_use: Set, settings: Settings) -> bool:
    return (to_use.values | (to_use.plan_for or {})).items() <= form.values(settings).items()


def _question(asked: requests.MakePlan, settings: Settings) -> WhatPlan:
    given = {name: value for name, value in asdict(asked).items() if value is not None}
    name, standard, top = given.pop("count", None), given.pop("play"), given.pop("top", None)
    if name == "custom" and not settings.advisor.tags:
        raise Refused("A custom count needs its tags; give them in the settings")
    method = settings.method(standard, name)
    method = replace(method, top=top) if top is not None and standard == "indices" else method
    count = method.count.worked_out(given.pop("decks_to", None), given.pop("rounding", None))
    if "unit" in given and "risk" in given:
        raise Refused("The risk decides the smallest bet; leave one of them empty")
    if "ramp" in given and "spread" in given:
        raise Refused("A ramp has its own spread; leave one of them empty")
    if "ramp" in given:
        given["ramp"] = _ramp(given["ramp"])
    return settings.what_plan(method=replace(method, count=count), error=QUICK_ERROR, **given)


def _ramp(text: str) -> Ramp | Literal["factor"]:
    return "factor" if text.strip().lower() == "factor" else Ramp.parse(text)


def _shown(id: str, made: Made, settings: Settings) -> ShownPlan:
    what, plan, to_use = made
    answer, stop, remarks = plan.summary.partition(". ")
    return ShownPlan(
        id=id,
        in_use=_in_use(to_use, settings),
        title=wording.method(what.method),
        game=wording.game(what),
        verdict=plan.verdict,
        answer=answer + stop.strip(),
        remarks=remarks,
        figures=list(wording.figures(plan).items()),
        by=wording.BY[plan.by],
        ramp=[(counts, bet.hands, bet.amount) for counts, bet in plan.steps],
        bankroll=plan.bankroll,
        hours=plan.hours,
        win_per_hour=plan.unit * plan.win_per_hour,
        deviation_per_hour=plan.unit * plan.deviation_per_hour,
        counts=plan.counts,
        count_table=[
            [wording.count(plan, row), *wording.row(row), wording.units(row)] for row in plan.counts
        ],
    )

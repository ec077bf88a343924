"""The numbers that the drills and the coach ask for, and how near an answer must be."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from bjbox.blackjack.cards import Counts
from bjbox.strategy.counts import Count
from bjbox.strategy.questions import WhatRamp
from bjbox.ui.context import Context
from bjbox.ui.trainer.quiz import Ask, Prompt
from bjbox.ui.widgets import signed


def running_prompt(count: Count) -> Prompt:
    halves = any(tag % 1 for tag in count.tags)
    return Prompt(name="running count", standard=f"By {count.title}", halves=halves)


def running_count(count: Count, unseen: Counts) -> Ask:
    right = round(count.running(unseen), 2)
    # Custom tags can give a count that the keypad cannot type. The nearest half will do.
    return Ask(running_prompt(count), right, lambda given: abs(given - right) <= 0.25)


def true_count(ctx: Context, count: Count, unseen: Counts) -> Ask:
    prompt = Prompt(name="true count", standard="Round down", given=_shoe_row(ctx, count, unseen))
    right, exact = count.floored(unseen), signed(count.true(unseen))
    running, decks = signed(count.running(unseen)), f"{sum(unseen) / 52:g}"
    working = ctx.row(f"{running}/{decks} = {exact}", f"{running}/{decks}={exact}", f"= {exact}")
    return Ask(prompt, right, lambda given: given == right, working)


def decks_left(decks: int, unseen: Counts) -> Ask:
    exact, slack = sum(unseen) / 52, 0.5 if decks > 2 else 0.25
    prompt = Prompt(name="decks left", standard=f"Within {slack}", halves=True)
    working = f"{round(sum(unseen))} cards left"
    return Ask(prompt, round(exact, 2), lambda given: abs(given - exact) < slack + 1e-9, working)


def bet(
    ctx: Context,
    count: Count,
    decks: int,
    unseen: Counts,
    *,
    shown: bool,
    estimates: Iterable[Counts] = (),
) -> Ask:
    """The bet for any of the `estimates`, which are the shoe as an eye might judge it, will do."""
    settings = ctx.settings
    ramp = settings.own_ramp(count) or ctx.need(
        WhatRamp(replace(settings.rules, decks=decks), count)
    )
    if ramp is None:
        waiting = Prompt(name="bet", standard="Thinking...")
        return Ask(waiting, 0, lambda _: bool(ctx.must(ctx.needs[-1])))
    right, *others = (settings.bet(count, decks, shoe, ramp) for shoe in (unseen, *estimates))
    # Nobody can work out the exact edge at a table, so a Kelly bettor is drilled on the ramp.
    by, unit = "factor" if settings.advisor.bet == "factor" else "ramp", settings.advisor.unit
    true = f"TC{signed(count.floored(unseen))}"
    given, note = _shoe_row(ctx, count, unseen) if shown else "", f"Unit ${unit}"
    if shown and by == "ramp" and not ramp.running:
        given, note = ctx.row((true, note), (true, f"${unit}")), ""
    basis = (
        true
        if by == "ramp" and not ramp.running
        else f"RC{signed(math.floor(count.running(unseen)))}"
    )
    units = f"{right / unit:.3g} unit{'s' * (right != unit)}"
    working = ctx.row(f"{basis}: {units} of ${unit}", f"{basis}: {units}", basis)
    prompt = Prompt(name="bet", standard=f"By {by}", given=given, note=note)
    return Ask(prompt, right, lambda given: given in (right, *others), working)


def _shoe_row(ctx: Context, count: Count, unseen: Counts) -> str:
    running, left = f"RC{signed(count.running(unseen))}", sum(unseen) / 52
    decks = f"{left:g} deck{'s' * (left != 1)}"
    return ctx.row((running, f"{decks} left"), (running, decks), (running, f"{left:g}d"))

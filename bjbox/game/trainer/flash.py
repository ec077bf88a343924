"""Flash cards: a hand, one answer, and the next. One pile is by the chart and one by indices."""

import math
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from bjbox.blackjack.cards import TEN, Counts, full_shoe, without
from bjbox.errors import Refused
from bjbox.game.commands import Choose, Next, Start
from bjbox.game.context import Change, Commands, Context, Moment, Rule, that_player
from bjbox.game.events import Dealt, Graded
from bjbox.game.grades import ShownAnswer
from bjbox.game.grading import count_said, graded, index_said
from bjbox.game.state.drills import FlashCard, FlashDrill
from bjbox.game.status import Legal, ShownDrill, ShownHand, Status
from bjbox.game.trainer import cards
from bjbox.game.trainer.steps import becomes, drill_of, scored, step, timed
from bjbox.reasons import Why
from bjbox.record.course import BY_DRILL
from bjbox.record.entries import cell_of, kind_of
from bjbox.record.pile import Pile
from bjbox.record.record import Record, Weakness
from bjbox.strategy.counts import Count, half_shoe, mean_shoe, mean_shoe_running
from bjbox.strategy.questions import Index, OwnIndex, Spot, WhatIndices, WhatToPlay

NEW_EVERY = 3
"""Every third card is a new one, however many are waiting to come back."""
OFFSETS = (-3, -2, -1, -1, 0, 0, 1, 2)
"""From the index. Half are below it, and half are the two counts where the play changes."""
REDEALS = 20
ANSWERS_FOR_AN_INDEX = 2
WEAK_SHARE = 0.75
"""The rest of the weakest pack is any hand, so that one weak hand is not answered by rote."""
RIGHT_SECONDS = 0.6
CLOSE_CALL_SECONDS = 2.5


def start(ctx: Context, command: Start) -> FlashDrill:
    record = ctx.game.records.of(ctx.student)
    drill = FlashDrill("flash", command.pack) if command.drill == "flash" else FlashDrill("index")
    if drill.name == "flash" and command.cells:
        drill = FlashDrill("flash", cells=tuple(sorted(set(map(cards.chart_cell, command.cells)))))
    if drill.pack == "weakest" and not record.weakest:
        raise Why.NO_MISTAKES()
    if drill.pack == "surrender" and ctx.settings.rules.why_not_surrender(TEN, 2, None):
        raise Why.NO_SURRENDER()
    if drill.name == "index" and not ctx.settings.knows_an_index:
        raise Why.NO_INDICES()
    return _next_card(drill, record, ctx)


def show(ctx: Context, drill: FlashDrill, status: Status) -> Status:
    drill = _with_its_card(drill, ctx)
    record, card, count = ctx.game.records.of(ctx.student), drill.card, ctx.settings.count
    in_pack = [at for at in _pile(drill, record).lapses.values() if _takes(drill, at.spot, ctx)]
    to_learn = len(record.weakest if drill.pack == "weakest" else in_pack)
    progress = drill.right, drill.asked
    shown = ShownDrill(drill.name, "thinking", progress=progress, to_learn=to_learn)
    if (unseen := _shoe_for(drill, ctx)) is None:
        return replace(status, drill=shown)
    # The right play is asked for now, so that the student's answer does not have to wait.
    advice = ctx.ask(_question(drill, ctx, unseen))
    if drill.name == "index":
        _indices_to_drill(ctx)  # The next card will need them.
    if drill.pile == "index":
        decks_left = ctx.settings.rules.decks / 2 if count.by_running else None
        shown = replace(shown, count=count_said(count, unseen), decks_left=decks_left)
    correction = drill.missed and ShownAnswer.of(drill.missed, index_said(advice, count, unseen))
    return replace(
        status,
        drill=replace(shown, stage="correction" if drill.missed else "card"),
        hands=(ShownHand.of(card.cards, 1, turn=not drill.missed),),
        dealer=ShownHand.of((card.upcard,)),
        correction=correction and replace(correction, values=advice.values if advice else {}),
    )


def _why_not_choose(ctx: Context, asked: Legal) -> Refused | None:
    drill = _with_its_card(drill_of(ctx), ctx)
    assert asked.action
    if asked.player not in (None, ctx.student):
        return Why.NOT_YOUR_TURN()
    if drill.missed:
        return Why.GO_ON_FIRST()
    if not drill.card.cards:
        return Why.STILL_THINKING()
    if refusal := drill.card.why_not(ctx.settings.rules, asked.action):
        return refusal
    # To wait for the solver here would be to answer a card that has not yet been shown.
    return Why.STILL_THINKING() if _shoe_for(drill, ctx) is None else None


def _choose(ctx: Context, command: Choose) -> Change:
    drill = _with_its_card(drill_of(ctx), ctx)
    unseen = _shoe_for(drill, ctx)
    assert unseen
    asked = _question(drill, ctx, unseen)
    if (advice := ctx.wait_for(asked)) is None:
        raise Why.SOLVER_DOWN()
    decision = replace(
        timed(ctx, graded(drill.pile, asked.method.standard, asked.spot, advice, command.action)),
        pack="chosen" if drill.cells else "" if drill.pack == "all" else drill.pack,
        player=ctx.student,
        count=count_said(ctx.settings.count, unseen) if drill.pile == "index" else "",
    )
    drill = scored(ctx, drill, decision)
    answer = ShownAnswer.of(decision)
    if not decision.correct:
        missed = becomes(ctx, replace(drill, missed=decision), decision)
        return Change(missed.game, [decision], (), Graded(answer))
    seconds = RIGHT_SECONDS * (1 + answer.slow)
    if command.action is not advice.action:
        answer, seconds = replace(answer, close_call=advice.action), CLOSE_CALL_SECONDS
    praise = Moment(Graded(answer), seconds, becomes(ctx, drill, decision).game)
    drill = _next_card(drill, ctx.game.records.of(ctx.student).after(decision), ctx)
    return Change(becomes(ctx, drill, decision).game, [decision], [praise], Dealt())


def go_on(ctx: Context, drill: FlashDrill, *_: object) -> FlashDrill:
    return _next_card(drill, ctx.game.records.of(ctx.student), ctx)


COMMANDS: Commands = {
    Choose: Rule(that_player, _why_not_choose, _choose),
    Next: step(go_on, lambda drill: drill.missed, Why.HIT_OR_STAND),
}


def _question(drill: FlashDrill, ctx: Context, unseen: Counts) -> WhatToPlay:
    rules = ctx.settings.rules
    method = ctx.settings.method("indices" if drill.pile == "index" else "basic")
    return WhatToPlay(rules, drill.card.spot(rules), unseen, method)


def _shoe_for(drill: FlashDrill, ctx: Context) -> Counts | None:
    """The shoe that the card is graded against, or None until the solver has given its index."""
    rules, count, card = ctx.settings.rules, ctx.settings.count, drill.card
    if not card.cards:
        return None
    if drill.pile == "flash":
        left = without(full_shoe(rules.decks), (*card.cards, card.upcard))
        # A hand missed in six decks may come back when the rules have only one.
        return tuple(max(0, many) for many in left)
    size = half_shoe(rules)
    level = mean_shoe(count, size, 0)
    if (advice := ctx.ask(_question(drill, ctx, level))) is None:
        return None
    index = advice.index
    if count.by_running:
        changes_at = _changes_at(index, count, size) if index else round(count.running(level))
        return mean_shoe_running(count, size, changes_at + drill.offset)
    shown = (_changes_at(index, count, size) if index else 0) + drill.offset
    # The middle of the true counts that round to the one on show. An index of the player's own
    # may fall among those, so it gets the very count.
    quotient = shown if index and index.own else count.arithmetic.middle_of(shown)
    running = count.running_at(quotient, count.arithmetic.cards_judged(size))
    return mean_shoe(count, size, count.true_at(running, size))


def _changes_at(index: Index, count: Count, cards_left: int) -> int:
    """The first whole count on the upper side of the index."""
    number = index.shown(count, cards_left)
    return math.floor(number) + 1 if index.when in (">", "<=") else math.ceil(number)


def _pile(drill: FlashDrill, record: Record) -> Pile:
    return record.index if drill.name == "index" else record.flash


def _cells(drill: FlashDrill, ctx: Context) -> Sequence[str]:
    """Those that its cards come from, if it is not a whole part of the chart."""
    return cards.surrender_cells(ctx.settings.rules) if drill.pack == "surrender" else drill.cells


def _takes(drill: FlashDrill, spot: Spot, ctx: Context) -> bool:
    """Whether a card of the pile belongs in this pack. The weakest hands do not wait their turn."""
    cells = _cells(drill, ctx)
    return cell_of(spot) in cells if cells else drill.pack in ("all", kind_of(spot))


def _can_arise(spot: Spot, ctx: Context) -> bool:
    return ctx.settings.rules.insurance or kind_of(spot) != "insurance"


def _next_card(drill: FlashDrill, record: Record, ctx: Context) -> FlashDrill:
    last = cell_of(drill.card.spot(ctx.settings.rules)) if drill.card.cards else None
    weakest = record.weakest if drill.pack == "weakest" else []
    weakest = [each for each in weakest if _can_arise(each.lapse.spot, ctx)]
    if weakest and (last is None or ctx.random.random() < WEAK_SHARE):
        weak = ctx.random.choice([each for each in weakest if each.cell != last] or weakest)
        drill = replace(drill, card=_weak_card(weak, ctx), with_count=weak.by_count)
    else:
        drill = replace(drill, card=_card_after(last, drill, record, ctx), with_count=False)
    offset = ctx.random.choice(OFFSETS) if drill.pile == "index" else 0
    return replace(
        drill,
        offset=offset,
        missed=None,
        seed=ctx.random.getrandbits(32) if not drill.card.cards else 0,
    )


def _weak_card(weak: Weakness, ctx: Context) -> FlashCard:
    """A longer hand comes back as it was, since two cards of its total may be played otherwise."""
    if len(weak.lapse.spot.ranks) > 2:
        return FlashCard.again(weak.lapse.spot, ctx.random)
    return cards.from_cell(weak.cell, ctx.settings.rules, ctx.random)


def _card_after(last: str | None, drill: FlashDrill, record: Record, ctx: Context) -> FlashCard:
    due = [spot for spot in _pile(drill, record).due if _takes(drill, spot, ctx)]
    due = [spot for spot in due if _can_arise(spot, ctx)]
    if due and (drill.asked + 1) % NEW_EVERY:
        card = FlashCard.again(due[0], ctx.random)
    else:
        card = _new_card(drill, ctx)
    for _ in range(REDEALS):
        if not card.cards or cell_of(card.spot(ctx.settings.rules)) != last:
            break
        card = _new_card(drill, ctx)
    return card


def _new_card(drill: FlashDrill, ctx: Context) -> FlashCard:
    rules = ctx.settings.rules
    if drill.name == "index":
        return _index_card(ctx, ctx.random)
    if cells := _cells(drill, ctx):
        return cards.from_cell(ctx.random.choice(cells), rules, ctx.random)
    return cards.from_chart("all" if drill.pack == "weakest" else drill.pack, rules, ctx.random)


def _index_card(ctx: Context, random: Random) -> FlashCard:
    """It is blank until the solver has said which indices are the top so many."""
    if (known := _indices_to_drill(ctx)) is None:
        return FlashCard()
    famous = ctx.settings.advisor.indices == "all"
    return cards.from_indices(ctx.settings.rules, known, random, famous=famous)


def _indices_to_drill(ctx: Context) -> Sequence[Index | OwnIndex] | None:
    """Someone who plays all the indices learns the famous ones first. Once that stage is passed
    the others join them gradually, starting with those that win the most."""
    method, record = ctx.settings.method("indices"), ctx.game.records.of(ctx.student)
    ranked = WhatIndices(ctx.settings.rules, method)
    if isinstance(method.top, int):
        return ctx.ask(ranked)
    if method.top == "own" or BY_DRILL["index"].name not in record.course.passed:
        return method.own
    others = ctx.ask_in_background(ranked) or ()
    return (*method.own, *others[: record.index.answers // ANSWERS_FOR_AN_INDEX])


def _with_its_card(drill: FlashDrill, ctx: Context) -> FlashDrill:
    return drill if drill.card.cards else replace(drill, card=_index_card(ctx, Random(drill.seed)))

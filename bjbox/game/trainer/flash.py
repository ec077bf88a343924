"""Flash cards: a hand, one answer, and the next. One pile is by the chart and one by indices."""

import math

from msgspec.structs import replace

from bjbox.blackjack.cards import Counts, full_shoe, without
from bjbox.errors import Refused
from bjbox.game.commands import Choose, Command, Next, Quit
from bjbox.game.context import Context
from bjbox.game.grading import Ask, count_said, graded
from bjbox.game.state.drills import Flash, FlashCard
from bjbox.game.state.game import Game
from bjbox.game.status import ShownDrill, ShownHand, ShownMistake, Status, legal, legal_choices
from bjbox.game.trainer import cards
from bjbox.record.entries import Decision, cell_of, kind_of
from bjbox.record.pile import Pile
from bjbox.record.record import Record
from bjbox.strategy.counts import Count, half_shoe, mean_shoe, mean_shoe_running
from bjbox.strategy.questions import Index, Spot, WhatToPlay

NEW_EVERY = 3
"""Every third card is a new one, however many are waiting to come back."""
AWAY_SECONDS = 60
"""An answer that took longer was not slow: nobody was there."""
OFFSETS = (-3, -2, -1, -1, 0, 0, 1, 2)
"""From the index. Half are below it, and half are the two counts where the play changes."""
WEAKEST = 8
REDEALS = 20


def started(drill: Flash, game: Game, ctx: Context) -> Flash:
    record = game.records.of(game.student)
    if drill.pack == "weakest" and not record.tally.mistakes:
        raise Refused("No mistakes yet")
    return _next_card(drill, record, ctx)


def apply(
    drill: Flash, command: Command, game: Game, ctx: Context
) -> tuple[Flash, Decision | None]:
    record = game.records.of(game.student)
    if drill.missed:
        if not isinstance(command, Next):
            raise Refused("Go on first")
        return _next_card(drill, record, ctx), None
    if not isinstance(command, Choose):
        raise Refused("Hit or stand?")
    drill.card.check(ctx.settings.rules, command.action)
    unseen = shoe_for(drill, ctx, ctx.answers.get)
    if unseen is None:
        # Waiting for the solver would answer a card that has not been seen.
        raise Refused("Still thinking")
    asked = question(drill, ctx, unseen)
    decision = replace(
        graded(drill.name, asked.method.standard, asked.spot, ctx.wait_for(asked), command.action),
        seconds=round(ctx.elapsed, 1) if ctx.elapsed < AWAY_SECONDS else 0,
        player=game.student,
        count=count_said(ctx.settings.count, unseen) if drill.name == "index" else "",
    )
    drill = replace(drill, asked=drill.asked + 1, right=drill.right + decision.correct)
    if not decision.correct:
        return replace(drill, missed=decision), decision
    return _next_card(drill, record.after(decision), ctx), decision


def show(drill: Flash, game: Game, ctx: Context, status: Status) -> Status:
    record, card, rules = game.records.of(game.student), drill.card, ctx.settings.rules
    to_learn = sum(
        _takes(drill, record, lapse.spot) for lapse in _pile(drill, record).lapses.values()
    )
    shown = ShownDrill(
        drill.name, "thinking", progress=(drill.right, drill.asked), to_learn=to_learn
    )
    status = status.allowing(*legal(Quit, *[Next] * bool(drill.missed)))
    unseen = shoe_for(drill, ctx, ctx.ask)
    if unseen is None:
        return replace(status, drill=shown)
    # Asked for now, so that the answer does not have to wait.
    advice, count = ctx.ask(question(drill, ctx, unseen)), ctx.settings.count
    if drill.name == "index":
        decks_left = rules.decks / 2 if count.by_running else None
        shown = replace(shown, count=count_said(count, unseen), decks_left=decks_left)
    status = replace(
        status,
        drill=replace(shown, stage="correction" if drill.missed else "card"),
        hands=(ShownHand.of(card.cards, 1, turn=not drill.missed),),
        dealer=ShownHand.of((card.upcard,)),
    )
    if not drill.missed:
        return status.allowing(*legal_choices(card.spot(rules).legal))
    correction = replace(ShownMistake.of(drill.missed), values=advice.values if advice else {})
    if advice and advice.index:
        rule = f"{advice.index.action.title()} if {advice.index.condition(count, sum(unseen))}"
        correction = replace(correction, working=rule)
    return replace(status, correction=correction)


def question(drill: Flash, ctx: Context, unseen: Counts) -> WhatToPlay:
    rules = ctx.settings.rules
    method = ctx.settings.method("indices" if drill.name == "index" else "basic")
    return WhatToPlay(rules, drill.card.spot(rules), unseen, method)


def shoe_for(drill: Flash, ctx: Context, ask: Ask) -> Counts | None:
    """The shoe that the card is graded against, or None until the solver has given its index."""
    rules, count, card = ctx.settings.rules, ctx.settings.count, drill.card
    if drill.name == "flash":
        left = without(full_shoe(rules.decks), (*card.cards, card.upcard))
        # A hand missed in six decks may come back when the rules have only one.
        return tuple(max(0, many) for many in left)
    size = half_shoe(rules)
    level = mean_shoe(count, size, 0)
    if (advice := ask(question(drill, ctx, level))) is None:
        return None
    index = advice.index
    if count.by_running:
        changes_at = _changes_at(index, count, size) if index else round(count.running(level))
        return mean_shoe_running(count, size, changes_at + drill.offset)
    shown = (_changes_at(index, count, size) if index else 0) + drill.offset
    # The middle of the true counts that round down to the one on show. An index of the player's
    # own may fall among those, so it gets the very count.
    return mean_shoe(count, size, shown if index and index.own else shown + 0.5)


def _changes_at(index: Index, count: Count, cards_left: int) -> int:
    """The first whole count on the upper side of the index."""
    number = index.shown(count, cards_left)
    return math.floor(number) + 1 if index.when in (">", "<=") else math.ceil(number)


def _pile(drill: Flash, record: Record) -> Pile:
    return record.index if drill.name == "index" else record.flash


def _weakest(record: Record) -> list[str]:
    return [cell for cell, _ in record.tally.costliest(WEAKEST)]


def _takes(drill: Flash, record: Record, spot: Spot) -> bool:
    """Whether a card that is due belongs in this pack."""
    if drill.pack == "weakest":
        return cell_of(spot) in _weakest(record)
    return drill.pack in ("all", kind_of(spot))


def _next_card(drill: Flash, record: Record, ctx: Context) -> Flash:
    rules = ctx.settings.rules
    last = cell_of(drill.card.spot(rules)) if drill.card.cards else None
    due = [spot for spot in _pile(drill, record).due if _takes(drill, record, spot)]
    if due and (drill.asked + 1) % NEW_EVERY:
        card = FlashCard.again(due[0], ctx.random)
    else:
        card = _new_card(drill, record, ctx)
    for _ in range(REDEALS):
        if cell_of(card.spot(rules)) != last:
            break
        card = _new_card(drill, record, ctx)
    offset = ctx.random.choice(OFFSETS) if drill.name == "index" else 0
    return replace(drill, card=card, offset=offset, missed=None)


def _new_card(drill: Flash, record: Record, ctx: Context) -> FlashCard:
    rules = ctx.settings.rules
    if drill.name == "index":
        own = ctx.settings.method("indices").own
        return cards.from_indices(rules, own, ctx.random)
    if drill.pack != "weakest":
        return cards.from_chart(drill.pack, rules, ctx.random)
    # Any other hand now and then, so that one weak hand alone is not answered by rote.
    cell = ctx.random.choice([*_weakest(record), None])
    return (
        cards.from_cell(cell, rules, ctx.random)
        if cell
        else cards.from_chart("all", rules, ctx.random)
    )

"""A table that the box deals: what may be seen of it, and the pace at which its cards are shown."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from bjbox.blackjack import Need, Round, Table
from bjbox.blackjack.cards import full_shoe, is_blackjack
from bjbox.blackjack.money import Cents, in_dollars
from bjbox.game import events
from bjbox.game.context import Context, Moment
from bjbox.game.state.game import Game
from bjbox.game.status import Status
from bjbox.settings import Settings
from bjbox.strategy.counts import Count
from bjbox.strategy.questions import Spot, Standard, WhatToPlay

SHUFFLE_SECONDS = 1.2
LINGER = 1.5
"""A finished hand stays on show for this many of the dealer's paces."""


def count_at(table: Table | None, ctx: Context) -> Count:
    """The count in use, told of this shoe's size and suits."""
    settings = ctx.settings
    if table is None:
        return settings.count
    count = settings.count_named(settings.advisor.count, table.shoe.decks)
    return count.with_unseen((*table.shoe.cards, *filter(None, [table.hole])))


def shuffle_is_next(table: Table | None, settings: Settings) -> bool:
    return bool(
        table and table.over and table.needs_shuffle(settings.rules, settings.table.cut_card)
    )


def what_to_play(table: Table, ctx: Context, standard: Standard) -> WhatToPlay:
    rules = table.round.rules
    method = replace(ctx.settings.method(standard, decks=rules.decks), count=count_at(table, ctx))
    return WhatToPlay(rules, Spot.of(table.round), table.unseen, method)


def show_shoe(table: Table | None, ctx: Context, status: Status, *, count: bool) -> Status:
    """With no table, a new shoe."""
    rules = table.round.rules if table else ctx.settings.rules
    unseen = table.unseen if table else full_shoe(rules.decks)
    status = status.with_shoe(rules, ctx.settings.count, unseen)
    return status.with_count(count_at(table, ctx), unseen) if count else status


def moments(
    steps: Sequence[Table], pace: float, game_at: Callable[[Table], Game]
) -> Iterator[Moment]:
    """The pauses along these steps: a shuffle, hands that finished, and the dealer's cards."""
    if steps[0].shuffled:
        yield Moment(events.Shuffle(), SHUFFLE_SECONDS, game_at(steps[0]))
    for before, table in pairwise(steps):
        round, game = table.round, game_at(table)
        if table.shuffled:
            yield Moment(events.Shuffle(discards=True), SHUFFLE_SECONDS, game)
        lost = sum(hand.insurance or 0 for hand in round.hands if not hand.natural)
        if lost and before.round.need is Need.PEEK and round.hole == "checked":
            yield Moment(events.InsuranceLost(in_dollars(lost)), LINGER * pace, game)
        if (turn := before.round.turn) is not None and _ends_hand(round, turn):
            yield Moment(events.HandEnded(turn), LINGER * pace, game)
        if len(round.dealer) > max(1, len(before.round.dealer)):
            hands = _beside_the_dealer(round)
            for hand in hands:
                last = table.over and hand == hands[-1]
                yield Moment(events.DealerDrew(hand), pace * (LINGER if last else 1), game)


def round_over(round: Round, net: Cents) -> events.RoundOver:
    natural = net > 0 and any(hand.natural for hand in round.hands)
    return events.RoundOver("blackjack" if natural else events.result_of(net))


def _beside_the_dealer(round: Round) -> list[int]:
    """The hands that are shown, one after another, with the dealer's new card."""
    hands = list(range(len(round.hands)))
    if round.rules.dealer_peeks and is_blackjack(round.dealer):
        # The round ended before their turns, and whoever is counting must see every card.
        return hands
    # With several hands, it is one that the dealer is really playing against.
    return [max(hands, key=lambda at: (round.hands[at].live, at))]


def _ends_hand(after: Round, turn: int) -> bool:
    hand = after.hands[turn]
    return hand.natural if not hand.split and len(hand.cards) <= 2 else after.turn != turn

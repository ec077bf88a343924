"""A sentence for what each choice means, and one for why a hint says what it does."""

from msgspec.structs import replace

from bjbox.blackjack import Action, Need, Round
from bjbox.blackjack.cards import ACE, TEN
from bjbox.blackjack.money import dollars
from bjbox.game.context import Context
from bjbox.game.status import Status
from bjbox.strategy.questions import Advice, BustOdds, WhatBustOdds, WhatToPlay

DOING = {
    Action.HIT: "hitting",
    Action.STAND: "standing",
    Action.DOUBLE: "doubling",
    Action.SPLIT: "splitting",
    Action.SURRENDER: "surrendering",
}


def with_meanings(round: Round, status: Status) -> Status:
    if not status.actions or not round.legal:
        return status
    insuring = round.need is Need.INSURANCE
    even_money = insuring and round.hand.natural and round.rules.has_even_money
    every = _even_money(round) if even_money else _meanings(round)
    meanings = {action: every[action] for action in every if action in status.actions}
    return replace(status, meanings=meanings, even_money=even_money)


def _meanings(round: Round) -> dict[Action, str]:
    hand, rules = round.hand, round.rules
    bet, half = dollars(hand.bet), dollars(hand.bet // 2)
    safe = rules.dealer_peeks or rules.surrenders_early(round.upcard)
    unless = "" if safe or round.upcard not in (ACE, TEN) else ", or all of it to a blackjack"
    return {
        Action.HIT: "Take another card, and lose if you go over 21.",
        Action.STAND: f"Keep your {hand.total.points}, and take no more cards.",
        Action.DOUBLE: f"Bet {bet} more, and take just one more card.",
        Action.SPLIT: f"Bet {bet} more, and play each card as a hand of its own.",
        Action.SURRENDER: f"Give up the hand, and lose {half} of your bet{unless}.",
        Action.INSURE: f"It costs {half}, and wins {bet} if the dealer has blackjack.",
        Action.DECLINE: "Pay nothing, and play on.",
    }


def _even_money(round: Round) -> dict[Action, str]:
    bet, natural = round.hand.bet, dollars(int(round.hand.bet * round.rules.payout))
    return {
        Action.INSURE: f"Win {dollars(bet)} for certain, whatever the dealer has.",
        Action.DECLINE: f"Win {natural}, or nothing if the dealer has blackjack too.",
    }


def with_hint(ctx: Context, question: WhatToPlay, status: Status) -> Status:
    advice = ctx.ask(question)
    odds = ctx.ask(WhatBustOdds(question.rules, question.spot, question.unseen))
    reason = _reason(question, advice, odds) if advice and odds else ""
    return replace(status.with_advice(advice), reason=reason)


def _reason(question: WhatToPlay, advice: Advice, odds: BustOdds) -> str:
    play, bust, dealer = advice.action, f"{odds.hit_busts:.0%}", f"{odds.dealer_busts:.0%}"
    if Action.INSURE in advice.values:
        blackjack = question.unseen[TEN - 1] / sum(question.unseen)
        return f"The dealer has blackjack {blackjack:.1%} of the time. A yes needs over 33.3%."
    if play is Action.STAND and odds.hit_busts:
        return f"A hit busts you {bust} of the time, and the dealer busts {dealer}."
    if play is Action.HIT and odds.standing_needs_a_bust:
        risk = f"busts you {bust} of the time, but" if odds.hit_busts else "cannot bust you, and"
        return f"A hit {risk} standing wins only if the dealer busts: {dealer}."
    others = [action for action in advice.values if action is not play]
    rival = max(others, key=advice.values.__getitem__)
    return f"On average {_worth(play, advice)} of the bet, and {_worth(rival, advice)}."


def _worth(play: Action, advice: Advice) -> str:
    value = advice.values[play]
    return f"{DOING[play]} {'loses' if value < 0 else 'wins'} {abs(value):.0%}"

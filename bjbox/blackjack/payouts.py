"""What a finished round pays."""

from typing import Literal

from bjbox.blackjack.cards import is_blackjack, total_of
from bjbox.blackjack.hand import Hand
from bjbox.blackjack.money import Cents
from bjbox.blackjack.round import Round
from bjbox.blackjack.side_bets import PayLine, SideBet

Outcome = Literal["blackjack", "win", "push", "lose", "bust", "surrender"]


def outcome(round: Round, hand: Hand) -> Outcome:
    """How a hand ended. A Charlie counts as a "win".

    Where the dealer's blackjack takes only a seat's original bet, a hand that was added by a split
    gets its bet back, and counts as a "push".
    """
    rules = round.rules
    tie: Outcome = "lose" if rules.dealer_wins_ties else "push"
    if hand.bust:
        return "bust"
    if hand.surrendered and rules.surrenders_early(round.upcard):
        return "surrender"
    if is_blackjack(round.dealer):
        # Late surrender saves nothing against a blackjack, even with no hole card.
        return tie if hand.natural else "lose" if _at_risk(round, hand) else "push"
    if hand.natural:
        return "blackjack"
    if hand.surrendered:
        return "surrender"
    mine, dealers = hand.total.points, total_of(round.dealer).points
    if dealers > 21 or mine > dealers or round.is_charlie(hand):
        return "win"
    return tie if mine == dealers else "lose"


def winnings(round: Round, hand: Hand) -> Cents:
    """What the hand wins or loses, its insurance included."""
    insurance = (hand.insurance or 0) * (2 if is_blackjack(round.dealer) else -1)
    match outcome(round, hand):
        case "blackjack":
            return insurance + int(hand.bet * round.rules.payout)
        case "win":
            return insurance + hand.stake
        case "push":
            return insurance
        case "surrender":
            return insurance - hand.bet // 2
        case "lose" | "bust":
            return insurance - _at_risk(round, hand)


def side_line(round: Round, side: SideBet) -> PayLine | None:
    return side.line(round.dealer[:1], blackjack=is_blackjack(round.dealer))


def side_winnings(round: Round, side: SideBet) -> Cents:
    line = side_line(round, side)
    return side.stake * line.odds if line else -side.stake


def nets(round: Round) -> dict[int, Cents]:
    """What each seat wins or loses in all, its side bets included."""
    net = dict.fromkeys((hand.seat for hand in round.hands), 0)
    for hand in round.hands:
        net[hand.seat] += winnings(round, hand)
    for side in round.sides:
        net[side.seat] += side_winnings(round, side)
    return net


def _at_risk(round: Round, hand: Hand) -> Cents:
    """What the hand forfeits if it loses or busts."""
    if is_blackjack(round.dealer) and round.rules.blackjack_takes_one_bet:
        return 0 if hand.added else hand.bet
    return hand.stake

"""How often a hit busts the hand, and how often the dealer busts."""

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, RANKS, TEN, Counts, name_of, total_of
from bjbox.strategy.questions import BustOdds, Spot
from bjbox.strategy.solver.exact import spot_values

MAKES_BLACKJACK = {ACE: TEN, TEN: ACE}


def bust_odds(rules: Rules, spot: Spot, unseen: Counts) -> BustOdds:
    """Where the dealer peeks, both are for after a peek that found no blackjack."""
    # Standing on 16 wins just when the dealer busts, so its value gives that chance.
    sixteen = Spot((TEN, 6), spot.upcard, (Action.STAND,))
    dealer_busts = (spot_values(rules, sixteen, unseen)[Action.STAND] + 1) / 2
    ruled_out = MAKES_BLACKJACK.get(spot.upcard) if rules.dealer_peeks else None
    holes = [0 if rank == ruled_out else many for rank, many in zip(RANKS, unseen, strict=True)]
    left = [many - hole / (sum(holes) or 1) for many, hole in zip(unseen, holes, strict=True)]
    busting = sum(
        many for rank, many in zip(RANKS, left, strict=True) if sum(spot.ranks) + rank > 21
    )
    points = total_of(tuple(map(name_of, spot.ranks))).points
    return BustOdds(busting / (sum(left) or 1), dealer_busts, points < 17)
